//! One option with its value.

use clew::generate::Recipe;
use clew::solve::Algorithm;

use super::values::{ParameterError, RawParameter};
use super::{DisplayParameter, RunKey, RunParameter};

const VERSUS_PREFIX: &str = "versus.";

/// One field of [`Options`](super::Options), with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter {
    /// An input of the generators.
    Recipe(RecipeParameter),
    /// A setting of the first pane.
    Run(RunParameter),
    /// The second pane's algorithm. `None` ends the race.
    Versus(Option<Algorithm>),
    /// A setting of the second pane. With `None`, it follows the first pane's.
    VersusRun(RunKey, Option<RunParameter>),
    /// A display option.
    Display(DisplayParameter),
}

impl Parameter {
    /// Parses the parameter called `name`. An empty `value` gives its default.
    ///
    /// # Errors
    /// If `name` is unknown, or `value` is invalid for it.
    pub fn parse(name: &str, value: &str) -> Result<Self, ParameterError> {
        let raw = RawParameter { name, value: value.trim() };
        if let Some(parameter) = RecipeParameter::parse(raw)? {
            return Ok(Self::Recipe(parameter));
        }
        if let Some(parameter) = DisplayParameter::parse(raw)? {
            return Ok(Self::Display(parameter));
        }
        let (pane, key) = match name.strip_prefix(VERSUS_PREFIX) {
            _ if name == "versus" => (1, "algorithm"),
            Some(key) => (1, key),
            None => (0, name),
        };
        let key: RunKey = key.parse().map_err(|_| ParameterError::UnknownName(name.to_owned()))?;
        Ok(match (pane, key, raw.value) {
            (1, RunKey::Algorithm, "") => Self::Versus(None),
            (1, _, "") => Self::VersusRun(key, None),
            _ => Self::for_pane(pane, key.parse(raw)?),
        })
    }

    /// Returns the parameter that sets `parameter` in the pane with index `pane`.
    pub fn for_pane(pane: usize, parameter: RunParameter) -> Self {
        match (pane, parameter) {
            (0, _) => Self::Run(parameter),
            (_, RunParameter::Algorithm(algorithm)) => Self::Versus(Some(algorithm)),
            _ => Self::VersusRun(parameter.key(), Some(parameter)),
        }
    }

    /// Returns its name in a link.
    pub fn name(self) -> String {
        match self {
            Self::Recipe(parameter) => <&str>::from(parameter).to_owned(),
            Self::Run(parameter) => parameter.key().name().to_owned(),
            Self::Versus(_) => "versus".to_owned(),
            Self::VersusRun(key, _) => format!("{VERSUS_PREFIX}{}", key.name()),
            Self::Display(parameter) => <&str>::from(parameter).to_owned(),
        }
    }

    /// Returns its value in a link.
    pub fn value(self) -> String {
        match self {
            Self::Recipe(parameter) => parameter.value(),
            Self::Run(parameter) => parameter.value(),
            Self::Versus(algorithm) => algorithm.map_or_default(|algorithm| algorithm.to_string()),
            Self::VersusRun(_, parameter) => parameter.map_or_default(RunParameter::value),
            Self::Display(parameter) => parameter.value(),
        }
    }
}

/// One field of a [`Recipe`] other than its generator, with its value.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum RecipeParameter {
    /// In tiles.
    Width(u32),
    /// In tiles.
    Height(u32),
    /// The seed of the random number generator.
    Seed(u64),
    /// The fraction of dead ends that are opened into loops.
    Braid(f64),
}

impl RecipeParameter {
    /// Returns the parameters of `recipe`.
    pub fn list(recipe: &Recipe) -> [Self; 4] {
        [
            Self::Width(recipe.width),
            Self::Height(recipe.height),
            Self::Seed(recipe.seed),
            Self::Braid(recipe.braid),
        ]
    }

    fn parse(raw: RawParameter) -> Result<Option<Self>, ParameterError> {
        let default = Recipe::default();
        Ok(Some(match raw.name {
            "width" => Self::Width(raw.parse_or(default.width, RawParameter::parse_u32)?),
            "height" => Self::Height(raw.parse_or(default.height, RawParameter::parse_u32)?),
            "seed" => Self::Seed(raw.parse_or(default.seed, RawParameter::parse_seed)?),
            "braid" => Self::Braid(raw.parse_or(default.braid, |raw| raw.parse_f64_up_to(1.0))?),
            _ => return Ok(None),
        }))
    }

    fn value(self) -> String {
        match self {
            Self::Width(side) | Self::Height(side) => side.to_string(),
            Self::Seed(seed) => seed.to_string(),
            Self::Braid(fraction) => fraction.to_string(),
        }
    }

    pub(super) fn apply(self, recipe: &mut Recipe) {
        match self {
            Self::Width(width) => recipe.width = width,
            Self::Height(height) => recipe.height = height,
            Self::Seed(seed) => recipe.seed = seed,
            Self::Braid(braid) => recipe.braid = braid,
        }
    }
}
