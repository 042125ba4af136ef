//! Solves without recording, a slice at a time.

use clew::maze::Maze;
use clew::solve::{Settings, Solution, SolverDriver, Workspace};

use crate::Result;

/// Runs one problem after another with a shared [`Workspace`].
#[derive(Default)]
pub(crate) struct IncrementalSolver {
    driver: Option<SolverDriver>,
}

impl IncrementalSolver {
    /// Does about `budget` units of work on `maze` with `settings`, and returns the result once there is one.
    /// Until then, every call must pass the same problem.
    pub fn advance(
        &mut self,
        maze: &Maze,
        settings: &Settings,
        budget: u32,
        workspace: &mut Workspace,
    ) -> Option<Result<Solution>> {
        let driver = match &mut self.driver {
            Some(driver) => driver,
            None => match SolverDriver::with_workspace(maze, settings, workspace) {
                Ok(driver) => self.driver.insert(driver),
                Err(error) => return Some(Err(error.into())),
            },
        };
        let result = driver.advance(driver.ticks_for_work(budget), None).transpose()?;
        self.driver.take()?.release(workspace);
        Some(result.map_err(Into::into))
    }
}
