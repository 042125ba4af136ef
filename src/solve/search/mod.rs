//! Graph searches. One tick removes one tile from the open set, closes it, and relaxes its successors.

pub(super) mod best_first;
pub(super) mod bidirectional;
mod cost_model;
pub(super) mod dead_end_filling;
mod frontier;
mod heuristic;
pub(super) mod jump_points;
mod jump_scanner;
mod node_table;
mod state;
mod successors;

pub use cost_model::{CostModel, Priority, Scores};
pub(super) use node_table::NodeTable;

/// Indices into a search's rules. Every search lists its rules in this order.
pub mod rule_index {
    /// Close the next open tile.
    pub const CLOSE: usize = 0;
    /// Open an unvisited tile.
    pub const OPEN: usize = 1;
    /// Give an open tile a better parent.
    pub const IMPROVE: usize = 2;
    /// Terminate.
    pub const STOP: usize = 3;
}
