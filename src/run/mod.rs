//! A solver together with its recording. Every query takes a tick, so seeking needs no mutation.
//!
//! ```
//! use clew::maze::{FLOOR, Grid, Maze, Point};
//! use clew::run::Run;
//! use clew::solve::{Algorithm, Settings};
//!
//! let maze = Maze::new(Grid::filled(5, 3, FLOOR)?, Point::new(0, 0), vec![Point::new(4, 2)])?;
//! let run = Run::complete(&maze, &Settings::of(Algorithm::AStar))?;
//! assert!(run.state(2).explanation.starts_with("Closed (0, 1): f = 6 (g 1 + h 5)"));
//! for snapshot in run.ticks() {
//!     println!("{}: {}", snapshot.tick, run.explain(&snapshot).text);
//! }
//! # Ok::<(), clew::Error>(())
//! ```

mod explain;
mod inspect;
mod parents;
mod replay;
mod summary;
mod trace;

pub use explain::Explanation;
pub use inspect::{NodeSet, RunState, TileState};
pub use parents::{ScoredTile, SearchNode};
pub use replay::Snapshot;
pub use summary::{Metric, Outcome, RunMetrics, RunSummary, format_cost_overhead};
pub use trace::{Trace, TraceRow};

pub use crate::solve::search::Scores;

use crate::Result;
use crate::maze::Maze;
use crate::solve::recording::{Recording, SearchDirection};
use crate::solve::search::CostModel;
use crate::solve::{AlgorithmKind, BATCH_TICKS, Route, Settings, Solution, SolverDriver, Status, Workspace};

/// A solver's run on a maze, recorded as far as it has been advanced.
pub struct Run {
    maze: Maze,
    settings: Settings,
    /// Indexed by search direction.
    cost_models: [CostModel; 2],
    recording: Recording,
    /// The solver, then the optimal baseline search if one is needed, then `None`.
    driver: Option<SolverDriver>,
    /// The solver's result. It is not exposed until `driver` is `None`.
    solution: Option<Solution>,
    /// The baseline's route. There is no baseline if the solver's route is guaranteed to be optimal.
    baseline_route: Option<Route>,
    /// The baseline's recording, if there is no route and the solver does not visit every reachable tile.
    reachable_region: Option<Recording>,
}

impl Run {
    /// Returns a run of the algorithm in `settings` on `maze`, with no ticks recorded yet.
    ///
    /// # Errors
    /// Returns the errors of [`Settings::validate`], or [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn new(maze: &Maze, settings: &Settings) -> Result<Self> {
        Self::with_workspace(maze, settings, &mut Workspace::new())
    }

    /// Like [`new`](Self::new), but moves reusable buffers out of `workspace`.
    /// [`advance_with`](Self::advance_with) or [`release`](Self::release) returns them.
    ///
    /// # Errors
    /// The same as [`new`](Self::new).
    pub fn with_workspace(maze: &Maze, settings: &Settings, workspace: &mut Workspace) -> Result<Self> {
        Ok(Self {
            driver: Some(SolverDriver::with_workspace(maze, settings, workspace)?),
            maze: maze.clone(),
            settings: *settings,
            cost_models: [SearchDirection::Forward, SearchDirection::Backward]
                .map(|search_direction| CostModel::new(maze, settings, search_direction)),
            recording: Recording::default(),
            solution: None,
            baseline_route: None,
            reachable_region: None,
        })
    }

    /// Returns a run of the algorithm in `settings` on `maze`, recorded to completion.
    ///
    /// # Errors
    /// The same as [`new`](Self::new).
    pub fn complete(maze: &Maze, settings: &Settings) -> Result<Self> {
        let mut run = Self::new(maze, settings)?;
        while !run.advance(BATCH_TICKS)? {}
        Ok(run)
    }

    /// Records for about as long as `work` ticks of A* take. Returns `true` if the run is complete, at which
    /// point the solver's buffers are freed.
    ///
    /// # Errors
    /// Returns [`Error::OutOfMemory`](crate::Error::OutOfMemory) if an allocation fails. The run must then be
    /// dropped.
    pub fn advance(&mut self, work: u32) -> Result<bool> {
        self.advance_with(work, &mut Workspace::new())
    }

    /// Like [`advance`](Self::advance), but on completion moves the solver's buffers to `workspace`.
    ///
    /// # Errors
    /// The same as [`advance`](Self::advance).
    pub fn advance_with(&mut self, work: u32, workspace: &mut Workspace) -> Result<bool> {
        let Some(driver) = &mut self.driver else { return Ok(true) };
        let is_baseline = self.solution.is_some();
        let recording = if is_baseline { self.reachable_region.as_mut() } else { Some(&mut self.recording) };
        let Some(solution) = driver.advance(driver.ticks_for_work(work), recording)? else {
            return Ok(false);
        };
        // Releasing first lets the baseline reuse the solver's buffers.
        self.release_driver(workspace);
        if is_baseline {
            self.baseline_route = solution.route;
        } else {
            self.start_baseline_if_needed(solution.status, workspace)?;
            self.solution = Some(solution);
        }
        Ok(self.driver.is_none())
    }

    /// Drops the run. If it is incomplete, its solver's buffers are moved to `workspace` for reuse.
    pub fn release(mut self, workspace: &mut Workspace) {
        self.release_driver(workspace);
    }

    fn release_driver(&mut self, workspace: &mut Workspace) {
        if let Some(driver) = self.driver.take() {
            driver.release(workspace);
        }
    }

    /// Starts a baseline search, if the solver's final `status` leaves the optimal cost or the reachable
    /// region unknown.
    fn start_baseline_if_needed(&mut self, status: Status, workspace: &mut Workspace) -> Result<()> {
        let algorithm = self.settings.algorithm;
        let needs_baseline = if status == Status::NoRoute {
            let skips_tiles = algorithm.uses_jumps() || algorithm.kind() == AlgorithmKind::Filling;
            self.reachable_region = skips_tiles.then(Recording::default);
            skips_tiles
        } else {
            self.settings.suboptimality_reason(&self.maze).is_some()
        };
        if needs_baseline {
            self.driver =
                Some(SolverDriver::with_workspace(&self.maze, &self.settings.optimal_baseline(), workspace)?);
        }
        Ok(())
    }

    /// Returns the maze.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Returns the algorithm and its options.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Returns the recording so far.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Returns a recording that reaches every tile connected to the start, if the run has ended by `tick`
    /// with no route and its own recording omits some of those tiles.
    pub fn reachable_region(&self, tick: u32) -> Option<&Recording> {
        self.solution_at(tick).and(self.reachable_region.as_ref())
    }

    /// Returns the last tick that can be queried. While the run is incomplete, this excludes the newest
    /// recorded tick, whose status is not yet final.
    pub fn last_tick(&self) -> u32 {
        self.recording.tick_count().saturating_sub(u32::from(self.solution().is_none()))
    }

    /// Returns `true` if queries about `tick` have their final answers. In a complete run this is true of
    /// every tick, since later ticks are clamped to the last.
    pub fn is_tick_available(&self, tick: u32) -> bool {
        self.solution().is_some() || tick < self.recording.tick_count()
    }

    /// Returns the solution, if the run is complete.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref().filter(|_| self.driver.is_none())
    }

    /// Returns the solution, if the run is complete and ended at or before `tick`.
    pub fn solution_at(&self, tick: u32) -> Option<&Solution> {
        self.solution().filter(|solution| tick >= solution.tick_count)
    }

    /// Returns the route, if it was found at or before `tick`.
    pub fn route_at(&self, tick: u32) -> Option<&Route> {
        self.solution_at(tick)?.route.as_ref()
    }

    /// Consumes the run, and returns its route if it is complete and found one.
    pub fn into_route(self) -> Option<Route> {
        self.solution.filter(|_| self.driver.is_none())?.route
    }

    /// Returns a minimum-cost route under the same move rules, if the run is complete and a route exists.
    /// This is the run's own route whenever that is optimal.
    pub fn optimal_route(&self) -> Option<&Route> {
        let baseline = self.baseline_route.as_ref();
        let is_optimal = |route: &&Route| {
            baseline.is_none_or(|baseline| summary::cost_overhead(route.cost, baseline.cost).is_none())
        };
        self.solution()?.route.as_ref().filter(is_optimal).or(baseline)
    }
}
