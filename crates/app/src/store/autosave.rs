//! Takes each change of a document, and holds it until the database has committed it.

use std::rc::Rc;

use clew::format::packed;
use clew::maze::Maze;

use super::{MazeContent, MazeId, Operation, Output, Snapshot, Status, StoreError, Version, journal};
use crate::Result;
use crate::document::{Document, Identity};
use crate::effect::{Effect, Outbox, RequestId};
use crate::sort::sort_by_key;
use crate::task::Task;

/// How long a large maze waits for further edits before it is packed.
const DEBOUNCE_MS: u64 = 500;
/// Up to this length, a packed maze is journaled on every save. A longer one is journaled on unload only.
const MAX_EAGER_JOURNAL_LEN: usize = 256 << 10;

#[derive(PartialEq)]
enum SaveState {
    Debouncing { due_at: u64 },
    Packing(RequestId),
    Ready,
    Writing(RequestId),
    Failed,
}

struct PendingSave {
    snapshot: Snapshot,
    /// The maze and its revision, while `snapshot.content.packed` is still empty.
    unpacked: Option<(Maze, u32)>,
    /// The journal entry to remove once the save has committed.
    journal_entry: Option<journal::Entry>,
    state: SaveState,
    /// Why the last attempt for this maze failed. It stays set during a retry.
    error: Option<StoreError>,
}

impl PendingSave {
    fn writer(&self) -> &MazeId {
        &self.snapshot.version.revision.writer
    }

    fn set_packed(&mut self, packed: Rc<str>) {
        (self.snapshot.content.packed, self.unpacked, self.state) = (packed, None, SaveState::Ready);
    }

    fn cancel_packing(&self, outbox: &mut Outbox) {
        if let SaveState::Packing(id) = self.state {
            outbox.push(Effect::CancelTask(id));
        }
    }

    fn pack_now(&mut self) {
        if let Some((maze, _)) = &self.unpacked {
            self.set_packed(packed::pack(maze).into());
        }
    }
}

/// What became of one save.
pub(crate) struct SaveOutcome {
    pub writer: MazeId,
    pub status: Status,
    /// The id that the maze is stored under.
    pub result: std::result::Result<MazeId, StoreError>,
}

/// The saves that have not committed, oldest first.
#[derive(Default)]
pub(crate) struct Autosave {
    pending: Vec<PendingSave>,
    /// The number of saves so far. A read that began before the last one may be out of date.
    pub save_count: u32,
    has_requested_persistence: bool,
}

impl Autosave {
    /// Takes `document`'s state if it is dirty. It supersedes the same writer's waiting saves.
    pub fn schedule(&mut self, document: &mut Document, outbox: &mut Outbox) {
        let Some(status) = document.identity.status.filter(|_| document.identity.is_dirty) else { return };
        let (packed, grid) = (document.try_pack().cloned(), document.maze().grid());
        let (width, height, identity) = (grid.width(), grid.height(), &mut document.identity);
        self.save_count += 1;
        identity.is_dirty = false;
        identity.revision.sequence += 1;
        let (revision, now) = (identity.revision.clone(), outbox.now);
        let due_at = if revision.sequence == 1 { now } else { now + DEBOUNCE_MS };
        let mut save = PendingSave {
            snapshot: Snapshot {
                id: identity.id.clone(),
                base: identity.base.clone(),
                title: document.title.clone(),
                status,
                version: Version { revision, created_at: now, saved_at: now, width, height },
                is_checkpoint: std::mem::take(&mut identity.needs_checkpoint),
                content: MazeContent {
                    packed: Rc::default(),
                    thin_walls: document.has_thin_walls,
                    lattice: document.is_lattice,
                    scenario: document.scenario.clone(),
                },
            },
            unpacked: Some((document.maze().clone(), document.maze_revision)),
            journal_entry: None,
            state: SaveState::Debouncing { due_at },
            error: None,
        };
        document.has_moved_endpoints &= document.origin != crate::Origin::Inline;
        packed.into_iter().for_each(|packed| save.set_packed(packed));

        let writer = save.writer().clone();
        let is_superseded = |other: &mut PendingSave| {
            *other.writer() == writer && !matches!(other.state, SaveState::Writing(_))
        };
        for mut superseded in self.pending.extract_if(.., is_superseded).collect::<Vec<_>>() {
            if save.snapshot.is_checkpoint && superseded.error.is_none() {
                // The checkpoint is the state that this save replaces, so that state has to be stored first.
                superseded.cancel_packing(outbox);
                superseded.pack_now();
                self.pending.push(superseded);
                continue;
            }
            superseded.cancel_packing(outbox);
            save.snapshot.is_checkpoint |= superseded.snapshot.is_checkpoint;
            (save.journal_entry, save.error) = (superseded.journal_entry, superseded.error);
        }
        self.pending.push(save);
        if status == Status::Saved && !std::mem::replace(&mut self.has_requested_persistence, true) {
            outbox.push(Effect::RequestPersistence);
        }
    }

    /// Adopts the saves in `entries`, which a closed tab or an earlier release left in local storage.
    pub fn recover(&mut self, entries: Vec<journal::Entry>) {
        let is_known = |entry: &journal::Entry| {
            self.pending
                .iter()
                .any(|save| save.journal_entry.as_ref().is_some_and(|own| own.key == entry.key))
        };
        let to_save = |entry: journal::Entry| {
            let snapshot = entry.parse()?;
            let (journal_entry, state) = (Some(entry), SaveState::Ready);
            Some(PendingSave { snapshot, unpacked: None, journal_entry, state, error: None })
        };
        let recovered: Vec<_> =
            entries.into_iter().filter(|entry| !is_known(entry)).filter_map(to_save).collect();
        let recovered = sort_by_key(recovered, |save| save.snapshot.version.saved_at);
        self.pending.splice(..0, recovered);
    }

    /// Starts the packing and the writes that are due.
    pub fn poll(&mut self, outbox: &mut Outbox) {
        let mut batch: Option<(RequestId, Vec<Snapshot>)> = None;
        for save in &mut self.pending {
            match (&save.state, &save.unpacked) {
                (&SaveState::Debouncing { due_at }, Some((maze, _))) if due_at <= outbox.now => {
                    save.state = SaveState::Packing(outbox.start_task(Task::Pack(maze.clone()), Vec::new()));
                }
                (SaveState::Ready, _) => {
                    let is_own = save.writer().tab() == outbox.tab;
                    if is_own && save.snapshot.content.packed.len() <= MAX_EAGER_JOURNAL_LEN {
                        let entry = save.journal_entry.insert(journal::Entry::new(&save.snapshot));
                        outbox.push(Effect::WriteJournal(entry.clone()));
                    }
                    let (id, snapshots) =
                        batch.get_or_insert_with(|| (outbox.create_request_id(), Vec::new()));
                    snapshots.push(save.snapshot.clone());
                    save.state = SaveState::Writing(*id);
                }
                _ => {}
            }
        }
        outbox
            .effects
            .extend(batch.map(|(id, snapshots)| Effect::RunOperation(id, Operation::Save(snapshots))));
    }

    /// Returns the time at which [`poll`](Self::poll) next has work.
    pub fn next_deadline(&self) -> Option<u64> {
        let get_due_time = |save: &PendingSave| match save.state {
            SaveState::Debouncing { due_at } => Some(due_at),
            _ => None,
        };
        self.pending.iter().filter_map(get_due_time).min()
    }

    /// Ends all debouncing.
    pub fn expedite(&mut self) {
        for save in &mut self.pending {
            if let SaveState::Debouncing { due_at } = &mut save.state {
                *due_at = 0;
            }
        }
    }

    /// Packs every pending save on this thread, because the page may be closing.
    /// Returns the journal entries that make them durable.
    pub fn flush(&mut self, outbox: &mut Outbox) -> Vec<journal::Entry> {
        let mut entries = Vec::new();
        for save in
            self.pending.iter_mut().filter(|save| save.writer().tab() == outbox.tab).collect::<Vec<_>>()
        {
            save.cancel_packing(outbox);
            save.pack_now();
            entries.push(save.journal_entry.insert(journal::Entry::new(&save.snapshot)).clone());
        }
        entries
    }

    /// Takes the result of the packing task `id`, if it is a save's. If the worker failed, this thread packs.
    /// Returns the maze's revision and its packed form.
    pub fn complete_packing(&mut self, id: RequestId, packed: Option<Rc<str>>) -> Option<(u32, Rc<str>)> {
        let save = self.pending.iter_mut().find(|save| save.state == SaveState::Packing(id))?;
        let maze_revision = save.unpacked.as_ref()?.1;
        match packed {
            Some(packed) => save.set_packed(packed),
            None => save.pack_now(),
        }
        Some((maze_revision, save.snapshot.content.packed.clone()))
    }

    /// Takes the result of the operation `id`, and returns the outcome of each save in it.
    pub fn complete_write(
        &mut self,
        id: RequestId,
        result: &std::result::Result<Output, StoreError>,
        outbox: &mut Outbox,
    ) -> Vec<SaveOutcome> {
        let mut outcomes = Vec::new();
        for mut save in std::mem::take(&mut self.pending).into_iter() {
            if save.state != SaveState::Writing(id) {
                self.push_replacing_failed(save);
                continue;
            }
            let result = match result {
                Ok(Output::Saved(ids)) => Ok(ids[outcomes.len()].clone()),
                Ok(_) => Err(StoreError::Unreadable),
                Err(error) => Err(error.clone()),
            };
            let (writer, status) = (save.writer().clone(), save.snapshot.status);
            match &result {
                // An unedited maze is not worth a question: its file still exists.
                Err(error) if status == Status::Saved => {
                    (save.state, save.error) = (SaveState::Failed, Some(error.clone()));
                    self.push_replacing_failed(save);
                }
                _ => {
                    self.pending
                        .retain(|other| other.state != SaveState::Failed || *other.writer() != writer);
                    outbox.effects.extend(save.journal_entry.map(Effect::RemoveJournal));
                }
            }
            outcomes.push(SaveOutcome { writer, status, result });
        }
        outcomes
    }

    /// Appends `save`, which takes over the error of an earlier failed save by the same writer.
    fn push_replacing_failed(&mut self, mut save: PendingSave) {
        let is_replaced =
            |other: &PendingSave| other.state == SaveState::Failed && other.writer() == save.writer();
        if let Some(index) = self.pending.iter().position(is_replaced) {
            let failed = self.pending.remove(index);
            save.snapshot.is_checkpoint |= failed.snapshot.is_checkpoint;
            save.error = save.error.or(failed.error);
        }
        self.pending.push(save);
    }

    /// Tries the failed saves again.
    pub fn retry(&mut self) {
        for save in self.pending.iter_mut().filter(|save| save.state == SaveState::Failed) {
            save.state = SaveState::Ready;
        }
    }

    /// Abandons the pending saves of the maze `id`.
    pub fn discard(&mut self, id: &MazeId, outbox: &mut Outbox) {
        let is_discarded =
            |save: &mut PendingSave| save.snapshot.id == *id && !matches!(save.state, SaveState::Writing(_));
        for save in self.pending.extract_if(.., is_discarded) {
            save.cancel_packing(outbox);
            outbox.effects.extend(save.journal_entry.map(Effect::RemoveJournal));
        }
    }

    /// Returns `true` if a save of the maze `id` is in progress.
    pub fn is_saving(&self, id: &MazeId) -> bool {
        self.pending.iter().any(|save| save.snapshot.id == *id && save.state != SaveState::Failed)
    }

    /// Returns each save whose last attempt failed, with the reason.
    pub fn failures(&self) -> impl DoubleEndedIterator<Item = (&Snapshot, &StoreError)> {
        self.pending.iter().filter_map(|save| Some((&save.snapshot, save.error.as_ref()?)))
    }

    /// Reopens the maze `id` from its latest pending save, which is newer than anything in the database.
    pub fn reopen(&self, id: &MazeId, outbox: &mut Outbox) -> Option<Result<Document>> {
        let save = self.pending.iter().rfind(|save| save.snapshot.id == *id || save.writer() == id)?;
        let Snapshot { id, base, title, status, version, content, .. } = &save.snapshot;
        let mut identity = Identity::from_stored(id.clone(), version.revision.clone(), *status, outbox);
        if save.writer().tab() == outbox.tab {
            // Continuing as the same writer makes the order of the pending writes irrelevant.
            (identity.base, identity.revision) = (base.clone(), version.revision.clone());
        }
        let maze = save.unpacked.as_ref().map(|(maze, _)| maze.clone());
        Some(Document::from_content(content, maze, title, identity))
    }
}
