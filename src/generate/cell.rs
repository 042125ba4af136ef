//! A view of the grid as cells with walls between them. Sets of directions are masks of [`Direction::bit`]s.

use super::context::GeneratorContext;
use crate::maze::Direction::{self, East, North, South, West};
use crate::maze::{FLOOR, Point, WALL};

/// Cell `(x, y)` is tile `(2x + 1, 2y + 1)`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cell {
    pub x: u32,
    pub y: u32,
}

impl Cell {
    /// Returns the position of the cell's tile.
    #[inline]
    pub fn to_point(self) -> Point {
        Point::new(2 * self.x + 1, 2 * self.y + 1)
    }

    /// Returns the adjacent cell in `direction`, which must be inside the maze.
    #[inline]
    pub fn neighbor(self, direction: Direction) -> Self {
        let Point { x, y } = Point::new(self.x, self.y).offset_by(direction);
        Self { x, y }
    }
}

impl GeneratorContext {
    #[inline]
    pub fn column_count(&self) -> u32 {
        (self.grid().width() - 1) / 2
    }

    #[inline]
    pub fn row_count(&self) -> u32 {
        (self.grid().height() - 1) / 2
    }

    #[inline]
    pub fn cell_count(&self) -> u32 {
        self.column_count() * self.row_count()
    }

    /// Returns the cell at `index`, in row-major order.
    #[inline]
    pub fn cell_at(&self, index: u32) -> Cell {
        Cell { x: index % self.column_count(), y: index / self.column_count() }
    }

    #[inline]
    pub fn cell_index(&self, cell: Cell) -> u32 {
        cell.y * self.column_count() + cell.x
    }

    pub fn last_cell(&self) -> Cell {
        self.cell_at(self.cell_count() - 1)
    }

    pub fn choose_cell(&mut self) -> Cell {
        let index = self.rng.random_below(self.cell_count());
        self.cell_at(index)
    }

    #[inline]
    pub fn is_carved(&self, cell: Cell) -> bool {
        self.grid().get(cell.to_point()) != WALL
    }

    /// Returns the directions in which `cell` has a neighbor.
    #[inline]
    pub fn neighbor_mask(&self, cell: Cell) -> u8 {
        u8::from(cell.y > 0) << North as u8
            | u8::from(cell.x + 1 < self.column_count()) << East as u8
            | u8::from(cell.y + 1 < self.row_count()) << South as u8
            | u8::from(cell.x > 0) << West as u8
    }

    pub fn carved_neighbor_mask(&self, cell: Cell) -> u8 {
        let neighbor_mask = self.neighbor_mask(cell);
        let bit_if_carved = |direction: Direction| {
            u8::from(neighbor_mask & direction.bit() != 0 && self.is_carved(cell.neighbor(direction)))
                << direction as u8
        };
        bit_if_carved(North) | bit_if_carved(East) | bit_if_carved(South) | bit_if_carved(West)
    }

    pub fn uncarved_neighbor_mask(&self, cell: Cell) -> u8 {
        self.neighbor_mask(cell) & !self.carved_neighbor_mask(cell)
    }

    /// Sets `cell` to floor, and also an endpoint directly above or below it.
    pub fn carve_cell(&mut self, cell: Cell) {
        let point = cell.to_point();
        self.set_tile(point, FLOOR);
        for endpoint in [self.start, self.exit] {
            if endpoint.x == point.x && endpoint.y.abs_diff(point.y) == 1 {
                self.set_tile(endpoint, FLOOR);
            }
        }
    }

    /// Carves `cell`, its neighbor in `direction` and the wall between them. Returns the neighbor.
    pub fn carve_passage(&mut self, cell: Cell, direction: Direction) -> Cell {
        self.carve_cell(cell);
        self.set_tile(cell.to_point().offset_by(direction), FLOOR);
        self.carve_cell(cell.neighbor(direction));
        self.consume_budget(2);
        cell.neighbor(direction)
    }

    /// Moves the start above the first cell, and the exit below the last.
    pub fn move_endpoints_to_outer_wall(&mut self) {
        self.start = Cell::default().to_point().offset_by(North);
        self.exit = self.last_cell().to_point().offset_by(South);
    }
}
