//! The `pathfinding` and `grid_pathfinding` crates, each in its fastest configuration.
//!
//! Map construction is not timed. Like Clew, each search returns its route as `[x0, y0, x1, y1, …]`.

use arrayvec::ArrayVec;
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use pathfinding::directed::astar::astar;
use wasm_bindgen::prelude::*;

/// The integer move costs that Clew uses for 1 and √2.
const STRAIGHT_COST: u32 = 408;
const DIAGONAL_COST: u32 = 577;

/// A map for `pathfinding::astar`.
#[wasm_bindgen]
pub struct CrateMap {
    /// Each tile's cost, or 0 for a wall, surrounded by a border that makes bounds checks unnecessary.
    costs: Vec<u8>,
    stride: u32,
}

#[wasm_bindgen]
impl CrateMap {
    #[wasm_bindgen(constructor)]
    pub fn new(width: usize, tiles: &[u8]) -> Self {
        let mut costs = vec![0; (width + 2) * (tiles.len() / width + 2)];
        for (bordered, row) in costs.chunks_mut(width + 2).skip(1).zip(tiles.chunks(width)) {
            bordered[1..=width].copy_from_slice(row);
        }
        Self { costs, stride: width as u32 + 2 }
    }

    /// Returns the route from `(x0, y0)` to `(x1, y1)`. A node packs its row and column into one `u32`, which
    /// is the fastest key to hash.
    pub fn route(&self, x0: u32, y0: u32, x1: u32, y1: u32, diagonals: bool) -> Vec<u32> {
        let (start, goal) = ((y0 + 1) << 16 | (x0 + 1), (y1 + 1) << 16 | (x1 + 1));
        let nodes =
            if diagonals { self.search::<true>(start, goal) } else { self.search::<false>(start, goal) };
        let mut route = Vec::with_capacity(2 * nodes.len());
        nodes.iter().for_each(|node| route.extend([(node & 0xffff) - 1, (node >> 16) - 1]));
        route
    }
}

impl CrateMap {
    fn search<const DIAGONALS: bool>(&self, start: u32, goal: u32) -> Vec<u32> {
        let heuristic = |node: &u32| {
            let (dx, dy) = ((node & 0xffff).abs_diff(goal & 0xffff), (node >> 16).abs_diff(goal >> 16));
            if DIAGONALS {
                STRAIGHT_COST * dx.max(dy) + (DIAGONAL_COST - STRAIGHT_COST) * dx.min(dy)
            } else {
                dx + dy
            }
        };
        let result =
            astar(&start, |&node| self.successors::<DIAGONALS>(node), heuristic, |&node| node == goal);
        result.map_or(Vec::new(), |(nodes, _)| nodes)
    }

    #[inline(always)]
    fn successors<const DIAGONALS: bool>(&self, node: u32) -> ArrayVec<(u32, u32), 8> {
        let index = (node >> 16) * self.stride + (node & 0xffff);
        let cost = |dx: i32, dy: i32| {
            u32::from(self.costs[index.wrapping_add_signed(dy * self.stride as i32 + dx) as usize])
        };
        let mut successors = ArrayVec::new();
        for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
            if cost(dx, dy) != 0 {
                let base_cost = if DIAGONALS { STRAIGHT_COST } else { 1 };
                successors.push((node.wrapping_add_signed((dy << 16) + dx), base_cost * cost(dx, dy)));
            }
        }
        for (dx, dy) in [(1, -1), (1, 1), (-1, 1), (-1, -1)] {
            if DIAGONALS && cost(dx, dy) != 0 && cost(dx, 0) != 0 && cost(0, dy) != 0 {
                successors.push((node.wrapping_add_signed((dy << 16) + dx), DIAGONAL_COST * cost(dx, dy)));
            }
        }
        successors
    }
}

/// A map for `grid_pathfinding`, with precomputed components and jump points.
/// Its diagonals always cut corners, so it is benchmarked only on four-connected grids.
#[wasm_bindgen]
pub struct JumpMap(PathingGrid);

#[wasm_bindgen]
impl JumpMap {
    #[wasm_bindgen(constructor)]
    pub fn new(width: usize, tiles: &[u8]) -> Self {
        let mut grid = PathingGrid::new(width, tiles.len() / width, false);
        grid.allow_diagonal_move = false;
        for (index, _) in tiles.iter().enumerate().filter(|(_, cost)| **cost == 0) {
            grid.set((index % width) as i32, (index / width) as i32, true);
        }
        grid.initialize();
        grid.generate_components();
        Self(grid)
    }

    pub fn route(&self, x0: i32, y0: i32, x1: i32, y1: i32) -> Vec<u32> {
        let points = self.0.get_path_single_goal(Point::new(x0, y0), Point::new(x1, y1), false);
        points.unwrap_or_default().iter().flat_map(|point| [point.x as u32, point.y as u32]).collect()
    }
}
