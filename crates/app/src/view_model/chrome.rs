//! The header, the toolbars, the messages and the state of the dialogs.

use clew::text::{format_integer, quote_truncated};
use clew_render::Camera;

use super::build_view;
use crate::editor::resize::DEFAULT_TITLE;
use crate::options::Speed;
use crate::store::{MazeId, Status};
use crate::{App, Dialog, Document, MazesTab, SizeForm, Tool};

/// The header, and the modes that the page's layout depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct HeaderView {
    /// The maze's name.
    pub title: String,
    /// Its size in tiles, and on a lattice in cells.
    pub size: String,
    /// Whether only the panes and the playback bar are shown.
    pub is_embedded: bool,
    /// Whether there are two panes.
    pub is_racing: bool,
    /// Whether a tool is selected.
    pub is_drawing: bool,
    /// Whether a scan is being corrected on its image.
    pub is_reviewing_scan: bool,
    /// Whether the side panel is open on a phone.
    pub is_side_panel_open: bool,
    /// Whether the camera shows the whole maze.
    pub is_fitted: bool,
}

/// Returns the header of `app`.
pub fn build_header(app: &App) -> HeaderView {
    HeaderView {
        title: app.model.document.title.clone(),
        size: format_size(&app.model.document),
        is_embedded: app.model.options.display.is_embedded,
        is_racing: app.model.pane_count() > 1,
        is_drawing: app.editor.is_active,
        is_reviewing_scan: app.editor.crop_corners(&app.model, &build_view(app)).is_some(),
        is_side_panel_open: app.dialogs.is_side_panel_open,
        is_fitted: app.view_state.camera == Camera::Fit,
    }
}

pub(super) fn format_size(document: &Document) -> String {
    let (width, height) = (document.maze().grid().width(), document.maze().grid().height());
    let cells = document.is_lattice.then(|| format!(" · {} × {} cells", width / 2, height / 2));
    format!("{width} × {height} tiles{}", cells.unwrap_or_default())
}

/// The drawing tools.
#[derive(Clone, Debug, PartialEq)]
pub struct ToolbarView {
    /// The selected tool.
    pub tool: Tool,
    /// Whether there is anything to undo.
    pub can_undo: bool,
    /// Whether there is anything to redo.
    pub can_redo: bool,
    /// Whether the maze has an image, in which case the scan bar ends drawing.
    pub has_image: bool,
}

/// Returns the drawing tools of `app`, while the user is drawing.
pub fn build_toolbar(app: &App) -> Option<ToolbarView> {
    let (editor, has_image) = (&app.editor, app.model.document.scan.is_some());
    let (can_undo, can_redo) = (editor.history.can_undo(), editor.history.can_redo());
    editor.is_active.then_some(ToolbarView { tool: editor.tool, can_undo, can_redo, has_image })
}

/// The controls that correct a scan.
#[derive(Clone, Debug, PartialEq)]
pub struct ScanBarView {
    /// The scanner's guesses.
    pub warnings: String,
    /// From 0 to 1.
    pub threshold: f32,
    /// Whether the walls are light.
    pub is_inverted: bool,
}

/// Returns the scan's controls, while the user is drawing on a scanned maze.
pub fn build_scan_bar(app: &App) -> Option<ScanBarView> {
    let document = &app.model.document;
    let (scan, hints) =
        (document.scan.as_ref().filter(|_| app.editor.is_active)?, app.editor.corrector.hints(document)?);
    Some(ScanBarView {
        warnings: app.model.notices().map(ToString::to_string).collect::<Vec<_>>().join(" "),
        threshold: hints.threshold.unwrap_or(0.5),
        is_inverted: hints.invert.unwrap_or(scan.is_inverted),
    })
}

/// The playback bar.
#[derive(Clone, Debug, PartialEq)]
pub struct PlaybackView {
    /// Whether the playhead is moving.
    pub is_playing: bool,
    /// The tick that is shown.
    pub tick: u32,
    /// The end of the timeline so far.
    pub last_tick: u32,
    /// Both as text.
    pub counter: String,
    /// The selected speed.
    pub speed: Speed,
}

/// Returns the playback bar of `app`.
pub fn build_playback(app: &App) -> PlaybackView {
    let model = &app.model;
    let (tick, last_tick, ellipsis) =
        (model.tick(), model.last_tick(), if model.is_recorded() { "" } else { "…" });
    let counter = format!("{} / {}{ellipsis}", format_integer(tick), format_integer(last_tick));
    PlaybackView {
        is_playing: model.is_playing(),
        tick,
        last_tick,
        counter,
        speed: model.options.display.speed,
    }
}

/// Long work that is in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// What is being done.
    pub label: String,
    /// How much of it is done, from 0 to 1, if that is known.
    pub fraction: Option<f32>,
}

impl Progress {
    pub(crate) fn new(label: &str, fraction: Option<f32>) -> Self {
        Self { label: label.to_owned(), fraction }
    }
}

/// A maze that could not be stored.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveFailure {
    /// The maze.
    pub id: MazeId,
    /// Its name and the cause.
    pub text: String,
    /// Whether it is the open maze. Otherwise it exists only in this tab's memory.
    pub is_open: bool,
}

/// Errors, notices and progress.
#[derive(Clone, Debug, PartialEq)]
pub struct MessagesView {
    /// The error's text.
    pub error: Option<String>,
    /// Increases with every error.
    pub error_count: u32,
    /// Whether the error is about an image that can be opened regardless.
    pub can_force_scan: bool,
    /// The maze that could not be stored. The open one has priority.
    pub save_failure: Option<SaveFailure>,
    /// The notices' texts.
    pub notices: Vec<String>,
    /// Whether the maze has symbols whose roles can be changed.
    pub has_symbols: bool,
    /// Whether the maze's generation is being replayed.
    pub is_replaying: bool,
    /// The work that [`Command::Cancel`](crate::Command::Cancel) would stop.
    pub progress: Option<Progress>,
    /// Whether that work is a load or an export, which the user may be waiting for inside a dialog.
    pub is_blocking: bool,
}

/// Returns the messages of `app`.
pub fn build_messages(app: &App) -> MessagesView {
    let open_id = &app.model.document.identity.id;
    let failure = app.autosave.failures().max_by_key(|(snapshot, _)| snapshot.id == *open_id);
    MessagesView {
        error: app.messages.error.as_ref().map(ToString::to_string),
        error_count: app.messages.error_count,
        can_force_scan: app.messages.rejected_image.is_some(),
        save_failure: failure.map(|(snapshot, error)| SaveFailure {
            id: snapshot.id.clone(),
            text: format!("{} is not in My mazes. {error}", quote_truncated(&snapshot.title)),
            is_open: snapshot.id == *open_id,
        }),
        notices: app.model.notices().map(ToString::to_string).collect(),
        has_symbols: !app.model.document.symbols().is_empty(),
        is_replaying: app.model.playback.is_replaying(),
        progress: build_progress(app),
        is_blocking: !(app.requests.is_empty() && app.exports.is_empty()),
    }
}

fn build_progress(app: &App) -> Option<Progress> {
    let (model, editor) = (&app.model, &app.editor);
    Some(match app.requests.progress() {
        Some(progress) => progress,
        None if app.dialogs.open == Some(Dialog::Unsaved) => return None,
        None if !app.requests.is_empty() => Progress::new("Saving", None),
        None if !app.exports.is_empty() => Progress::new("Writing the file", None),
        None if editor.corrector.is_scanning() => {
            Progress::new("Reading the picture", editor.corrector.progress)
        }
        None if editor.is_filling() => Progress::new("Filling", None),
        None if model.runs.is_halted || model.is_recorded() => return None,
        None => Progress::new(&format!("Solving: {} ticks", format_integer(model.last_tick())), None),
    })
}

/// The state of the dialogs and the side panel's buttons.
#[derive(Clone, Debug, PartialEq)]
pub struct DialogView {
    /// The open dialog.
    pub open: Option<Dialog>,
    /// The Mazes dialog's tab.
    pub tab: MazesTab,
    /// The index of the lesson whose card is shown.
    pub lesson: Option<usize>,
    /// Whether the open maze has a scenario.
    pub has_scenario: bool,
    /// The initial values of "Name and size", while it is open.
    pub size_form: Option<SizeForm>,
    /// The text of a rejected `maze` parameter, for the paste box.
    pub rejected_text: Option<String>,
    /// The number of mazes in the trash, while the user is asked about them.
    pub trash_count: usize,
}

/// Returns the state of the dialogs of `app`.
pub fn build_dialog(app: &App) -> DialogView {
    let (dialogs, document) = (&app.dialogs, &app.model.document);
    let title = match dialogs.open {
        Some(Dialog::NewMaze) => Some(DEFAULT_TITLE),
        Some(Dialog::Resize) => Some(document.title()),
        _ => None,
    };
    let (width, height) = (document.maze().grid().width(), document.maze().grid().height());
    let is_asking = dialogs.open == Some(Dialog::EmptyTrash);
    DialogView {
        open: dialogs.open,
        tab: dialogs.tab,
        lesson: dialogs.lesson,
        has_scenario: !document.scenario.is_empty(),
        size_form: title.map(|title| SizeForm { title: title.to_owned(), width, height }),
        rejected_text: app.messages.rejected_text.clone().filter(|_| dialogs.open == Some(Dialog::Mazes)),
        trash_count: if is_asking { dialogs.catalog.with_status(Status::Trashed).count() } else { 0 },
    }
}
