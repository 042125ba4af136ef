//! The arithmetic of g, h and f: move costs, and the priority of open tiles.

use super::heuristic::{GeneralHeuristic, IntegerHeuristic, MoveCosts};
use crate::maze::{Diagonals, Direction, Grid, Maze, Point, Tile};
use crate::solve::recording::SearchDirection;
use crate::solve::{AlgorithmKind, DiagonalCost, ExpansionOrder, Heuristic, Settings, TieBreak};

/// f and the weight are fixed-point numbers with this scale, so that a weight such as 1.1 preserves exact ties.
const FIXED_POINT_SCALE: u64 = 1_000_000;

/// A tile's scores in a search, where a straight move onto unit-cost floor costs 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scores {
    /// The cost of the tile's current path from the source.
    pub g: f64,
    /// The unweighted heuristic estimate of the remaining cost.
    pub h: f64,
    /// The evaluation function: g + weight × h, or h alone in greedy best-first search.
    pub f: f64,
}

/// An open tile's sort key. The lowest is expanded first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    /// f, in fixed point.
    pub(super) f: u64,
    tie_key: u64,
}

impl Priority {
    /// Returns `self < other`, without branching.
    #[inline(always)]
    pub(super) fn precedes(self, other: Self) -> bool {
        self.f < other.f + u64::from(self.tie_key < other.tie_key)
    }
}

/// The costs and priorities of a search in one direction. g is in the integer units of [`MoveCosts`].
#[derive(Clone, Debug)]
pub struct CostModel {
    pub(super) expansion_order: ExpansionOrder,
    pub(super) move_costs: MoveCosts,
    pub(super) heuristic: GeneralHeuristic,
    search_direction: SearchDirection,
    has_diagonals: bool,
    /// The heuristic's weight, in fixed point.
    weight: u64,
    tie_break: TieBreak,
}

impl CostModel {
    pub fn new(maze: &Maze, settings: &Settings, search_direction: SearchDirection) -> Self {
        let expansion_order = match settings.algorithm.kind() {
            AlgorithmKind::Search(order) => order,
            AlgorithmKind::Walker(_) | AlgorithmKind::Filling => ExpansionOrder::LowestG,
        };
        let has_diagonals = settings.effective_diagonals() != Diagonals::Never;
        let heuristic = expansion_order.is_informed().then_some(match settings.heuristic {
            Heuristic::Auto if has_diagonals => Heuristic::Octile,
            heuristic => heuristic,
        });
        let uses_diagonal_cost = expansion_order != ExpansionOrder::Fifo
            && (has_diagonals || heuristic == Some(Heuristic::Octile));
        let move_costs =
            MoveCosts::new(if uses_diagonal_cost { settings.diagonal_cost } else { DiagonalCost::One });
        let heuristic = match search_direction {
            SearchDirection::Forward => GeneralHeuristic::new(heuristic, move_costs, maze.exits()),
            SearchDirection::Backward => GeneralHeuristic::new(heuristic, move_costs, &[maze.start()]),
        };
        let weight = match expansion_order {
            ExpansionOrder::LowestF => (settings.weight * FIXED_POINT_SCALE as f64).round() as u64,
            _ => FIXED_POINT_SCALE,
        };
        let tie_break = settings.tie_break;
        Self { expansion_order, move_costs, heuristic, search_direction, has_diagonals, weight, tie_break }
    }

    /// Returns the increase in g over the move from `from` to its neighbor `to`, which lies in `direction`.
    pub fn edge_cost(&self, grid: &Grid, from: Tile, to: Tile, direction: Direction) -> u64 {
        u64::from(self.base_cost(direction) * self.terrain_cost(grid, from, to))
    }

    /// Returns the terrain multiplier for the move from `from` to `to`.
    #[inline(always)]
    pub(super) fn terrain_cost(&self, grid: &Grid, from: Tile, to: Tile) -> u32 {
        match (self.expansion_order, self.search_direction) {
            (ExpansionOrder::Fifo, _) => 1,
            (_, SearchDirection::Forward) => grid.cost(to).into(),
            // The route traverses this edge in reverse, so it enters `from`.
            (_, SearchDirection::Backward) => grid.cost(from).into(),
        }
    }

    /// Returns the cost of a move in `direction` onto unit-cost floor.
    #[inline(always)]
    pub(super) fn base_cost(&self, direction: Direction) -> u32 {
        if direction.is_diagonal() { self.move_costs.diagonal } else { self.move_costs.straight }
    }

    /// Returns the scores of the tile at `point` with cost `g`.
    pub fn scores(&self, g: u64, point: Point) -> Scores {
        let h = self.heuristic.estimate_f64(point);
        let f = self.fixed_point_f(g, h) as f64 / FIXED_POINT_SCALE as f64;
        let unit = f64::from(self.move_costs.straight);
        Scores { g: g as f64 / unit, h: h / unit, f: f / unit }
    }

    /// Returns the priority of the tile at `point` with cost `g`. `sequence` must increase with each push.
    #[inline(always)]
    pub fn priority(&self, g: u64, point: Point, sequence: u32) -> Priority {
        let h = if self.heuristic.is_integer() {
            self.heuristic.estimate(point).into()
        } else {
            self.heuristic.estimate_f64(point)
        };
        let f = self.fixed_point_f(g, h);
        match (self.expansion_order, self.tie_break) {
            (ExpansionOrder::Fifo, _) => Priority { f: 0, tie_key: sequence.into() },
            (ExpansionOrder::Lifo, _) => Priority { f: 0, tie_key: (!sequence).into() },
            (_, TieBreak::Newest) => Priority { f, tie_key: (!sequence).into() },
            (_, TieBreak::Oldest) => Priority { f, tie_key: sequence.into() },
            (_, TieBreak::Reading) => Priority { f, tie_key: point.pack().into() },
            (_, TieBreak::LowestH) => {
                // At this scale, the maximum h just fits in 32 bits.
                let scaled_h = (h * 32_000.0 / f64::from(self.move_costs.straight)) as u64;
                Priority { f, tie_key: scaled_h << 32 | u64::from(!sequence) }
            }
        }
    }

    /// Returns `true` if no move decreases the weighted h by more than its cost. A* is then optimal.
    pub fn is_consistent(&self) -> bool {
        let MoveCosts { straight, diagonal } = self.move_costs;
        let diagonal = if self.has_diagonals { diagonal } else { 2 * straight };
        let is_within_cost = |delta, cost: u32| {
            self.fixed_point_f(0, self.heuristic.estimate_delta(delta)) <= Self::to_fixed_point(cost.into())
        };
        is_within_cost((1, 0), straight) && is_within_cost((1, 1), diagonal)
    }

    /// Returns `true` if f is an integer that never decreases, and ties are broken in LIFO order.
    pub(super) fn supports_bucket_queue(&self) -> bool {
        matches!(self.expansion_order, ExpansionOrder::LowestF | ExpansionOrder::LowestG)
            && self.weight == FIXED_POINT_SCALE
            && self.tie_break == TieBreak::Newest
            && self.heuristic.is_integer()
            && self.is_consistent()
    }

    /// Converts `cost` to the scale of [`Priority::f`].
    pub(super) fn to_fixed_point(cost: u64) -> u64 {
        cost * FIXED_POINT_SCALE
    }

    #[inline(always)]
    fn fixed_point_f(&self, g: u64, h: f64) -> u64 {
        let weighted_h = (h * self.weight as f64).round_ties_even() as u64;
        if self.expansion_order == ExpansionOrder::LowestH {
            weighted_h
        } else {
            Self::to_fixed_point(g) + weighted_h
        }
    }
}
