//! Jump point search: A* whose successors are the endpoints of straight or diagonal jumps.
//!
//! On a uniform-cost grid, many paths have equal cost. The search follows only those that make their diagonal
//! moves (or, without diagonals, their vertical moves) as early as possible, so it opens far fewer tiles.

use std::task::Poll;

use super::CostModel;
use super::best_first::{CLOSE_LOWEST_F, IMPROVE, STOP};
use super::frontier::{Heap, Node};
use super::jump_scanner::{ExitIndex, JumpScanner, straight_components};
use super::state::SearchState;
use crate::maze::{Diagonals, Direction, Grid, Maze, Point, Tile};
use crate::memory::{AllocError, PagedVec};
use crate::solve::recording::Recorder;
use crate::solve::recording::SearchDirection::Forward;
use crate::solve::route::RouteBuilder;
use crate::solve::solver::{self, Solver};
use crate::solve::{Progress, Rule, Settings, Status, Workspace};

/// The number of bitmap reads that take about as long as one tick without any.
const READS_PER_TICK: u32 = 32;

pub fn create_solver(
    maze: &Maze,
    settings: &Settings,
    workspace: &mut Workspace,
) -> Result<Box<dyn solver::DynSolver>, AllocError> {
    Ok(Box::new(JumpPointSearch {
        diagonals: settings.diagonals,
        directions: settings.neighbor_order.directions(),
        exits: ExitIndex::new(maze),
        state: SearchState::new(maze.grid(), Heap::new(CostModel::new(maze, settings, Forward)), workspace)?,
        jump_lengths: PagedVec::default(),
        last_closed: maze.start(),
        read_count: 0,
        route_direction: Direction::North,
        route_moves_remaining: 0,
        progress: Progress::initial(maze),
    }))
}

struct JumpPointSearch {
    diagonals: Diagonals,
    /// In relaxation order.
    directions: [Direction; 8],
    exits: ExitIndex,
    state: SearchState<Heap>,
    /// For each jump point, the number of moves from its parent.
    jump_lengths: PagedVec<u16>,
    last_closed: Point,
    /// The number of bitmap reads in the latest tick. Without obstacles, one tick can scan the whole grid.
    read_count: u32,
    /// During route reconstruction, the direction and the distance to the next jump point.
    route_direction: Direction,
    route_moves_remaining: u16,
    progress: Progress,
}

impl Solver for JumpPointSearch {
    fn prepare(&mut self, grid: &Grid) -> Poll<()> {
        self.state.prepare(grid)
    }

    fn reserve(&mut self) -> Result<(), AllocError> {
        self.jump_lengths.check_allocations()?;
        self.state.reserve()
    }

    fn begin(&mut self, maze: &Maze, recorder: &mut impl Recorder) -> Result<(), AllocError> {
        self.state.push_source(maze.grid(), maze.start(), Forward, recorder);
        Ok(())
    }

    fn tick(&mut self, maze: &Maze, recorder: &mut impl Recorder) {
        let grid = maze.grid();
        let Some(node) = self.state.close_next(grid, Forward, recorder) else {
            return self.progress.status = Status::NoRoute;
        };
        self.progress.tick_count += 1;
        self.last_closed = node.point();
        if maze.is_exit(node.tile) {
            return self.progress.status = Status::Found;
        }
        let mut scanner = JumpScanner {
            maze,
            floor: grid.floor_bits(),
            exits: &self.exits,
            diagonals: self.diagonals,
            read_count: 0,
        };
        let move_mask = grid.move_mask(node.tile, self.diagonals) & self.pruned_move_mask(grid, node.tile);
        for direction in self.directions.into_iter().filter(|direction| move_mask & direction.bit() != 0) {
            let Some(length) = scanner.jump(node.point(), direction) else { continue };
            let (dx, dy) = direction.delta();
            let point = Point::new(
                node.point().x.wrapping_add_signed(dx * length as i32),
                node.point().y.wrapping_add_signed(dy * length as i32),
            );
            let tile = grid.tile(point);
            let base_cost = self.state.frontier.cost_model.base_cost(direction);
            let g = node.g + u64::from(length * base_cost * u32::from(grid.cost(tile)));
            if self.state.relax(Node::new(grid, point, g), direction, Forward, recorder) {
                self.jump_lengths.set(tile.index(), length as u16);
                recorder.record_jump(tile, g);
            }
        }
        self.read_count = scanner.read_count;
    }

    fn last_tick_cost(&self) -> u32 {
        1 + self.read_count / READS_PER_TICK
    }

    fn progress(&self) -> Progress {
        Progress { explored_count: self.progress.tick_count, ..self.progress }
    }

    fn extend_route(&mut self, maze: &Maze, builder: &mut RouteBuilder) -> Poll<Result<(), AllocError>> {
        builder.follow_parents(maze.grid(), self.last_closed, |tile| {
            if self.route_moves_remaining == 0 {
                self.route_direction = self.state.entry(tile).parent_direction()?;
                self.route_moves_remaining = self.jump_lengths.get(tile.index());
            }
            self.route_moves_remaining -= 1;
            Some(self.route_direction)
        })
    }

    fn release(self, workspace: &mut Workspace) {
        self.state.release(workspace);
    }
}

impl JumpPointSearch {
    /// Returns the directions of the natural and forced neighbors of the jump point `tile`. Every other
    /// neighbor has an equally cheap path that avoids `tile`.
    fn pruned_move_mask(&self, grid: &Grid, tile: Tile) -> u8 {
        let Some(arrival) = self.state.entry(tile).parent_direction().map(Direction::opposite) else {
            return u8::MAX;
        };
        if self.diagonals == Diagonals::Never {
            return !arrival.opposite().bit();
        }
        if arrival.is_diagonal() {
            return straight_components(arrival)
                .iter()
                .fold(arrival.bit(), |mask, component| mask | component.bit());
        }
        let previous = grid.neighbor(tile, arrival.opposite());
        let (right, left) = (arrival.rotated_clockwise(1), arrival.rotated_clockwise(3));
        // Shifting a straight direction's bit by 4 gives the diagonal 45° clockwise of it.
        let sides = [(right, right.bit() | arrival.bit() << 4), (left, left.bit() | left.bit() << 4)];
        let forced = sides.into_iter().filter(|&(side, _)| !grid.is_floor(grid.neighbor(previous, side)));
        forced.fold(arrival.bit(), |mask, (_, forced_mask)| mask | forced_mask)
    }
}

pub const RULES: [Rule; 4] = [
    CLOSE_LOWEST_F,
    Rule {
        text: "Jump in straight lines, and open the tile where a wall ends beside the line or an exit lies.",
        template: "Jumped to {tiles}.",
    },
    IMPROVE,
    STOP,
];
