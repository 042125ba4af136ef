//! The explanation of a tick: the templates of the rules that applied, with their placeholders substituted.

use super::{Run, SearchNode, Snapshot};
use crate::solve::recording::SearchDirection;
use crate::solve::search::rule_index;
use crate::solve::{AlgorithmKind, Solution, Status};
use crate::text::{format_count, format_decimal, format_integer, format_list};

/// An explanation lists at most this many tiles by their coordinates, and otherwise counts them.
const MAX_LISTED_TILES: usize = 3;

/// The explanation of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explanation {
    /// One or more short sentences.
    pub text: String,
    /// The rules that applied, as indices into [`Algorithm::rules`](crate::solve::Algorithm::rules).
    pub rule_indices: Vec<usize>,
}

impl Explanation {
    fn push_sentence(&mut self, sentence: &str) {
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(sentence);
    }
}

impl Run {
    /// Returns the explanation of the tick in `snapshot`, which must be a snapshot of this run.
    pub fn explain(&self, snapshot: &Snapshot) -> Explanation {
        let mut explanation = Explanation::default();
        match (snapshot.tick, snapshot.position, self.settings.algorithm.kind()) {
            (0, ..) | (_, None, _) => explanation.push_sentence(&self.describe_initial_state(snapshot)),
            (tick, Some(position), AlgorithmKind::Walker(_)) => {
                let step = self.recording.step_at(tick);
                let arguments = [
                    ("direction", step.direction().name().into()),
                    ("from", position.offset_by(step.direction().opposite()).to_string()),
                    ("to", position.to_string()),
                ];
                self.push_rule(&mut explanation, step.rule_index(), &arguments);
            }
            (tick, Some(position), AlgorithmKind::Filling) => {
                self.push_rule(&mut explanation, rule_index::CLOSE, &[("point", position.to_string())]);
                if let Some(dead_end) = self.new_dead_end_at(tick) {
                    self.push_rule(&mut explanation, rule_index::OPEN, &[("tiles", dead_end.to_string())]);
                }
            }
            (_, Some(_), AlgorithmKind::Search(_)) => self.explain_expansion(&mut explanation, snapshot),
        }
        if let Some(solution) = self.solution_at(snapshot.tick) {
            self.explain_termination(&mut explanation, solution);
        }
        explanation
    }

    /// Appends the template of the rule at `rule_index`, replacing each `{name}` with its value in `arguments`.
    fn push_rule(&self, explanation: &mut Explanation, rule_index: usize, arguments: &[(&str, String)]) {
        let template = self.settings.algorithm.rules()[rule_index].template.to_owned();
        let sentence = arguments
            .iter()
            .fold(template, |text, (name, value)| text.replace(&format!("{{{name}}}"), value));
        explanation.push_sentence(&sentence);
        explanation.rule_indices.push(rule_index);
    }

    fn describe_initial_state(&self, snapshot: &Snapshot) -> String {
        let (start, algorithm) = (self.maze.start(), self.settings.algorithm);
        let reached_count = snapshot.counters.reached_count;
        match (algorithm.kind(), snapshot.heading) {
            (_, Some(heading)) => format!("The walker stands on the start, {start}, facing {heading}."),
            (AlgorithmKind::Filling, _) if reached_count == 0 => String::new(),
            (AlgorithmKind::Filling, _) => {
                format!("{} to fill first.", format_count(reached_count, "dead end"))
            }
            _ if algorithm.is_bidirectional() => {
                format!("The start, {start}, is open on one side, and the exit on the other.")
            }
            _ => format!("Only the start, {start}, is open."),
        }
    }

    fn explain_expansion(&self, explanation: &mut Explanation, snapshot: &Snapshot) {
        let Some(closed) = self.closed_node(snapshot.tick) else { return };
        let relaxed = self.relaxed_nodes(snapshot.tick);
        let previous_open_count = snapshot.counters.open_count() + 1 - relaxed.opened.len() as u32;
        let describe_rank = |superlative: &str| match previous_open_count {
            _ if self.settings.algorithm.is_bidirectional() => superlative.to_owned(),
            1 => "the only open tile".to_owned(),
            count => format!("{superlative} of {} open tiles", format_integer(count)),
        };
        let (scores, weight) = (self.scores(&closed), self.settings.weight);
        let source = if closed.search_direction == SearchDirection::Forward { "start" } else { "exit" };
        let arguments = [
            ("point", closed.point.to_string()),
            ("g", format_decimal(scores.g)),
            ("h", format_decimal(scores.h)),
            ("f", format_decimal(scores.f)),
            ("weight", if weight == 1.0 { String::new() } else { format!("{weight} × ") }),
            ("source", source.to_owned()),
            ("lowest", describe_rank("the lowest")),
            ("oldest", describe_rank("the oldest")),
            (
                "deepest",
                closed
                    .parent
                    .map_or(describe_rank(""), |parent| format!("the first open neighbour of {parent}")),
            ),
        ];
        self.push_rule(explanation, rule_index::CLOSE, &arguments);
        for (index, nodes) in [(rule_index::OPEN, relaxed.opened), (rule_index::IMPROVE, relaxed.improved)] {
            if !nodes.is_empty() {
                self.push_rule(explanation, index, &[("tiles", format_tiles(&nodes))]);
            }
        }
    }

    fn explain_termination(&self, explanation: &mut Explanation, solution: &Solution) {
        let algorithm = self.settings.algorithm;
        let sentence = match solution.status {
            Status::Found if self.maze.exits().contains(&self.maze.start()) => "That is an exit already.",
            Status::Found if algorithm.is_walker() => "That is the exit.",
            Status::Found => return self.push_rule(explanation, rule_index::STOP, &[]),
            Status::Looping => {
                "Its next step would repeat its first along this wall: it is looping, and will never reach an exit."
            }
            _ if algorithm.is_walker() && solution.tick_count == 0 => {
                "It is walled in, so there is no route."
            }
            _ if algorithm.is_walker() => {
                "It is back on the start with nothing left to try, so there is no route."
            }
            _ => {
                explanation.rule_indices.push(rule_index::STOP);
                match algorithm.kind() {
                    AlgorithmKind::Filling => {
                        "No dead end is left, and what remains does not join the ends, so there is no route."
                    }
                    _ if algorithm.is_bidirectional() => {
                        "One side has nothing left open, so there is no route."
                    }
                    _ => "Nothing is left open, so there is no route.",
                }
            }
        };
        explanation.push_sentence(sentence);
    }
}

fn format_tiles(nodes: &[SearchNode]) -> String {
    match nodes.len() {
        ..=MAX_LISTED_TILES => {
            format_list(&nodes.iter().map(|node| node.point.to_string()).collect::<Vec<_>>(), "and")
        }
        count => format_count(count as u64, "tile"),
    }
}
