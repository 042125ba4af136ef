//! Applies a request, with or without a new maze. It is validated first, so a failure changes nothing.

use std::rc::Rc;

use clew::maze::{Diagonals, Maze};
use clew::solve::{Algorithm, Settings};
use clew_render::Visibility;

use super::{LAST_TICK, Model};
use crate::options::{DisplayParameter, Endpoints, Options, Parameter, Request, RunKey, RunParameter};
use crate::store::ScenarioRow;
use crate::{Document, Notice, Result};

/// The options that a request's parameters are set over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BaseOptions {
    /// As when a link is followed.
    Defaults,
    Current,
}

/// The validated result of a request.
pub(crate) struct Plan {
    options: Options,
    /// The maze with the requested endpoints.
    maze: Maze,
    notices: Vec<Notice>,
}

impl ScenarioRow {
    /// Returns the settings that a scenario's lengths are published for.
    pub(crate) fn settings() -> Settings {
        Settings { diagonals: Diagonals::NoCornerCutting, ..Settings::of(Algorithm::AStar) }
    }

    pub(crate) fn endpoints(&self) -> Endpoints {
        Endpoints { start: Some(self.start), exits: Some(vec![self.end]) }
    }
}

impl Model {
    /// Returns the options that a request starts from. A scenario's settings do not carry over to a new maze.
    pub(crate) fn get_base_options(&self, base: BaseOptions, replaces_document: bool) -> Options {
        if base == BaseOptions::Defaults {
            return Options::default();
        }
        let mut options = self.options.clone();
        if let Some(previous) = self.settings_before_scenario.filter(|_| replaces_document) {
            let is_imposed = |key: &RunKey| key.get(&self.options.run) == key.get(&ScenarioRow::settings());
            RunKey::all().filter(is_imposed).for_each(|key| options.set(Parameter::Run(key.get(&previous))));
        }
        options
    }

    /// Validates `request`, set over `base`, against `document` or else the open maze.
    pub(crate) fn plan(&self, base: Options, document: Option<&Document>, request: &Request) -> Result<Plan> {
        let mut options = request.apply_to(base);
        let maze = request.endpoints.apply(document.unwrap_or(&self.document).maze())?;
        let mut notices = request.notices.clone();
        if let Some(document) = document {
            notices.extend(options.adapt_to(maze.grid(), &request.parameters));
            let sets_speed = |parameter| matches!(parameter, &Parameter::Display(DisplayParameter::Speed(_)));
            let is_previous_mazes_speed = options.display.speed == self.document.speed;
            let has_own_speed = document.speed != Default::default();
            if !request.parameters.iter().any(sets_speed) && (has_own_speed || is_previous_mazes_speed) {
                options.display.speed = document.speed;
            }
        }
        options.validate(maze.grid())?;
        Ok(Plan { options, maze, notices })
    }

    /// Applies `request`, and opens `document` if there is one. Returns the document that it replaced.
    pub(crate) fn apply(
        &mut self,
        base: BaseOptions,
        document: Option<Document>,
        request: &Request,
    ) -> Result<Option<Document>> {
        let base_options = self.get_base_options(base, document.is_some());
        let Plan { options, maze, notices } = self.plan(base_options, document.as_ref(), request)?;
        let restarts = request.restarts_run() || base == BaseOptions::Defaults || document.is_some();
        self.options = options;
        if restarts || !notices.is_empty() {
            self.notices = notices;
        }
        let replaced = document.map(|document| self.swap_document(document));
        let open_maze = self.document.maze();
        if (maze.start(), maze.exits()) != (open_maze.start(), open_maze.exits()) {
            *self.document.maze_mut() = maze;
            self.document.has_moved_endpoints = true;
            if replaced.is_none() {
                self.document.notices.clear();
            }
        }
        self.document.request_cache_if_needed();
        self.sync_runs();
        self.seek(request.tick.unwrap_or(if restarts { 0 } else { self.playback.target_tick }));
        self.playback.is_playing = request.play == Some(true);
        Ok(replaced)
    }

    fn swap_document(&mut self, mut document: Document) -> Document {
        document.maze_revision = self.document.maze_revision + 1;
        self.open_count += 1;
        // A stored map with a scenario comes back with the scenario's settings, and what preceded them is unknown.
        self.settings_before_scenario = (!document.scenario.is_empty()).then(Settings::default);
        std::mem::replace(&mut self.document, document)
    }

    /// Reopens `document` for undo or redo, and returns the document that it replaces.
    pub(crate) fn restore_document(&mut self, document: Document) -> Document {
        self.options = self.get_base_options(BaseOptions::Current, true);
        self.notices.clear();
        let replaced = self.swap_document(document);
        if self.settings_before_scenario.take().is_some() {
            self.impose_scenario_settings();
        }
        self.adapt_options();
        self.seek(0);
        replaced
    }

    /// Sets one parameter without pausing. Going underground replaces the algorithms that cannot.
    pub(crate) fn set_parameter(&mut self, parameter: Parameter) -> Result<()> {
        let mut request =
            Request { parameters: vec![parameter], play: Some(self.is_playing()), ..Request::default() };
        if parameter == Parameter::Display(DisplayParameter::View(Visibility::Underground)) {
            self.options.set(parameter);
            request.notices = self.options.adapt_to(self.document.maze().grid(), &[]);
            request.tick = (!request.notices.is_empty()).then_some(0);
        } else if parameter == Parameter::Versus(None) {
            request.tick = Some(self.playback.target_tick);
        }
        self.apply(BaseOptions::Current, None, &request)?;
        self.notices = request.notices;
        Ok(())
    }

    /// Shows the end of `algorithm`'s run in the first pane. If it is the opponent, the two change places.
    pub(crate) fn show_result(&mut self, algorithm: Algorithm) -> Result<()> {
        let parameters = vec![Parameter::Run(RunParameter::Algorithm(algorithm))];
        let mut request = Request { parameters, tick: Some(LAST_TICK), ..Request::default() };
        if request.apply_to(self.options.clone()).has_identical_panes() {
            request.parameters.push(Parameter::Versus(Some(self.options.run.algorithm)));
        }
        self.apply(BaseOptions::Current, None, &request).map(drop)
    }

    /// Shows the scenario entry with index `index` at `tick`.
    pub(crate) fn show_scenario_entry(&mut self, index: usize, tick: u32) -> Result<()> {
        let scenario = Rc::clone(&self.document.scenario);
        let Some(row) = scenario.get(index) else { return Ok(()) };
        let request = Request { endpoints: row.endpoints(), tick: Some(tick), ..Request::default() };
        self.apply(BaseOptions::Current, None, &request)?;
        self.impose_scenario_settings();
        self.sync_runs();
        Ok(())
    }

    /// Shows the first entry of a scenario that has just been opened.
    pub(crate) fn start_scenario(&mut self) -> Result<()> {
        self.settings_before_scenario = None;
        self.show_scenario_entry(0, 0)?;
        self.notices = vec![Notice::ScenarioOpened];
        Ok(())
    }

    fn impose_scenario_settings(&mut self) {
        self.settings_before_scenario.get_or_insert(self.options.run);
        (self.options.run, self.options.display.visibility) = (ScenarioRow::settings(), Visibility::Above);
        if self.options.has_identical_panes() {
            self.options.set(Parameter::Versus(Some(Algorithm::Dijkstra)));
        }
    }
}
