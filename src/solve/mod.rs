//! The solvers. Each is a state machine that advances one tick at a time.
//!
//! ```
//! use clew::maze::{FLOOR, Grid, Maze, Point};
//! use clew::solve::{self, Algorithm, Settings, Status};
//!
//! let maze = Maze::new(Grid::filled(5, 3, FLOOR)?, Point::new(0, 0), vec![Point::new(4, 2)])?;
//! let solution = solve::solve(&maze, &Settings::of(Algorithm::AStar))?;
//! assert_eq!(solution.status, Status::Found);
//! assert_eq!(solution.route.map(|route| route.cost), Some(6.0));
//! # Ok::<(), clew::Error>(())
//! ```

mod algorithm;
mod driver;
pub mod recording;
mod registry;
mod route;
pub(crate) mod search;
mod settings;
mod solver;
mod validation;
pub mod walk;
mod workspace;

pub use algorithm::{Algorithm, AlgorithmKind, AlgorithmOption, ExpansionOrder, MarkingScheme, Rule};
pub use driver::{Solution, SolverDriver};
pub use route::Route;
pub use settings::{DiagonalCost, Heading, Heuristic, MoveRules, NeighborOrder, Settings, TieBreak};
pub use solver::{Progress, Status};
pub use validation::SettingsError;
pub use workspace::Workspace;

use crate::Result;
use crate::maze::Maze;

/// The tick budget for each call to [`SolverDriver::advance`] when running to completion.
pub(crate) const BATCH_TICKS: u32 = 1 << 16;

/// Runs the algorithm in `settings` on `maze` to completion, without recording it, and returns the result.
///
/// Each call allocates its own buffers. To solve repeatedly, use [`solve_with`].
///
/// # Errors
/// Returns the errors of [`Settings::validate`], or [`Error::OutOfMemory`](crate::Error::OutOfMemory).
pub fn solve(maze: &Maze, settings: &Settings) -> Result<Solution> {
    solve_with(maze, settings, &mut Workspace::new())
}

/// Like [`solve`], but reuses the buffers in `workspace`, and leaves its own there for the next call.
///
/// # Errors
/// The same as [`solve`].
pub fn solve_with(maze: &Maze, settings: &Settings, workspace: &mut Workspace) -> Result<Solution> {
    let mut driver = SolverDriver::with_workspace(maze, settings, workspace)?;
    loop {
        if let Some(solution) = driver.advance(BATCH_TICKS, None)? {
            driver.release(workspace);
            return Ok(solution);
        }
    }
}
