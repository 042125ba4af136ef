//! The loop shared by A*, Dijkstra, greedy best-first, breadth-first and depth-first search.
//!
//! They differ only in their [`Frontier`], which selects the open tile to expand next. Start reading at
//! [`Solver::tick`], and continue with [`SearchState::relax`].

use std::task::Poll;

use super::CostModel;
use super::frontier::{BucketQueue, Frontier, Heap, LinkedBucketQueue, Queue, Stack};
use super::state::SearchState;
use super::successors::{EightConnected, FourConnected, OrderedSuccessors, Successors};
use crate::maze::{Diagonals, Grid, Maze, Point};
use crate::memory::AllocError;
use crate::solve::recording::Recorder;
use crate::solve::recording::SearchDirection::Forward;
use crate::solve::route::RouteBuilder;
use crate::solve::solver::{self, Solver};
use crate::solve::{ExpansionOrder, NeighborOrder, Progress, Rule, Settings, Status, Workspace};

pub struct BestFirst<F, S> {
    pub state: SearchState<F>,
    successors: S,
    /// The exit that was closed, once the status is `Found`.
    exit: Point,
    progress: Progress,
}

impl<F: Frontier, S: Successors> Solver for BestFirst<F, S> {
    fn prepare(&mut self, grid: &Grid) -> Poll<()> {
        self.state.prepare(grid)
    }

    fn reserve(&mut self) -> Result<(), AllocError> {
        self.state.reserve()
    }

    fn begin(&mut self, maze: &Maze, recorder: &mut impl Recorder) -> Result<(), AllocError> {
        self.state.push_source(maze.grid(), maze.start(), Forward, recorder);
        Ok(())
    }

    #[inline(always)]
    fn tick(&mut self, maze: &Maze, recorder: &mut impl Recorder) {
        let Some(node) = self.state.close_next(maze.grid(), Forward, recorder) else {
            return self.progress.status = Status::NoRoute;
        };
        self.progress.tick_count += 1;
        if maze.is_exit(node.tile) {
            self.exit = node.point();
            return self.progress.status = Status::Found;
        }
        self.successors.relax_all(maze.grid(), node, &mut self.state, recorder);
    }

    #[inline(always)]
    fn progress(&self) -> Progress {
        Progress { explored_count: self.progress.tick_count, ..self.progress }
    }

    fn extend_route(&mut self, maze: &Maze, builder: &mut RouteBuilder) -> Poll<Result<(), AllocError>> {
        builder.follow_parents(maze.grid(), self.exit, |tile| self.state.entry(tile).parent_direction())
    }

    fn release(self, workspace: &mut Workspace) {
        self.state.release(workspace);
    }
}

impl<F: Frontier, S: Successors> BestFirst<F, S> {
    pub fn new(
        maze: &Maze,
        frontier: F,
        successors: S,
        workspace: &mut Workspace,
    ) -> Result<Self, AllocError> {
        let state = SearchState::new(maze.grid(), frontier, workspace)?;
        Ok(Self { state, successors, exit: maze.start(), progress: Progress::initial(maze) })
    }
}

/// Returns a specialized loop for A* or Dijkstra with default options, and a [`DynBestFirst`] otherwise.
pub fn create_solver(
    maze: &Maze,
    settings: &Settings,
    workspace: &mut Workspace,
) -> Result<Box<dyn solver::DynSolver>, AllocError> {
    let model = CostModel::new(maze, settings, Forward);
    let can_specialize = model.supports_bucket_queue() && settings.neighbor_order == NeighborOrder::default();
    Ok(match (model.heuristic.as_single_goal().filter(|_| can_specialize), settings.diagonals) {
        (Some(heuristic), Diagonals::Never) if heuristic.is_manhattan() && model.move_costs.straight == 1 => {
            Box::new(BestFirst::new(maze, BucketQueue::new(heuristic, maze), FourConnected, workspace)?)
        }
        (_, Diagonals::Never) | (None, _) => {
            Box::new(DynBestFirst::from_settings(maze, settings, workspace)?)
        }
        (Some(heuristic), diagonals) => {
            let frontier = LinkedBucketQueue::new(heuristic, maze.start());
            let successors = EightConnected::new(diagonals, model.move_costs);
            Box::new(BestFirst::new(maze, frontier, successors, workspace)?)
        }
    })
}

/// Any of the five searches, with any options.
pub type DynBestFirst = BestFirst<Box<dyn Frontier>, OrderedSuccessors>;

impl DynBestFirst {
    pub fn from_settings(
        maze: &Maze,
        settings: &Settings,
        workspace: &mut Workspace,
    ) -> Result<Self, AllocError> {
        let model = CostModel::new(maze, settings, Forward);
        let successors = OrderedSuccessors::new(settings, model.clone());
        let frontier: Box<dyn Frontier> = match model.expansion_order {
            ExpansionOrder::Fifo => Box::new(Queue::default()),
            ExpansionOrder::Lifo => Box::new(Stack::default()),
            _ if model.supports_bucket_queue() => {
                Box::new(LinkedBucketQueue::new(model.heuristic, maze.start()))
            }
            _ => Box::new(Heap::new(model)),
        };
        Self::new(maze, frontier, successors, workspace)
    }
}

pub const CLOSE_LOWEST_F: Rule = Rule {
    text: "Close the open tile with the lowest f: the cost so far, g, plus the guess, h.",
    template: "Closed {point}: f = {f} (g {g} + {weight}h {h}), {lowest}.",
};
pub const OPEN: Rule =
    Rule { text: "Open each neighbour that has not been reached.", template: "Opened {tiles}." };
pub const IMPROVE: Rule = Rule {
    text: "If this is a cheaper way to an open neighbour, lower its g and become its parent.",
    template: "Found a cheaper way to {tiles}.",
};
pub const STOP: Rule =
    Rule { text: "Stop when an exit is closed, or nothing is open.", template: "That is the exit." };

/// Returns the rules of the search that expands tiles in `order`.
pub const fn rules(order: ExpansionOrder) -> &'static [Rule] {
    const CLOSE_LOWEST_G: Rule = Rule {
        text: "Close the open tile with the lowest cost so far, g.",
        template: "Closed {point}: g = {g}, {lowest}.",
    };
    const CLOSE_LOWEST_H: Rule = Rule {
        text: "Close the open tile with the lowest guess, h.",
        template: "Closed {point}: h = {h}, {lowest}.",
    };
    const CLOSE_OLDEST: Rule = Rule {
        text: "Close the tile that has been open longest.",
        template: "Closed {point}: g = {g}, {oldest}.",
    };
    const KEEP_PARENT: Rule =
        Rule { text: "Leave open neighbours as they are: the first way has the fewest moves.", template: "" };
    const CLOSE_DEEPEST: Rule = Rule {
        text: "Close the first open neighbour of the latest closed tile that has one.",
        template: "Closed {point}: g = {g}, {deepest}.",
    };
    const REPLACE_PARENT: Rule =
        Rule { text: "Become the parent of each open neighbour.", template: "Became the parent of {tiles}." };
    match order {
        ExpansionOrder::LowestF => &[CLOSE_LOWEST_F, OPEN, IMPROVE, STOP],
        ExpansionOrder::LowestG => &[CLOSE_LOWEST_G, OPEN, IMPROVE, STOP],
        ExpansionOrder::LowestH => &[CLOSE_LOWEST_H, OPEN, IMPROVE, STOP],
        ExpansionOrder::Fifo => &[CLOSE_OLDEST, OPEN, KEEP_PARENT, STOP],
        ExpansionOrder::Lifo => &[CLOSE_DEEPEST, OPEN, REPLACE_PARENT, STOP],
    }
}
