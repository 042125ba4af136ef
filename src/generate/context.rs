//! The state that all stages share: the grid, the random number generator, the recording and the work budget.

use super::GenerationRecording;
use super::buffer::try_with_capacity;
use super::rng::SeededRng;
use crate::Result;
use crate::maze::{Grid, Maze, Point};

/// The number of recording entries that one unit of budget initializes.
const ENTRIES_PER_BUDGET_UNIT: usize = 8;

pub struct GeneratorContext {
    grid: Grid,
    pub rng: SeededRng,
    pub start: Point,
    pub exit: Point,
    recording: Option<GenerationRecording>,
    budget: u32,
}

impl GeneratorContext {
    /// Every tile of `grid` must have the same value. The endpoints start one tile inside opposite corners.
    pub fn new(grid: Grid, seed: u64, is_recorded: bool) -> Result<Self> {
        let (start, exit) = (Point::new(1, 1), Point::new(grid.width() - 2, grid.height() - 2));
        let changed_at = is_recorded.then(|| try_with_capacity(grid.bytes().len() as u32)).transpose()?;
        let recording = changed_at.map(|changed_at| GenerationRecording {
            changed_at,
            step_count: 0,
            initial_value: grid.get(start),
        });
        Ok(Self { grid, rng: SeededRng::new(seed), start, exit, recording, budget: 0 })
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Sets the tile at `point` to `value`, and records a step if that changes it.
    #[inline]
    pub fn set_tile(&mut self, point: Point, value: u8) {
        if self.grid.get(point) == value {
            return;
        }
        self.grid.set(point, value);
        if let Some(recording) = &mut self.recording {
            recording.step_count += 1;
            recording.changed_at[self.grid.tile(point).index()] = recording.step_count;
        }
    }

    /// Sets every tile from `corner` to `opposite_corner`, inclusive, to `value`.
    pub fn fill_rect(&mut self, corner: Point, opposite_corner: Point, value: u8) {
        for y in corner.y.min(opposite_corner.y)..=corner.y.max(opposite_corner.y) {
            for x in corner.x.min(opposite_corner.x)..=corner.x.max(opposite_corner.x) {
                self.set_tile(Point::new(x, y), value);
            }
            self.consume_budget(1 + corner.x.abs_diff(opposite_corner.x) / 3);
        }
    }

    /// A `budget` of 0 is raised to 1, so that a caller's loop always terminates.
    pub fn set_budget(&mut self, budget: u32) {
        self.budget = budget.max(1);
    }

    #[inline]
    pub fn has_budget(&self) -> bool {
        self.budget > 0
    }

    /// Subtracts `units` from the budget. A unit is about 20 ns.
    #[inline]
    pub fn consume_budget(&mut self, units: u32) {
        self.budget = self.budget.saturating_sub(units);
    }

    /// Zeroes as much of the recording as the budget allows. Returns `true` if none is left to initialize.
    pub fn initialize_recording(&mut self) -> bool {
        let Some(GenerationRecording { changed_at, .. }) = &mut self.recording else { return true };
        let remaining_len = self.grid.bytes().len() - changed_at.len();
        let batch_len = remaining_len.min((self.budget as usize).saturating_mul(ENTRIES_PER_BUDGET_UNIT));
        changed_at.resize(changed_at.len() + batch_len, 0);
        self.consume_budget((batch_len / ENTRIES_PER_BUDGET_UNIT) as u32);
        batch_len == remaining_len
    }

    /// Returns the maze, which is an error if an endpoint is still a wall, and the recording.
    pub fn into_parts(self) -> (Result<Maze>, Option<GenerationRecording>) {
        (Maze::new(self.grid, self.start, vec![self.exit]).map_err(Into::into), self.recording)
    }
}
