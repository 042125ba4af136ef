//! Wilson's algorithm: walk at random from an uncarved cell to the tree, then carve the loop-erased walk.

use crate::Result;
use crate::generate::buffer::allocate_zeroed;
use crate::generate::cell::Cell;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome};
use crate::maze::Direction;

pub struct Wilson {
    /// For each cell, the direction in which the walk last left it. Overwriting an entry erases a loop.
    next_directions: Vec<u8>,
    /// The index of the cell where the current walk started. All earlier cells are carved.
    origin_index: u32,
    phase: Phase,
}

enum Phase {
    CarveRoot,
    Walk(Cell),
    CarveWalk(Cell),
}

impl Wilson {
    pub fn new(context: &GeneratorContext) -> Result<Self> {
        Ok(Self {
            next_directions: allocate_zeroed(context.cell_count())?,
            origin_index: 0,
            phase: Phase::CarveRoot,
        })
    }
}

impl Stage for Wilson {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        self.phase = match self.phase {
            Phase::CarveRoot => {
                // Every root gives a uniform spanning tree, and the center has the shortest expected walks.
                context.carve_cell(Cell { x: context.column_count() / 2, y: context.row_count() / 2 });
                Phase::Walk(context.cell_at(self.origin_index))
            }
            Phase::Walk(cell) if !context.is_carved(cell) => {
                let direction =
                    context.rng.choose_direction(context.neighbor_mask(cell)).unwrap_or(Direction::North);
                self.next_directions[context.cell_index(cell) as usize] = direction as u8;
                Phase::Walk(cell.neighbor(direction))
            }
            Phase::Walk(_) if !context.is_carved(context.cell_at(self.origin_index)) => {
                Phase::CarveWalk(context.cell_at(self.origin_index))
            }
            Phase::Walk(_) => {
                self.origin_index += 1;
                Phase::Walk(context.cell_at(self.origin_index))
            }
            Phase::CarveWalk(cell) => {
                let direction = Direction::from_bits(self.next_directions[context.cell_index(cell) as usize]);
                let reaches_tree = context.is_carved(cell.neighbor(direction));
                let next_cell = context.carve_passage(cell, direction);
                if reaches_tree { Phase::Walk(next_cell) } else { Phase::CarveWalk(next_cell) }
            }
        };
        Ok(StepOutcome::done_if(self.origin_index == context.cell_count()))
    }
}
