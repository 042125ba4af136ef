//! Random rectangular obstacles, which cover about a quarter of the grid.

use crate::Result;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome, to_fraction};
use crate::maze::{Point, WALL};

const TILES_PER_OBSTACLE: u32 = 13;
const MAX_OBSTACLE_SIDE: u32 = 3;

#[derive(Default)]
pub struct Obstacles {
    placed_count: u32,
}

impl Stage for Obstacles {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        let (width, height) = (context.grid().width(), context.grid().height());
        let mut choose_span = |side: u32| {
            let extent = context.rng.random_below(MAX_OBSTACLE_SIDE);
            let first = context.rng.random_below(side - extent);
            (first, first + extent)
        };
        let ((left, right), (top, bottom)) = (choose_span(width), choose_span(height));
        let contains = |point: Point| (left..=right).contains(&point.x) && (top..=bottom).contains(&point.y);
        if !contains(context.start) && !contains(context.exit) {
            context.fill_rect(Point::new(left, top), Point::new(right, bottom), WALL);
            self.placed_count += 1;
        }
        context.consume_budget(6);
        Ok(StepOutcome::done_if(self.placed_count == obstacle_count(context)))
    }

    fn progress(&self, context: &GeneratorContext) -> f32 {
        to_fraction(self.placed_count, obstacle_count(context))
    }
}

fn obstacle_count(context: &GeneratorContext) -> u32 {
    context.grid().area().div_ceil(TILES_PER_OBSTACLE)
}
