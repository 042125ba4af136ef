//! The record of a generator's changes, for animation.

/// The order in which a generator changed the tiles. Each change is one step, numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GenerationRecording {
    /// The step of each tile's last change, or 0 if it never changed.
    /// Indexed by [`Tile::index`](crate::maze::Tile::index).
    pub changed_at: Vec<u32>,
    /// The number of steps.
    pub step_count: u32,
    /// The value of every tile before the first step: wall or floor.
    pub initial_value: u8,
}
