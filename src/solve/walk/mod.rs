//! Walkers. One tick is one step, chosen from a local observation: a walker has no access to the maze.
//!
//! The two passage methods, [`tremaux_passages`] and [`tarry`], also run on a [`multigraph`].

mod driver;
pub mod multigraph;
mod observation;
mod passages;
pub mod tarry;
pub(super) mod tremaux;
pub mod tremaux_passages;
pub(super) mod wall_follower;

pub(super) use driver::create_solver;
pub(crate) use driver::initial_heading;
pub(super) use observation::TileMarks;
pub use passages::{PortChoice, PortMarks, PortSelector};

use super::recording::Step;
use super::{MarkingScheme, Settings, Status};
use observation::Observation;

/// A walker's decision rule. [`driver`] moves and marks for every walker.
pub(super) trait Walker: 'static {
    const MARKING_SCHEME: MarkingScheme;

    fn new(settings: &Settings) -> Self;

    /// Returns the next step, or the final status if the walk terminates without reaching an exit.
    fn choose_step(&mut self, observation: &Observation) -> Result<Step, Status>;
}
