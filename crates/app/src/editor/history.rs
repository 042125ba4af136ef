//! The undo and redo stacks.
//!
//! Undo edits only the open maze. Opening another maze discards the edits on the stack, so undo can reopen
//! the previous maze, and can never change it.

use super::patch::Patch;
use crate::Document;
use crate::store::MazeId;

/// Beside the maze that was replaced last, earlier ones are kept up to about this size.
const MAX_EARLIER_DOCUMENT_BYTES: usize = 1 << 20;
/// The oldest edits of the open maze are dropped beyond about this size. The newest always stays.
const MAX_EDIT_BYTES: usize = 256 << 20;

pub(crate) enum Change {
    /// A stroke.
    Patch(Patch),
    /// A resize or a new scan, with the same document's previous state.
    Content(Box<Document>),
    /// The opening of another maze, with the document that it replaced.
    Document(Box<Document>),
}

impl Change {
    fn byte_len(&self) -> usize {
        match self {
            Self::Patch(patch) => patch.byte_len(),
            Self::Content(document) => document.maze().grid().bytes().len(),
            Self::Document(document) => {
                let image_len = document.image().map_or(0, |image| 4 * image.size.area() as usize);
                size_of::<Document>() + document.maze().grid().bytes().len() + image_len
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct UndoHistory {
    undo: Vec<Change>,
    redo: Vec<Change>,
}

impl UndoHistory {
    /// Records that the maze `opened` has replaced `replaced`.
    pub fn push_document(&mut self, replaced: Document, opened: &MazeId) {
        // An earlier copy of the maze that is open now would be stale.
        self.undo
            .retain(|change| matches!(change, Change::Document(document) if document.identity.id != *opened));
        self.truncate_undo(MAX_EARLIER_DOCUMENT_BYTES);
        self.redo.clear();
        if replaced.identity.id != *opened {
            self.undo.push(Change::Document(Box::new(replaced)));
        }
    }

    /// Records a new edit.
    pub fn push(&mut self, change: Change) {
        self.redo.clear();
        if matches!(change, Change::Content(_)) {
            self.truncate_undo(MAX_EDIT_BYTES);
        }
        self.undo.push(change);
    }

    fn truncate_undo(&mut self, max_bytes: usize) {
        let mut total = 0;
        let last_dropped = self.undo.iter().rposition(|change| {
            total += change.byte_len();
            total > max_bytes
        });
        self.undo.drain(..last_dropped.map_or(0, |index| index + 1));
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns `true` if the last change was a resize or a scan, and nothing has been undone since.
    pub fn ends_with_content(&self) -> bool {
        self.redo.is_empty() && matches!(self.undo.last(), Some(Change::Content(_)))
    }

    pub fn pop_undo(&mut self) -> Option<Change> {
        self.undo.pop()
    }

    pub fn pop_redo(&mut self) -> Option<Change> {
        self.redo.pop()
    }

    pub fn push_undo(&mut self, change: Change) {
        self.undo.push(change);
    }

    pub fn push_redo(&mut self, change: Change) {
        self.redo.push(change);
    }
}
