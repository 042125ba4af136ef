//! The vertical lines of a lattice. The horizontal ones are found in the transposed image.

use std::ops::Range;

use crate::binarize::{BACKGROUND, FOREGROUND};
use crate::image::{Image, find_runs};
use crate::line_detection::{self, Accumulator, pixel_range};
use crate::statistics::{percentile, stratified_samples};
use crate::stroke_widths::corridor_widths_in_row;

/// The largest deviation of a wall from its line, relative to the corridor width.
pub const MAX_WALL_DEVIATION: f32 = 0.28;

/// The width and the approximate spacing of the vertical walls, in pixels.
#[derive(Clone, Copy)]
pub struct LineSpacing {
    pub wall_width: f32,
    pub pitch: f32,
}

impl LineSpacing {
    pub fn measure(binary: &Image) -> Option<Self> {
        let rows = || stratified_samples(0..binary.height, 300);
        let wall_widths = rows().flat_map(|y| find_vertical_runs(binary, y).map(|run| run.len()));
        let wall_width = mean_near_percentile(wall_widths.collect(), 0.3)?;
        let corridor_width =
            mean_near_percentile(rows().flat_map(|y| corridor_widths_in_row(binary, y)).collect(), 0.22)?;
        Some(Self { wall_width, pitch: wall_width + corridor_width })
    }
}

/// Returns the foreground runs of row `y` that continue above and below, unlike bumps on a horizontal wall.
fn find_vertical_runs(binary: &Image, y: usize) -> impl Iterator<Item = Range<usize>> {
    find_runs(binary.row(y), FOREGROUND).filter(move |run| {
        (1..binary.height - 1).contains(&y)
            && [y - 1, y + 1].into_iter().all(|y| binary.row(y)[run.clone()].contains(&FOREGROUND))
    })
}

/// Returns the mean of the `lengths` that are within 30% of the percentile at `fraction`.
fn mean_near_percentile(mut lengths: Vec<usize>, fraction: f32) -> Option<f32> {
    let typical = percentile(&mut lengths, fraction)? as f32;
    lengths.retain(|&length| (length as f32 - typical).abs() <= (typical * 0.3).max(1.0));
    Some(lengths.iter().sum::<usize>() as f32 / lengths.len() as f32)
}

/// The grid lines, with the binary image in which they are vertical.
pub struct LatticeAxis<'a> {
    binary: &'a Image,
    lines: Vec<f32>,
    half_wall_width: f32,
}

/// Measurements along one side of a cell. Fractions are of the length that is not occluded.
pub struct WallEvidence {
    /// The fraction with foreground near the line.
    pub near_coverage: f32,
    /// The fraction with foreground on the line.
    pub core_coverage: f32,
    /// The longest interval without foreground near the line, as a fraction.
    pub max_gap: f32,
    /// The horizontal drift of the foreground per row.
    pub slope: f32,
}

impl<'a> LatticeAxis<'a> {
    /// Returns the lines of `binary` at about `spacing`, or `None` if they do not form at least two cells.
    pub fn detect(
        binary: &'a Image,
        spacing @ LineSpacing { wall_width, pitch }: LineSpacing,
    ) -> Option<Self> {
        if pitch < wall_width + 0.9 {
            return None;
        }
        let mut lines = accumulate_votes(binary, spacing).find_peaks(pitch, pitch * 0.2);
        let (pitch, half_wall_width) = (line_detection::refine_pitch(&lines, pitch), wall_width / 2.0);

        // Without an outer wall, the maze ends at the tips of protruding walls or at the image border.
        let extent = binary.bounding_box(|value| value == FOREGROUND)?.x;
        let extrapolate = |line: f32, sign: f32, foreground_edge: usize, image_edge: usize| {
            let [protrusion, margin] =
                [foreground_edge, image_edge].map(|edge| (edge as f32 - line) * sign - half_wall_width);
            let width = if protrusion > 0.6 * pitch { protrusion } else { margin };
            (protrusion > 0.6 * pitch || (margin / pitch - 1.0).abs() < 0.2)
                .then_some(line + sign * width.max(0.9 * pitch))
        };
        let (first, last) = (*lines.first()?, *lines.last()?);
        lines.splice(..0, extrapolate(first, -1.0, extent.start, 0));
        lines.extend(extrapolate(last, 1.0, extent.end, binary.width));

        let lines = line_detection::interpolate_missing_lines(&lines, pitch);
        let has_corridors = lines.array_windows().all(|[from, to]| to - from > wall_width + 0.4);
        (lines.len() > 2 && has_corridors).then_some(Self { binary, lines, half_wall_width })
    }

    pub fn cell_count(&self) -> usize {
        self.lines.len() - 1
    }

    pub fn tile_edges(&self) -> Vec<f32> {
        self.lines
            .iter()
            .flat_map(|line| [line - self.half_wall_width, line + self.half_wall_width])
            .collect()
    }

    /// Returns the pixel columns of `cell`, without `inset_fraction` of the corridor on each side.
    pub fn cell_interior(&self, cell: usize, inset_fraction: f32) -> Range<usize> {
        let inset = self.half_wall_width + self.corridor_width(cell) * inset_fraction;
        pixel_range(self.lines[cell] + inset, self.lines[cell + 1] - inset, self.binary.width)
    }

    /// Measures the line with index `line` over `rows`. Returns `None` if nearly all of them are occluded.
    pub fn measure_wall(&self, line: usize, rows: Range<usize>) -> Option<WallEvidence> {
        let tolerance = |cell| {
            (self.half_wall_width + self.corridor_width(cell) * MAX_WALL_DEVIATION)
                .min(self.corridor_width(cell) * 0.4)
        };
        let (center, width) = (self.lines[line], self.binary.width);
        let near_columns =
            pixel_range(center - tolerance(line.saturating_sub(1)), center + tolerance(line), width);
        let core_columns = pixel_range(center - self.half_wall_width, center + self.half_wall_width, width);
        let (mut near_count, mut core_count, mut visible_count) = (0, 0, 0);
        let (mut gap, mut max_gap, mut first_and_last_x) = (0, 0, None);
        for row in rows.clone().map(|y| self.binary.row(y)) {
            let (near, core) = (&row[near_columns.clone()], &row[core_columns.clone()]);
            if let Some(x) = near.iter().position(|&value| value == FOREGROUND) {
                first_and_last_x = Some((first_and_last_x.map_or(x, |(first, _)| first), x));
                near_count += 1;
                core_count += usize::from(core.contains(&FOREGROUND));
                visible_count += 1;
                gap = 0;
            } else if core.contains(&BACKGROUND) {
                visible_count += 1;
                gap += 1;
                max_gap = max_gap.max(gap);
            }
        }
        // Subtract 0.6, because quantization can put a one-pixel step in a vertical line.
        let slope = first_and_last_x
            .map_or(0.0, |(first, last)| (first.abs_diff(last) as f32 - 0.6) / near_count as f32);
        let [near_coverage, core_coverage, max_gap] =
            [near_count, core_count, max_gap].map(|count| count as f32 / visible_count as f32);
        (visible_count * 6 > rows.len()).then_some(WallEvidence {
            near_coverage,
            core_coverage,
            max_gap,
            slope,
        })
    }

    fn corridor_width(&self, cell: usize) -> f32 {
        let cell = cell.min(self.cell_count() - 1);
        self.lines[cell + 1] - self.lines[cell] - 2.0 * self.half_wall_width
    }
}

/// A vertical wall votes for its center, and a horizontal wall for its free ends.
fn accumulate_votes(binary: &Image, LineSpacing { wall_width, pitch }: LineSpacing) -> Accumulator {
    let mut accumulator = Accumulator::new(binary.width);
    for y in 0..binary.height {
        let mut runs = find_vertical_runs(binary, y).enumerate().peekable();
        while let Some((index, run)) = runs.next() {
            let (start, end) = (run.start as f32, run.end as f32);
            if end - start <= wall_width + (pitch - wall_width) * 0.4 {
                accumulator.add_vote(start.midpoint(end), 1.0);
                continue;
            }
            let is_free_end = |x: usize, dx: isize| {
                [-1, 1].iter().all(|&dy| binary.neighbor((x, y), (dx, dy)) != Some(FOREGROUND))
            };
            // The outermost ends do not vote, because the outer edge of a thick frame is not on a line.
            if index > 0 && is_free_end(run.start, -2) {
                accumulator.add_vote(start + wall_width / 2.0, 0.5);
            }
            if runs.peek().is_some() && is_free_end(run.end, 1) {
                accumulator.add_vote(end - wall_width / 2.0, 0.5);
            }
        }
    }
    accumulator
}
