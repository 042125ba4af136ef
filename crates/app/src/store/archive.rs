//! The JSON file that holds all saved mazes, with their versions and the trash.

use serde::{Deserialize, Serialize};

use super::{MazeContent, SavedMaze, StoreError};
use crate::codec::FORMAT_VERSION;

const FORMAT_KEY: &str = "\"clew-mazes\"";

/// An export of "My mazes".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Archive {
    #[serde(rename = "clew-mazes")]
    version: u8,
    pub(super) mazes: Vec<ArchivedMaze>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ArchivedMaze {
    pub record: SavedMaze,
    /// One for each of `record.versions()`.
    pub contents: Vec<MazeContent>,
}

impl Archive {
    pub(super) fn new(mazes: Vec<ArchivedMaze>) -> Self {
        Self { version: FORMAT_VERSION, mazes }
    }

    /// Parses `text`, or returns `None` if it does not begin like an archive.
    ///
    /// # Errors
    /// [`StoreError::Unreadable`] if the archive is damaged or has another version.
    pub fn parse(text: &str) -> Option<Result<Self, StoreError>> {
        let is_archive = text.trim_start().strip_prefix('{')?.trim_start().starts_with(FORMAT_KEY);
        let is_complete = |maze: &ArchivedMaze| maze.contents.len() == maze.record.versions().count();
        is_archive.then(|| {
            serde_json::from_str::<Self>(text)
                .ok()
                .filter(|archive| archive.version == FORMAT_VERSION && archive.mazes.iter().all(is_complete))
                .ok_or(StoreError::Unreadable)
        })
    }

    /// Returns the content of the file.
    pub(crate) fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(self)
    }
}
