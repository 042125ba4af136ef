//! The parameters that determine a run.

use clew::maze::Diagonals;
use clew::solve::{
    Algorithm, AlgorithmOption, DiagonalCost, Heading, Heuristic, NeighborOrder, Settings, TieBreak,
};
use strum::VariantArray;

use super::values::{ParameterError, RawParameter};

/// One field of [`Settings`], with its value.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumDiscriminants)]
#[strum_discriminants(
    name(RunKey),
    doc = "The name of a [`RunParameter`].",
    derive(strum::EnumString, strum::IntoStaticStr, strum::VariantArray),
    strum(serialize_all = "kebab-case")
)]
pub enum RunParameter {
    /// The solver.
    Algorithm(Algorithm),
    /// A walker's first choice of direction.
    Heading(Heading),
    /// The seed of a random heading.
    WalkSeed(u64),
    /// Which diagonal moves are allowed.
    Diagonals(Diagonals),
    /// The cost of a diagonal move.
    DiagonalCost(DiagonalCost),
    /// The estimate of the remaining cost.
    Heuristic(Heuristic),
    /// The factor on the heuristic.
    Weight(f64),
    /// The order in which neighbors are opened.
    Order(NeighborOrder),
    /// The choice between nodes of equal priority.
    Ties(TieBreak),
}

impl RunKey {
    /// Returns every key, in the order that links use.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// Returns the parameter's name in a link.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns this parameter's value in `settings`.
    pub fn get(self, settings: &Settings) -> RunParameter {
        match self {
            Self::Algorithm => RunParameter::Algorithm(settings.algorithm),
            Self::Heading => RunParameter::Heading(settings.heading),
            Self::WalkSeed => RunParameter::WalkSeed(settings.walk_seed),
            Self::Diagonals => RunParameter::Diagonals(settings.diagonals),
            Self::DiagonalCost => RunParameter::DiagonalCost(settings.diagonal_cost),
            Self::Heuristic => RunParameter::Heuristic(settings.heuristic),
            Self::Weight => RunParameter::Weight(settings.weight),
            Self::Order => RunParameter::Order(settings.neighbor_order),
            Self::Ties => RunParameter::Ties(settings.tie_break),
        }
    }

    /// Returns `true` if a run with `settings` depends on this parameter.
    pub fn is_used_by(self, settings: &Settings) -> bool {
        settings.algorithm.uses(match self {
            Self::Algorithm => return true,
            Self::WalkSeed if settings.heading != Heading::Random => return false,
            Self::Heading => AlgorithmOption::Heading,
            Self::WalkSeed => AlgorithmOption::WalkSeed,
            Self::Diagonals => AlgorithmOption::Diagonals,
            Self::DiagonalCost => AlgorithmOption::DiagonalCost,
            Self::Heuristic => AlgorithmOption::Heuristic,
            Self::Weight => AlgorithmOption::Weight,
            Self::Order => AlgorithmOption::NeighborOrder,
            Self::Ties => AlgorithmOption::TieBreak,
        })
    }

    /// Parses `raw` as this parameter's value. Empty text gives the default.
    pub(super) fn parse(self, raw: RawParameter) -> Result<RunParameter, ParameterError> {
        Ok(match self {
            _ if raw.value.is_empty() => self.get(&Settings::default()),
            Self::Algorithm => RunParameter::Algorithm(raw.parse_variant()?),
            Self::Heading => RunParameter::Heading(raw.parse_variant()?),
            Self::WalkSeed => RunParameter::WalkSeed(raw.parse_seed()?),
            Self::Diagonals => RunParameter::Diagonals(raw.parse_variant()?),
            Self::DiagonalCost => RunParameter::DiagonalCost(raw.parse_variant()?),
            Self::Heuristic => RunParameter::Heuristic(raw.parse_variant()?),
            Self::Weight => RunParameter::Weight(raw.parse_f64_up_to(Settings::MAX_WEIGHT)?),
            Self::Order => RunParameter::Order(
                raw.value.parse().map_err(|_| raw.invalid("the letters n, e, s and w, once each"))?,
            ),
            Self::Ties => RunParameter::Ties(raw.parse_variant()?),
        })
    }
}

impl RunParameter {
    /// Returns the parameter's name.
    pub fn key(self) -> RunKey {
        self.into()
    }

    /// Returns the value as a link has it.
    pub fn value(self) -> String {
        match self {
            Self::Algorithm(value) => value.to_string(),
            Self::Heading(value) => value.to_string(),
            Self::WalkSeed(value) => value.to_string(),
            Self::Diagonals(value) => value.to_string(),
            Self::DiagonalCost(value) => value.to_string(),
            Self::Heuristic(value) => value.to_string(),
            Self::Weight(value) => value.to_string(),
            Self::Order(value) => value.to_string(),
            Self::Ties(value) => value.to_string(),
        }
    }

    /// Returns the name and the value as prose, such as "diagonals: no corner cutting".
    pub(crate) fn describe(self) -> String {
        format!("{}: {}", self.key().name(), self.value()).replace('-', " ")
    }

    /// Returns the options that `own` uses and that differ in `other`. The algorithm is not among them.
    pub(crate) fn diff(own: &Settings, other: &Settings) -> impl Iterator<Item = Self> {
        RunKey::all()
            .filter(move |&key| {
                key != RunKey::Algorithm && key.is_used_by(own) && key.get(own) != key.get(other)
            })
            .map(move |key| key.get(own))
    }

    pub(crate) fn apply(self, settings: &mut Settings) {
        match self {
            Self::Algorithm(value) => settings.algorithm = value,
            Self::Heading(value) => settings.heading = value,
            Self::WalkSeed(value) => settings.walk_seed = value,
            Self::Diagonals(value) => settings.diagonals = value,
            Self::DiagonalCost(value) => settings.diagonal_cost = value,
            Self::Heuristic(value) => settings.heuristic = value,
            Self::Weight(value) => settings.weight = value,
            Self::Order(value) => settings.neighbor_order = value,
            Self::Ties(value) => settings.tie_break = value,
        }
    }
}
