//! Options shared by the writers.

/// Metadata to write with a maze. A format ignores the fields that it cannot store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WriteOptions {
    /// Whether the maze is cells with thin walls between them. JSON stores this as `"thinWalls":true`.
    pub has_thin_walls: bool,
}
