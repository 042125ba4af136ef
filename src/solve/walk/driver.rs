//! Adapts a [`Walker`] to the [`Solver`] trait: it moves the walker, and maintains its marks.

use std::task::Poll;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::Walker;
use super::observation::{NeighborOffsets, Observation, TileMarks};
use crate::maze::{Direction, Maze, Tile};
use crate::memory::{AllocError, TileBuffer};
use crate::solve::recording::{Recorder, SearchDirection, Step};
use crate::solve::route::RouteBuilder;
use crate::solve::solver::{self, Solver};
use crate::solve::{Heading, MarkingScheme, Progress, Settings, Status, Workspace};

pub(in crate::solve) fn create_solver<W: Walker>(
    maze: &Maze,
    settings: &Settings,
    workspace: &mut Workspace,
) -> Result<Box<dyn solver::DynSolver>, AllocError> {
    let start = maze.grid().tile(maze.start());
    Ok(Box::new(WalkerDriver {
        walker: W::new(settings),
        marks: workspace.take_marks(maze.grid())?,
        offsets: NeighborOffsets::new(maze.grid()),
        start,
        tile: start,
        next_step: Step::new(initial_heading(settings), 0),
        progress: Progress { explored_count: 1, ..Progress::initial(maze) },
    }))
}

/// Returns a walker's heading at tick 0.
pub fn initial_heading(settings: &Settings) -> Direction {
    match settings.heading {
        Heading::Random => {
            Direction::from_bits((Pcg32::seed_from_u64(settings.walk_seed).next_u32() % 4) as u8)
        }
        fixed => Direction::from_bits(fixed as u8),
    }
}

struct WalkerDriver<W> {
    walker: W,
    marks: TileBuffer<TileMarks>,
    offsets: NeighborOffsets,
    start: Tile,
    /// The walker's position.
    tile: Tile,
    /// Chosen one tick in advance, so that termination does not take an extra tick.
    next_step: Step,
    progress: Progress,
}

impl<W: Walker> WalkerDriver<W> {
    /// Sets `next_step`, or sets the status if the walk terminates on the current tile.
    #[inline(always)]
    fn plan_next_step(&mut self, maze: &Maze, heading: Direction) {
        if maze.is_exit(self.tile) {
            self.progress.status = Status::Found;
            return;
        }
        let is_at_start = self.tile == self.start;
        let observation =
            Observation::new(maze.grid(), &self.marks, &self.offsets, self.tile, heading, is_at_start);
        match self.walker.choose_step(&observation) {
            Ok(step) => self.next_step = step,
            Err(status) => self.progress.status = status,
        }
    }

    #[inline(always)]
    fn leave_tile(&mut self, direction: Direction, recorder: &mut impl Recorder) {
        let marks = self.marks.get_mut(self.tile);
        if W::MARKING_SCHEME.marks_ports() {
            marks.mark_departure(direction);
            recorder.record_departure(self.tile, direction);
        }
        if W::MARKING_SCHEME == MarkingScheme::VisitCount {
            marks.set_pointer(direction);
        } else if direction == marks.pointer() && self.tile != self.start {
            recorder.record_second_mark(self.tile);
        }
    }

    #[inline(always)]
    fn enter_tile(&mut self, direction: Direction, recorder: &mut impl Recorder) {
        self.tile = self.offsets.neighbor(self.tile, direction);
        if !self.marks.get(self.tile).is_marked() {
            self.marks.set(self.tile, TileMarks::marked_once(direction.opposite()));
            self.progress.explored_count += 1;
            recorder.record_reached(SearchDirection::Forward, self.tile);
        } else if W::MARKING_SCHEME == MarkingScheme::VisitCount
            && self.marks.get_mut(self.tile).add_second_mark()
        {
            recorder.record_second_mark(self.tile);
        }
    }
}

impl<W: Walker> Solver for WalkerDriver<W> {
    fn begin(&mut self, maze: &Maze, recorder: &mut impl Recorder) -> Result<(), AllocError> {
        self.marks.set(self.start, TileMarks::marked_once(Direction::North));
        recorder.record_reached(SearchDirection::Forward, self.start);
        self.plan_next_step(maze, self.next_step.direction());
        Ok(())
    }

    #[inline(always)]
    fn tick(&mut self, maze: &Maze, recorder: &mut impl Recorder) {
        let direction = self.next_step.direction();
        self.progress.tick_count += 1;
        recorder.record_step(self.tile, self.next_step);
        self.leave_tile(direction, recorder);
        self.enter_tile(direction, recorder);
        self.plan_next_step(maze, direction);
    }

    #[inline(always)]
    fn progress(&self) -> Progress {
        self.progress
    }

    fn extend_route(&mut self, maze: &Maze, builder: &mut RouteBuilder) -> Poll<Result<(), AllocError>> {
        let grid = maze.grid();
        let pointer_until = |end: Tile, tile: Tile| (tile != end).then(|| self.marks.get(tile).pointer());
        if W::MARKING_SCHEME == MarkingScheme::VisitCount {
            // Each pointer is its tile's latest departure, so following them gives the loop-erased walk.
            return builder.follow(grid, maze.start(), |tile| pointer_until(self.tile, tile));
        }
        builder.follow_parents(grid, grid.point(self.tile), |tile| pointer_until(self.start, tile))
    }

    fn release(self, workspace: &mut Workspace) {
        workspace.put_marks(self.marks);
    }
}
