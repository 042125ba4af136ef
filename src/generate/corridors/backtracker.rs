//! Randomized depth-first search: carve into a random uncarved neighbor, and backtrack when there is none.

use crate::Result;
use crate::generate::buffer::try_with_capacity;
use crate::generate::cell::Cell;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome};
use crate::maze::Direction;

pub struct Backtracker {
    current: Cell,
    /// The moves from the first cell to `current`.
    stack: Vec<Direction>,
}

impl Backtracker {
    pub fn new(context: &mut GeneratorContext) -> Result<Self> {
        Ok(Self { current: context.choose_cell(), stack: try_with_capacity(context.cell_count())? })
    }
}

impl Stage for Backtracker {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        if let Some(direction) = context.rng.choose_direction(context.uncarved_neighbor_mask(self.current)) {
            self.current = context.carve_passage(self.current, direction);
            self.stack.push(direction);
        } else if let Some(direction) = self.stack.pop() {
            self.current = self.current.neighbor(direction.opposite());
        } else {
            return Ok(StepOutcome::Done);
        }
        Ok(StepOutcome::Continue)
    }
}
