//! How an open maze relates to its stored record.

use crate::effect::Outbox;
use crate::store::{MazeId, Revision, Status};

/// Every document has one from its creation, whether or not it is ever stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Identity {
    pub id: MazeId,
    /// The stored revision that was opened, if any.
    pub base: Option<Revision>,
    /// The revision of the last save since then. Its sequence is 0 before the first.
    pub revision: Revision,
    /// How it is stored, or `None` if it is not.
    pub status: Option<Status>,
    /// Whether it has changes that autosave has not yet taken.
    pub is_dirty: bool,
    /// Whether the next save must leave the previous one restorable.
    pub needs_checkpoint: bool,
}

impl Identity {
    /// Returns the identity of a maze that has never been stored.
    pub fn new(outbox: &mut Outbox) -> Self {
        let (id, writer) = (outbox.create_maze_id(), outbox.create_maze_id());
        let revision = Revision { writer, sequence: 0 };
        Self { id, base: None, revision, status: None, is_dirty: false, needs_checkpoint: true }
    }

    /// Returns the identity of the stored maze `id`, opened at `base`. Editing a trashed maze restores it.
    pub fn from_stored(id: MazeId, base: Revision, status: Status, outbox: &mut Outbox) -> Self {
        let status = if status == Status::Trashed { Status::Saved } else { status };
        Self { id, base: Some(base), status: Some(status), ..Self::new(outbox) }
    }

    /// Returns the revision that holds the document's state once autosave has finished.
    pub fn stored_revision(&self) -> Option<&Revision> {
        if self.revision.sequence > 0 { Some(&self.revision) } else { self.base.as_ref() }
    }
}
