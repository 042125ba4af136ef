//! The recording of a run: when each tile changed state, and what each tick did.
//!
//! A recording is append-only. The state at any tick is derived by comparing timestamps with that tick.

mod buffered_recorder;
mod recorder;

use bytemuck::Zeroable;

pub(super) use buffered_recorder::BufferedRecorder;
pub(super) use recorder::{CHUNK_TICKS, MAX_CHUNK_RELAXATIONS, NullRecorder, Recorder};

use crate::maze::{Direction, Tile};
use crate::memory::{AllocError, PagedCosts, PagedVec};

/// The direction of a search. Only a bidirectional search uses `Backward`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchDirection {
    /// From the start toward the exits.
    Forward,
    /// From the exits toward the start.
    Backward,
}

/// The tick at which an event occurred, or "never". It stores the tick plus 1, so zeroed memory means never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub struct Timestamp(u32);

impl Timestamp {
    #[inline(always)]
    fn new(tick: u32) -> Self {
        Self(tick + 1)
    }

    /// Returns `true` if the event occurred at or before `tick`, which must be less than `u32::MAX`.
    #[inline(always)]
    pub fn is_at_or_before(self, tick: u32) -> bool {
        self.0.wrapping_sub(1) <= tick
    }

    /// Returns the event's tick if it is at or before `tick`, which must be less than `u32::MAX`.
    #[inline(always)]
    pub fn tick_if_at_or_before(self, tick: u32) -> Option<u32> {
        self.is_at_or_before(tick).then(|| self.0 - 1)
    }

    /// Returns `true` if the event occurred exactly at `tick`, which must be less than `u32::MAX`.
    #[inline(always)]
    pub fn is_at(self, tick: u32) -> bool {
        self == Self::new(tick)
    }
}

/// The timestamps of a tile's two state changes.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
pub struct TileTimestamps {
    /// When the tile was opened, or marked for the first time.
    pub reached_at: Timestamp,
    /// When the tile was closed, or marked for the second time.
    pub finished_at: Timestamp,
}

impl TileTimestamps {
    /// Returns the number of state changes at or before `tick`: 0, 1 or 2.
    #[inline(always)]
    pub fn count_at(self, tick: u32) -> u8 {
        u8::from(self.reached_at.is_at_or_before(tick)) + u8::from(self.finished_at.is_at_or_before(tick))
    }
}

/// A walker's move and the rule that selected it, packed into one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub(crate) struct Step(u8);

impl Step {
    /// `direction` must be straight.
    #[inline(always)]
    pub(super) fn new(direction: Direction, rule_index: u8) -> Self {
        Self(rule_index << 2 | direction as u8)
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        Direction::from_bits(self.0 & 3)
    }

    /// Returns an index into the algorithm's rules.
    pub fn rule_index(self) -> usize {
        usize::from(self.0 >> 2)
    }
}

/// The tile that a search closed, or dead-end filling filled, in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClosedTile {
    /// The tile.
    pub tile: Tile,
    /// Its g, in the search's integer cost units.
    pub g: u64,
}

/// A jump that opened or improved a tile.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(crate) struct Jump {
    /// The tick whose closed tile is the jump's origin.
    pub tick: u32,
    /// The destination.
    pub tile: Tile,
    /// The destination's cost from the start through this jump.
    pub g: u64,
    /// The index of the previous jump with the same destination, or 0 if there is none.
    previous_index: u32,
}

/// Cumulative counts of state changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub struct Counters {
    /// The number of tiles opened, or marked at least once.
    pub reached_count: u32,
    /// The number of tiles closed, or marked twice.
    pub finished_count: u32,
    /// The number of tiles closed in both search directions, each of which is in `finished_count` twice.
    pub closed_twice_count: u32,
}

impl Counters {
    /// Returns the size of the open set, or the number of tiles marked exactly once.
    #[inline(always)]
    pub fn open_count(self) -> u32 {
        self.reached_count - self.finished_count
    }
}

/// The number of ticks between [`Checkpoint`]s, and so the maximum that a query must replay.
const CHECKPOINT_INTERVAL: u32 = 1024;

/// The state after a tick that cannot be derived from a few timestamps.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(crate) struct Checkpoint {
    pub tick: u32,
    pub counters: Counters,
    /// The walker's position. It is unspecified for other algorithms.
    pub walker_tile: Tile,
}

/// The events of a run so far. Event types that the solver never reports use no memory.
#[derive(Default)]
pub struct Recording {
    tick_count: u32,
    counters: Counters,
    checkpoints: PagedVec<Checkpoint>,
    max_open_count: u32,
    /// Indexed by search direction, then by tile.
    timestamps: [PagedVec<TileTimestamps>; 2],
    /// Indexed by tile, then by straight direction.
    departures: PagedVec<[Timestamp; 4]>,
    /// Indexed by tick, as are `closed_tiles` and `closed_g`.
    steps: PagedVec<Step>,
    closed_tiles: PagedVec<Tile>,
    closed_g: PagedCosts,
    /// In chronological order, from index 1.
    jumps: PagedVec<Jump>,
    jump_count: u32,
    /// For each tile, the index of the latest jump to it, or 0 if there is none.
    latest_jump_index: PagedVec<u32>,
}

impl Recording {
    /// Returns the number of recorded ticks.
    pub fn tick_count(&self) -> u32 {
        self.tick_count
    }

    /// Returns the maximum of [`Counters::open_count`] over all recorded ticks.
    pub fn max_open_count(&self) -> u32 {
        self.max_open_count.max(self.counters.open_count())
    }

    /// Returns when `tile` changed state in `search_direction`. Walkers use [`SearchDirection::Forward`].
    #[inline(always)]
    pub fn timestamps(&self, search_direction: SearchDirection, tile: Tile) -> TileTimestamps {
        self.timestamps[search_direction as usize].get(tile.index())
    }

    /// Returns when a walker that marks ports left `tile` in `direction`. For a diagonal, that is never.
    pub fn departed_at(&self, tile: Tile, direction: Direction) -> Timestamp {
        self.departures.get(tile.index()).get(direction as usize).copied().unwrap_or_default()
    }

    /// Returns the tile that was closed or filled at `tick`, which must be from 1 to the tick count.
    pub fn closed_at(&self, tick: u32) -> ClosedTile {
        ClosedTile { tile: self.closed_tiles.get(tick as usize), g: self.closed_g.get(tick as usize) }
    }

    /// Returns a walker's step at `tick`, which must be from 1 to the tick count.
    pub(crate) fn step_at(&self, tick: u32) -> Step {
        self.steps.get(tick as usize)
    }

    /// Returns a checkpoint at most [`CHECKPOINT_INTERVAL`] ticks before `tick`. At tick 0 its `walker_tile` is
    /// unspecified.
    pub(crate) fn checkpoint_before(&self, tick: u32) -> Checkpoint {
        match self.tick_count {
            0 => Checkpoint { tick: 0, counters: self.counters, walker_tile: Tile::default() },
            tick_count => self.checkpoints.get((tick.min(tick_count - 1) / CHECKPOINT_INTERVAL) as usize),
        }
    }

    /// Returns the tiles that are open in `search_direction` after `tick`, in row-major order.
    pub(crate) fn open_tiles(&self, search_direction: SearchDirection, tick: u32) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for (first_index, page) in self.timestamps[search_direction as usize].pages() {
            for (index, timestamps) in (first_index as u32..).zip(page) {
                if timestamps.count_at(tick) == 1 {
                    tiles.push(Tile(index));
                }
            }
        }
        tiles
    }

    /// Returns an iterator over the jumps to `tile`, latest first.
    pub(crate) fn jumps_to(&self, tile: Tile) -> impl Iterator<Item = Jump> {
        let jump_at = |index: u32| (index > 0).then(|| self.jumps.get(index as usize));
        let latest = jump_at(self.latest_jump_index.get(tile.index()));
        std::iter::successors(latest, move |jump| jump_at(jump.previous_index))
    }

    /// Returns an iterator over the jumps at `tick`, in order.
    pub(crate) fn jumps_at(&self, tick: u32) -> impl Iterator<Item = Jump> {
        // Binary search for the first jump at or after `tick`.
        let (mut low, mut high) = (1, self.jump_count + 1);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if self.jumps.get(middle as usize).tick < tick { (middle + 1, high) } else { (low, middle) };
        }
        (low..=self.jump_count)
            .map(|index| self.jumps.get(index as usize))
            .take_while(move |jump| jump.tick == tick)
    }

    /// Returns an error if any event was discarded because an allocation failed.
    pub(super) fn check_allocations(&self) -> Result<(), AllocError> {
        self.checkpoints.check_allocations()?;
        self.timestamps.iter().try_for_each(PagedVec::check_allocations)?;
        self.departures.check_allocations()?;
        self.steps.check_allocations()?;
        self.closed_tiles.check_allocations()?;
        self.closed_g.check_allocations()?;
        self.jumps.check_allocations()?;
        self.latest_jump_index.check_allocations()
    }
}
