//! Randomized Prim's algorithm: connect a random frontier cell to the tree.

use crate::Result;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome};
use crate::maze::Direction;

pub struct Prim {
    /// The indices of the uncarved cells that are adjacent to the tree.
    frontier: Vec<u32>,
}

impl Prim {
    pub fn new(context: &mut GeneratorContext) -> Self {
        Self { frontier: vec![context.rng.random_below(context.cell_count())] }
    }
}

impl Stage for Prim {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        let Some(cell_index) = context.rng.remove_random(&mut self.frontier) else {
            return Ok(StepOutcome::Done);
        };
        let cell = context.cell_at(cell_index);
        match context.rng.choose_direction(context.carved_neighbor_mask(cell)) {
            Some(to_tree) => _ = context.carve_passage(cell.neighbor(to_tree), to_tree.opposite()),
            None => context.carve_cell(cell),
        }
        self.frontier.try_reserve(4)?;
        for direction in Direction::from_mask(context.uncarved_neighbor_mask(cell)) {
            let neighbor = cell.neighbor(direction);
            // A cell with a second carved neighbor is already in the frontier.
            if context.carved_neighbor_mask(neighbor).count_ones() == 1 {
                self.frontier.push(context.cell_index(neighbor));
            }
        }
        context.consume_budget(7);
        Ok(StepOutcome::Continue)
    }
}
