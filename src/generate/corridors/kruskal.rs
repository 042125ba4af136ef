//! Randomized Kruskal's algorithm: visit the walls in random order, and remove each one that separates two
//! connected components.

use crate::Result;
use crate::generate::buffer::try_with_capacity;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome};
use crate::maze::Direction::{East, South};

pub struct Kruskal {
    /// The unvisited walls: `2 * cell_index` for a cell's east wall, and `2 * cell_index + 1` for its south wall.
    walls: Vec<u32>,
    /// The union-find forest, by cell index. A root is its own parent.
    parents: Vec<u32>,
}

impl Kruskal {
    pub fn new(context: &GeneratorContext) -> Result<Self> {
        Ok(Self {
            walls: try_with_capacity(2 * context.cell_count())?,
            parents: try_with_capacity(context.cell_count())?,
        })
    }

    fn initialize_next_cell(&mut self, context: &GeneratorContext) {
        let cell_index = self.parents.len() as u32;
        self.parents.push(cell_index);
        for (side, direction) in [(0, East), (1, South)] {
            if context.neighbor_mask(context.cell_at(cell_index)) & direction.bit() != 0 {
                self.walls.push(2 * cell_index + side);
            }
        }
    }

    /// Uses path halving to keep the trees shallow.
    fn find_root(&mut self, mut cell_index: u32) -> u32 {
        while self.parents[cell_index as usize] != cell_index {
            let grandparent = self.parents[self.parents[cell_index as usize] as usize];
            self.parents[cell_index as usize] = grandparent;
            cell_index = grandparent;
        }
        cell_index
    }
}

impl Stage for Kruskal {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        if self.parents.len() < context.cell_count() as usize {
            self.initialize_next_cell(context);
            return Ok(StepOutcome::Continue);
        }
        let Some(wall) = context.rng.remove_random(&mut self.walls) else { return Ok(StepOutcome::Done) };
        let (cell, direction) = (context.cell_at(wall / 2), if wall % 2 == 0 { East } else { South });
        let root = self.find_root(wall / 2);
        let neighbor_root = self.find_root(context.cell_index(cell.neighbor(direction)));
        if root != neighbor_root {
            self.parents[root.max(neighbor_root) as usize] = root.min(neighbor_root);
            context.carve_passage(cell, direction);
        }
        // In a large maze, each of these random accesses is a cache miss.
        context.consume_budget(12);
        Ok(StepOutcome::Continue)
    }
}
