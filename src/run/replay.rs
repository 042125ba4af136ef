//! The counters and position at any tick, replayed from the preceding checkpoint.

use super::Run;
use crate::maze::{Diagonals, Direction, Grid, Point, Tile};
use crate::solve::recording::Counters;
use crate::solve::recording::SearchDirection::{self, Backward, Forward};
use crate::solve::walk::initial_heading;

/// A run's position and counters after one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The tick.
    pub tick: u32,
    /// The walker's position, or the tile closed at this tick. It is `None` at tick 0, except for a walker.
    pub position: Option<Point>,
    /// The walker's heading, or `None` for other algorithms.
    pub heading: Option<Direction>,
    /// The number of distinct tiles entered or closed.
    pub explored_count: u32,
    /// The cumulative counts of state changes.
    pub counters: Counters,
}

impl Run {
    /// Returns the snapshot after `tick`, clamped to the last tick. It replays at most 1,024 ticks.
    pub fn snapshot(&self, tick: u32) -> Snapshot {
        let tick = tick.min(self.last_tick());
        let mut cursor = ReplayCursor::before(self, tick);
        cursor.advance_to(tick)
    }

    /// Returns an iterator over the snapshots from tick 0 to the last tick. Each item takes constant time.
    pub fn ticks(&self) -> impl ExactSizeIterator<Item = Snapshot> {
        let mut cursor = ReplayCursor::before(self, 0);
        (0..self.last_tick() + 1).map(move |tick| cursor.advance_to(tick))
    }

    /// Returns the search direction that closes a tile at `tick`.
    pub fn search_direction_at(&self, tick: u32) -> SearchDirection {
        if self.settings.algorithm.is_bidirectional() && tick.is_multiple_of(2) { Backward } else { Forward }
    }

    /// Returns the first tick after `tick` that leaves a junction, reverses, or moves to a non-adjacent tile.
    /// Returns the last tick if there is none.
    pub fn next_decision_tick(&self, tick: u32) -> u32 {
        let (grid, recording) = (self.maze.grid(), &self.recording);
        let (snapshot, is_walker) = (self.snapshot(tick), self.settings.algorithm.is_walker());
        let mut tile = grid.tile(snapshot.position.unwrap_or(self.maze.start()));
        let mut heading = snapshot.heading;
        let is_decision = |&tick: &u32| {
            let from = tile;
            let direction = if is_walker {
                let direction = recording.step_at(tick).direction();
                tile = grid.neighbor(from, direction);
                Some(direction)
            } else {
                tile = recording.closed_at(tick).tile;
                Direction::ALL.into_iter().find(|&direction| grid.neighbor(from, direction) == tile)
            };
            let previous = std::mem::replace(&mut heading, direction);
            let is_junction = grid.move_mask(from, Diagonals::Never).count_ones() > 2;
            let is_turn = previous.is_some() && direction != previous;
            // In an open area every tile is a junction, so only a turn counts as a decision there.
            direction.is_none()
                || direction == previous.map(Direction::opposite)
                || is_junction && (is_turn || !is_in_open_area(grid, from))
        };
        (snapshot.tick + 1..=self.last_tick()).find(is_decision).unwrap_or(self.last_tick())
    }
}

/// Returns `true` if `tile` is part of a 2 × 2 block of floor.
fn is_in_open_area(grid: &Grid, tile: Tile) -> bool {
    Direction::from_mask(grid.move_mask(tile, Diagonals::NoCornerCutting)).any(Direction::is_diagonal)
}

/// A position in a recording that moves forward one tick at a time.
struct ReplayCursor<'a> {
    run: &'a Run,
    tick: u32,
    counters: Counters,
    walker_tile: Tile,
}

impl<'a> ReplayCursor<'a> {
    /// Returns a cursor at a checkpoint that is at or before `tick`.
    fn before(run: &'a Run, tick: u32) -> Self {
        let checkpoint = run.recording.checkpoint_before(tick);
        let walker_tile = if checkpoint.tick == 0 {
            run.maze.grid().tile(run.maze.start())
        } else {
            checkpoint.walker_tile
        };
        Self { run, tick: checkpoint.tick, counters: checkpoint.counters, walker_tile }
    }

    /// Replays through `tick`, which must not precede the cursor, and returns its snapshot.
    fn advance_to(&mut self, tick: u32) -> Snapshot {
        let Run { maze, settings, recording, .. } = self.run;
        let ticks = std::mem::replace(&mut self.tick, tick) + 1..tick + 1;
        if settings.algorithm.is_walker() {
            ticks.for_each(|tick| self.replay_step(tick));
            Snapshot {
                tick,
                position: Some(maze.grid().point(self.walker_tile)),
                heading: Some(if tick == 0 {
                    initial_heading(settings)
                } else {
                    recording.step_at(tick).direction()
                }),
                explored_count: self.counters.reached_count,
                counters: self.counters,
            }
        } else {
            ticks.for_each(|tick| self.replay_expansion(tick));
            Snapshot {
                tick,
                position: (tick > 0).then(|| maze.grid().point(recording.closed_at(tick).tile)),
                heading: None,
                explored_count: self.counters.finished_count - self.counters.closed_twice_count,
                counters: self.counters,
            }
        }
    }

    fn replay_step(&mut self, tick: u32) {
        let (grid, recording) = (self.run.maze.grid(), &self.run.recording);
        let source = recording.timestamps(Forward, self.walker_tile);
        self.walker_tile = grid.neighbor(self.walker_tile, recording.step_at(tick).direction());
        let target = recording.timestamps(Forward, self.walker_tile);
        self.counters.reached_count += u32::from(target.reached_at.is_at(tick));
        self.counters.finished_count +=
            u32::from(source.finished_at.is_at(tick) || target.finished_at.is_at(tick));
    }

    fn replay_expansion(&mut self, tick: u32) {
        let (grid, recording) = (self.run.maze.grid(), &self.run.recording);
        let (search_direction, tile) = (self.run.search_direction_at(tick), recording.closed_at(tick).tile);
        let is_closed = |direction| recording.timestamps(direction, tile).finished_at.is_at_or_before(tick);
        let is_newly_opened =
            |next: &Tile| recording.timestamps(search_direction, *next).reached_at.is_at(tick);
        self.counters.finished_count += 1;
        self.counters.closed_twice_count += u32::from(is_closed(Forward) && is_closed(Backward));
        self.counters.reached_count += if self.run.settings.algorithm.uses_jumps() {
            recording.jumps_at(tick).map(|jump| jump.tile).filter(is_newly_opened).count()
        } else {
            Direction::ALL
                .into_iter()
                .map(|direction| grid.neighbor(tile, direction))
                .filter(is_newly_opened)
                .count()
        } as u32;
    }
}
