//! A model-based test of the store and the history: two tabs, random actions and delayed results.

use std::collections::{BTreeMap, BTreeSet};

use clew::maze::Maze;
use clew_app::store::{CatalogCommand, MazeId, Operation, Status};
use clew_app::view_model::*;
use clew_app::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::browser::*;
use crate::strategies::build_config;

#[derive(Clone, Debug)]
enum Action {
    Draw(Index, Index),
    New {
        side: u32,
    },
    Rename,
    Resize(u32),
    Undo {
        count: usize,
    },
    Redo,
    OpenGallery(&'static str),
    OpenFile,
    OpenSaved(Index),
    Delete(Index),
    Restore(Index),
    SetAlgorithm(&'static str),
    OpenDialog(Dialog),
    Go(isize),
    Reload,
    /// Closes the tab, and opens another.
    Close,
    SwitchTab,
    DeliverWork(Index),
    DeliverOperation,
    Wait(u64),
    Settle,
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        8 => any::<(Index, Index)>().prop_map(|(x, y)| Action::Draw(x, y)),
        // A side of 560 is large enough to be packed in the worker, after a debounce.
        3 => select(&[9, 9, 9, 12, 12, 560]).prop_map(|side| Action::New { side }),
        1 => Just(Action::Rename),
        1 => (5..12u32).prop_map(Action::Resize),
        3 => select(&[1, 1, 2, 9]).prop_map(|count| Action::Undo { count }),
        1 => Just(Action::Redo),
        1 => select(&["?gallery=cup", "?gallery=first-steps", "?generate=prim&width=11&height=11"]).prop_map(Action::OpenGallery),
        1 => Just(Action::OpenFile),
        4 => any::<Index>().prop_map(Action::OpenSaved),
        2 => any::<Index>().prop_map(Action::Delete),
        1 => any::<Index>().prop_map(Action::Restore),
        1 => select(&["astar", "greedy", "tremaux"]).prop_map(Action::SetAlgorithm),
        2 => select(&[Dialog::Share, Dialog::Trace, Dialog::Comparison]).prop_map(Action::OpenDialog),
        4 => select(&[-1, -1, 1]).prop_map(Action::Go),
        2 => Just(Action::Reload),
        1 => Just(Action::Close),
        3 => Just(Action::SwitchTab),
        3 => any::<Index>().prop_map(Action::DeliverWork),
        6 => Just(Action::DeliverOperation),
        2 => select(&[150, 550, 400_000]).prop_map(Action::Wait),
        3 => Just(Action::Settle),
    ]
}

type State = (String, Maze);

/// What the user has done, as seen from outside the store.
#[derive(Default)]
struct Oracle {
    /// By maze, every state that the user has given it.
    states: BTreeMap<MazeId, Vec<State>>,
    /// By maze, the tabs that have edited it.
    editors: BTreeMap<MazeId, BTreeSet<usize>>,
    /// The last state of each maze in each tab, which must never be lost.
    last_states: BTreeMap<(MazeId, usize), Maze>,
    /// The mazes that have been opened. Any other id in the store is a copy that a conflict made.
    opened_ids: BTreeSet<MazeId>,
    listed_ids: BTreeSet<MazeId>,
    /// By tab, how many edits undo and redo may take back: those made since its maze was opened.
    undo_depths: [(usize, usize); 2],
    title_count: u32,
}

struct World {
    tabs: [Tab; 2],
    active: usize,
    oracle: Oracle,
}

fn get_state(tab: &Tab) -> State {
    (tab.title().to_owned(), tab.maze())
}

impl World {
    fn new() -> Self {
        let first = Tab::open("?gallery=first-steps&algorithm=astar");
        let second = Tab::open_in(first.profile.clone(), "?gallery=cup&algorithm=astar");
        Self { tabs: [first, second], active: 0, oracle: Oracle::default() }
    }

    fn record_edit(&mut self) {
        let (tab, oracle) = (&self.tabs[self.active], &mut self.oracle);
        let id = tab.model().document().id().clone();
        oracle.states.entry(id.clone()).or_default().push(get_state(tab));
        oracle.editors.entry(id.clone()).or_default().insert(self.active);
        oracle.last_states.insert((id, self.active), tab.maze());
    }

    /// Runs `change`, which may edit the open maze and must not replace it.
    fn edit(&mut self, change: impl FnOnce(&mut Tab)) {
        let before = get_state(&self.tabs[self.active]);
        change(&mut self.tabs[self.active]);
        let after = get_state(&self.tabs[self.active]);
        if after.1 != before.1 {
            self.oracle.undo_depths[self.active] = (self.oracle.undo_depths[self.active].0 + 1, 0);
        }
        if after != before {
            self.record_edit();
        }
    }

    fn undo_or_redo(&mut self, command: Command, is_undo: bool) {
        let tab = &mut self.tabs[self.active];
        let (id, before) = (tab.model().document().id().clone(), tab.maze());
        tab.send(command);
        let (undo_depth, redo_depth) = &mut self.oracle.undo_depths[self.active];
        if *tab.model().document().id() != id {
            // Redo may go on into edits that were undone in the maze that it reopens.
            (*undo_depth, *redo_depth) = (0, usize::MAX / 2);
        } else if tab.maze() != before {
            let (from, to) = if is_undo { (undo_depth, redo_depth) } else { (redo_depth, undo_depth) };
            *from = from.checked_sub(1).expect("undo changed a maze that was not edited since it was opened");
            *to += 1;
            self.record_edit();
        }
    }

    fn apply(&mut self, action: Action) {
        self.oracle.title_count += 1;
        let title = format!("Maze {}", self.oracle.title_count);
        let tab = &mut self.tabs[self.active];
        let (width, height) = (tab.maze().grid().width(), tab.maze().grid().height());
        let records = tab.profile.borrow().list();
        let pick = |index: Index| (!records.is_empty()).then(|| index.get(&records).id.clone());
        let previous_id = tab.model().document().id().clone();
        let may_replace = !matches!(action, Action::Undo { .. } | Action::Redo | Action::SwitchTab);
        match action {
            Action::Draw(x, y) => self
                .edit(|tab| tab.toggle_wall(x.index(width as usize) as u32, y.index(height as usize) as u32)),
            Action::Rename => self.edit(|tab| tab.send(resize(&title, width, height))),
            Action::Resize(side) => self.edit(|tab| tab.send(resize("", side, side))),
            Action::Undo { count } => (0..count).for_each(|_| self.undo_or_redo(UNDO, true)),
            Action::Redo => self.undo_or_redo(REDO, false),
            Action::New { side } => tab.send(create_blank(&title, side, side)),
            Action::OpenGallery(link) => tab.send(configure(link)),
            Action::OpenFile => {
                tab.send(open_file("file.txt", "#######\n#S....#\n#....E#\n#######".to_owned()))
            }
            Action::OpenSaved(index) => {
                pick(index).into_iter().for_each(|id| tab.send(Command::Open(OpenCommand::Saved(id))))
            }
            Action::Delete(index) => {
                pick(index).into_iter().for_each(|id| tab.send(Command::Catalog(CatalogCommand::Delete(id))))
            }
            Action::Restore(index) => {
                pick(index).into_iter().for_each(|id| tab.send(Command::Catalog(CatalogCommand::Restore(id))))
            }
            Action::SetAlgorithm(name) => tab.send(set_parameter("algorithm", name)),
            Action::OpenDialog(dialog) if width < 100 => tab.send(open_dialog(dialog)),
            Action::OpenDialog(_) => {}
            Action::Go(offset) => tab.go(offset),
            Action::Reload => self.reload(),
            Action::Close => {
                assert!(tab.unload());
                *tab = Tab::open_in(tab.profile.clone(), "?gallery=cup&algorithm=astar");
            }
            Action::SwitchTab => self.active = 1 - self.active,
            Action::DeliverWork(index) if !tab.work.is_empty() => {
                tab.deliver_work(index.index(tab.work.len()))
            }
            Action::DeliverWork(_) => {}
            Action::DeliverOperation => _ = tab.deliver_operation(),
            Action::Wait(milliseconds) => tab.wait(milliseconds),
            Action::Settle => {
                tab.settle();
                assert_views_are_current(tab);
            }
        }
        let tab = &self.tabs[self.active];
        let id = tab.model().document().id();
        if may_replace
            && *id != previous_id
            && !tab.notices().iter().any(|notice| notice.contains("another tab"))
        {
            self.oracle.undo_depths[self.active] = (0, 0);
            self.oracle.opened_ids.extend((!self.oracle.listed_ids.contains(id)).then(|| id.clone()));
        }
        self.assert_store_holds_only_edits();
    }

    fn reload(&mut self) {
        let tab = &mut self.tabs[self.active];
        tab.app.start_runs();
        let (id, expected) = (tab.model().document().id().clone(), get_state(tab));
        let is_navigating = build_messages(&tab.app).is_blocking;
        tab.reload();
        let has_other_editor =
            self.oracle.editors.get(&id).is_some_and(|tabs| tabs.contains(&(1 - self.active)));
        assert!(
            is_navigating || has_other_editor || get_state(tab) == expected,
            "a reload changed {:?}",
            expected.0
        );
        assert_views_are_current(tab);
    }

    /// No saved maze changes unless the user edited that maze, and no record ever disappears.
    fn assert_store_holds_only_edits(&mut self) {
        let (profile, oracle) = (self.tabs[0].profile.borrow(), &mut self.oracle);
        let records = profile.list();
        let ids: BTreeSet<_> = records.iter().map(|record| record.id.clone()).collect();
        assert!(ids.is_superset(&oracle.listed_ids), "a record has disappeared");
        for record in &records {
            let state = (record.title.clone(), profile.read_versions(record).swap_remove(0));
            if !oracle.listed_ids.contains(&record.id) {
                // A record begins as an edit of its maze, as a copy of one, or as a blank maze with a new name.
                let is_blank = state.1.grid().floor_count() == state.1.grid().area();
                let is_copy = !oracle.opened_ids.contains(&record.id)
                    && oracle.states.values().flatten().any(|other| *other == state);
                let is_new_name = records.iter().filter(|other| other.title == record.title).count() == 1;
                oracle
                    .states
                    .entry(record.id.clone())
                    .or_default()
                    .extend((is_copy || is_blank && is_new_name).then(|| state.clone()));
            }
            let is_own_edit = oracle.states[&record.id].contains(&state);
            // Saves that were under way when a conflict made a copy are still recorded under the original's id.
            let is_copied_edit = !oracle.opened_ids.contains(&record.id)
                && oracle.states.values().flatten().any(|other| *other == state);
            assert!(
                is_own_edit || is_copied_edit,
                "{:?} holds a state that the user never gave it",
                record.title
            );
        }
        oracle.listed_ids = ids;
    }

    /// Nothing that was drawn or deleted is beyond restoring.
    fn assert_nothing_is_lost(&mut self) {
        self.tabs.iter_mut().for_each(Tab::settle);
        self.assert_store_holds_only_edits();
        let profile = self.tabs[0].profile.borrow();
        for record in profile.list() {
            profile.run(Operation::SetStatus(record.id, Status::Saved)).unwrap();
        }
        assert_eq!(profile.list_titles(Status::Saved).len(), self.oracle.listed_ids.len());
        let stored: Vec<_> = profile.list().iter().flat_map(|record| profile.read_versions(record)).collect();
        for ((id, _), maze) in &self.oracle.last_states {
            // After a conflict, the tab's later edits are recorded under the copy's id, and supersede these.
            let has_conflict = self.oracle.listed_ids.iter().any(|id| !self.oracle.opened_ids.contains(id));
            let is_superseded = has_conflict
                && self.oracle.last_states.keys().any(|(other, _)| !self.oracle.opened_ids.contains(other));
            assert!(stored.contains(maze) || is_superseded, "the last edit of {id:?} is lost");
        }
        assert!(profile.local_storage.is_empty(), "the journal is not empty");
    }
}

/// Every open view, and the address bar, shows the current run.
fn assert_views_are_current(tab: &Tab) {
    let (model, app) = (tab.model(), &tab.app);
    let run = model.run(0).unwrap();
    assert_eq!((run.maze(), *run.settings(), tab.error()), (&tab.maze(), model.options().run, None));
    let assert_link_reopens = |link: &str| {
        let request = options::Request::from_link(link).unwrap();
        assert_eq!(request.apply_to(Default::default()).run, *run.settings());
        assert!(link.contains("saved=") || Tab::open(link).maze() == tab.maze(), "{link} opens another maze");
    };
    assert_link_reopens(tab.url());
    if let (Some(_), ShareView::Ready { link, .. }) = (get_share_key(app), build_share(app)) {
        assert_link_reopens(&link);
    }
    if let Some(trace) = build_trace(app) {
        assert!(
            trace.status.contains(&format!(" of {}.", clew::text::format_integer(run.last_tick()))),
            "{}",
            trace.status
        );
    }
    if let Some(comparison) = build_comparison(app) {
        let row = comparison.rows.iter().find(|row| row.algorithm == Some(run.settings().algorithm)).unwrap();
        assert_eq!(row.tick_count, clew::text::format_integer(run.last_tick()));
    }
}

proptest! {
    #![proptest_config(build_config(200))]

    #[test]
    fn random_actions_keep_the_invariants(actions in proptest::collection::vec(action(), 1..60)) {
        let mut world = World::new();
        world.oracle.opened_ids = world.tabs.iter().map(|tab| tab.model().document().id().clone()).collect();
        actions.into_iter().for_each(|action| world.apply(action));
        world.assert_nothing_is_lost();
    }
}
