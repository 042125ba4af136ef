//! Tarry's traversal, of which Trémaux's method is a special case.

use super::passages::{FOLLOW_PASSAGE, GridAdapter};
use super::{Observation, PortChoice, PortMarks, Walker};
use crate::solve::recording::Step;
use crate::solve::{MarkingScheme, Rule, Settings, Status};

/// Applies Tarry's rule at a node with `ports`. Returns the port to leave by, or `None` if the walker has
/// departed through all of them. This is a [`PortSelector`](super::PortSelector).
pub fn choose_port(ports: &[PortMarks], _arrival_port: Option<usize>) -> Option<PortChoice> {
    let (port, rule) = match ports.iter().position(|port| !port.has_departed && !port.is_first_arrival) {
        Some(unused) => (unused, RuleId::UnusedPassage),
        None => (ports.iter().position(|port| !port.has_departed)?, RuleId::Backtrack),
    };
    Some(PortChoice { port, rule_index: rule as usize })
}

/// An index into [`RULES`].
enum RuleId {
    UnusedPassage = 1,
    Backtrack,
}

/// The rules that [`PortChoice::rule_index`] refers to.
pub const RULES: [Rule; 3] = [
    FOLLOW_PASSAGE,
    Rule {
        text: "Leave a place by a passage that you have not yet left it by.",
        template: "At {from}, the passage {direction} has not been walked in this direction: take it.",
    },
    Rule {
        text: "Take the passage that first led there only when nothing else is left.",
        template: "Nothing else is left at {from}: leave {direction}, by the passage that first led here.",
    },
];

pub(in crate::solve) struct Tarry(GridAdapter);

impl Walker for Tarry {
    const MARKING_SCHEME: MarkingScheme = MarkingScheme::FirstArrivals;

    fn new(settings: &Settings) -> Self {
        Self(GridAdapter::new(settings))
    }

    fn choose_step(&mut self, observation: &Observation) -> Result<Step, Status> {
        self.0.choose_step(observation, choose_port)
    }
}
