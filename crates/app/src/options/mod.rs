//! Parameters. A link, a form and a script call are each parsed once, into a [`Request`] or a [`Parameter`].

mod display;
mod parameter;
mod request;
mod run;
pub mod url;
pub mod values;

use clew::generate::Recipe;
use clew::limits;
use clew::maze::Grid;
use clew::solve::{Algorithm, Settings};
use clew_render::Visibility;
pub use display::{DisplayOptions, DisplayParameter, Speed};
pub use parameter::{Parameter, RecipeParameter};
pub use request::{Endpoints, MazeSource, Request};
pub use run::{RunKey, RunParameter};
pub use values::ParameterError;

use crate::{Error, Notice, Result};

/// Names and values as a link has them.
pub type Pairs = Vec<(String, String)>;

/// Every parameter that lasts until it is set again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// What the next generated maze is made from.
    pub recipe: Recipe,
    /// The first pane's settings.
    pub run: Settings,
    /// The second pane's algorithm, in a race.
    pub versus: Option<Algorithm>,
    /// Where the second pane's settings differ from the first's.
    versus_overrides: Vec<RunParameter>,
    /// How runs are shown.
    pub display: DisplayOptions,
}

impl Options {
    /// Sets `parameter`. Use [`validate`](Self::validate) to check the result against a maze.
    pub fn set(&mut self, parameter: Parameter) {
        match parameter {
            Parameter::Recipe(parameter) => parameter.apply(&mut self.recipe),
            Parameter::Run(parameter) => parameter.apply(&mut self.run),
            Parameter::Versus(algorithm) => {
                self.versus = algorithm;
                self.versus_overrides.retain(|_| algorithm.is_some());
            }
            Parameter::VersusRun(key, value) => {
                self.versus_overrides.retain(|other| other.key() != key);
                self.versus_overrides.extend(value);
            }
            Parameter::Display(parameter) => parameter.apply(&mut self.display),
        }
    }

    /// Returns each pane's settings.
    pub fn panes(&self) -> Vec<Settings> {
        let second = self.versus.map(|algorithm| {
            let mut settings = Settings { algorithm, ..self.run };
            self.versus_overrides.iter().for_each(|parameter| parameter.apply(&mut settings));
            settings
        });
        [self.run].into_iter().chain(second).collect()
    }

    /// Checks that one pane with `settings` can be shown on `grid`.
    ///
    /// # Errors
    /// If the algorithm does not support `grid` or the current visibility.
    pub fn validate_pane(&self, settings: &Settings, grid: &Grid) -> Result<()> {
        if self.is_underground() && !settings.algorithm.is_walker() {
            return Err(Error::NotAWalker);
        }
        Ok(settings.validate(grid)?)
    }

    /// Checks that every pane can be shown on `grid`.
    ///
    /// # Errors
    /// As [`validate_pane`](Self::validate_pane), or if `grid` is too large for a race.
    pub fn validate(&self, grid: &Grid) -> Result<()> {
        if self.versus.is_some() {
            limits::HEAVY_TILES.check(grid.area().into())?;
        }
        self.panes().iter().try_for_each(|settings| self.validate_pane(settings, grid))
    }

    /// Returns the algorithm that a new race is run against.
    pub fn default_opponent(&self) -> Algorithm {
        match self.run.algorithm {
            Algorithm::AStar | Algorithm::RightHand => Algorithm::Tremaux,
            _ if self.is_underground() => Algorithm::RightHand,
            _ => Algorithm::AStar,
        }
    }

    /// Replaces the algorithms that `grid` or the visibility rules out, except those that `explicit` sets.
    /// Returns a notice for each change.
    pub(crate) fn adapt_to(&mut self, grid: &Grid, explicit: &[Parameter]) -> Vec<Notice> {
        let is_explicit = [
            explicit.iter().any(|parameter| matches!(parameter, Parameter::Run(RunParameter::Algorithm(_)))),
            explicit.iter().any(|parameter| matches!(parameter, Parameter::Versus(_))),
        ];
        let mut notices = Vec::new();
        if self.versus.is_some()
            && !is_explicit[1]
            && let Err(reason) = limits::HEAVY_TILES.check(grid.area().into())
        {
            self.set(Parameter::Versus(None));
            notices.push(Notice::RaceEnded(reason.into()));
        }
        for (pane, settings) in self.panes().iter().enumerate().filter(|&(pane, _)| !is_explicit[pane]) {
            if let Err(reason) = self.validate_pane(settings, grid) {
                let replacement = self.replace_algorithm(pane);
                notices.push(match reason {
                    Error::NotAWalker => Notice::WalkerRequired(settings.algorithm),
                    reason => Notice::AlgorithmReplaced { reason, replacement },
                });
            }
        }
        notices
    }

    /// Gives `pane` an algorithm that works on any grid and does not repeat the other pane's run.
    fn replace_algorithm(&mut self, pane: usize) -> Algorithm {
        let [preferred, alternative] = match (self.is_underground(), pane) {
            (true, 0) => [Algorithm::Tremaux, Algorithm::RightHand],
            (true, _) => [Algorithm::RightHand, Algorithm::Tremaux],
            (false, _) => [Algorithm::AStar, Algorithm::Dijkstra],
        };
        self.set(Parameter::for_pane(pane, RunParameter::Algorithm(preferred)));
        if !self.has_identical_panes() {
            return preferred;
        }
        self.set(Parameter::for_pane(pane, RunParameter::Algorithm(alternative)));
        alternative
    }

    /// Returns `true` if a race's panes would show the same run.
    pub(crate) fn has_identical_panes(&self) -> bool {
        matches!(&self.panes()[..], [first, second]
            if first.algorithm == second.algorithm && RunParameter::diff(first, second).next().is_none())
    }

    fn is_underground(&self) -> bool {
        self.display.visibility == Visibility::Underground
    }

    /// Returns the run and display parameters that differ from their defaults.
    pub fn to_pairs(&self) -> Pairs {
        let run = RunKey::all().map(|key| key.get(&self.run));
        let display = self.display.parameters().into_iter().zip(DisplayOptions::default().parameters());
        run.filter(|parameter| *parameter != parameter.key().get(&Settings::default()))
            .map(Parameter::Run)
            .chain(self.versus.map(|algorithm| Parameter::Versus(Some(algorithm))))
            .chain(self.versus_overrides.iter().map(|&parameter| Parameter::for_pane(1, parameter)))
            .chain(display.filter(|(own, default)| own != default).map(|(own, _)| Parameter::Display(own)))
            .map(|parameter| (parameter.name(), parameter.value()))
            .collect()
    }
}
