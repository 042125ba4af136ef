//! The interface through which a solver reports its events.

use super::{SearchDirection, Step};
use crate::maze::{Direction, Tile};

/// The maximum number of ticks between two calls to [`Recorder::flush`].
pub const CHUNK_TICKS: usize = 128;
/// The maximum number of tiles that a chunk of ticks can open or improve.
pub const MAX_CHUNK_RELAXATIONS: usize = 8 * CHUNK_TICKS;

/// Receives a solver's events. `record_step` and `record_closed` begin a new tick, and the other events
/// belong to the current tick.
#[allow(unused_variables)]
pub trait Recorder {
    /// A walker takes `step` from the tile `from`.
    #[inline(always)]
    fn record_step(&mut self, from: Tile, step: Step) {}
    /// The current step marks the port in `direction` of the tile `from`.
    #[inline(always)]
    fn record_departure(&mut self, from: Tile, direction: Direction) {}
    /// `tile` is opened, or marked for the first time.
    #[inline(always)]
    fn record_reached(&mut self, search_direction: SearchDirection, tile: Tile) {}
    /// `tile` is marked for the second time.
    #[inline(always)]
    fn record_second_mark(&mut self, tile: Tile) {}
    /// A search closes `tile` with cost `g`.
    #[inline(always)]
    fn record_closed(&mut self, search_direction: SearchDirection, tile: Tile, g: u64) {}
    /// The tile closed in this tick was already closed in the opposite search direction.
    #[inline(always)]
    fn record_closed_twice(&mut self) {}
    /// A jump from the tile closed in this tick opens or improves `tile` with cost `g`.
    #[inline(always)]
    fn record_jump(&mut self, tile: Tile, g: u64) {}
    /// Writes any buffered events.
    #[inline(always)]
    fn flush(&mut self) {}
}

/// A recorder that discards all events. Its calls compile to nothing.
pub struct NullRecorder;

impl Recorder for NullRecorder {}
