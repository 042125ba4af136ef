//! The state of a run, of one tile, and of the open list at a tick.

use strum::{Display, IntoStaticStr, VariantArray};

use super::{Run, ScoredTile, Scores, SearchNode};
use crate::limits;
use crate::maze::{Direction, Point, Tile, WALL};
use crate::option::impl_named_variants;
use crate::solve::recording::SearchDirection;
use crate::solve::search::Priority;
use crate::solve::{AlgorithmKind, ExpansionOrder, MarkingScheme, Status};

/// The maximum size of an open set that [`Run::open_list`] sorts, which bounds its time to a frame or two.
const MAX_SORTED_OPEN_COUNT: u32 = 50_000;

/// The state of a run after a tick. It serializes as the result of the script API's `state`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RunState {
    /// The tick.
    pub tick: u32,
    /// The status.
    pub status: Status,
    /// The walker's position, or the tile closed at this tick.
    #[cfg_attr(feature = "serde", serde(rename = "at"))]
    pub position: Option<Point>,
    /// The number of distinct tiles entered or closed.
    #[cfg_attr(feature = "serde", serde(rename = "explored"))]
    pub explored_count: u32,
    /// The route's cost, once the route is found.
    pub cost: Option<f64>,
    /// The minimum cost under the same move rules, once the route is found.
    #[cfg_attr(feature = "serde", serde(rename = "shortest"))]
    pub optimal_cost: Option<f64>,
    /// The explanation of this tick.
    #[cfg_attr(feature = "serde", serde(rename = "says"))]
    pub explanation: String,
}

/// The set to which a search has assigned a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum NodeSet {
    /// Reached, but not yet expanded.
    Open,
    /// Expanded, or filled by dead-end filling.
    Closed,
}

impl_named_variants!(NodeSet, "set");

/// The state of one tile after a tick. It serializes as the result of the script API's `tile`.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TileState {
    /// Whether the tile is a wall or outside the grid.
    #[cfg_attr(feature = "serde", serde(rename = "wall"))]
    pub is_wall: bool,
    /// The cost of entering the tile, if it is floor.
    pub cost: Option<u8>,
    /// The number of a walker's marks: 0, 1 or 2.
    #[cfg_attr(feature = "serde", serde(rename = "marks"))]
    pub mark_count: u8,
    /// The set that contains the tile, if any.
    pub set: Option<NodeSet>,
    /// [`Scores::g`], if a search has reached the tile.
    pub g: Option<f64>,
    /// [`Scores::h`], if a search has reached the tile.
    pub h: Option<f64>,
    /// [`Scores::f`], if a search has reached the tile.
    pub f: Option<f64>,
    /// The tile's parent in the search tree.
    pub parent: Option<Point>,
    /// The tick at which the tile was first entered or opened.
    #[cfg_attr(feature = "serde", serde(rename = "reached"))]
    pub reached_at: Option<u32>,
    /// The tick at which the tile was closed, filled or marked for the second time.
    #[cfg_attr(feature = "serde", serde(rename = "finished"))]
    pub finished_at: Option<u32>,
}

impl Run {
    /// Returns the run's state after `tick`, clamped to the last tick.
    pub fn state(&self, tick: u32) -> RunState {
        let snapshot = self.snapshot(tick);
        let cost = self.route_at(tick).map(|route| route.cost);
        RunState {
            tick: snapshot.tick,
            status: self.solution_at(tick).map_or(Status::Running, |solution| solution.status),
            position: snapshot.position,
            explored_count: snapshot.explored_count,
            cost,
            optimal_cost: cost.and(self.optimal_route()).map(|route| route.cost),
            explanation: self.explain(&snapshot).text,
        }
    }

    /// Returns the state of the tile at `point` after `tick`, clamped to the last tick.
    pub fn tile_state(&self, point: Point, tick: u32) -> TileState {
        let (grid, tick) = (self.maze.grid(), tick.min(self.last_tick()));
        if grid.get(point) == WALL {
            return TileState { is_wall: true, ..TileState::default() };
        }
        let tile = grid.tile(point);
        let search_direction = self.first_search_direction(tile, tick).unwrap_or(SearchDirection::Forward);
        let timestamps = self.recording.timestamps(search_direction, tile);
        let mut state = TileState {
            cost: Some(grid.get(point)),
            reached_at: timestamps.reached_at.tick_if_at_or_before(tick),
            finished_at: timestamps.finished_at.tick_if_at_or_before(tick),
            ..TileState::default()
        };
        match self.settings.algorithm.kind() {
            AlgorithmKind::Walker(MarkingScheme::FirstArrivals) if state.reached_at.is_some() => {
                state.mark_count = if self.is_ancestor_of_walker(tile, tick) { 1 } else { 2 };
            }
            AlgorithmKind::Walker(_) => state.mark_count = timestamps.count_at(tick),
            AlgorithmKind::Filling => state.set = state.finished_at.map(|_| NodeSet::Closed),
            AlgorithmKind::Search(_) => {
                state.set =
                    state.finished_at.map(|_| NodeSet::Closed).or(state.reached_at.map(|_| NodeSet::Open));
            }
        }
        if let Some(node) = self.search_node(search_direction, tile, tick) {
            let Scores { g, h, f } = self.scores(&node);
            (state.g, state.h, state.f, state.parent) = (Some(g), Some(h), Some(f), node.parent);
        }
        state
    }

    /// Returns `true` if `tile`, which must be entered by `tick`, is on the path of first arrivals from the
    /// start to the walker.
    fn is_ancestor_of_walker(&self, tile: Tile, tick: u32) -> bool {
        let grid = self.maze.grid();
        let entered_at = |tile| {
            let timestamps = self.recording.timestamps(SearchDirection::Forward, tile);
            timestamps.reached_at.tick_if_at_or_before(tick).unwrap_or(0)
        };
        let mut ancestor = self.snapshot(tick).position.map_or(tile, |position| grid.tile(position));
        while entered_at(ancestor) > entered_at(tile) {
            ancestor =
                grid.neighbor(ancestor, self.recording.step_at(entered_at(ancestor)).direction().opposite());
        }
        ancestor == tile
    }

    /// Returns the first `max_len` open tiles after `tick`, in expansion order. For a bidirectional search,
    /// they are from the direction that expands next.
    ///
    /// Returns `None` if the algorithm is not a search. This method scans the recording, so it also returns
    /// `None` if the grid exceeds [`limits::HEAVY_TILES`] or more than 50,000 tiles are open.
    pub fn open_list(&self, tick: u32, max_len: usize) -> Option<Vec<ScoredTile>> {
        let AlgorithmKind::Search(order) = self.settings.algorithm.kind() else { return None };
        let snapshot = self.snapshot(tick);
        limits::HEAVY_TILES.check(self.maze.grid().area().into()).ok()?;
        if snapshot.counters.open_count() > MAX_SORTED_OPEN_COUNT {
            return None;
        }
        let search_direction = self.search_direction_at(snapshot.tick + 1);
        let cost_model = &self.cost_models[search_direction as usize];
        let mut sorted: Vec<(Priority, SearchNode)> = Vec::new();
        for tile in self.recording.open_tiles(search_direction, snapshot.tick) {
            let node = self.search_node(search_direction, tile, snapshot.tick)?;
            let priority = cost_model.priority(node.g, node.point, self.push_sequence(&node, order));
            sorted.insert(sorted.partition_point(|(other, _)| *other < priority), (priority, node));
            sorted.truncate(max_len);
        }
        Some(sorted.iter().map(|(_, node)| self.scored_tile(node)).collect())
    }

    /// Returns a number that sorts `node` by the time of its latest push onto the frontier.
    fn push_sequence(&self, node: &SearchNode, order: ExpansionOrder) -> u32 {
        let exits = self.maze.exits();
        let Some(direction) = node.parent.and_then(|parent| Direction::between(parent, node.point)) else {
            return exits.iter().position(|&exit| exit == node.point).unwrap_or(0) as u32;
        };
        let directions = self.settings.neighbor_order.directions();
        let index = directions.iter().position(|&other| other == direction).unwrap_or(0) as u32;
        exits.len() as u32
            + node.relaxed_at * 8
            + if order == ExpansionOrder::Lifo { 7 - index } else { index }
    }
}
