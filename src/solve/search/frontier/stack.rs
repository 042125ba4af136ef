//! The LIFO frontier of depth-first search.

use super::{Frontier, Node, NodeTable};
use crate::maze::{Grid, Point};
use crate::memory::{AllocError, PagedCosts};

#[derive(Default)]
pub struct Stack {
    packed_points: Vec<u32>,
    /// Indexed by tile.
    g: PagedCosts,
}

impl Frontier for Stack {
    fn is_better(&self, _: Node, _: u16) -> bool {
        // Depth-first search always extends the most recent path, regardless of its cost.
        true
    }

    fn reserve(&mut self, push_count: usize, _: &NodeTable) -> Result<(), AllocError> {
        self.g.check_allocations()?;
        Ok(self.packed_points.try_reserve(push_count)?)
    }

    fn push(&mut self, node: Node) {
        self.g.set(node.tile.index(), node.g);
        self.packed_points.push(node.packed_point);
    }

    fn pop(&mut self, grid: &Grid) -> Option<Node> {
        let node = Node::new(grid, Point::unpack(self.packed_points.pop()?), 0);
        Some(Node { g: self.g.get(node.tile.index()), ..node })
    }
}
