//! Eller's algorithm: generate row by row, storing only which cells of the current row are connected.
//!
//! Each set of connected cells is a circular doubly linked list, ordered from west to east. Corridors cannot
//! cross, so two adjacent cells are in the same set exactly when they are adjacent in a list.

use crate::Result;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome};
use crate::maze::Direction::{East, South};

pub struct Eller {
    cell_index: u32,
    /// For each column, the next and the previous column in its list.
    next: Vec<u32>,
    previous: Vec<u32>,
}

impl Eller {
    pub fn new(context: &GeneratorContext) -> Self {
        let singletons: Vec<u32> = (0..context.column_count()).collect();
        Self { cell_index: 0, next: singletons.clone(), previous: singletons }
    }

    fn link_columns(&mut self, column: u32, next_column: u32) {
        self.next[column as usize] = next_column;
        self.previous[next_column as usize] = column;
    }
}

impl Stage for Eller {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        let cell = context.cell_at(self.cell_index);
        let (x, column) = (cell.x, cell.x as usize);
        let is_last_row = cell.y + 1 == context.row_count();

        // The last row must merge all remaining sets.
        let is_east_disconnected = x + 1 < context.column_count() && self.next[column] != x + 1;
        if is_east_disconnected && (is_last_row || context.rng.random_ratio(1, 2)) {
            self.link_columns(self.previous[column + 1], self.next[column]);
            self.link_columns(x, x + 1);
            context.carve_passage(cell, East);
        }

        // The only remaining cell of a set must continue south, or the set would be disconnected.
        let is_singleton = self.next[column] == x;
        if !is_last_row && (is_singleton || context.rng.random_ratio(2, 5)) {
            context.carve_passage(cell, South);
        } else {
            self.link_columns(self.previous[column], self.next[column]);
            self.link_columns(x, x);
        }
        self.cell_index += 1;
        Ok(StepOutcome::done_if(self.cell_index == context.cell_count()))
    }
}
