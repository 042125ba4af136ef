//! The frontier, or open set: the data structures that select the next tile to expand.

mod bucket_queue;
mod heap;
mod linked_bucket_queue;
mod queue;
mod stack;

pub use bucket_queue::BucketQueue;
pub use heap::Heap;
pub use linked_bucket_queue::LinkedBucketQueue;
pub use queue::Queue;
pub use stack::Stack;

use super::NodeTable;
use crate::maze::{Direction, Grid, Point, Tile};
use crate::memory::AllocError;

/// A tile, and the cost `g` of one path to it.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    packed_point: u32,
    pub tile: Tile,
    pub g: u64,
}

impl Node {
    #[inline(always)]
    pub fn new(grid: &Grid, point: Point, g: u64) -> Self {
        Self { packed_point: point.pack(), tile: grid.tile(point), g }
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        Point::unpack(self.packed_point)
    }

    /// Returns the adjacent node in `direction`, with the same g. `stride` is the grid's.
    #[inline(always)]
    pub fn offset_by(self, direction: Direction, stride: u32) -> Self {
        let (dx, dy) = direction.delta();
        let tile = Tile(self.tile.0.wrapping_add_signed(dy * stride as i32 + dx));
        Self { packed_point: self.packed_point.wrapping_add_signed((dy << 16) + dx), tile, g: self.g }
    }

    /// Returns `true` if g is less than the cost whose low 16 bits are `other_g_low_bits`. The two costs must
    /// differ by less than 2¹⁵.
    #[inline(always)]
    fn has_lower_g_wrapping(self, other_g_low_bits: u16) -> bool {
        ((self.g as u16).wrapping_sub(other_g_low_bits) as i16) < 0
    }
}

pub trait Frontier {
    /// Returns `true` if `node` should replace the current path to its tile, which is open.
    /// `current_g_low_bits` is the low 16 bits of that path's g.
    fn is_better(&self, node: Node, current_g_low_bits: u16) -> bool;

    /// Reserves capacity for `push_count` pushes. Fails if this or any earlier allocation did. `nodes`
    /// identifies the stale entries, which may be discarded.
    fn reserve(&mut self, push_count: usize, nodes: &NodeTable) -> Result<(), AllocError>;

    fn push(&mut self, node: Node);

    /// Pushes `node`, which lies in `direction` from the last node popped. A frontier can override this to
    /// update h incrementally.
    #[inline(always)]
    fn push_successor(&mut self, node: Node, _direction: Direction) {
        self.push(node);
    }

    /// Removes and returns the next node. It may be a stale entry for a tile that is already closed.
    fn pop(&mut self, grid: &Grid) -> Option<Node>;
}

impl Frontier for Box<dyn Frontier> {
    fn is_better(&self, node: Node, current_g_low_bits: u16) -> bool {
        (**self).is_better(node, current_g_low_bits)
    }

    fn reserve(&mut self, push_count: usize, nodes: &NodeTable) -> Result<(), AllocError> {
        (**self).reserve(push_count, nodes)
    }

    fn push(&mut self, node: Node) {
        (**self).push(node);
    }

    fn pop(&mut self, grid: &Grid) -> Option<Node> {
        (**self).pop(grid)
    }
}
