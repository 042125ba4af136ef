//! The interface that every generation algorithm implements.

use super::context::GeneratorContext;
use crate::Result;

/// One phase of a generator, as a resumable state machine.
pub trait Stage {
    /// Does one unit of work, or more if it calls [`GeneratorContext::consume_budget`].
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome>;

    /// Returns the completed fraction, from 0 to 1. The default suits a spanning tree, which is half floor.
    fn progress(&self, context: &GeneratorContext) -> f32 {
        to_fraction(context.grid().floor_count(), context.grid().area() / 2)
    }

    /// Calls [`step`](Self::step) until the stage is done or the budget is exhausted.
    fn run(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        while context.has_budget() {
            context.consume_budget(1);
            if self.step(context)? == StepOutcome::Done {
                return Ok(StepOutcome::Done);
            }
        }
        Ok(StepOutcome::Continue)
    }
}

/// Whether a stage has more work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StepOutcome {
    Continue,
    Done,
}

impl StepOutcome {
    #[inline]
    pub fn done_if(is_done: bool) -> Self {
        if is_done { Self::Done } else { Self::Continue }
    }
}

pub fn to_fraction(completed: u32, total: u32) -> f32 {
    completed as f32 / total as f32
}
