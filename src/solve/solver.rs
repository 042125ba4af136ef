//! The [`Solver`] trait, and the loop that runs any solver for a number of ticks.

use std::task::Poll;

use strum::{Display, IntoStaticStr, VariantArray};

use super::Workspace;
use super::recording::{BufferedRecorder, CHUNK_TICKS, NullRecorder, Recorder, Recording};
use super::route::RouteBuilder;
use crate::maze::{Grid, Maze};
use crate::memory::AllocError;
use crate::option::impl_named_variants;

/// The status of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    /// The solver has not terminated.
    Running,
    /// The solver has reached an exit.
    Found,
    /// No exit is reachable.
    NoRoute,
    /// A wall follower has completed a cycle, and would repeat it forever.
    Looping,
}

impl_named_variants!(Status, "status");

/// A solver's status and counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The status after the latest tick.
    pub status: Status,
    /// The number of ticks so far.
    pub tick_count: u32,
    /// The number of distinct tiles entered or closed.
    pub explored_count: u32,
}

impl Progress {
    /// Returns the progress at tick 0, whose status is `Found` if the start is an exit.
    pub(super) fn initial(maze: &Maze) -> Self {
        let starts_on_exit = maze.is_exit(maze.grid().tile(maze.start()));
        let status = if starts_on_exit { Status::Found } else { Status::Running };
        Self { status, tick_count: 0, explored_count: 0 }
    }
}

/// A state machine that solves a maze, and reports each tick to a [`Recorder`].
pub(super) trait Solver {
    /// Does a bounded part of the initialization. Call it until it returns `Poll::Ready`, before `begin`.
    fn prepare(&mut self, _grid: &Grid) -> Poll<()> {
        Poll::Ready(())
    }

    /// Reserves the memory for a chunk of [`CHUNK_TICKS`] ticks. Fails if this or any earlier allocation did.
    fn reserve(&mut self) -> Result<(), AllocError> {
        Ok(())
    }

    /// Sets up the state at tick 0, and reports it to `recorder`.
    fn begin(&mut self, maze: &Maze, recorder: &mut impl Recorder) -> Result<(), AllocError>;

    /// Runs one tick, or a similar amount of work that does not count as a tick. Sets the status on
    /// termination.
    fn tick(&mut self, maze: &Maze, recorder: &mut impl Recorder);

    /// Returns how much of the tick budget the latest call to `tick` consumed.
    #[inline(always)]
    fn last_tick_cost(&self) -> u32 {
        1
    }

    fn progress(&self) -> Progress;

    /// Appends a bounded number of points to `builder` by following parent pointers. Returns `Poll::Ready`
    /// once the route is complete or an allocation has failed. Call it only after `Status::Found`.
    fn extend_route(&mut self, maze: &Maze, builder: &mut RouteBuilder) -> Poll<Result<(), AllocError>>;

    /// Moves the solver's reusable buffers to `workspace`.
    fn release(self, workspace: &mut Workspace);
}

/// The work for one call to [`DynSolver::run_batch`].
#[derive(Clone, Copy)]
pub(super) struct Batch {
    /// Whether to call [`Solver::begin`] before the first tick.
    pub is_first: bool,
    /// The maximum number of ticks.
    pub budget: u32,
}

/// The dyn-compatible form of [`Solver`]. The recorder type is selected once per batch, not once per tick.
pub(super) trait DynSolver {
    fn prepare(&mut self, grid: &Grid) -> Poll<()>;
    fn run_batch(
        &mut self,
        maze: &Maze,
        batch: Batch,
        recording: Option<&mut Recording>,
    ) -> Result<Progress, AllocError>;
    fn extend_route(&mut self, maze: &Maze, builder: &mut RouteBuilder) -> Poll<Result<(), AllocError>>;
    fn release(self: Box<Self>, workspace: &mut Workspace);
}

impl<S: Solver> DynSolver for S {
    fn prepare(&mut self, grid: &Grid) -> Poll<()> {
        Solver::prepare(self, grid)
    }

    fn run_batch(
        &mut self,
        maze: &Maze,
        batch: Batch,
        recording: Option<&mut Recording>,
    ) -> Result<Progress, AllocError> {
        match recording {
            Some(recording) => {
                run_chunks(self, maze, batch, &mut BufferedRecorder::new(recording)?)?;
                recording.check_allocations()?;
            }
            None => run_chunks(self, maze, batch, &mut NullRecorder)?,
        }
        Ok(self.progress())
    }

    fn extend_route(&mut self, maze: &Maze, builder: &mut RouteBuilder) -> Poll<Result<(), AllocError>> {
        Solver::extend_route(self, maze, builder)
    }

    fn release(self: Box<Self>, workspace: &mut Workspace) {
        Solver::release(*self, workspace);
    }
}

/// Runs `batch` in chunks of at most [`CHUNK_TICKS`] ticks. Memory is reserved and `recorder` is flushed only
/// between chunks, because browsers keep a loop's variables in registers only if it contains no calls.
#[inline(always)]
fn run_chunks<S: Solver, R: Recorder>(
    solver: &mut S,
    maze: &Maze,
    batch: Batch,
    recorder: &mut R,
) -> Result<(), AllocError> {
    let Batch { mut is_first, budget } = batch;
    // An opaque function pointer prevents the inner loop from being inlined into this one, which has calls.
    let run_chunk: fn(&mut S, &Maze, u32, &mut R) -> u32 = std::hint::black_box(run_chunk);
    let mut consumed = 0_u32;
    loop {
        solver.reserve()?;
        if std::mem::take(&mut is_first) {
            solver.begin(maze, recorder)?;
        } else if consumed < budget && solver.progress().status == Status::Running {
            let chunk_budget = (budget - consumed).min(CHUNK_TICKS as u32);
            consumed = consumed.saturating_add(run_chunk(solver, maze, chunk_budget, recorder));
        } else {
            return Ok(());
        }
        recorder.flush();
    }
}

/// Runs ticks until `budget` is consumed or `solver` terminates. Returns the amount consumed.
pub(super) fn run_chunk(
    solver: &mut impl Solver,
    maze: &Maze,
    budget: u32,
    recorder: &mut impl Recorder,
) -> u32 {
    let mut consumed = 0;
    loop {
        solver.tick(maze, recorder);
        consumed += solver.last_tick_cost();
        if consumed >= budget || solver.progress().status != Status::Running {
            return consumed;
        }
    }
}
