//! A recorder that buffers a chunk of events, and writes them to the recording on `flush`.
//!
//! Timestamps are scattered over pages that may not be allocated yet. Writing them in a separate loop lets
//! the processor overlap the cache misses, and keeps function calls out of the solver's loop.

use bytemuck::Zeroable;

use super::{
    CHECKPOINT_INTERVAL, CHUNK_TICKS, Checkpoint, Counters, Jump, MAX_CHUNK_RELAXATIONS, Recorder, Recording,
    SearchDirection, Step, TileTimestamps, Timestamp,
};
use crate::maze::{Direction, Tile};
use crate::memory::{AllocError, PagedVec};

pub struct BufferedRecorder<'a> {
    recording: &'a mut Recording,
    tick_count: u32,
    counters: Counters,
    max_open_count: u32,
    /// A chunk is shorter than the checkpoint interval, so it has at most one.
    checkpoint: Option<Checkpoint>,
    /// `true` if each tick is a walker's step, and `false` if each closes a tile.
    has_steps: bool,
    /// Boxed, so that the compiler can prove that writing an event does not alias the counters.
    events: Box<EventBuffer>,
}

/// Ring buffers, indexed by the cumulative count of their events.
#[derive(Zeroable)]
struct EventBuffer {
    reached: [BufferedTimestamp; MAX_CHUNK_RELAXATIONS],
    finished: [BufferedTimestamp; CHUNK_TICKS],
    steps: [Step; CHUNK_TICKS],
    closed_g: [u64; CHUNK_TICKS],
}

#[derive(Clone, Copy, Zeroable)]
struct BufferedTimestamp {
    /// The tile's index times 2, plus the search direction.
    key: u32,
    timestamp: Timestamp,
}

impl BufferedTimestamp {
    #[inline(always)]
    fn new(search_direction: SearchDirection, tile: Tile, tick: u32) -> Self {
        Self { key: tile.0 * 2 + search_direction as u32, timestamp: Timestamp::new(tick) }
    }

    #[inline(always)]
    fn tile(self) -> Tile {
        Tile(self.key / 2)
    }

    /// Returns the element of `tables` for this event's search direction.
    #[inline(always)]
    fn select_table(self, tables: &mut [PagedVec<TileTimestamps>; 2]) -> &mut PagedVec<TileTimestamps> {
        &mut tables[self.key as usize % 2]
    }
}

impl<'a> BufferedRecorder<'a> {
    pub fn new(recording: &'a mut Recording) -> Result<Self, AllocError> {
        let Recording { tick_count, counters, max_open_count, .. } = *recording;
        Ok(Self {
            recording,
            tick_count,
            counters,
            max_open_count,
            checkpoint: None,
            has_steps: false,
            events: bytemuck::try_zeroed_box().map_err(|()| AllocError)?,
        })
    }

    /// Starts a tick, and returns its index in the per-tick buffers.
    #[inline(always)]
    fn begin_tick(&mut self, walker_tile: Tile) -> usize {
        if self.tick_count.is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoint =
                Some(Checkpoint { tick: self.tick_count, counters: self.counters, walker_tile });
        }
        self.max_open_count = self.max_open_count.max(self.counters.open_count());
        self.tick_count += 1;
        self.tick_count as usize % CHUNK_TICKS
    }

    #[inline(always)]
    fn record_finished(&mut self, search_direction: SearchDirection, tile: Tile) {
        self.events.finished[self.counters.finished_count as usize % CHUNK_TICKS] =
            BufferedTimestamp::new(search_direction, tile, self.tick_count);
        self.counters.finished_count += 1;
    }
}

impl Recorder for BufferedRecorder<'_> {
    #[inline(always)]
    fn record_step(&mut self, from: Tile, step: Step) {
        self.has_steps = true;
        self.events.steps[self.begin_tick(from)] = step;
    }

    fn record_departure(&mut self, from: Tile, direction: Direction) {
        let now = Timestamp::new(self.tick_count);
        self.recording.departures.update(from.index(), |ports| ports[direction as usize] = now);
    }

    #[inline(always)]
    fn record_reached(&mut self, search_direction: SearchDirection, tile: Tile) {
        self.events.reached[self.counters.reached_count as usize % MAX_CHUNK_RELAXATIONS] =
            BufferedTimestamp::new(search_direction, tile, self.tick_count);
        self.counters.reached_count += 1;
    }

    #[inline(always)]
    fn record_second_mark(&mut self, tile: Tile) {
        self.record_finished(SearchDirection::Forward, tile);
    }

    #[inline(always)]
    fn record_closed(&mut self, search_direction: SearchDirection, tile: Tile, g: u64) {
        self.events.closed_g[self.begin_tick(tile)] = g;
        self.record_finished(search_direction, tile);
    }

    fn record_closed_twice(&mut self) {
        self.counters.closed_twice_count += 1;
    }

    fn record_jump(&mut self, tile: Tile, g: u64) {
        let recording = &mut *self.recording;
        recording.jump_count += 1;
        let previous_index = recording.latest_jump_index.get(tile.index());
        recording.latest_jump_index.set(tile.index(), recording.jump_count);
        let jump = Jump { tick: self.tick_count, tile, g, previous_index };
        recording.jumps.set(recording.jump_count as usize, jump);
    }

    #[inline(never)]
    fn flush(&mut self) {
        let (recording, events) = (&mut *self.recording, &*self.events);
        for count in recording.counters.reached_count..self.counters.reached_count {
            let event = events.reached[count as usize % MAX_CHUNK_RELAXATIONS];
            let table = event.select_table(&mut recording.timestamps);
            table.update(event.tile().index(), |timestamps| timestamps.reached_at = event.timestamp);
        }
        for count in recording.counters.finished_count..self.counters.finished_count {
            let event = events.finished[count as usize % CHUNK_TICKS];
            let table = event.select_table(&mut recording.timestamps);
            table.update(event.tile().index(), |timestamps| timestamps.finished_at = event.timestamp);
        }
        let ticks = recording.tick_count as usize + 1..self.tick_count as usize + 1;
        if self.has_steps {
            recording.steps.fill_with(ticks, |tick| events.steps[tick % CHUNK_TICKS]);
        } else {
            // Each tick closes exactly one tile, so `finished` is in tick order.
            recording
                .closed_tiles
                .fill_with(ticks.clone(), |tick| events.finished[(tick - 1) % CHUNK_TICKS].tile());
            recording.closed_g.fill_with(ticks, |tick| events.closed_g[tick % CHUNK_TICKS]);
        }
        if let Some(checkpoint) = self.checkpoint.take() {
            recording.checkpoints.set((checkpoint.tick / CHECKPOINT_INTERVAL) as usize, checkpoint);
        }
        recording.tick_count = self.tick_count;
        recording.counters = self.counters;
        recording.max_open_count = self.max_open_count;
    }
}
