//! Finds the next jump point in a direction. A straight scan tests 56 tiles per bitmap read.

use crate::maze::bits::{BitMatrix, FloorBits};
use crate::maze::{Diagonals, Direction, Maze, Point};

const LOOKAHEAD_BITS: usize = BitMatrix::LOOKAHEAD_BITS;

/// The exits' sorted bit indices in each of the two [`FloorBits`] matrices.
pub struct ExitIndex {
    rows: Vec<u32>,
    columns: Vec<u32>,
}

impl ExitIndex {
    pub fn new(maze: &Maze) -> Self {
        let floor = maze.grid().floor_bits();
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        for exit in maze.exits() {
            rows.push(floor.rows.bit_index(exit.y, exit.x) as u32);
            columns.push(floor.columns.bit_index(exit.x, exit.y) as u32);
        }
        rows.sort_unstable();
        columns.sort_unstable();
        Self { rows, columns }
    }
}

pub struct JumpScanner<'a> {
    pub maze: &'a Maze,
    pub floor: &'a FloorBits,
    pub exits: &'a ExitIndex,
    pub diagonals: Diagonals,
    /// The number of bitmap reads so far.
    pub read_count: u32,
}

/// The tile at which a straight scan stopped.
#[derive(Clone, Copy)]
struct ScanResult {
    /// The number of moves from the scan's origin.
    distance: usize,
    /// `true` if the tile is an exit or has a forced neighbor, and `false` if it is a wall.
    is_jump_point: bool,
}

impl JumpScanner<'_> {
    /// Returns the number of moves from `origin` to the next jump point in `direction`, or `None` if a wall
    /// comes first.
    pub fn jump(&mut self, origin: Point, direction: Direction) -> Option<u32> {
        if direction.is_diagonal() {
            return self.scan_diagonal(origin, direction);
        }
        let result = self.scan_straight(origin, direction);
        if self.diagonals == Diagonals::Never && direction.delta().0 == 0 {
            // Without diagonals, a vertical jump scans each row that it crosses, as a diagonal jump would.
            let mut point = origin;
            for distance in 1..result.distance as u32 {
                point = point.offset_by(direction);
                if self.scan_straight(point, Direction::East).is_jump_point
                    || self.scan_straight(point, Direction::West).is_jump_point
                {
                    return Some(distance);
                }
            }
        }
        result.is_jump_point.then_some(result.distance as u32)
    }

    fn scan_diagonal(&mut self, mut point: Point, direction: Direction) -> Option<u32> {
        let grid = self.maze.grid();
        let [first, second] = straight_components(direction);
        let mut distance = 0;
        while [first, second, direction]
            .iter()
            .all(|&side| grid.is_floor(grid.neighbor(grid.tile(point), side)))
        {
            point = point.offset_by(direction);
            distance += 1;
            if self.maze.is_exit(grid.tile(point))
                || self.scan_straight(point, first).is_jump_point
                || self.scan_straight(point, second).is_jump_point
            {
                return Some(distance);
            }
        }
        None
    }

    /// Scans from `origin` to the first wall, exit, or tile with a forced neighbor.
    #[inline(always)]
    fn scan_straight(&mut self, origin: Point, direction: Direction) -> ScanResult {
        let (dx, dy) = direction.delta();
        let (matrix, exits, index) = match dy {
            0 => (&self.floor.rows, &self.exits.rows, self.floor.rows.bit_index(origin.y, origin.x)),
            _ => (&self.floor.columns, &self.exits.columns, self.floor.columns.bit_index(origin.x, origin.y)),
        };
        let (result, exit_distance) = if dx + dy > 0 {
            let next_exit = exits.get(exits.partition_point(|&exit| exit as usize <= index));
            (scan_ascending(matrix, index), next_exit.map(|&exit| exit as usize - index))
        } else {
            let next_exit = exits[..exits.partition_point(|&exit| (exit as usize) < index)].last();
            (scan_descending(matrix, index), next_exit.map(|&exit| index - exit as usize))
        };
        self.read_count += 1 + (result.distance / LOOKAHEAD_BITS) as u32;
        match exit_distance {
            Some(distance) if distance <= result.distance => ScanResult { distance, is_jump_point: true },
            _ => result,
        }
    }
}

/// Returns the two straight directions whose sum is `diagonal`.
pub fn straight_components(diagonal: Direction) -> [Direction; 2] {
    let first = Direction::from_bits(diagonal as u8 & 3);
    [first, first.rotated_clockwise(1)]
}

/// Returns the window at bit index `start`, and the parallel windows in the previous and next lines.
#[inline(always)]
fn read_windows(matrix: &BitMatrix, start: usize) -> [u64; 3] {
    [matrix.window(start), matrix.window(start - matrix.stride()), matrix.window(start + matrix.stride())]
}

/// Scans upward from bit index `origin` to the first wall, or the first tile next to the end of a side wall.
#[inline(always)]
fn scan_ascending(matrix: &BitMatrix, origin: usize) -> ScanResult {
    let mut start = origin;
    loop {
        let [floor, left, right] = read_windows(matrix, start);
        let stops = (!floor | left & !(left << 1) | right & !(right << 1)) & ((1 << LOOKAHEAD_BITS) - 1) << 1;
        if stops != 0 {
            let offset = stops.trailing_zeros() as usize;
            return ScanResult { distance: start + offset - origin, is_jump_point: floor >> offset & 1 == 1 };
        }
        start += LOOKAHEAD_BITS;
    }
}

/// Like [`scan_ascending`], toward lower bit indices.
#[inline(always)]
fn scan_descending(matrix: &BitMatrix, origin: usize) -> ScanResult {
    let mut start = origin;
    loop {
        start -= LOOKAHEAD_BITS;
        let [floor, left, right] = read_windows(matrix, start);
        let stops = (!floor | left & !(left >> 1) | right & !(right >> 1)) & ((1 << LOOKAHEAD_BITS) - 1);
        if stops != 0 {
            let offset = stops.ilog2() as usize;
            return ScanResult { distance: origin - start - offset, is_jump_point: floor >> offset & 1 == 1 };
        }
    }
}
