//! Dead-end filling: repeatedly removes dead ends, then searches the remaining routes and cycles.

use std::collections::VecDeque;
use std::ops::Range;
use std::task::Poll;

use super::best_first::DynBestFirst;
use crate::maze::Direction::{self, East, North, South, West};
use crate::maze::{Grid, Maze, Tile};
use crate::memory::AllocError;
use crate::solve::recording::{CHUNK_TICKS, NullRecorder, Recorder, SearchDirection};
use crate::solve::route::RouteBuilder;
use crate::solve::solver::{self, Solver};
use crate::solve::{Progress, Rule, Settings, Workspace};

pub fn create_solver(
    maze: &Maze,
    settings: &Settings,
    workspace: &mut Workspace,
) -> Result<Box<dyn solver::DynSolver>, AllocError> {
    Ok(Box::new(DeadEndFilling {
        unscanned: 0..maze.grid().bytes().len() as u32,
        dead_ends: VecDeque::new(),
        search: DynBestFirst::from_settings(maze, &settings.optimal_baseline(), workspace)?,
        progress: Progress::initial(maze),
    }))
}

struct DeadEndFilling {
    /// The tile indices that the initial scan for dead ends has not reached.
    unscanned: Range<u32>,
    dead_ends: VecDeque<Tile>,
    /// Finds the route after filling. In its node table, a queued dead end is open and a filled one is closed.
    search: DynBestFirst,
    progress: Progress,
}

impl Solver for DeadEndFilling {
    fn prepare(&mut self, grid: &Grid) -> Poll<()> {
        self.search.prepare(grid)
    }

    fn reserve(&mut self) -> Result<(), AllocError> {
        self.dead_ends.try_reserve(Direction::STRAIGHT.len() * CHUNK_TICKS)?;
        self.search.reserve()
    }

    fn begin(&mut self, maze: &Maze, _recorder: &mut impl Recorder) -> Result<(), AllocError> {
        // This opens the start, which prevents it from being queued as a dead end.
        self.search.begin(maze, &mut NullRecorder)
    }

    #[inline(always)]
    fn tick(&mut self, maze: &Maze, recorder: &mut impl Recorder) {
        if let Some(index) = self.unscanned.next() {
            self.enqueue_if_dead_end(maze, Tile(index), recorder);
        } else if let Some(tile) = self.dead_ends.pop_front() {
            self.progress.tick_count += 1;
            self.search.state.close(tile);
            recorder.record_closed(SearchDirection::Forward, tile, 0);
            for direction in Direction::STRAIGHT {
                self.enqueue_if_dead_end(maze, maze.grid().neighbor(tile, direction), recorder);
            }
        } else {
            self.run_search_chunk(maze);
        }
    }

    /// A chunk of the final search consumes a whole chunk's budget, so `reserve` is called before the next.
    #[inline(always)]
    fn last_tick_cost(&self) -> u32 {
        if self.search.progress().tick_count == 0 { 1 } else { CHUNK_TICKS as u32 }
    }

    #[inline(always)]
    fn progress(&self) -> Progress {
        Progress { explored_count: self.progress.tick_count, ..self.progress }
    }

    fn extend_route(&mut self, maze: &Maze, builder: &mut RouteBuilder) -> Poll<Result<(), AllocError>> {
        self.search.extend_route(maze, builder)
    }

    fn release(self, workspace: &mut Workspace) {
        self.search.release(workspace);
    }
}

impl DeadEndFilling {
    #[inline(always)]
    fn enqueue_if_dead_end(&mut self, maze: &Maze, tile: Tile, recorder: &mut impl Recorder) {
        let (grid, state) = (maze.grid(), &mut self.search.state);
        if !state.entry(tile).is_unvisited() {
            return;
        }
        let unfilled = |direction| u8::from(!state.entry(grid.neighbor(tile, direction)).is_closed_or_wall());
        let degree = unfilled(North) + unfilled(East) + unfilled(South) + unfilled(West);
        if degree <= 1 && !maze.is_exit(tile) {
            state.mark_open(tile);
            self.dead_ends.push_back(tile);
            recorder.record_reached(SearchDirection::Forward, tile);
        }
    }

    #[inline(never)]
    fn run_search_chunk(&mut self, maze: &Maze) {
        solver::run_chunk(&mut self.search, maze, CHUNK_TICKS as u32, &mut NullRecorder);
        self.progress.status = self.search.progress().status;
    }
}

pub const RULES: [Rule; 4] = [
    Rule {
        text: "Fill the dead end that has waited longest: a tile with at most one unfilled neighbour.",
        template: "Filled {point}: it is a dead end.",
    },
    Rule {
        text: "If that makes its neighbour a dead end, queue it.",
        template: "That makes {tiles} a dead end too.",
    },
    Rule { text: "Never fill the start or an exit.", template: "" },
    Rule {
        text: "When none is left, take the shortest way through the rest.",
        template: "No dead end is left.",
    },
];
