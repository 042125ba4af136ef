//! A cellular automaton: fill the grid at random, then repeatedly set each tile to the majority of its
//! 3 × 3 neighborhood.

use crate::Result;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome, to_fraction};
use crate::maze::{FLOOR, Point, WALL};

const INITIAL_FLOOR_PERCENT: u32 = 52;
const SMOOTHING_PASSES: u32 = 4;
/// Tiles within this Manhattan distance of an endpoint are always floor.
const ENDPOINT_CLEARANCE: u32 = 2;

/// Updates one row per step, and leaves the outer wall intact.
#[derive(Default)]
pub struct Cave {
    /// The number of rows updated, over all passes.
    completed_rows: u32,
    /// The row above, before the current pass changed it.
    previous_row: Vec<u8>,
    /// For each column, the number of floor tiles in the current row and the two adjacent rows.
    floor_counts: Vec<u8>,
}

impl Cave {
    fn update_floor_counts(&mut self, context: &GeneratorContext, y: u32) {
        let (row, below) = (context.grid().row(y), context.grid().row(y + 1));
        let above = if y == 1 { context.grid().row(0) } else { &self.previous_row };
        self.floor_counts.clear();
        self.floor_counts.extend(above.iter().zip(row).zip(below).map(|((a, b), c)| a + b + c));
        row.clone_into(&mut self.previous_row);
    }
}

impl Stage for Cave {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        let (width, inner_height) = (context.grid().width(), context.grid().height() - 2);
        let (is_first_pass, y) = (self.completed_rows < inner_height, 1 + self.completed_rows % inner_height);
        self.update_floor_counts(context, y);
        for (x, [left, middle, right]) in (1..).zip(self.floor_counts.array_windows()) {
            let is_near =
                |endpoint: Point| endpoint.x.abs_diff(x) + endpoint.y.abs_diff(y) <= ENDPOINT_CLEARANCE;
            let is_floor = if is_first_pass {
                context.rng.random_ratio(INITIAL_FLOOR_PERCENT, 100)
            } else {
                left + middle + right >= 5
            };
            let is_floor = is_floor | is_near(context.start) | is_near(context.exit);
            context.set_tile(Point::new(x, y), if is_floor { FLOOR } else { WALL });
        }
        context.consume_budget(width / 2);
        self.completed_rows += 1;
        Ok(StepOutcome::done_if(self.completed_rows == (1 + SMOOTHING_PASSES) * inner_height))
    }

    fn progress(&self, context: &GeneratorContext) -> f32 {
        to_fraction(self.completed_rows, (1 + SMOOTHING_PASSES) * (context.grid().height() - 2))
    }
}
