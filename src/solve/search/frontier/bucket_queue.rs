//! A bucket queue: one stack of tiles for each value of f, so that push and pop need no comparisons.
//!
//! In unweighted A* and Dijkstra, f never decreases, and a straight move increases it by at most 10: 9 for
//! terrain and 1 for the heuristic. So a circular array of at most 16 buckets holds every open tile.

use super::{Frontier, Node, NodeTable};
use crate::maze::{Direction, Grid, Maze, Point, Tile};
use crate::memory::{self, AllocError};
use crate::solve::search::heuristic::SingleGoalHeuristic;

const MAX_BUCKET_COUNT: usize = 16;

pub struct BucketQueue {
    heuristic: SingleGoalHeuristic,
    /// Packed points and their tiles. Bucket `i` starts at index `i * bucket_capacity`.
    entries: Vec<(u32, Tile)>,
    /// For each bucket, the index in `entries` of its next push.
    tops: Box<[usize; MAX_BUCKET_COUNT]>,
    /// A power of two.
    bucket_count: usize,
    /// A power of two that exceeds every bucket's length.
    bucket_capacity: usize,
    min_f: u64,
    /// The h of the last node popped.
    last_h: u32,
}

impl BucketQueue {
    /// Returns a queue for a four-connected forward search on `maze` whose base move cost is 1. `heuristic`
    /// must be [Manhattan](SingleGoalHeuristic::is_manhattan).
    pub fn new(heuristic: SingleGoalHeuristic, maze: &Maze) -> Self {
        let last_h = heuristic.manhattan(maze.start());
        Self {
            heuristic,
            entries: Vec::new(),
            tops: bytemuck::zeroed_box(),
            bucket_capacity: 0,
            bucket_count: usize::from(maze.grid().max_cost() + 2).next_power_of_two(),
            min_f: last_h.into(),
            last_h,
        }
    }

    #[inline(always)]
    fn bucket_index(&self, f: u64) -> usize {
        // The second mask eliminates the bounds check on `tops`.
        f as usize & (self.bucket_count - 1) & (MAX_BUCKET_COUNT - 1)
    }

    #[inline(always)]
    fn push_with_f(&mut self, f: u64, node: Node) {
        let top = &mut self.tops[self.bucket_index(f)];
        let index = std::mem::replace(top, *top + 1);
        self.entries[index] = (node.packed_point, node.tile);
    }

    fn bucket_len(&self, bucket: usize) -> usize {
        self.tops[bucket] - bucket * self.bucket_capacity
    }

    /// Removes the entries of closed tiles from `bucket`. On an open grid most tiles are improved, so stale
    /// entries would otherwise accumulate.
    fn remove_stale_entries(&mut self, bucket: usize, nodes: &NodeTable) {
        let start = bucket * self.bucket_capacity;
        let mut top = start;
        for index in start..self.tops[bucket] {
            self.entries[top] = self.entries[index];
            top += usize::from(!nodes.get(self.entries[index].1).is_closed_or_wall());
        }
        self.tops[bucket] = top;
    }

    fn grow_buckets(&mut self, new_capacity: usize) -> Result<(), AllocError> {
        memory::try_grow(&mut self.entries, new_capacity * self.bucket_count)?;
        for bucket in (0..self.bucket_count).rev() {
            self.entries.copy_within(bucket * self.bucket_capacity..self.tops[bucket], bucket * new_capacity);
            self.tops[bucket] = bucket * new_capacity + self.bucket_len(bucket);
        }
        self.bucket_capacity = new_capacity;
        Ok(())
    }
}

impl Frontier for BucketQueue {
    #[inline(always)]
    fn is_better(&self, node: Node, current_g_low_bits: u16) -> bool {
        // Both paths have an f within 10 of `min_f`, and the same h.
        node.has_lower_g_wrapping(current_g_low_bits)
    }

    fn reserve(&mut self, push_count: usize, nodes: &NodeTable) -> Result<(), AllocError> {
        // `push_count` assumes eight successors per tick. This search has four, including the closed parent.
        let (push_count, mut required_capacity) = (push_count / 2, 0);
        for bucket in 0..self.bucket_count {
            if self.bucket_len(bucket) + push_count > self.bucket_capacity {
                self.remove_stale_entries(bucket, nodes);
                // Doubling amortizes the cost of removing stale entries.
                required_capacity = required_capacity.max(2 * (self.bucket_len(bucket) + push_count));
            }
        }
        if required_capacity <= self.bucket_capacity {
            return Ok(());
        }
        self.grow_buckets(required_capacity.next_power_of_two())
    }

    fn push(&mut self, node: Node) {
        self.push_with_f(node.g + u64::from(self.heuristic.manhattan(node.point())), node);
    }

    #[inline(always)]
    fn push_successor(&mut self, node: Node, direction: Direction) {
        let h_change = self.heuristic.manhattan_change(direction, node.point());
        self.push_with_f((node.g + u64::from(self.last_h)).wrapping_add_signed(h_change.into()), node);
    }

    #[inline(always)]
    fn pop(&mut self, _: &Grid) -> Option<Node> {
        let mut empty_count = 0;
        while self.tops[self.bucket_index(self.min_f)] & (self.bucket_capacity - 1) == 0 {
            (self.min_f, empty_count) = (self.min_f + 1, empty_count + 1);
            if empty_count == MAX_BUCKET_COUNT {
                return None;
            }
        }
        let top = &mut self.tops[self.bucket_index(self.min_f)];
        *top -= 1;
        let (packed_point, tile) = self.entries[*top];
        self.last_h = self.heuristic.manhattan(Point::unpack(packed_point));
        Some(Node { packed_point, tile, g: self.min_f - u64::from(self.last_h) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{FLOOR, WALL};
    use crate::solve::recording::SearchDirection;
    use crate::solve::search::CostModel;
    use crate::solve::search::best_first::BestFirst;
    use crate::solve::search::successors::FourConnected;
    use crate::solve::solver::{Batch, DynSolver};
    use crate::solve::{Algorithm, Settings, Workspace};

    #[test]
    fn capacity_is_proportional_to_open_set_not_closed_set() {
        let mut grid = Grid::filled(500, 500, FLOOR).unwrap();
        grid.set(Point::new(499, 498), WALL);
        grid.set(Point::new(498, 499), WALL);
        let maze = Maze::new(grid, Point::new(0, 0), vec![Point::new(499, 499)]).unwrap();
        let model = CostModel::new(&maze, &Settings::of(Algorithm::AStar), SearchDirection::Forward);
        let frontier = BucketQueue::new(model.heuristic.as_single_goal().unwrap(), &maze);
        let mut search = BestFirst::new(&maze, frontier, FourConnected, &mut Workspace::new()).unwrap();
        assert!(search.prepare(maze.grid()).is_ready());
        let progress = search.run_batch(&maze, Batch { is_first: true, budget: u32::MAX }, None).unwrap();
        assert_eq!(progress.tick_count, 500 * 500 - 3);
        let capacity = search.state.frontier.bucket_capacity;
        assert!(capacity <= 4096, "bucket_capacity = {capacity}");
    }
}
