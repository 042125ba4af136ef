//! Trémaux's original method, as Lucas published it. No passage is traversed more than twice.

use super::passages::{FOLLOW_PASSAGE, GridAdapter};
use super::{Observation, PortChoice, PortMarks, Walker};
use crate::solve::recording::Step;
use crate::solve::{MarkingScheme, Rule, Settings, Status};

/// Applies Trémaux's rules at a node with `ports`, entered through `arrival_port`. Returns the port to leave
/// by, or `None` once every reachable passage is marked twice. This is a [`PortSelector`](super::PortSelector).
pub fn choose_port(ports: &[PortMarks], arrival_port: Option<usize>) -> Option<PortChoice> {
    let find_port = |mark_count| ports.iter().position(|port| port.mark_count() == mark_count);
    let is_visited = ports.iter().any(|port| port.has_departed);
    let arrival_marked_once = arrival_port.filter(|&port| ports[port].mark_count() == 1);

    let (port, rule) = match arrival_marked_once {
        Some(arrival) if ports.len() == 1 => (arrival, RuleId::DeadEnd),
        _ if !is_visited => (find_port(0)?, RuleId::NewJunction),
        Some(arrival) => (arrival, RuleId::Cycle),
        None => match find_port(0) {
            Some(unmarked) => (unmarked, RuleId::UnmarkedPassage),
            None => (find_port(1)?, RuleId::Backtrack),
        },
    };
    Some(PortChoice { port, rule_index: rule as usize })
}

/// An index into [`RULES`].
enum RuleId {
    DeadEnd = 1,
    NewJunction,
    Cycle,
    UnmarkedPassage,
    Backtrack,
}

/// The rules that [`PortChoice::rule_index`] refers to.
pub const RULES: [Rule; 6] = [
    FOLLOW_PASSAGE,
    Rule {
        text: "At a dead end, go back.",
        template: "Dead end at {from}: go back {direction}, which marks the passage twice.",
    },
    Rule {
        text: "At a place never seen before, take any other passage.",
        template: "{from} is a new place: take the unmarked passage {direction} and mark it.",
    },
    Rule {
        text: "At a known place, by a passage walked for the first time: turn back.",
        template: "{from} is a known place, so this new passage closes a loop: turn back {direction} and mark it twice.",
    },
    Rule {
        text: "At a known place, by a passage now walked twice: take an unmarked one.",
        template: "Back at {from} by a passage marked twice: take the unmarked one {direction}.",
    },
    Rule {
        text: "If there is none, take the passage marked once.",
        template: "No unmarked passage is left at {from}: go {direction} by the one marked once, and mark it twice.",
    },
];

pub(in crate::solve) struct TremauxPassages(GridAdapter);

impl Walker for TremauxPassages {
    const MARKING_SCHEME: MarkingScheme = MarkingScheme::Passages;

    fn new(settings: &Settings) -> Self {
        Self(GridAdapter::new(settings))
    }

    fn choose_step(&mut self, observation: &Observation) -> Result<Step, Status> {
        self.0.choose_step(observation, choose_port)
    }
}
