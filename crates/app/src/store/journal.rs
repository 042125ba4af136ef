//! Saves that are in local storage and not yet in the database.
//!
//! There are two kinds. A write-ahead entry has two lines: an encoded [`Snapshot`] without its packed maze, and
//! that maze. A `clew 1` record, the saved maze format version 1,
//! has five lines: `clew 1`, the time in Unix milliseconds, the size followed by ` thin` for thin
//! walls, the title, and the packed maze. Either is removed only after the database has committed it.

use super::{MazeContent, MazeId, Revision, Snapshot, Status, Version};
use crate::codec;

const WRITE_AHEAD_PREFIX: &str = "clew.pending.";
const VERSION_1_PREFIX: &str = "clew.maze.";

/// An item of local storage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The item's key.
    pub key: String,
    /// The item's value.
    pub value: String,
}

/// Returns `true` if the item of local storage with this `key` may hold a save.
pub fn is_journal_key(key: &str) -> bool {
    key.starts_with(WRITE_AHEAD_PREFIX) || key.starts_with(VERSION_1_PREFIX)
}

impl Entry {
    /// Returns the write-ahead entry for `snapshot`. It replaces the same writer's previous entry.
    pub(super) fn new(snapshot: &Snapshot) -> Self {
        let mut header = snapshot.clone();
        let packed = std::mem::take(&mut header.content.packed);
        let key = format!("{WRITE_AHEAD_PREFIX}{}", snapshot.version.revision.writer.0);
        Self { key, value: format!("{}\n{packed}", codec::encode_text(&header)) }
    }

    /// Returns the save that this entry holds, or `None` if it is unreadable.
    pub(super) fn parse(&self) -> Option<Snapshot> {
        match self.key.strip_prefix(VERSION_1_PREFIX) {
            Some(id) => parse_version_1(id, &self.value),
            None => {
                let (header, packed) = self.value.split_once('\n')?;
                let mut snapshot: Snapshot = codec::decode_text(header)?;
                snapshot.content.packed = packed.into();
                Some(snapshot)
            }
        }
    }
}

fn parse_version_1(id: &str, text: &str) -> Option<Snapshot> {
    let ["clew 1", time, size, title, packed] = text.splitn(5, '\n').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (width, height) = size.trim_end_matches(" thin").split_once(" × ")?;
    let saved_at = time.parse().unwrap_or(0);
    Some(Snapshot {
        id: MazeId(id.to_owned()),
        base: None,
        title: title.to_owned(),
        status: Status::Saved,
        version: Version {
            revision: Revision { writer: MazeId(format!("{id}-{saved_at:x}")), sequence: 1 },
            created_at: saved_at,
            saved_at,
            width: width.parse().ok()?,
            height: height.parse().ok()?,
        },
        is_checkpoint: true,
        content: MazeContent {
            packed: packed.into(),
            thin_walls: size.ends_with(" thin"),
            ..MazeContent::default()
        },
    })
}
