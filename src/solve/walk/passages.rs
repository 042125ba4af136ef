//! Types shared by the passage methods. A passage is an edge, and a port is one end of an edge at a node.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::Observation;
use crate::maze::Direction;
use crate::solve::recording::Step;
use crate::solve::{Heading, Rule, Settings, Status};

/// The marks on one port of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PortMarks {
    /// Whether the walker has left the node through this port.
    pub has_departed: bool,
    /// Whether the walker has entered the node through this port.
    pub has_arrived: bool,
    /// Whether the walker first entered the node through this port. It is `false` for all ports of the start.
    pub is_first_arrival: bool,
}

impl PortMarks {
    /// Returns the number of times that the port's passage has been traversed: 0, 1 or 2.
    pub fn mark_count(self) -> u8 {
        u8::from(self.has_departed) + u8::from(self.has_arrived)
    }
}

/// The port through which to leave a node, and the rule that selected it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortChoice {
    /// An index into the node's ports.
    pub port: usize,
    /// An index into the method's rules.
    pub rule_index: usize,
}

/// A passage method. `ports` are the current node's, in order of preference, and `arrival_port` is the index
/// of the one just entered through, if any. Returns `None` once the traversal is complete.
pub type PortSelector = fn(ports: &[PortMarks], arrival_port: Option<usize>) -> Option<PortChoice>;

/// Rule 0 of both methods.
pub(super) const FOLLOW_PASSAGE: Rule =
    Rule { text: "Follow a passage to its end.", template: "Follow the passage {direction} to {to}." };

/// The order of preference among ports, in clockwise quarter turns: ahead, right, left, back.
const PORT_ORDER: [u8; 4] = [0, 1, 3, 2];

/// Applies a [`PortSelector`] to a grid. Every tile is a node, except non-start tiles of degree 2.
pub(super) struct GridAdapter {
    /// Shuffles the ports, if the heading is [`Heading::Random`].
    rng: Option<Pcg32>,
}

impl GridAdapter {
    pub fn new(settings: &Settings) -> Self {
        let is_random = settings.heading == Heading::Random;
        // The complemented seed makes this sequence independent of the one that sets the initial heading.
        Self { rng: is_random.then(|| Pcg32::seed_from_u64(!settings.walk_seed)) }
    }

    pub fn choose_step(
        &mut self,
        observation: &Observation,
        choose_port: PortSelector,
    ) -> Result<Step, Status> {
        let (mut directions, mut degree) = ([Direction::North; 4], 0);
        for quarter_turns in PORT_ORDER {
            directions[degree] = observation.heading.rotated_clockwise(quarter_turns);
            degree += usize::from(observation.is_floor(directions[degree]));
        }
        if degree == 2 && !observation.is_at_start {
            return Ok(Step::new(directions[0], 0));
        }
        if let Some(rng) = &mut self.rng {
            // Fisher–Yates shuffle.
            (1..degree)
                .for_each(|index| directions.swap(index, (rng.next_u32() % (index as u32 + 1)) as usize));
        }
        let ports = directions.map(|direction| PortMarks {
            has_departed: observation.has_departed(direction),
            has_arrived: observation.has_arrived_from(direction),
            is_first_arrival: observation.parent_direction() == Some(direction),
        });
        let arrival_port = (0..degree)
            .find(|&port| directions[port] == observation.heading.opposite() && ports[port].has_arrived);
        let choice = choose_port(&ports[..degree], arrival_port).ok_or(Status::NoRoute)?;
        Ok(Step::new(directions[choice.port], choice.rule_index as u8))
    }
}
