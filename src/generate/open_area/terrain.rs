//! Fractal value noise: the sum of several octaves, each a lattice of random elevations with smooth
//! interpolation. Cost increases with elevation, and tiles above the maximum cost are wall.

use crate::Result;
use crate::generate::context::GeneratorContext;
use crate::generate::rng::SeededRng;
use crate::generate::stage::{Stage, StepOutcome, to_fraction};
use crate::maze::{FLOOR, MAX_COST, Point, WALL};

/// 1.0 in the fixed-point format of elevations and interpolation weights.
const ONE: u32 = 1 << 12;
/// The cost is 1 up to `BASE_ELEVATION`, and increases by 1 for each `ELEVATION_PER_COST` above it.
const BASE_ELEVATION: u32 = ONE * 35 / 100;
const ELEVATION_PER_COST: u32 = ONE * 33 / 1000;
const OCTAVE_COUNT: u32 = 4;

pub struct Terrain {
    octaves: Vec<Octave>,
    completed_rows: u32,
    /// The elevations of the current row.
    elevations: Vec<u32>,
}

/// One lattice. Only its two rows around the current row of tiles are stored.
struct Octave {
    /// The interpolation weight at each tile from one lattice point to the next.
    weights: Vec<u32>,
    upper_row: Vec<u32>,
    lower_row: Vec<u32>,
}

impl Terrain {
    pub fn new(context: &mut GeneratorContext) -> Self {
        let (width, height) = (context.grid().width(), context.grid().height());
        let max_spacing = (context.grid().area().isqrt() / 6).clamp(3, 400).min(width.max(height));
        let octaves = (0..OCTAVE_COUNT)
            .map(|index| Octave::new((max_spacing >> index).max(2), width, &mut context.rng));
        Self { octaves: octaves.collect(), completed_rows: 0, elevations: vec![0; width as usize] }
    }
}

impl Stage for Terrain {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        let y = self.completed_rows;
        self.elevations.fill(0);
        for (octave, amplitude_shift) in self.octaves.iter_mut().zip(1..) {
            octave.accumulate_row(y, amplitude_shift, &mut self.elevations, &mut context.rng);
        }
        for (x, elevation) in (0..).zip(&self.elevations) {
            let cost = FLOOR + (elevation.saturating_sub(BASE_ELEVATION) / ELEVATION_PER_COST) as u8;
            context.set_tile(Point::new(x, y), if cost > MAX_COST { WALL } else { cost });
        }
        context.consume_budget(context.grid().width() / 2);
        self.completed_rows += 1;
        Ok(StepOutcome::done_if(self.completed_rows == context.grid().height()))
    }

    fn progress(&self, context: &GeneratorContext) -> f32 {
        to_fraction(self.completed_rows, context.grid().height())
    }
}

impl Octave {
    fn new(spacing: u32, width: u32, rng: &mut SeededRng) -> Self {
        let smoothstep = |t: u32| t * t / ONE * (3 * ONE - 2 * t) / ONE;
        let weights = (0..spacing).map(|offset| smoothstep(offset * ONE / spacing)).collect();
        let mut lower_row: Vec<u32> = (0..width / spacing + 2).map(|_| rng.random_below(ONE)).collect();
        // One high point ensures that even a small maze has costs above 1.
        lower_row[rng.random_below(width.div_ceil(spacing)) as usize] = ONE * 4 / 5;
        Self { weights, upper_row: lower_row.clone(), lower_row }
    }

    /// Adds this octave's values for row `y`, shifted right by `amplitude_shift` bits, to `elevations`.
    fn accumulate_row(&mut self, y: u32, amplitude_shift: u32, elevations: &mut [u32], rng: &mut SeededRng) {
        let spacing = self.weights.len();
        let y_offset = y as usize % spacing;
        if y_offset == 0 {
            std::mem::swap(&mut self.upper_row, &mut self.lower_row);
            self.lower_row.fill_with(|| rng.random_below(ONE));
        }
        let sample_column =
            |column: usize| lerp(self.upper_row[column], self.lower_row[column], self.weights[y_offset]);
        for (column, segment) in elevations.chunks_mut(spacing).enumerate() {
            let (left, right) = (sample_column(column), sample_column(column + 1));
            for (elevation, &weight) in segment.iter_mut().zip(&self.weights) {
                *elevation += lerp(left, right, weight) >> amplitude_shift;
            }
        }
    }
}

#[inline]
fn lerp(from: u32, to: u32, weight: u32) -> u32 {
    (from * (ONE - weight) + to * weight) / ONE
}
