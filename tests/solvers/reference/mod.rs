//! A naive reference implementation of every solver, using lists, hash maps and floating-point costs.
//!
//! It shares no solver, move or cost code with the library, so a bug would have to be made twice.

mod dead_end_filling;
mod jump_points;
mod search;
mod walkers;

use std::collections::{HashMap, VecDeque};

use clew::maze::{Diagonals, Maze, Point, WALL};
use clew::run::{NodeSet, Scores};
use clew::solve::Algorithm::*;
use clew::solve::{DiagonalCost, Settings, Status};

/// A signed `(x, y)`: either a position, which may be outside the grid, or the delta of a move.
pub type Coord = (i32, i32);

/// North, east, south and west, then the diagonals clockwise from north-east.
const DELTAS: [Coord; 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// The maximum length of [`ReferenceTick::open_list`].
pub const OPEN_LIST_LEN: usize = 8;

/// Runs the reference for `settings` on `maze`. `Heading::Random` is not supported.
pub fn run(maze: &Maze, settings: &Settings) -> ReferenceRun {
    let problem = ReferenceProblem::new(maze, settings);
    match settings.algorithm {
        Tremaux => walkers::run_tremaux(&problem),
        TremauxPassages => walkers::run_passage_method(&problem, walkers::choose_tremaux_port),
        Tarry => walkers::run_passage_method(&problem, walkers::choose_tarry_port),
        RightHand => walkers::run_wall_follower(&problem, 1),
        LeftHand => walkers::run_wall_follower(&problem, 3),
        AStar | Dijkstra | Greedy | BreadthFirst | DepthFirst | JumpPointSearch => {
            search::run_unidirectional(&problem)
        }
        Bidirectional => search::run_bidirectional(&problem),
        DeadEndFilling => dead_end_filling::run(&problem),
    }
}

pub struct ReferenceRun {
    /// Indexed by tick, from 0.
    pub ticks: Vec<ReferenceTick>,
    pub status: Status,
    pub route: Vec<Coord>,
}

#[derive(Default)]
pub struct ReferenceTick {
    /// The walker's position, or the tile closed at this tick.
    pub position: Option<Coord>,
    /// The tiles whose state differs from the previous tick.
    pub changes: Vec<(Coord, ExpectedTile)>,
    /// The first open tiles in the next tick's search direction, in expansion order.
    pub open_list: Vec<Coord>,
    /// The total size of the open sets.
    pub open_count: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExpectedTile {
    pub mark_count: u8,
    pub set: Option<NodeSet>,
    pub scores: Option<Scores>,
    pub parent: Option<Coord>,
}

/// A maze and its move rules.
pub struct ReferenceProblem<'a> {
    pub maze: &'a Maze,
    pub settings: &'a Settings,
    pub start: Coord,
    pub exits: Vec<Coord>,
    diagonals: Diagonals,
}

impl<'a> ReferenceProblem<'a> {
    pub fn new(maze: &'a Maze, settings: &'a Settings) -> Self {
        let is_four_connected = settings.algorithm.is_walker() || settings.algorithm == DeadEndFilling;
        let diagonals = if is_four_connected { Diagonals::Never } else { settings.diagonals };
        let exits = maze.exits().iter().copied().map(to_coord).collect();
        Self { maze, settings, start: to_coord(maze.start()), exits, diagonals }
    }

    /// Returns every floor tile, in row-major order.
    pub fn floor_coords(&self) -> Vec<Coord> {
        let (width, height) = (self.maze.grid().width() as i32, self.maze.grid().height() as i32);
        (0..height)
            .flat_map(|y| (0..width).map(move |x| (x, y)))
            .filter(|&coord| self.is_floor(coord))
            .collect()
    }

    fn is_floor(&self, coord: Coord) -> bool {
        self.maze.grid().get(to_point(coord)) != WALL
    }

    fn is_endpoint(&self, coord: Coord) -> bool {
        coord == self.start || self.exits.contains(&coord)
    }

    fn is_legal_move(&self, from: Coord, (dx, dy): Coord) -> bool {
        let is_side_floor = [(dx, 0), (0, dy)].map(|side| self.is_floor(add(from, side)));
        let is_unobstructed = match self.diagonals {
            _ if dx == 0 || dy == 0 => true,
            Diagonals::Never => false,
            Diagonals::NoCornerCutting => is_side_floor[0] && is_side_floor[1],
            Diagonals::CornerCutting => is_side_floor[0] || is_side_floor[1],
            Diagonals::Always => true,
        };
        is_unobstructed && self.is_floor(add(from, (dx, dy)))
    }

    pub fn neighbors(&self, from: Coord) -> Vec<Coord> {
        DELTAS
            .iter()
            .filter(|&&delta| self.is_legal_move(from, delta))
            .map(|&delta| add(from, delta))
            .collect()
    }

    fn diagonal_cost(&self) -> f64 {
        match self.settings.diagonal_cost {
            DiagonalCost::Sqrt2 => 2_f64.sqrt(),
            DiagonalCost::Rounded => 1.4,
            DiagonalCost::One => 1.0,
        }
    }

    pub fn move_cost(&self, from: Coord, to: Coord) -> f64 {
        let length = if from.0 != to.0 && from.1 != to.1 { self.diagonal_cost() } else { 1.0 };
        length * f64::from(self.maze.grid().get(to_point(to)))
    }

    /// Returns the minimum sum of `edge_cost` from the start to each reachable tile, by Bellman–Ford.
    pub fn path_costs(&self, edge_cost: impl Fn(Coord, Coord) -> f64) -> HashMap<Coord, f64> {
        let (mut costs, mut queue) = (HashMap::from([(self.start, 0.0)]), VecDeque::from([self.start]));
        while let Some(from) = queue.pop_front() {
            for to in self.neighbors(from) {
                let new_cost = costs[&from] + edge_cost(from, to);
                if costs.get(&to).is_none_or(|&old_cost| is_less(new_cost, old_cost)) {
                    costs.insert(to, new_cost);
                    queue.push_back(to);
                }
            }
        }
        costs
    }

    /// Returns the minimum sum of `edge_cost` from the start to an exit, if one is reachable.
    pub fn min_path_cost(&self, edge_cost: impl Fn(Coord, Coord) -> f64) -> Option<f64> {
        let costs = self.path_costs(edge_cost);
        self.exits.iter().filter_map(|exit| costs.get(exit).copied()).reduce(f64::min)
    }

    /// Returns the minimum cost of a route, if one exists.
    pub fn optimal_cost(&self) -> Option<f64> {
        self.min_path_cost(|from, to| self.move_cost(from, to))
    }
}

/// Returns `true` if `a` is less than `b` by more than floating-point rounding error.
fn is_less(a: f64, b: f64) -> bool {
    a < b - 1e-9
}

fn add(a: Coord, b: Coord) -> Coord {
    (a.0 + b.0, a.1 + b.1)
}

pub fn to_coord(point: Point) -> Coord {
    (point.x as i32, point.y as i32)
}

pub fn to_point((x, y): Coord) -> Point {
    Point::new(x as u32, y as u32)
}
