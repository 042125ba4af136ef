//! The wall follower. It reads no marks, so it finds only exits adjacent to the wall that it follows.

use super::{Observation, Walker};
use crate::maze::Direction;
use crate::solve::recording::Step;
use crate::solve::{MarkingScheme, Rule, Settings, Status};

pub type RightHand = WallFollower<1>;
pub type LeftHand = WallFollower<3>;

/// `WALL_SIDE` is the number of clockwise quarter turns from the heading to the wall.
pub struct WallFollower<const WALL_SIDE: u8> {
    /// The direction of the first step along the wall, or `None` until a wall is found.
    first_direction: Option<Direction>,
    /// `(dx, dy)` from the origin of that step, for cycle detection.
    displacement: (i32, i32),
}

impl<const WALL_SIDE: u8> Walker for WallFollower<WALL_SIDE> {
    const MARKING_SCHEME: MarkingScheme = MarkingScheme::VisitCount;

    fn new(_: &Settings) -> Self {
        Self { first_direction: None, displacement: (0, 0) }
    }

    #[inline(always)]
    fn choose_step(&mut self, observation: &Observation) -> Result<Step, Status> {
        let opposite_side = 4 - WALL_SIDE;
        let mut heading = observation.heading;
        if self.first_direction.is_none() {
            let mut rotations = (0..4).map(|turns| heading.rotated_clockwise(turns * opposite_side));
            match rotations.find(|rotated| !observation.is_floor(rotated.rotated_clockwise(WALL_SIDE))) {
                Some(rotated) => heading = rotated,
                None => return Ok(Step::new(heading, RuleId::FindWall as u8)),
            }
        }
        let try_turn = |quarter_turns: u8, rule| {
            let direction = heading.rotated_clockwise(quarter_turns);
            observation.is_floor(direction).then_some((direction, rule))
        };
        let (direction, rule) = try_turn(WALL_SIDE, RuleId::TurnTowardWall)
            .or(try_turn(0, RuleId::Advance))
            .or(try_turn(opposite_side, RuleId::TurnAwayFromWall))
            .or(try_turn(2, RuleId::Reverse))
            .ok_or(Status::NoRoute)?;
        if self.displacement == (0, 0) && self.first_direction == Some(direction) {
            return Err(Status::Looping);
        }
        self.first_direction.get_or_insert(direction);
        let (dx, dy) = direction.delta();
        self.displacement = (self.displacement.0 + dx, self.displacement.1 + dy);
        Ok(Step::new(direction, rule as u8))
    }
}

/// An index into [`RULES`].
#[derive(Clone, Copy)]
enum RuleId {
    FindWall,
    TurnTowardWall,
    Advance,
    TurnAwayFromWall,
    Reverse,
}

pub const RULES: [Rule; 5] = [
    Rule {
        text: "Go straight until there is a wall, and put your hand on it.",
        template: "No wall to touch yet: straight on, {direction} to {to}.",
    },
    Rule {
        text: "If the wall under your hand ends, turn that way.",
        template: "The wall under the hand ends: turn round it, {direction} to {to}.",
    },
    Rule { text: "Otherwise go straight on.", template: "The wall goes on: follow it {direction} to {to}." },
    Rule {
        text: "If a wall is ahead too, turn away from your hand.",
        template: "Walls at the hand and ahead: turn away, {direction} to {to}.",
    },
    Rule { text: "In a dead end, turn back.", template: "Dead end: turn back, {direction} to {to}." },
];
