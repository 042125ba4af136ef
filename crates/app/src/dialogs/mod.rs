//! Which dialog is open, and the state of each. [`Dialogs::sync`] keeps that state true of the model.

mod comparison;
mod scenario;

use clew::solve::Workspace;
pub use comparison::Column;
pub(crate) use comparison::Comparison;
pub(crate) use scenario::ScenarioTable;

use crate::effect::{Effect, Outbox, RequestId};
use crate::gallery::lessons::LESSONS;
use crate::store::{Catalog, CatalogList};
use crate::task::Task;
use crate::{Model, Origin, Result};

/// A modal dialog. At most one is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Dialog {
    /// The gallery, the generators, the file picker and "My mazes".
    Mazes,
    /// "Name and size" for a new maze.
    NewMaze,
    /// "Name and size" for the open maze.
    Resize,
    /// The roles of the symbols in imported text.
    Symbols,
    /// The list of lessons.
    Lessons,
    /// Every solver on the open maze.
    Comparison,
    /// A row for each tick.
    Trace,
    /// The entries of the open map's scenario.
    Scenario,
    /// Links and exports.
    Share,
    /// The keyboard shortcuts.
    Help,
    /// Asks before leaving a maze that could not be stored.
    Unsaved,
    /// Asks before emptying the trash.
    EmptyTrash,
}

/// A tab of the Mazes dialog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum MazesTab {
    /// The built-in mazes.
    #[default]
    Gallery,
    /// The generator form.
    Generate,
    /// The file picker and the paste box.
    Open,
    /// "My mazes".
    Saved,
}

/// A command of a dialog or of the side panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DialogCommand {
    /// Opens a dialog, and closes any other.
    Open(Dialog),
    /// Closes the open dialog.
    Close,
    /// Switches the Mazes dialog's tab.
    ShowTab(MazesTab),
    /// Sorts the comparison by a column, or reverses the order if it is sorted by it already.
    SortComparison(Column),
    /// Shows the scenario's page with this index.
    ShowScenarioPage(usize),
    /// Shows the trace's page with this index.
    ShowTracePage(u32),
    /// Shows the trace of the pane with this index.
    ShowTracePane(usize),
    /// Opens or closes the side panel on a phone.
    ToggleSidePanel,
    /// Hides the lesson's card.
    CloseLesson,
}

#[derive(Default)]
pub(crate) struct Dialogs {
    pub open: Option<Dialog>,
    pub tab: MazesTab,
    pub catalog: Catalog,
    pub comparison: Option<Comparison>,
    pub scenario: Option<ScenarioTable>,
    pub trace_pane: usize,
    /// `None` follows the current tick.
    pub trace_page: Option<u32>,
    /// The index of the lesson whose card is shown.
    pub lesson: Option<usize>,
    pub is_side_panel_open: bool,
    /// The task that packs a large maze for the Share dialog, and that maze's revision.
    pack_task: Option<(RequestId, u32)>,
    /// The open count and the runs' revision at the last sync.
    synced: (u32, u32),
}

impl Dialogs {
    /// Runs `command`. Fails if the maze is too large for the dialog.
    pub fn dispatch(&mut self, command: DialogCommand, model: &mut Model) -> Result<()> {
        match command {
            DialogCommand::Open(dialog) => {
                match dialog {
                    Dialog::Comparison => self.comparison = Some(Comparison::new(model, None)?),
                    Dialog::Trace | Dialog::Share => model.seek(model.playback.target_tick),
                    Dialog::Mazes => self.catalog.show(CatalogList::Saved),
                    _ => {}
                }
                (self.open, self.trace_page) = (Some(dialog), None);
            }
            DialogCommand::Close => {
                self.open = (self.open == Some(Dialog::EmptyTrash)).then_some(Dialog::Mazes)
            }
            DialogCommand::ShowTab(tab) => self.tab = tab,
            DialogCommand::SortComparison(column) => {
                self.comparison.iter_mut().for_each(|table| table.sort_by(column))
            }
            DialogCommand::ShowScenarioPage(page) => {
                self.scenario.iter_mut().for_each(|table| table.show_page(page))
            }
            DialogCommand::ShowTracePage(page) => self.trace_page = Some(page),
            DialogCommand::ShowTracePane(pane) => (self.trace_pane, self.trace_page) = (pane, Some(0)),
            DialogCommand::ToggleSidePanel => self.is_side_panel_open ^= true,
            DialogCommand::CloseLesson => (self.lesson, self.is_side_panel_open) = (None, false),
        }
        Ok(())
    }

    pub fn is_catalog_visible(&self) -> bool {
        self.open == Some(Dialog::Mazes) && self.tab == MazesTab::Saved
    }

    /// Drops or rebuilds whatever belongs to an earlier state of `model`.
    pub fn sync(&mut self, model: &Model, outbox: &mut Outbox) {
        let (document, synced) = (&model.document, (model.open_count, model.runs.revision));
        let previous = std::mem::replace(&mut self.synced, synced);
        if previous != synced || document.origin == Origin::Inline {
            self.lesson = self.lesson.filter(|&index| LESSONS[index].matches(model));
            self.trace_pane = self.trace_pane.min(model.pane_count() - 1);
        }
        self.scenario.take_if(|table| !table.belongs_to(document));
        let is_obsolete = match self.open {
            Some(Dialog::Resize) => previous.0 != synced.0,
            Some(Dialog::Symbols) => document.symbols().is_empty(),
            Some(Dialog::Scenario) => {
                self.scenario = self.scenario.take().or_else(|| ScenarioTable::new(document));
                self.scenario.is_none()
            }
            Some(Dialog::Comparison) => {
                if let Some(stale) = self.comparison.take_if(|table| !table.belongs_to(model)) {
                    self.comparison = Comparison::new(model, Some(stale)).ok();
                }
                self.comparison.is_none()
            }
            _ => false,
        };
        self.open.take_if(|_| is_obsolete);
        self.comparison.take_if(|_| self.open != Some(Dialog::Comparison));
        self.sync_pack_task(model, outbox);
        if self.is_catalog_visible() {
            self.catalog.poll(outbox);
        }
    }

    fn sync_pack_task(&mut self, model: &Model, outbox: &mut Outbox) {
        let document = &model.document;
        let is_needed = self.open == Some(Dialog::Share)
            && document.origin == Origin::Inline
            && document.try_pack().is_none();
        if let Some((id, _)) =
            self.pack_task.take_if(|(_, revision)| !is_needed || *revision != document.maze_revision)
        {
            outbox.push(Effect::CancelTask(id));
        }
        if is_needed && self.pack_task.is_none() {
            let id = outbox.start_task(Task::Pack(document.maze().clone()), Vec::new());
            self.pack_task = Some((id, document.maze_revision));
        }
    }

    /// Returns the revision of the maze that the task `id` has packed for the Share dialog, if it is that task.
    pub fn complete_pack_task(&mut self, id: RequestId) -> Option<u32> {
        self.pack_task.take_if(|(own, _)| *own == id).map(|(_, revision)| revision)
    }

    /// Does about `budget` units of the open table's work, and returns `true` if there was any.
    pub fn advance(&mut self, budget: u32, workspace: &mut Workspace) -> bool {
        match (self.open, &mut self.comparison, &mut self.scenario) {
            (Some(Dialog::Comparison), Some(table), _) => table.advance(budget, workspace),
            (Some(Dialog::Scenario), _, Some(table)) => table.advance(budget, workspace),
            _ => false,
        }
    }
}
