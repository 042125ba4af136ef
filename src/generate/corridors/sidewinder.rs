//! Sidewinder: carve a run of random length to the east, then carve north from a random cell of the run.

use crate::Result;
use crate::generate::cell::Cell;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome};
use crate::maze::Direction::{East, North};

#[derive(Default)]
pub struct Sidewinder {
    cell_index: u32,
    /// The number of cells in the run to the west of the current cell.
    run_length: u32,
}

impl Stage for Sidewinder {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        let cell = context.cell_at(self.cell_index);
        let is_top_row = cell.y == 0;
        if cell.x + 1 < context.column_count() && (is_top_row || context.rng.random_ratio(1, 2)) {
            context.carve_passage(cell, East);
            self.run_length += 1;
        } else {
            if !is_top_row {
                let x = context.rng.random_range(cell.x - self.run_length..=cell.x);
                context.carve_passage(Cell { x, ..cell }, North);
            }
            self.run_length = 0;
        }
        self.cell_index += 1;
        Ok(StepOutcome::done_if(self.cell_index == context.cell_count()))
    }
}
