//! Saved maze, format version 2: the values in the database, in [`codec`](crate::codec).
//! Every later release must read them.

use std::rc::Rc;

use clew::format::ScenarioEntry;
use clew::maze::Point;
use serde::{Deserialize, Serialize};

/// Identifies a maze from its creation. It is never derived from the maze's content.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MazeId(pub String);

impl MazeId {
    /// Returns the id with this `index` among those that the tab named `tab` creates.
    pub(crate) fn new(tab: &str, index: u32) -> Self {
        Self(format!("{tab}-{index}"))
    }

    /// Returns the name of the tab that created this id.
    pub(crate) fn tab(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }
}

/// Identifies one state of a maze.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    /// Unique to one opening of the maze in one tab. After a conflict, it is the id of the writer's copy.
    pub writer: MazeId,
    /// The number of saves that `writer` has made.
    pub sequence: u32,
}

/// Where a stored maze is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Nowhere: it is unedited, and stored only because a URL cannot hold it.
    Cached,
    /// In "My mazes".
    Saved,
    /// In the trash.
    Trashed,
}

/// The metadata of one restorable state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    /// The state that it holds.
    pub revision: Revision,
    /// The time of the first save that was merged into this version, in Unix milliseconds.
    pub created_at: u64,
    /// The time of the last one.
    pub saved_at: u64,
    /// In tiles.
    pub width: u32,
    /// In tiles.
    pub height: u32,
}

/// The metadata of a stored maze. The tiles are stored apart, so that a list does not load them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedMaze {
    /// Its key in [`Table::Mazes`](super::Table::Mazes).
    pub id: MazeId,
    /// Its name.
    pub title: String,
    /// Where it is listed.
    pub status: Status,
    /// The current version.
    pub latest: Version,
    /// Earlier versions, newest first.
    pub earlier: Vec<Version>,
}

impl SavedMaze {
    /// Returns every version, newest first.
    pub fn versions(&self) -> impl Iterator<Item = &Version> {
        std::iter::once(&self.latest).chain(&self.earlier)
    }

    /// Returns `true` if a version holds `revision`, or a later one by the same writer.
    pub(super) fn contains(&self, revision: &Revision) -> bool {
        self.versions().any(|Version { revision: own, .. }| {
            own.writer == revision.writer && own.sequence >= revision.sequence
        })
    }
}

/// Returns the key of a version's [`MazeContent`] in [`Table::Contents`](super::Table::Contents).
pub(super) fn get_content_key(id: &MazeId, revision: &Revision) -> String {
    format!("{}/{}/{}", id.0, revision.writer.0, revision.sequence)
}

/// What one version holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MazeContent {
    /// The tiles and endpoints, in [`clew::format::packed`].
    pub packed: Rc<str>,
    /// Whether the maze is shown with thin walls by default.
    pub thin_walls: bool,
    /// Whether it was edited as cells, which its tiles alone may no longer show.
    pub lattice: bool,
    /// The rows of its scenario, if it has one.
    pub scenario: Rc<[ScenarioRow]>,
}

/// A scenario entry without the map's name and size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioRow {
    /// The start tile.
    pub start: Point,
    /// The goal tile.
    pub end: Point,
    /// The published shortest length.
    pub length: f64,
}

impl From<&ScenarioEntry> for ScenarioRow {
    fn from(entry: &ScenarioEntry) -> Self {
        Self { start: entry.start, end: entry.goal, length: entry.optimal_length }
    }
}

/// One save: a complete state of a maze.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The maze that it belongs to.
    pub id: MazeId,
    /// The stored revision that its writer opened, if any.
    pub base: Option<Revision>,
    /// The maze's name.
    pub title: String,
    /// [`Status::Saved`] or [`Status::Cached`].
    pub status: Status,
    /// Its revision, time and size.
    pub version: Version,
    /// Whether the previous version must stay restorable, however recent it is.
    pub is_checkpoint: bool,
    /// The maze.
    pub content: MazeContent,
}
