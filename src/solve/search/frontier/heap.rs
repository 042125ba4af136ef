//! A binary min-heap, which supports any f and any tie-breaking rule.
//!
//! `std::collections::BinaryHeap` is not used, because at `opt-level = "s"` its comparisons are not inlined.

use super::{Frontier, Node, NodeTable};
use crate::maze::{Grid, Point, Tile};
use crate::memory::{AllocError, PagedCosts};
use crate::solve::search::{CostModel, Priority};

#[derive(Clone, Copy)]
struct Entry {
    priority: Priority,
    packed_point: u32,
    /// The entry is stale if these differ from the low bits of its tile's current g.
    g_low_bits: u32,
}

pub struct Heap {
    pub cost_model: CostModel,
    /// The entry at index `i` precedes its children at `2i + 1` and `2i + 2`.
    entries: Vec<Entry>,
    /// Indexed by tile.
    g: PagedCosts,
    push_count: u32,
}

impl Heap {
    pub fn new(cost_model: CostModel) -> Self {
        Self { cost_model, entries: Vec::new(), g: PagedCosts::default(), push_count: 0 }
    }

    /// Returns the current g of `tile`, which must have been pushed.
    #[inline(always)]
    pub fn g(&self, tile: Tile) -> u64 {
        self.g.get(tile.index())
    }

    /// Returns the minimum f in fixed point, or `u64::MAX` if the heap is empty.
    pub fn min_f(&mut self, grid: &Grid) -> u64 {
        self.peek(grid).map_or(u64::MAX, |(priority, _)| priority.f)
    }

    /// Removes stale entries from the root, and returns the first valid one.
    #[inline(always)]
    fn peek(&mut self, grid: &Grid) -> Option<(Priority, Node)> {
        loop {
            let entry = *self.entries.first()?;
            let mut node = Node::new(grid, Point::unpack(entry.packed_point), 0);
            node.g = self.g(node.tile);
            if entry.g_low_bits == node.g as u32 {
                return Some((entry.priority, node));
            }
            self.remove_root();
        }
    }

    /// Moves the hole at the root down to a leaf, then sifts the last entry up from there. This saves
    /// comparisons, because the last entry usually belongs near the leaves.
    fn remove_root(&mut self) {
        let Some((&mut last, rest)) = self.entries.split_last_mut() else { return };
        let mut hole = 0;
        while let Some([left, right]) = rest.get(2 * hole + 1..2 * hole + 3) {
            let child = 2 * hole + 1 + usize::from(right.priority.precedes(left.priority));
            rest[hole] = rest[child];
            hole = child;
        }
        if 2 * hole + 2 == rest.len() {
            rest[hole] = rest[2 * hole + 1];
            hole = 2 * hole + 1;
        }
        sift_up(&mut self.entries, hole, last);
        self.entries.pop();
    }
}

/// Stores `entry` at index `hole`, or at the ancestor of `hole` that preserves the heap order.
#[inline(always)]
fn sift_up(entries: &mut [Entry], mut hole: usize, entry: Entry) {
    while hole > 0 && entry.priority.precedes(entries[(hole - 1) / 2].priority) {
        entries[hole] = entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    entries[hole] = entry;
}

impl Frontier for Heap {
    #[inline(always)]
    fn is_better(&self, node: Node, _: u16) -> bool {
        node.g < self.g(node.tile)
    }

    fn reserve(&mut self, push_count: usize, _: &NodeTable) -> Result<(), AllocError> {
        self.g.check_allocations()?;
        if self.entries.capacity() - self.entries.len() < push_count {
            // The headroom saves a small search from reallocating after its first push.
            self.entries.try_reserve(2 * push_count)?;
        }
        Ok(())
    }

    fn push(&mut self, node: Node) {
        self.push_count += 1;
        self.g.set(node.tile.index(), node.g);
        let priority = self.cost_model.priority(node.g, node.point(), self.push_count);
        let entry = Entry { priority, packed_point: node.packed_point, g_low_bits: node.g as u32 };
        let hole = self.entries.len();
        self.entries.push(entry);
        sift_up(&mut self.entries, hole, entry);
    }

    fn pop(&mut self, grid: &Grid) -> Option<Node> {
        let (_, node) = self.peek(grid)?;
        self.remove_root();
        Some(node)
    }
}
