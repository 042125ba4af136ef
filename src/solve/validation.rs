//! Whether settings are valid for a maze, and whether they guarantee an optimal route.

use super::recording::SearchDirection;
use super::search::CostModel;
use super::{AlgorithmKind, DiagonalCost, ExpansionOrder, Settings};
use crate::maze::{Diagonals, Grid, Maze};
use crate::{Result, limits};

/// The error returned when settings are invalid, or the algorithm does not support them on a grid.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// The weight is negative, NaN, or greater than [`Settings::MAX_WEIGHT`].
    #[error("weight must be from 0 to 100, but is {weight}.")]
    WeightOutOfRange {
        /// The rejected weight.
        weight: f64,
    },
    /// Jump point search was requested on a grid whose floor tiles differ in cost.
    #[error("Jump point search (jps) needs uniform costs, and this maze has terrain.")]
    NonUniformCosts,
    /// Jump point search was requested with move rules that it does not support.
    #[error("Jump point search (jps) needs diagonals set to never, or to no corner cutting at a cost of √2.")]
    UnsupportedDiagonals {
        /// The requested diagonal rule.
        diagonals: Diagonals,
        /// The requested diagonal cost.
        diagonal_cost: DiagonalCost,
    },
}

impl Settings {
    /// Checks that the algorithm can run on `grid` with these options.
    ///
    /// # Errors
    /// Returns [`Error::Settings`](crate::Error::Settings) if an option is invalid or unsupported, and
    /// [`Error::Limit`](crate::Error::Limit) if the algorithm is bidirectional or marks ports, and `grid`
    /// exceeds [`limits::HEAVY_TILES`].
    pub fn validate(&self, grid: &Grid) -> Result<()> {
        let Self { algorithm, weight, diagonals, diagonal_cost, .. } = *self;
        if !(0.0..=Self::MAX_WEIGHT).contains(&weight) {
            return Err(SettingsError::WeightOutOfRange { weight }.into());
        }
        let marks_ports = matches!(algorithm.kind(), AlgorithmKind::Walker(scheme) if scheme.marks_ports());
        if algorithm.is_bidirectional() || marks_ports {
            limits::HEAVY_TILES.check(grid.area().into())?;
        }
        if algorithm.uses_jumps() && !grid.is_uniform() {
            return Err(SettingsError::NonUniformCosts.into());
        }
        let is_octile = diagonals == Diagonals::NoCornerCutting && diagonal_cost == DiagonalCost::Sqrt2;
        if algorithm.uses_jumps() && diagonals != Diagonals::Never && !is_octile {
            return Err(SettingsError::UnsupportedDiagonals { diagonals, diagonal_cost }.into());
        }
        Ok(())
    }

    /// Returns a sentence that explains why the route through `maze` may not be optimal, or `None` if it is
    /// guaranteed to be.
    pub fn suboptimality_reason(&self, maze: &Maze) -> Option<&'static str> {
        let has_equal_move_costs = maze.grid().is_uniform()
            && (self.diagonals == Diagonals::Never || self.diagonal_cost == DiagonalCost::One);
        let is_consistent = || CostModel::new(maze, self, SearchDirection::Forward).is_consistent();
        match self.algorithm.kind() {
            AlgorithmKind::Walker(_) => {
                Some("A walker cannot see ahead, so its route may not be the shortest.")
            }
            AlgorithmKind::Search(ExpansionOrder::Lifo | ExpansionOrder::LowestH) => {
                Some("It ignores the cost so far, so its route may not be the shortest.")
            }
            AlgorithmKind::Search(ExpansionOrder::Fifo) if !has_equal_move_costs => {
                Some("It counts moves, not their costs, so its route may not be the shortest.")
            }
            AlgorithmKind::Search(ExpansionOrder::LowestF) if !is_consistent() => {
                Some("This heuristic and weight can overestimate, so the route may not be the shortest.")
            }
            AlgorithmKind::Search(_) | AlgorithmKind::Filling => None,
        }
    }
}
