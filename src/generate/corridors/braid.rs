//! Braiding: connect a fraction of the dead ends to a second neighbor. Each new passage adds a loop.

use crate::Result;
use crate::generate::cell::Cell;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome, to_fraction};
use crate::maze::Diagonals;

/// Makes two passes over the cells. The first counts the dead ends, so that the second can sample exactly.
pub struct Braid {
    fraction: f64,
    /// The number of cells visited, over both passes.
    visit_count: u32,
    /// The number of dead ends that the second pass has not reached.
    remaining_dead_ends: u32,
    /// The number of dead ends still to open.
    remaining_quota: u32,
}

impl Braid {
    pub fn new(fraction: f64) -> Self {
        Self { fraction, visit_count: 0, remaining_dead_ends: 0, remaining_quota: 0 }
    }

    fn open_dead_end(&mut self, context: &mut GeneratorContext, cell: Cell) {
        let wall_mask = context.neighbor_mask(cell) & !passage_mask(context, cell);
        let Some(direction) = context.rng.choose_direction(wall_mask) else { return };
        let neighbor = cell.neighbor(direction);
        if is_dead_end(context, neighbor) {
            self.remaining_quota -= 1;
            self.remaining_dead_ends -= u32::from(context.cell_index(neighbor) > context.cell_index(cell));
        }
        self.remaining_quota = self.remaining_quota.saturating_sub(1);
        context.carve_passage(cell, direction);
    }
}

impl Stage for Braid {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        let cell = context.cell_at(self.visit_count % context.cell_count());
        if is_dead_end(context, cell) {
            if self.visit_count < context.cell_count() {
                self.remaining_dead_ends += 1;
                // A single IEEE 754 multiplication rounds identically on every platform.
                self.remaining_quota = (self.fraction * f64::from(self.remaining_dead_ends)).round() as u32;
            } else {
                if context.rng.random_ratio(self.remaining_quota, self.remaining_dead_ends) {
                    self.open_dead_end(context, cell);
                }
                self.remaining_dead_ends -= 1;
            }
        }
        self.visit_count += 1;
        Ok(StepOutcome::done_if(self.visit_count == 2 * context.cell_count()))
    }

    fn progress(&self, context: &GeneratorContext) -> f32 {
        to_fraction(self.visit_count, 2 * context.cell_count())
    }
}

/// Returns the directions in which `cell` has no wall.
fn passage_mask(context: &GeneratorContext, cell: Cell) -> u8 {
    context.grid().move_mask(context.grid().tile(cell.to_point()), Diagonals::Never)
}

fn is_dead_end(context: &GeneratorContext, cell: Cell) -> bool {
    passage_mask(context, cell).is_power_of_two()
}
