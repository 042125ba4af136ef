//! The FIFO frontier of breadth-first search.

use std::collections::VecDeque;

use super::{Frontier, Node, NodeTable};
use crate::maze::{Grid, Point};
use crate::memory::AllocError;

#[derive(Default)]
pub struct Queue(VecDeque<Entry>);

struct Entry {
    packed_point: u32,
    /// In breadth-first search, g is the number of moves.
    move_count: u32,
}

impl Frontier for Queue {
    fn is_better(&self, _: Node, _: u16) -> bool {
        // Tiles are expanded in order of move count, so the first path to a tile has the fewest moves.
        false
    }

    fn reserve(&mut self, push_count: usize, _: &NodeTable) -> Result<(), AllocError> {
        Ok(self.0.try_reserve(push_count)?)
    }

    fn push(&mut self, node: Node) {
        self.0.push_back(Entry { packed_point: node.packed_point, move_count: node.g as u32 });
    }

    fn pop(&mut self, grid: &Grid) -> Option<Node> {
        self.0
            .pop_front()
            .map(|entry| Node::new(grid, Point::unpack(entry.packed_point), entry.move_count.into()))
    }
}
