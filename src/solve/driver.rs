//! Incremental solving, for callers that must not block.

use std::task::Poll;

use super::recording::Recording;
use super::route::RouteBuilder;
use super::solver::{Batch, DynSolver};
use super::{Progress, Route, Settings, Status, Workspace};
use crate::Result;
use crate::maze::Maze;

/// The result of a solver that has terminated.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution {
    /// The final status, which is never [`Status::Running`].
    pub status: Status,
    /// The total number of ticks.
    #[cfg_attr(feature = "serde", serde(rename = "ticks"))]
    pub tick_count: u32,
    /// The number of distinct tiles entered or closed.
    #[cfg_attr(feature = "serde", serde(rename = "explored"))]
    pub explored_count: u32,
    /// The route, if the status is [`Status::Found`].
    pub route: Option<Route>,
}

/// Runs a solver in slices of bounded length. Dropping the driver cancels the solver.
///
/// ```
/// use clew::maze::{FLOOR, Grid, Maze, Point};
/// use clew::solve::{Algorithm, Settings, SolverDriver, Workspace};
///
/// let maze = Maze::new(Grid::filled(50, 30, FLOOR)?, Point::new(0, 0), vec![Point::new(49, 29)])?;
/// let mut workspace = Workspace::new();
/// let mut driver = SolverDriver::with_workspace(&maze, &Settings::of(Algorithm::Dijkstra), &mut workspace)?;
/// let solution = loop {
///     if let Some(solution) = driver.advance(100, None)? {
///         break solution;
///     }
///     // Yield to an event loop here.
/// };
/// driver.release(&mut workspace);
/// assert_eq!(solution.tick_count, 1500);
/// # Ok::<(), clew::Error>(())
/// ```
pub struct SolverDriver {
    maze: Maze,
    settings: Settings,
    solver: Box<dyn DynSolver>,
    /// `None` until the solver has been prepared and has begun.
    progress: Option<Progress>,
    route_builder: RouteBuilder,
}

impl SolverDriver {
    /// Returns a driver for the algorithm in `settings` on `maze`, with newly allocated buffers.
    ///
    /// # Errors
    /// Returns the errors of [`Settings::validate`], or [`Error::OutOfMemory`](crate::Error::OutOfMemory).
    pub fn new(maze: &Maze, settings: &Settings) -> Result<Self> {
        Self::with_workspace(maze, settings, &mut Workspace::new())
    }

    /// Like [`new`](Self::new), but moves reusable buffers out of `workspace`. The workspace is not borrowed,
    /// so other drivers can use it meanwhile. Call [`release`](Self::release) to return the buffers.
    ///
    /// # Errors
    /// The same as [`new`](Self::new).
    pub fn with_workspace(maze: &Maze, settings: &Settings, workspace: &mut Workspace) -> Result<Self> {
        settings.validate(maze.grid())?;
        Ok(Self {
            solver: (settings.algorithm.info().create_solver)(maze, settings, workspace)?,
            maze: maze.clone(),
            settings: *settings,
            progress: None,
            route_builder: RouteBuilder::default(),
        })
    }

    /// Runs at most `budget` ticks, appending them to `recording`, and returns the solution once it is
    /// complete. Pass the same `recording` on every call, or `None` on every call.
    ///
    /// On a large maze, some calls run no ticks: they initialize buffers or build part of the route.
    ///
    /// # Errors
    /// Returns [`Error::OutOfMemory`](crate::Error::OutOfMemory) if an allocation fails. After an error or a
    /// solution, do not call this method again.
    pub fn advance(&mut self, budget: u32, recording: Option<&mut Recording>) -> Result<Option<Solution>> {
        let is_first = self.progress.is_none();
        if is_first && self.solver.prepare(self.maze.grid()).is_pending() {
            return Ok(None);
        }
        let progress = self.solver.run_batch(&self.maze, Batch { is_first, budget }, recording)?;
        self.progress = Some(progress);
        let Progress { status, tick_count, explored_count } = progress;
        let route = match status {
            Status::Running => return Ok(None),
            Status::NoRoute | Status::Looping => None,
            Status::Found => {
                let Poll::Ready(()) = self.solver.extend_route(&self.maze, &mut self.route_builder)? else {
                    return Ok(None);
                };
                let builder = std::mem::take(&mut self.route_builder);
                Some(builder.build(self.maze.grid(), self.settings.diagonal_cost))
            }
        };
        Ok(Some(Solution { status, tick_count, explored_count, route }))
    }

    /// Moves the solver's buffers to `workspace` for reuse. The solver need not have terminated.
    pub fn release(self, workspace: &mut Workspace) {
        self.solver.release(workspace);
    }

    /// Returns the status and counters after the latest tick.
    pub fn progress(&self) -> Progress {
        self.progress.unwrap_or_else(|| Progress::initial(&self.maze))
    }

    /// Returns the number of this algorithm's ticks, at least 1, that take about as long as `work` ticks of A*.
    pub fn ticks_for_work(&self, work: u32) -> u32 {
        (work / self.settings.algorithm.info().work_per_tick).max(1)
    }
}
