//! The algorithm and options that, together with a maze, determine a run.

use std::fmt;
use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use super::{Algorithm, AlgorithmKind};
use crate::ParseOptionError;
use crate::maze::{Diagonals, Direction};
use crate::option::{impl_named_variants, impl_serde_as_string};

/// An algorithm and its options. Options that the algorithm does not [use](Algorithm::uses) are ignored.
///
/// With the `serde` feature, the keys are the link parameters, and a missing key takes its default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields, rename_all = "kebab-case"))]
pub struct Settings {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// A walker's initial heading.
    pub heading: Heading,
    /// The random seed for [`Heading::Random`].
    pub walk_seed: u64,
    /// The condition under which a search may move diagonally.
    pub diagonals: Diagonals,
    /// The cost of a diagonal move onto unit-cost floor.
    pub diagonal_cost: DiagonalCost,
    /// A search's estimate of the remaining cost.
    pub heuristic: Heuristic,
    /// The heuristic's multiplier, from 0 to [`Settings::MAX_WEIGHT`], rounded to six decimal places.
    pub weight: f64,
    /// The order in which a search relaxes a tile's neighbors.
    #[cfg_attr(feature = "serde", serde(rename = "order"))]
    pub neighbor_order: NeighborOrder,
    /// The order in which a search expands tiles of equal priority.
    #[cfg_attr(feature = "serde", serde(rename = "ties"))]
    pub tie_break: TieBreak,
}

impl Settings {
    /// The maximum [`weight`](Self::weight).
    pub const MAX_WEIGHT: f64 = 100.0;

    /// Returns settings for `algorithm` with default options.
    pub fn of(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            heading: Heading::default(),
            walk_seed: 1,
            diagonals: Diagonals::default(),
            diagonal_cost: DiagonalCost::default(),
            heuristic: Heuristic::default(),
            weight: 1.0,
            neighbor_order: NeighborOrder::default(),
            tie_break: TieBreak::default(),
        }
    }

    /// Returns [`diagonals`](Self::diagonals) for a search, and [`Diagonals::Never`] for other algorithms.
    pub fn effective_diagonals(&self) -> Diagonals {
        match self.algorithm.kind() {
            AlgorithmKind::Search(_) => self.diagonals,
            AlgorithmKind::Walker(_) | AlgorithmKind::Filling => Diagonals::Never,
        }
    }

    /// Returns the rules under which the algorithm moves and its route's cost is measured.
    pub fn move_rules(&self) -> MoveRules {
        let diagonals = self.effective_diagonals();
        MoveRules { diagonals, diagonal_cost: (diagonals != Diagonals::Never).then_some(self.diagonal_cost) }
    }

    /// Returns settings for a search that finds an optimal route under the same move rules.
    pub fn optimal_baseline(&self) -> Self {
        let (diagonals, diagonal_cost) = (self.effective_diagonals(), self.diagonal_cost);
        Self { diagonals, diagonal_cost, ..Self::of(Algorithm::AStar) }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::of(Algorithm::default())
    }
}

/// The legal moves of a run, and their costs. Route costs are comparable only under equal rules.
///
/// `Display` formats a phrase that can follow "the shortest possible":
///
/// ```
/// use clew::maze::Diagonals;
/// use clew::solve::{Algorithm, DiagonalCost, Settings};
///
/// let mut settings = Settings::of(Algorithm::AStar);
/// assert_eq!(settings.move_rules().to_string(), "without diagonals");
/// (settings.diagonals, settings.diagonal_cost) = (Diagonals::CornerCutting, DiagonalCost::Rounded);
/// assert_eq!(settings.move_rules().to_string(), "with diagonals at cost 1.4, cutting corners");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveRules {
    diagonals: Diagonals,
    diagonal_cost: Option<DiagonalCost>,
}

impl MoveRules {
    /// Returns the condition under which a diagonal move is legal.
    pub fn diagonals(self) -> Diagonals {
        self.diagonals
    }

    /// Returns the cost of a diagonal move, or `None` if diagonal moves are never legal.
    pub fn diagonal_cost(self) -> Option<DiagonalCost> {
        self.diagonal_cost
    }
}

impl fmt::Display for MoveRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cost = match self.diagonal_cost {
            None => return f.write_str("without diagonals"),
            Some(DiagonalCost::Sqrt2) => "√2",
            Some(cost) => cost.into(),
        };
        let corner_rule = match self.diagonals {
            Diagonals::Never | Diagonals::NoCornerCutting => "not cutting corners",
            Diagonals::CornerCutting => "cutting corners",
            Diagonals::Always => "even between walls",
        };
        write!(f, "with diagonals at cost {cost}, {corner_rule}")
    }
}

/// A walker's initial heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Heading {
    #[default]
    North,
    East,
    South,
    West,
    /// Derived from [`Settings::walk_seed`], which then also randomizes each choice of passage.
    Random,
}

impl_named_variants!(Heading, "heading");

/// The cost of a diagonal move, relative to a straight move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
pub enum DiagonalCost {
    /// √2, the Euclidean length.
    #[default]
    #[strum(serialize = "sqrt2")]
    Sqrt2,
    /// 1.4, as in tutorials that use the costs 10 and 14.
    #[strum(serialize = "1.4")]
    Rounded,
    /// 1, the Chebyshev length.
    #[strum(serialize = "1")]
    One,
}

impl_named_variants!(DiagonalCost, "diagonal-cost");

impl DiagonalCost {
    /// Returns the cost as a number.
    pub fn value(self) -> f64 {
        match self {
            Self::Sqrt2 => std::f64::consts::SQRT_2,
            Self::Rounded => 1.4,
            Self::One => 1.0,
        }
    }
}

/// An estimate of the cost from a tile to the nearest exit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Heuristic {
    /// Manhattan without diagonal moves, and octile with them.
    #[default]
    Auto,
    /// dx + dy.
    Manhattan,
    /// The Chebyshev distance, max(dx, dy).
    Diagonal,
    /// The cost of min(dx, dy) diagonal moves and |dx − dy| straight moves.
    Octile,
    /// √(dx² + dy²).
    Euclidean,
}

impl_named_variants!(Heuristic, "heuristic");

/// Which of several open tiles with equal priority is expanded first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum TieBreak {
    /// The most recently opened or improved.
    #[default]
    Newest,
    /// The least recently opened or improved.
    Oldest,
    /// The one with the lowest h, and then the newest.
    LowestH,
    /// The first in row-major order.
    Reading,
}

impl_named_variants!(TieBreak, "ties");

/// A permutation of the four straight directions. `Display` and `FromStr` use their initials: `nesw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NeighborOrder([Direction; 4]);

impl_serde_as_string!(NeighborOrder);

impl NeighborOrder {
    /// Returns the four straight directions in this order, then the diagonals clockwise from north-east.
    pub fn directions(self) -> [Direction; 8] {
        let mut directions = Direction::ALL;
        directions[..4].copy_from_slice(&self.0);
        directions
    }
}

impl Default for NeighborOrder {
    fn default() -> Self {
        Self(Direction::STRAIGHT)
    }
}

impl FromStr for NeighborOrder {
    type Err = ParseOptionError;

    fn from_str(value: &str) -> Result<Self, Self::Err> {
        let parse_initial =
            |initial: char| Some(Direction::STRAIGHT["nesw".find(initial.to_ascii_lowercase())?]);
        let directions: Option<Vec<Direction>> = value.chars().map(parse_initial).collect();
        directions
            .and_then(|directions| directions.try_into().ok())
            .map(Self)
            .filter(|order| Direction::STRAIGHT.iter().all(|direction| order.0.contains(direction)))
            .ok_or_else(|| ParseOptionError {
                parameter: "order",
                value: value.to_owned(),
                expected: "the letters n, e, s and w, once each, in any order".to_owned(),
            })
    }
}

impl fmt::Display for NeighborOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|direction| f.write_str(&direction.name()[..1]))
    }
}
