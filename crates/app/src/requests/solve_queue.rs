//! The `solve` calls of scripts. They run one at a time, because each needs memory for the whole grid.

use std::collections::VecDeque;

use clew::maze::Maze;
use clew::solve::{Settings, Workspace};

use crate::effect::{Effect, Outbox, Reply, RequestId};
use crate::incremental_solve::IncrementalSolver;

#[derive(Default)]
pub(crate) struct SolveQueue {
    problems: VecDeque<(RequestId, Maze, Settings)>,
    solver: IncrementalSolver,
}

impl SolveQueue {
    pub fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }

    pub fn push(&mut self, id: RequestId, maze: Maze, settings: Settings) {
        self.problems.push_back((id, maze, settings));
    }

    /// Does about `budget` units of work, and returns `true` if there was any.
    pub fn advance(&mut self, budget: u32, workspace: &mut Workspace, outbox: &mut Outbox) -> bool {
        let Some((id, maze, settings)) = self.problems.front() else { return false };
        if let Some(result) = self.solver.advance(maze, settings, budget, workspace) {
            outbox.push(Effect::Reply(*id, result.map(Reply::Solved)));
            self.problems.pop_front();
        }
        true
    }
}
