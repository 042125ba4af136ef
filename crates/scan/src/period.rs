//! Finds grid lines from the periodicity of an image's edges. It needs no binarization, so
//! grid lines, glyphs, outlines and dashes all add to the signal.

use std::f32::consts::TAU;
use std::ops::Range;

use crate::CellCount;
use crate::color::Rgb;
use crate::image::Image;
use crate::line_detection::pixel_range;
use crate::statistics::{percentile, stratified_samples};

const MIN_PITCH_PX: usize = 4;
const MAX_PITCH_PX: usize = 600;
/// The smallest prominence of an autocorrelation peak, relative to the variance.
const MIN_PROMINENCE: f32 = 0.12;
/// The widest line, relative to the pitch, whose two edges cannot be lines of their own.
const MAX_THIN_LINE_FRACTION: f32 = 0.28;
const MAX_PITCH_PAIR_COUNT: usize = 12;
/// The largest number of uneven cells on an axis that is detected without a given count.
const MAX_UNEVEN_CELL_COUNT: usize = 12;

/// The grid lines along one axis, in working image coordinates.
#[derive(Clone, Debug)]
pub struct Lines {
    /// The center of each line, in increasing order. There are at least two.
    pub centers: Vec<f32>,
    pub line_width: f32,
    /// Whether the walls lie exactly on the lines, so that a glyph beside one is not part of it.
    pub is_crisp: bool,
}

impl Lines {
    fn evenly_spaced(origin: f32, pitch: f32, cell_count: usize, line_width: f32) -> Self {
        Self {
            centers: (0..=cell_count).map(|line| origin + line as f32 * pitch).collect(),
            line_width,
            is_crisp: false,
        }
    }

    pub fn cell_count(&self) -> usize {
        self.centers.len() - 1
    }

    /// Returns the mean distance between adjacent lines.
    pub fn pitch(&self) -> f32 {
        (self.centers[self.cell_count()] - self.centers[0]) / self.cell_count() as f32
    }

    /// Returns the width of `cell` without the lines. An index beyond the last cell selects the last.
    pub fn corridor_width(&self, cell: usize) -> f32 {
        let cell = cell.min(self.cell_count() - 1);
        self.centers[cell + 1] - self.centers[cell] - self.line_width
    }

    /// Returns the coordinate at `fraction` of the way through the corridor of `cell`.
    pub fn interior_position(&self, cell: usize, fraction: f32) -> f32 {
        self.centers[cell] + self.line_width / 2.0 + fraction * self.corridor_width(cell)
    }
}

/// A grid that may fit an image.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The vertical lines and the horizontal ones.
    pub axes: [Lines; 2],
    /// Whether the lines divide the image into blocks, rather than carry walls.
    pub is_tiling: bool,
    /// The index of its pair of pitches, of which a lower one is more likely. It is `None` for uneven lines.
    pub pitch_rank: Option<usize>,
}

/// Returns the layouts for the part of `colors` in `extents`, in order of `pitch_rank`. With a
/// `cell_count`, there is at least one, and all have that size.
pub fn find_layouts(
    colors: &Image<Rgb>,
    extents: &[Range<f32>; 2],
    cell_count: Option<CellCount>,
) -> Vec<Layout> {
    let profiles = [0, 1].map(|axis| EdgeProfile::measure(colors, extents, axis));
    let counts = cell_count.map(|count| [count.columns as usize, count.rows as usize]);
    let pitch_pairs = match counts {
        // The extent also spans up to one wall, which may be as wide as a corridor.
        Some(counts) => vec![[0, 1].map(|axis| {
            let (length, count) = (extents[axis].end - extents[axis].start, counts[axis] as f32);
            profiles[axis].refine_pitch(length / (count + 0.7)..length / (count - 0.15))
        })],
        None => pair_pitches(&profiles),
    };
    let mut layouts = Vec::new();
    for (pitch_rank, pitches) in pitch_pairs.into_iter().enumerate() {
        let [x_phases, y_phases] = [0, 1].map(|axis| profiles[axis].find_phases(pitches[axis]));
        let mut add_layout = |phases: [&Phase; 2], is_tiling| {
            let axes = [0, 1].map(|axis| {
                fit_lines(phases[axis], pitches[axis], &extents[axis], counts.map(|counts| counts[axis]))
            });
            if counts.is_some() || axes.iter().all(|lines| lines.cell_count() >= 3) {
                layouts.push(Layout { axes, is_tiling, pitch_rank: Some(pitch_rank) });
            }
        };
        add_layout([0, 1].map(|axis| profiles[axis].find_tile_phase(pitches[axis])).each_ref(), true);
        for phases @ [x, y] in x_phases.iter().flat_map(|x| y_phases.iter().map(move |y| [x, y])) {
            if x.is_crisp == y.is_crisp
                && (!x.is_crisp || pitch_rank < 2 && (pitches[0] / pitches[1] - 1.0).abs() < 0.05)
                && (x.line_width / pitches[0] - y.line_width / pitches[1]).abs() <= 0.2
            {
                add_layout(phases, false);
            }
        }
    }
    if let [Some(columns), Some(rows)] =
        [0, 1].map(|axis| profiles[axis].find_uneven_lines(counts.map(|counts| counts[axis])))
    {
        layouts.push(Layout { axes: [columns, rows], is_tiling: false, pitch_rank: None });
    }
    layouts.extend(counts.map(|counts| {
        let axes = [0, 1].map(|axis| {
            let pitch = (extents[axis].end - extents[axis].start).max(1.0) / counts[axis] as f32;
            Lines::evenly_spaced(extents[axis].start, pitch, counts[axis], 0.1 * pitch)
        });
        Layout { axes, is_tiling: false, pitch_rank: Some(0) }
    }));
    layouts
}

/// Returns pairs of a horizontal and a vertical pitch. Cells are usually square, but not in a terminal.
fn pair_pitches(profiles: &[EdgeProfile; 2]) -> Vec<[f32; 2]> {
    let [x_pitches, y_pitches] = [0, 1].map(|axis| profiles[axis].find_pitches());
    let mut estimates: Vec<(usize, [f32; 2])> = Vec::new();
    for (x_rank, &x) in x_pitches.iter().enumerate() {
        let pairs = y_pitches.iter().enumerate().map(|(y_rank, &y)| (x_rank + y_rank, [x, y]));
        estimates.extend(pairs.filter(|(_, [x, y])| (0.33..2.2).contains(&(x / y))));
    }
    // A sparse maze may show its pitch on one axis only.
    for pitches in [x_pitches, y_pitches] {
        estimates.extend(pitches.iter().enumerate().map(|(rank, &pitch)| (2 * rank + 1, [pitch; 2])));
    }
    estimates.sort_by_key(|&(rank, [x, y])| rank + usize::from((x / y - 1.0).abs() > 0.1));
    let mut pairs: Vec<[f32; 2]> = Vec::new();
    for (_, estimate) in estimates {
        let is_known = pairs
            .iter()
            .any(|pair| [0, 1].iter().all(|&axis| (pair[axis] / estimate[axis] - 1.0).abs() < 0.04));
        if !is_known && pairs.len() < MAX_PITCH_PAIR_COUNT {
            pairs.push([0, 1].map(|axis| {
                let tolerance = (0.06 * estimate[axis]).max(0.7);
                profiles[axis].refine_pitch(estimate[axis] - tolerance..estimate[axis] + tolerance)
            }));
        }
    }
    pairs
}

/// Returns the lines at `phase` that cover `extent`, or the `cell_count + 1` that are centered on it.
fn fit_lines(phase: &Phase, pitch: f32, extent: &Range<f32>, cell_count: Option<usize>) -> Lines {
    let to_index = |coordinate: f32| (coordinate - phase.center) / pitch;
    let slack = phase.line_width / 2.0 + 0.35 * pitch;
    let first = match cell_count {
        Some(count) => (to_index(extent.start.midpoint(extent.end)) - count as f32 / 2.0).round(),
        None => to_index(extent.start - slack).ceil(),
    };
    let cell_count = cell_count.unwrap_or((to_index(extent.end + slack).floor() - first) as usize);
    Lines {
        is_crisp: phase.is_crisp,
        ..Lines::evenly_spaced(phase.center + first * pitch, pitch, cell_count.max(1), phase.line_width)
    }
}

/// The position of the lines within one period.
struct Phase {
    center: f32,
    line_width: f32,
    is_crisp: bool,
}

/// The strength of the edges that are perpendicular to one axis.
struct EdgeProfile {
    /// The coordinate of the first value. An edge lies between two pixels, at a whole coordinate.
    start: usize,
    values: Vec<f32>,
    /// For each channel of some scanlines, the running sum of its differences from its mean.
    prefix_sums: Vec<Vec<f32>>,
}

impl EdgeProfile {
    fn measure(colors: &Image<Rgb>, extents: &[Range<f32>; 2], axis: usize) -> Self {
        let sizes = [colors.width, colors.height];
        let along = pixel_range(extents[axis].start - 2.0, extents[axis].end + 2.0, sizes[axis]);
        let across = pixel_range(extents[1 - axis].start, extents[1 - axis].end, sizes[1 - axis]);
        let mut values = vec![0.0; along.len()];
        for scanline in stratified_samples(across.clone(), 300) {
            let color_at = |index| colors[if axis == 0 { (index, scanline) } else { (scanline, index) }];
            for index in along.start + 1..along.end {
                let ([r1, g1, b1], [r2, g2, b2]) = (color_at(index - 1), color_at(index));
                let difference = r1.abs_diff(r2).max(g1.abs_diff(g2)).max(b1.abs_diff(b2));
                values[index - along.start] += f32::from(difference.saturating_sub(3).min(100));
            }
        }
        // The exponent keeps a short wall from vanishing beside the outer wall.
        let baseline = percentile(&mut values.clone(), 0.2).unwrap_or(0.0);
        values.iter_mut().for_each(|value| *value = (*value - baseline).max(0.0).powf(0.7));
        let mut prefix_sums = Vec::new();
        for (scanline, channel) in
            stratified_samples(across, 60).flat_map(|scanline| (0..3).map(move |channel| (scanline, channel)))
        {
            let levels = along.clone().map(|index| {
                f32::from(colors[if axis == 0 { (index, scanline) } else { (scanline, index) }][channel])
            });
            let mean = levels.clone().sum::<f32>() / along.len() as f32;
            let sums = levels.scan(0.0, |sum, level| {
                *sum += level - mean;
                Some(*sum)
            });
            prefix_sums.push([0.0].into_iter().chain(sums).collect());
        }
        Self { start: along.start, values, prefix_sums }
    }

    /// Returns the values after a triangular filter of `radius`.
    fn smooth(&self, radius: usize) -> Vec<f32> {
        let smooth_at = |index: usize| {
            let window = index.saturating_sub(radius)..(index + radius + 1).min(self.values.len());
            window.map(|other| self.values[other] * (radius + 1 - other.abs_diff(index)) as f32).sum()
        };
        (0..self.values.len()).map(smooth_at).collect()
    }

    /// Returns the possible pitches, the most likely first.
    fn find_pitches(&self) -> Vec<f32> {
        let mut periods = self.find_periods(1);
        if let Some(&first) = periods.first() {
            // The first may be that of dashes, of the strokes of a glyph, or of the two edges of a wide wall.
            periods.extend(self.find_periods(first as usize - 1).first().filter(|&&period| period > first));
            periods.insert(periods.len().min(2), 2.0 * first);
            // In a lattice of blocks, the pattern repeats after a wall and a corridor.
            if first >= 2.0 * MIN_PITCH_PX as f32 {
                periods.insert(periods.len().min(3), first / 2.0);
            }
        }
        let mut pitches: Vec<f32> = Vec::new();
        for period in periods {
            if pitches.iter().all(|pitch| (period / pitch - 1.0).abs() > 0.08) {
                pitches.push(period);
            }
        }
        pitches
    }

    /// Returns peaks of the autocorrelation after a filter of `smoothing_radius`. Every multiple of a period
    /// is also a peak, so the first strong peak is the most likely.
    fn find_periods(&self, smoothing_radius: usize) -> Vec<f32> {
        let mut values = self.smooth(smoothing_radius);
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        values.iter_mut().for_each(|value| *value -= mean);
        let max_lag = (values.len() * 2 / 5).min(MAX_PITCH_PX);
        let correlate = |lag: usize| values.iter().zip(&values[lag..]).map(|(a, b)| a * b).sum::<f32>();
        let correlations: Vec<f32> = (0..=max_lag * 3 / 2).map(correlate).collect();
        let measure_prominence = |lag: usize| {
            let period = &correlations[lag.div_ceil(2)..=lag * 3 / 2];
            (correlations[lag] - period.iter().sum::<f32>() / period.len() as f32) / correlations[0]
        };
        let is_peak = |&lag: &usize| {
            let radius = (lag / 5).max(1);
            correlations[lag - radius..=lag + radius].iter().all(|&other| other <= correlations[lag])
        };
        let peaks: Vec<(usize, f32)> =
            (MIN_PITCH_PX..=max_lag).filter(is_peak).map(|lag| (lag, measure_prominence(lag))).collect();
        let max_prominence = peaks.iter().map(|&(_, prominence)| prominence).fold(0.0, f32::max);
        let find_first = |fraction: f32| {
            let min_prominence = (fraction * max_prominence).max(MIN_PROMINENCE);
            peaks.iter().find(|&&(_, prominence)| prominence >= min_prominence).map(|&(lag, _)| lag as f32)
        };
        let mut pitches: Vec<f32> = [0.7, 1.0, 0.35].into_iter().filter_map(find_first).collect();
        pitches.dedup();
        pitches
    }

    /// Returns lines at the peaks of the profile, for freehand walls that are unevenly spaced. With a
    /// `cell_count`, it keeps the highest peaks, and bisects the widest cells if there are too few.
    fn find_uneven_lines(&self, cell_count: Option<usize>) -> Option<Lines> {
        let length = self.values.len();
        let min_gap = length * 2 / (5 * cell_count.unwrap_or(MAX_UNEVEN_CELL_COUNT / 2));
        let heights = self.smooth(min_gap / 2);
        let is_peak = |&index: &usize| {
            let window = index.saturating_sub(min_gap / 2)..(index + min_gap / 2 + 1).min(length);
            heights[window].iter().all(|&other| other <= heights[index])
        };
        let mut peaks: Vec<usize> = (0..length).filter(is_peak).collect();
        peaks.sort_by(|&a, &b| heights[b].total_cmp(&heights[a]));
        let min_height = heights[*peaks.first()?] * if cell_count.is_some() { 0.03 } else { 0.08 };
        let mut centers: Vec<f32> = Vec::new();
        for peak in peaks.into_iter().filter(|&peak| heights[peak] > min_height) {
            let center = (self.start + peak) as f32;
            if centers.iter().all(|other| (other - center).abs() > min_gap as f32) {
                centers.push(center);
            }
        }
        centers.truncate(cell_count.unwrap_or(MAX_UNEVEN_CELL_COUNT) + 1);
        centers.sort_by(f32::total_cmp);
        while centers.len() <= cell_count.unwrap_or(0) {
            let gap = |line: usize| centers[line] - centers[line - 1];
            let line = (1..centers.len()).max_by(|&a, &b| gap(a).total_cmp(&gap(b)))?;
            centers.insert(line, centers[line - 1].midpoint(centers[line]));
        }
        let is_usable = min_gap >= 3 && (cell_count.is_some() || centers.len() > 3);
        is_usable.then_some(Lines { centers, line_width: min_gap as f32 / 4.0, is_crisp: false })
    }

    /// Returns the pitch in `range` whose first harmonics have the most power.
    fn refine_pitch(&self, range: Range<f32>) -> f32 {
        let range = range.start.max(0.01)..range.end.max(0.01);
        let cycle_count = self.values.len() as f32 * (1.0 / range.start - 1.0 / range.end);
        let step_count = ((cycle_count * 40.0) as usize).clamp(8, 1500);
        let harmonic_count = ((range.start / 2.5) as usize).clamp(1, 8);
        let mean = self.values.iter().sum::<f32>() / self.values.len() as f32;
        let measure_power = |frequency: f32| {
            let (sin, cos) = (TAU * frequency).sin_cos();
            // Horner's rule evaluates the Fourier coefficient with one complex product for each value.
            let (real, imaginary) =
                self.values.iter().fold((0.0, 0.0), |(real, imaginary): (f32, f32), value| {
                    (real * cos - imaginary * sin + value - mean, real * sin + imaginary * cos)
                });
            real * real + imaginary * imaginary
        };
        (0..=step_count)
            .map(|step| range.start + (range.end - range.start) * step as f32 / step_count as f32)
            .map(|pitch| {
                (
                    pitch,
                    (1..=harmonic_count).map(|harmonic| measure_power(harmonic as f32 / pitch)).sum::<f32>(),
                )
            })
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(range.start, |(pitch, _)| pitch)
    }

    /// Returns the sum of `values` at each half pixel of one period of `pitch`.
    fn fold(values: &[f32], pitch: f32) -> Vec<f32> {
        let bin_count = ((2.0 * pitch) as usize).max(2);
        let sum_bin = |bin: usize| {
            let periods = 0..=(values.len() as f32 / pitch.max(1.0)) as usize;
            periods
                .filter_map(|period| {
                    interpolate(values, (period as f32 + bin as f32 / bin_count as f32) * pitch)
                })
                .sum()
        };
        (0..bin_count).map(sum_bin).collect()
    }

    /// Returns the possible positions of the lines. The two strongest edges of a period are usually the
    /// sides of a line. If they are far apart, the line may be either interval between them, or either edge.
    fn find_phases(&self, pitch: f32) -> Vec<Phase> {
        let folded = Self::fold(&self.smooth((pitch / 30.0) as usize), pitch);
        let bin_count = folded.len();
        let to_coordinate = |bin: usize| self.start as f32 + bin as f32 / bin_count as f32 * pitch;
        let create_phase = |from: f32, line_width: f32| Phase {
            center: from + line_width / 2.0,
            line_width,
            is_crisp: false,
        };

        let is_peak = |&bin: &usize| {
            [1, bin_count - 1].iter().all(|offset| folded[(bin + offset) % bin_count] <= folded[bin])
        };
        let mut peaks: Vec<usize> = (0..bin_count).filter(is_peak).collect();
        peaks.sort_by(|&a, &b| folded[b].total_cmp(&folded[a]));
        let Some(&first) = peaks.first() else { return Vec::new() };
        let minimum = folded.iter().copied().fold(f32::MAX, f32::min);
        let second = peaks.iter().copied().find(|&bin| {
            (3..=bin_count.saturating_sub(3)).contains(&bin.abs_diff(first))
                && folded[bin] - minimum > 0.4 * (folded[first] - minimum)
        });
        let mut phases = match second {
            None => vec![create_phase(to_coordinate(first), 0.0)],
            Some(second) => {
                let (from, to) = (to_coordinate(first.min(second)), to_coordinate(first.max(second)));
                let mut phases = vec![create_phase(from, to - from), create_phase(to, pitch - (to - from))];
                phases.sort_by(|a, b| a.line_width.total_cmp(&b.line_width));
                if phases[0].line_width <= MAX_THIN_LINE_FRACTION * pitch {
                    phases.truncate(1);
                } else {
                    phases.extend([first, second].map(|bin| create_phase(to_coordinate(bin), 0.0)));
                }
                phases
            }
        };
        // The second edge may instead belong to a glyph that is the same in every cell.
        phases.push(Phase { is_crisp: true, ..create_phase(to_coordinate(first), 0.0) });
        phases
    }

    /// Returns the position of the tile boundaries: where the mean colors of the tiles vary most. The edges
    /// of a glyph may be stronger than those of its tile, but they do not affect that variance.
    fn find_tile_phase(&self, pitch: f32) -> Phase {
        let bin_count = (pitch as usize).clamp(8, 40);
        let to_offset = |bin: usize| bin as f32 / bin_count as f32 * pitch;
        let measure_variance = |bin: usize| {
            let tiles = 0..=(self.values.len() as f32 / pitch.max(1.0)) as usize + 1;
            let boundaries: Vec<f32> =
                tiles.map(|tile| (to_offset(bin) + (tile as f32 - 1.0) * pitch).max(0.0)).collect();
            let measure_scanline = |sums: &Vec<f32>| {
                let to_sum = |&coordinate: &f32| interpolate(sums, coordinate).unwrap_or(0.0);
                boundaries.array_windows().map(|[from, to]| (to_sum(to) - to_sum(from)).powi(2)).sum::<f32>()
            };
            self.prefix_sums.iter().map(measure_scanline).sum::<f32>()
        };
        let variances: Vec<f32> = (0..bin_count).map(measure_variance).collect();
        // Across a grid line or a gutter the variance is constant, so take the center of that plateau.
        let radius = bin_count / 6;
        let smooth_at = |bin: usize| {
            (0..=2 * radius).map(|step| variances[(bin + bin_count + step - radius) % bin_count]).sum::<f32>()
        };
        let best = (0..bin_count).max_by(|&a, &b| smooth_at(a).total_cmp(&smooth_at(b))).unwrap_or(0);
        Phase { center: self.start as f32 + to_offset(best), line_width: 0.0, is_crisp: false }
    }
}

/// Returns the value at a fractional index, or `None` beyond the last.
fn interpolate(values: &[f32], index: f32) -> Option<f32> {
    match values.get(index as usize..)? {
        [from, to, ..] => Some(from + (to - from) * index.fract()),
        _ => None,
    }
}
