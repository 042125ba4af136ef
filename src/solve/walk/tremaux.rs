//! Trémaux's method with a mark on every tile. The tiles marked once always form a path to the start.

use super::{Observation, Walker};
use crate::solve::recording::Step;
use crate::solve::{MarkingScheme, Rule, Settings, Status};

pub const RULES: [Rule; 3] = [
    Rule {
        text: "If the tile ahead is floor with no mark, step onto it and mark it once.",
        template: "The tile ahead has no mark: step {direction} to {to} and mark it once.",
    },
    Rule {
        text: "If not, keep turning right until there is such a tile.",
        template: "No unmarked floor ahead: turn right until there is, step {direction} to {to} and mark it once.",
    },
    Rule {
        text: "If there is none, mark this tile twice and go back the way you first came.",
        template: "No unmarked floor beside {from}: mark it twice and go back {direction} to {to}.",
    },
];

/// An index into [`RULES`].
enum RuleId {
    Advance,
    TurnRight,
    Backtrack,
}

pub struct Tremaux;

impl Walker for Tremaux {
    const MARKING_SCHEME: MarkingScheme = MarkingScheme::Tiles;

    fn new(_: &Settings) -> Self {
        Self
    }

    #[inline(always)]
    fn choose_step(&mut self, observation: &Observation) -> Result<Step, Status> {
        for right_turns in 0..4 {
            let direction = observation.heading.rotated_clockwise(right_turns);
            if observation.is_floor(direction) && !observation.is_marked(direction) {
                let rule = if right_turns == 0 { RuleId::Advance } else { RuleId::TurnRight };
                return Ok(Step::new(direction, rule as u8));
            }
        }
        match observation.parent_direction() {
            Some(direction) => Ok(Step::new(direction, RuleId::Backtrack as u8)),
            None => Err(Status::NoRoute),
        }
    }
}
