//! The outcome and metrics of a complete run.

use std::fmt;

use super::Run;
use crate::solve::{AlgorithmKind, MoveRules, Route, Status};
use crate::text::{format_decimal, format_integer};

/// The relative difference below which two costs are equal. It covers the error of using 577 / 408 for √2.
const COST_TOLERANCE: f64 = 2e-6;

/// The summary of a complete run. See [`Run::summary`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunSummary {
    /// The result, compared with the optimum.
    pub outcome: Outcome,
    /// The rules under which the outcome's costs were measured.
    pub move_rules: MoveRules,
    /// The work done, and the shape of the route.
    pub metrics: RunMetrics,
}

/// A run's result, compared with the optimum under the same move rules. `Display` describes it in a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The run found a minimum-cost route.
    Optimal {
        /// The route's cost.
        cost: f64,
    },
    /// The run found a route, but a cheaper one exists.
    Suboptimal {
        /// The route's cost.
        cost: f64,
        /// The minimum cost.
        optimal_cost: f64,
    },
    /// A wall follower entered a cycle.
    Looping {
        /// The minimum cost, or `None` if no route exists.
        optimal_cost: Option<f64>,
    },
    /// No exit is reachable.
    NoRoute,
}

impl Outcome {
    /// Returns a heading: "Route found", "Going in circles" or "No route".
    pub fn title(self) -> &'static str {
        match self {
            Self::Optimal { .. } | Self::Suboptimal { .. } => "Route found",
            Self::Looping { .. } => "Going in circles",
            Self::NoRoute => "No route",
        }
    }

    /// Returns `true` if a route exists, and the run found either none or a more expensive one.
    pub fn is_suboptimal(self) -> bool {
        matches!(self, Self::Suboptimal { .. } | Self::Looping { optimal_cost: Some(_) })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Optimal { cost } => write!(f, "Cost {}, the shortest possible.", format_decimal(cost)),
            Self::Suboptimal { cost, optimal_cost } => write!(
                f,
                "Cost {}, {} than the shortest, {}.",
                format_decimal(cost),
                format_overhead_fraction((cost - optimal_cost) / optimal_cost),
                format_decimal(optimal_cost)
            ),
            Self::Looping { optimal_cost: Some(cost) } => {
                write!(f, "This wall leads nowhere, though a route of cost {} exists.", format_decimal(cost))
            }
            Self::Looping { optimal_cost: None } => {
                f.write_str("This wall leads nowhere, and no other route exists either.")
            }
            Self::NoRoute => {
                f.write_str("Nothing joins the start to an exit. The shading shows what was reached.")
            }
        }
    }
}

/// The measurements of a complete run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunMetrics {
    /// The total number of ticks.
    pub tick_count: u32,
    /// The number of distinct tiles entered or closed.
    pub explored_count: u32,
    /// The maximum size of the open set, if the algorithm is a search.
    pub max_open_count: Option<u32>,
    /// The number of moves in the route, if one was found.
    pub move_count: Option<u32>,
    /// The number of turns in the route, if one was found.
    pub turn_count: Option<u32>,
}

/// One labeled value of [`RunMetrics`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metric {
    /// The display name, such as "Tiles explored".
    pub label: &'static str,
    /// The value.
    pub value: u32,
}

impl RunMetrics {
    /// Returns an iterator over the metrics that are present, in display order.
    pub fn iter(&self) -> impl Iterator<Item = Metric> + use<> {
        let metrics = [
            ("Ticks", Some(self.tick_count)),
            ("Tiles explored", Some(self.explored_count)),
            ("Largest open set", self.max_open_count),
            ("Moves", self.move_count),
            ("Turns", self.turn_count),
        ];
        metrics.into_iter().filter_map(|(label, value)| Some(Metric { label, value: value? }))
    }
}

/// Returns how much `cost` exceeds `optimal_cost`, such as "38% longer", or `None` if it does not exceed it
/// by more than the searches' rounding error.
pub fn format_cost_overhead(cost: f64, optimal_cost: f64) -> Option<String> {
    cost_overhead(cost, optimal_cost).map(format_overhead_fraction)
}

/// Returns the fraction by which `cost` exceeds `optimal_cost`, if that is more than [`COST_TOLERANCE`].
pub(super) fn cost_overhead(cost: f64, optimal_cost: f64) -> Option<f64> {
    Some((cost - optimal_cost) / optimal_cost).filter(|&fraction| fraction > COST_TOLERANCE)
}

fn format_overhead_fraction(fraction: f64) -> String {
    match (fraction * 100.0).round() as u64 {
        0 => "under 1% longer".to_owned(),
        percent => format!("{}% longer", format_integer(percent)),
    }
}

impl Run {
    /// Returns the outcome, if the run ended at or before `tick`. It takes constant time.
    pub fn outcome(&self, tick: u32) -> Option<Outcome> {
        let solution = self.solution_at(tick)?;
        let optimal_cost = self.optimal_route().map(|route| route.cost);
        Some(match (solution.route.as_ref().map(|route| route.cost), optimal_cost) {
            (Some(cost), Some(optimal_cost)) if cost > optimal_cost => {
                Outcome::Suboptimal { cost, optimal_cost }
            }
            (Some(cost), _) => Outcome::Optimal { cost },
            _ if solution.status == Status::Looping => Outcome::Looping { optimal_cost },
            _ => Outcome::NoRoute,
        })
    }

    /// Returns the summary, if the run ended at or before `tick`. It takes time linear in the route's length.
    pub fn summary(&self, tick: u32) -> Option<RunSummary> {
        let solution = self.solution_at(tick)?;
        let is_search = matches!(self.settings.algorithm.kind(), AlgorithmKind::Search(_));
        let metrics = RunMetrics {
            tick_count: solution.tick_count,
            explored_count: solution.explored_count,
            max_open_count: is_search.then(|| self.recording.max_open_count()),
            move_count: solution.route.as_ref().map(Route::move_count),
            turn_count: solution.route.as_ref().map(Route::turn_count),
        };
        Some(RunSummary { outcome: self.outcome(tick)?, move_rules: self.settings.move_rules(), metrics })
    }
}
