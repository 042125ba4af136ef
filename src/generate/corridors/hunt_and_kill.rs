//! Hunt-and-kill: carve into a random uncarved neighbor. When there is none, scan for the first uncarved
//! cell and continue from there.
//!
//! Carving starts in the top left corner, so the first uncarved cell is always adjacent to the tree, and each
//! scan can resume where the previous one stopped.

use crate::Result;
use crate::generate::cell::Cell;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome};

#[derive(Default)]
pub struct HuntAndKill {
    current: Cell,
    /// The index of the last scanned cell.
    scan_index: u32,
    is_scanning: bool,
}

impl Stage for HuntAndKill {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        if !self.is_scanning {
            match context.rng.choose_direction(context.uncarved_neighbor_mask(self.current)) {
                Some(direction) => self.current = context.carve_passage(self.current, direction),
                None => self.is_scanning = true,
            }
            return Ok(StepOutcome::Continue);
        }
        self.scan_index += 1;
        let cell = context.cell_at(self.scan_index);
        if !context.is_carved(cell)
            && let Some(to_tree) = context.rng.choose_direction(context.carved_neighbor_mask(cell))
        {
            self.current = context.carve_passage(cell.neighbor(to_tree), to_tree.opposite());
            self.is_scanning = false;
        }
        Ok(StepOutcome::done_if(self.scan_index + 1 == context.cell_count()))
    }
}
