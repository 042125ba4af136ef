//! "My mazes": stored formats, database operations, autosave and the list.
//!
//! A save travels from `Autosave` through an [`Operation`] to a [`Transaction`], which the page implements
//! with IndexedDB. Until the transaction commits, the save is also in the [`journal`], which is synchronous
//! and therefore survives a tab that closes.

mod archive;
mod autosave;
mod catalog;
pub mod journal;
mod operation;
mod record;

pub use archive::Archive;
pub(crate) use autosave::{Autosave, SaveOutcome};
pub(crate) use catalog::{Catalog, PAGE_LEN};
pub use catalog::{CatalogCommand, CatalogList};
pub use operation::{MAX_VERSION_COUNT, Operation, Output, Table, Transaction};
pub use record::{MazeContent, MazeId, Revision, SavedMaze, ScenarioRow, Snapshot, Status, Version};

/// Why a database operation failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// The origin's storage quota is exhausted.
    #[error("This browser's storage is full.")]
    QuotaExceeded,
    /// The database cannot be opened or has failed. The field is the name of the browser's exception.
    #[error("This browser's storage is blocked or unavailable ({0}).")]
    Unavailable(String),
    /// A stored value does not match its schema.
    #[error("This maze was saved by a newer Clew, or is damaged. It has been left as it is.")]
    Unreadable,
}
