//! Bidirectional A*: the two directions alternate until no route can be cheaper than the best one found.

use std::task::{Poll, ready};

use super::CostModel;
use super::best_first::{IMPROVE, OPEN};
use super::frontier::Heap;
use super::state::SearchState;
use super::successors::OrderedSuccessors;
use crate::maze::{Grid, Maze, Point};
use crate::memory::AllocError;
use crate::solve::recording::Recorder;
use crate::solve::recording::SearchDirection::{Backward, Forward};
use crate::solve::route::RouteBuilder;
use crate::solve::solver::{self, Solver};
use crate::solve::{Progress, Rule, Settings, Status, Workspace};

pub fn create_solver(
    maze: &Maze,
    settings: &Settings,
    workspace: &mut Workspace,
) -> Result<Box<dyn solver::DynSolver>, AllocError> {
    let model = |search_direction| CostModel::new(maze, settings, search_direction);
    Ok(Box::new(Bidirectional {
        forward: SearchState::new(maze.grid(), Heap::new(model(Forward)), workspace)?,
        backward: SearchState::new(maze.grid(), Heap::new(model(Backward)), workspace)?,
        successors: [model(Forward), model(Backward)].map(|model| OrderedSuccessors::new(settings, model)),
        best_meeting: None,
        progress: Progress::initial(maze),
    }))
}

struct Bidirectional {
    forward: SearchState<Heap>,
    backward: SearchState<Heap>,
    /// Indexed by search direction.
    successors: [OrderedSuccessors; 2],
    best_meeting: Option<Meeting>,
    progress: Progress,
}

/// A tile that both directions have reached.
#[derive(Clone, Copy)]
struct Meeting {
    point: Point,
    /// The sum of the tile's forward and backward g.
    route_cost: u64,
}

impl Solver for Bidirectional {
    fn prepare(&mut self, grid: &Grid) -> Poll<()> {
        ready!(self.forward.prepare(grid));
        self.backward.prepare(grid)
    }

    fn reserve(&mut self) -> Result<(), AllocError> {
        self.forward.reserve()?;
        self.backward.reserve()
    }

    fn begin(&mut self, maze: &Maze, recorder: &mut impl Recorder) -> Result<(), AllocError> {
        self.forward.push_source(maze.grid(), maze.start(), Forward, recorder);
        for &exit in maze.exits() {
            self.backward.reserve()?;
            self.backward.push_source(maze.grid(), exit, Backward, recorder);
        }
        Ok(())
    }

    fn tick(&mut self, maze: &Maze, recorder: &mut impl Recorder) {
        let (search_direction, current, opposite) = match self.progress.tick_count % 2 {
            0 => (Forward, &mut self.forward, &self.backward),
            _ => (Backward, &mut self.backward, &self.forward),
        };
        if let Some(node) = current.close_next(maze.grid(), search_direction, recorder) {
            self.progress.tick_count += 1;
            if opposite.entry(node.tile).is_closed_or_wall() {
                recorder.record_closed_twice();
            } else {
                self.progress.explored_count += 1;
            }
            self.successors[search_direction as usize].for_each(maze.grid(), node, |next, direction| {
                if current.relax(next, direction, search_direction, recorder)
                    && !opposite.entry(next.tile).is_unvisited()
                {
                    let route_cost = next.g + opposite.frontier.g(next.tile);
                    if self.best_meeting.is_none_or(|best| route_cost < best.route_cost) {
                        self.best_meeting = Some(Meeting { point: next.point(), route_cost });
                    }
                }
            });
        }
        self.progress.status = self.check_termination(maze.grid());
    }

    fn progress(&self) -> Progress {
        self.progress
    }

    fn extend_route(&mut self, maze: &Maze, builder: &mut RouteBuilder) -> Poll<Result<(), AllocError>> {
        let (grid, meeting) = (maze.grid(), self.best_meeting.map_or(maze.start(), |meeting| meeting.point));
        ready!(builder.follow_parents(grid, meeting, |tile| self.forward.entry(tile).parent_direction()))?;
        builder.follow(grid, meeting, |tile| self.backward.entry(tile).parent_direction())
    }

    fn release(self, workspace: &mut Workspace) {
        self.forward.release(workspace);
        self.backward.release(workspace);
    }
}

impl Bidirectional {
    fn check_termination(&mut self, grid: &Grid) -> Status {
        // Any undiscovered route contains an open tile of each direction, so each minimum f bounds its cost.
        let lower_bound = self.forward.frontier.min_f(grid).max(self.backward.frontier.min_f(grid));
        match self.best_meeting {
            Some(meeting) if CostModel::to_fixed_point(meeting.route_cost) <= lower_bound => Status::Found,
            None if lower_bound == u64::MAX => Status::NoRoute,
            _ => Status::Running,
        }
    }
}

pub const RULES: [Rule; 4] = [
    Rule {
        text: "From the start and from the exit in turn, close the open tile with the lowest f.",
        template: "Closed {point} from the {source}: f = {f} (g {g} + {weight}h {h}), {lowest} on that side.",
    },
    OPEN,
    IMPROVE,
    Rule {
        text: "Stop when the cheapest meeting costs no more than one side's lowest f.",
        template: "The two sides have met, and no open tile promises anything cheaper.",
    },
];
