//! Recursive division: split a chamber with a wall that has one gap, then split both halves.

use crate::Result;
use crate::generate::cell::Cell;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome, to_fraction};
use crate::maze::{Point, WALL};

pub struct Division {
    /// The top left and bottom right cell of each chamber that is not yet divided.
    chambers: Vec<(Cell, Cell)>,
    has_outer_wall: bool,
    completed_cells: u32,
}

impl Division {
    pub fn new(context: &GeneratorContext) -> Self {
        Self {
            chambers: vec![(Cell::default(), context.last_cell())],
            has_outer_wall: false,
            completed_cells: 0,
        }
    }
}

impl Stage for Division {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        if !std::mem::replace(&mut self.has_outer_wall, true) {
            build_outer_wall(context);
        }
        let Some((min, max)) = self.chambers.pop() else { return Ok(StepOutcome::Done) };
        let (column_count, row_count) = (max.x - min.x + 1, max.y - min.y + 1);
        if column_count == 1 || row_count == 1 {
            self.completed_cells += column_count * row_count;
        } else if column_count > row_count || column_count == row_count && context.rng.random_ratio(1, 2) {
            let x = context.rng.random_range(min.x + 1..=max.x);
            let gap_y = context.rng.random_range(min.y..=max.y);
            context.fill_rect(Point::new(2 * x, 2 * min.y), Point::new(2 * x, 2 * gap_y), WALL);
            context.fill_rect(Point::new(2 * x, 2 * gap_y + 2), Point::new(2 * x, 2 * max.y + 2), WALL);
            self.chambers.extend([(Cell { x, ..min }, max), (min, Cell { x: x - 1, ..max })]);
        } else {
            let y = context.rng.random_range(min.y + 1..=max.y);
            let gap_x = context.rng.random_range(min.x..=max.x);
            context.fill_rect(Point::new(2 * min.x, 2 * y), Point::new(2 * gap_x, 2 * y), WALL);
            context.fill_rect(Point::new(2 * gap_x + 2, 2 * y), Point::new(2 * max.x + 2, 2 * y), WALL);
            self.chambers.extend([(Cell { y, ..min }, max), (min, Cell { y: y - 1, ..max })]);
        }
        Ok(StepOutcome::Continue)
    }

    fn progress(&self, context: &GeneratorContext) -> f32 {
        to_fraction(self.completed_cells, context.cell_count())
    }
}

/// Leaves gaps for the two endpoints.
fn build_outer_wall(context: &mut GeneratorContext) {
    let (right, bottom) = (context.grid().width() - 1, context.grid().height() - 1);
    context.fill_rect(Point::new(2, 0), Point::new(right, 0), WALL);
    context.fill_rect(Point::new(right, 0), Point::new(right, bottom), WALL);
    context.fill_rect(Point::new(0, 0), Point::new(0, bottom), WALL);
    context.fill_rect(Point::new(0, bottom), Point::new(right - 2, bottom), WALL);
}
