//! A tile's g and parent at any tick. Neither is recorded: both are derived from its closed neighbors.

use super::{Run, Scores};
use crate::maze::{Direction, Point, Tile};
use crate::solve::recording::SearchDirection::{self, Backward, Forward};
use crate::solve::{AlgorithmKind, ExpansionOrder};

/// A tile's node in the search tree at some tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchNode {
    /// The direction of the search that reached the tile.
    pub search_direction: SearchDirection,
    /// The tile.
    pub point: Point,
    /// The tile's parent, or `None` for a source of the search.
    pub parent: Option<Point>,
    /// The tick at which the tile was last opened or improved.
    pub relaxed_at: u32,
    /// In the search's integer cost units.
    pub(super) g: u64,
}

/// A tile and its scores.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ScoredTile {
    /// The tile.
    pub point: Point,
    /// Its g, h and f.
    pub scores: Scores,
}

/// The successful relaxations of one tick, in neighbor order.
pub(super) struct RelaxedNodes {
    /// The nodes that were unvisited before the tick.
    pub opened: Vec<SearchNode>,
    /// The nodes that were already open, and have a new parent.
    pub improved: Vec<SearchNode>,
}

impl Run {
    /// Returns the search direction that reached `tile` first, or `None` if neither has by `tick`. `tick`
    /// must not exceed the last tick.
    #[inline(always)]
    pub fn first_search_direction(&self, tile: Tile, tick: u32) -> Option<SearchDirection> {
        let reached_at =
            |direction| self.recording.timestamps(direction, tile).reached_at.tick_if_at_or_before(tick);
        match (reached_at(Forward), reached_at(Backward)) {
            (Some(forward), Some(backward)) if backward < forward => Some(Backward),
            (Some(_), _) => Some(Forward),
            (None, backward) => backward.map(|_| Backward),
        }
    }

    /// Returns the node for `tile` in `search_direction` after `tick`, which must not exceed the last tick.
    /// Returns `None` if the tile has not been reached, or the algorithm is not a search.
    pub fn search_node(
        &self,
        search_direction: SearchDirection,
        tile: Tile,
        tick: u32,
    ) -> Option<SearchNode> {
        let AlgorithmKind::Search(order) = self.settings.algorithm.kind() else { return None };
        let (grid, recording) = (self.maze.grid(), &self.recording);
        let timestamps = recording.timestamps(search_direction, tile);
        let (relaxed_at, g) = match timestamps.reached_at.tick_if_at_or_before(tick)? {
            0 => (0, 0),
            _ if self.settings.algorithm.uses_jumps() => {
                recording.jumps_to(tile).find(|jump| jump.tick <= tick).map(|jump| (jump.tick, jump.g))?
            }
            _ => {
                // A tile's parent does not change after it is closed.
                let max_tick = timestamps.finished_at.tick_if_at_or_before(tick).unwrap_or(tick);
                let cost_model = &self.cost_models[search_direction as usize];
                let directions = Direction::from_mask(grid.move_mask(tile, self.settings.diagonals));
                let candidates = directions.filter_map(|direction| {
                    let parent = grid.neighbor(tile, direction);
                    let finished_at = recording.timestamps(search_direction, parent).finished_at;
                    let closed_at = finished_at.tick_if_at_or_before(max_tick)?;
                    // A forward search closes an exit without expanding it.
                    let is_expanded = search_direction == Backward || !self.maze.is_exit(parent);
                    let edge_cost = cost_model.edge_cost(grid, parent, tile, direction);
                    is_expanded.then(|| (closed_at, recording.closed_at(closed_at).g + edge_cost))
                });
                // Depth-first search keeps the latest candidate, and the others keep the earliest cheapest.
                candidates.min_by_key(|&(closed_at, g)| match order {
                    ExpansionOrder::Lifo => (0, !closed_at),
                    _ => (g, closed_at),
                })?
            }
        };
        let parent = (relaxed_at > 0).then(|| grid.point(recording.closed_at(relaxed_at).tile));
        Some(SearchNode { search_direction, point: grid.point(tile), parent, relaxed_at, g })
    }

    /// Returns the g, h and f of `node`, which must be a node of this run.
    pub fn scores(&self, node: &SearchNode) -> Scores {
        self.cost_models[node.search_direction as usize].scores(node.g, node.point)
    }

    /// Returns the f of the tile that a search closed at `tick`, which must be from 1 to the last tick.
    pub fn closed_f(&self, tick: u32) -> f64 {
        let closed = self.recording.closed_at(tick);
        let cost_model = &self.cost_models[self.search_direction_at(tick) as usize];
        cost_model.scores(closed.g, self.maze.grid().point(closed.tile)).f
    }

    pub(super) fn scored_tile(&self, node: &SearchNode) -> ScoredTile {
        ScoredTile { point: node.point, scores: self.scores(node) }
    }

    /// Returns the node that a search closed at `tick`, which must be from 1 to the last tick.
    pub(super) fn closed_node(&self, tick: u32) -> Option<SearchNode> {
        self.search_node(self.search_direction_at(tick), self.recording.closed_at(tick).tile, tick)
    }

    /// Returns the nodes that a search opened or improved at `tick`.
    pub(super) fn relaxed_nodes(&self, tick: u32) -> RelaxedNodes {
        let (grid, search_direction) = (self.maze.grid(), self.search_direction_at(tick));
        let closed = self.recording.closed_at(tick).tile;
        let successors: Vec<Tile> = if self.settings.algorithm.uses_jumps() {
            self.recording.jumps_at(tick).map(|jump| jump.tile).collect()
        } else {
            self.settings
                .neighbor_order
                .directions()
                .map(|direction| grid.neighbor(closed, direction))
                .to_vec()
        };
        let (opened, improved) = successors
            .into_iter()
            .filter_map(|tile| self.search_node(search_direction, tile, tick))
            .filter(|node| node.relaxed_at == tick)
            .partition(|node| {
                self.recording.timestamps(search_direction, grid.tile(node.point)).reached_at.is_at(tick)
            });
        RelaxedNodes { opened, improved }
    }

    /// Returns the tile that became a dead end when its neighbor was filled at `tick`, if any.
    pub(super) fn new_dead_end_at(&self, tick: u32) -> Option<Point> {
        let (grid, filled) = (self.maze.grid(), self.recording.closed_at(tick).tile);
        let mut neighbors = Direction::STRAIGHT.into_iter().map(|direction| grid.neighbor(filled, direction));
        let dead_end =
            neighbors.find(|&tile| self.recording.timestamps(Forward, tile).reached_at.is_at(tick))?;
        Some(grid.point(dead_end))
    }
}
