//! Detects the parallel grid lines along one axis, by a one-dimensional Hough transform.

use std::ops::Range;

use crate::statistics::percentile;

/// Votes for coordinates, in bins of half a pixel.
pub struct Accumulator {
    bins: Vec<f32>,
}

impl Accumulator {
    pub fn new(pixel_count: usize) -> Self {
        Self { bins: vec![0.0; 2 * pixel_count + 1] }
    }

    pub fn add_vote(&mut self, coordinate: f32, weight: f32) {
        if let Some(bin) = self.bins.get_mut((2.0 * coordinate + 0.5) as usize) {
            *bin += weight;
        }
    }

    /// Returns the sorted coordinates of the peaks with at least `min_votes`. A peak suppresses weaker
    /// ones within 0.6 of `pitch`.
    pub fn find_peaks(&self, pitch: f32, min_votes: f32) -> Vec<f32> {
        let radius = (pitch * 0.45) as usize;
        let window =
            |bin: usize, radius: usize| bin.saturating_sub(radius)..(bin + radius + 1).min(self.bins.len());
        let smooth = |bin: usize| {
            let weight = |other: usize| 1.0 - other.abs_diff(bin) as f32 / (radius + 1) as f32;
            window(bin, radius).map(|other| self.bins[other] * weight(other)).sum::<f32>()
        };
        let smoothed: Vec<f32> = (0..self.bins.len()).map(smooth).collect();
        let is_peak = |bin: usize| {
            smoothed[bin] >= min_votes && window(bin, 1).all(|other| smoothed[other] <= smoothed[bin])
        };
        let mut candidates: Vec<usize> = (0..smoothed.len()).filter(|&bin| is_peak(bin)).collect();
        candidates.sort_by(|&a, &b| smoothed[b].total_cmp(&smoothed[a]));

        let (mut is_suppressed, mut peaks) = (vec![false; smoothed.len()], Vec::new());
        for bin in candidates {
            if !is_suppressed[bin] {
                is_suppressed[window(bin, (pitch * 1.2) as usize)].fill(true);
                let total: f32 = self.bins[window(bin, radius)].iter().sum();
                let moment: f32 =
                    window(bin, radius).map(|other| (other as f32 - bin as f32) * self.bins[other]).sum();
                peaks.push((bin as f32 + moment / total) / 2.0);
            }
        }
        peaks.sort_by(f32::total_cmp);
        peaks
    }

    /// Returns the fraction of the votes that are within `tolerance` of one of the sorted `lines`.
    pub fn inlier_fraction(&self, lines: &[f32], tolerance: f32) -> f32 {
        let is_inlier = |coordinate: f32| {
            let next = lines.partition_point(|&line| line < coordinate - tolerance);
            lines.get(next).is_some_and(|&line| line <= coordinate + tolerance)
        };
        let inliers = self.bins.iter().enumerate().filter(|&(bin, _)| is_inlier(bin as f32 / 2.0));
        inliers.map(|(_, votes)| votes).sum::<f32>() / self.bins.iter().sum::<f32>()
    }
}

/// Returns the median spacing of `lines`, of which some may be missing, given an `estimate` of it.
pub fn refine_pitch(lines: &[f32], estimate: f32) -> f32 {
    let gaps = lines.array_windows().map(|[from, to]| to - from);
    let mut pitches: Vec<f32> = gaps.map(|gap| gap / (gap / estimate).round().max(1.0)).collect();
    percentile(&mut pitches, 0.5).unwrap_or(estimate)
}

/// Returns `lines` with evenly spaced lines added in each gap that spans several times `pitch`.
pub fn interpolate_missing_lines(lines: &[f32], pitch: f32) -> Vec<f32> {
    let interpolated = lines.array_windows().flat_map(|&[from, to]| {
        let gap = to - from;
        let count = (gap / pitch).round().max(1.0);
        (0..count as usize).map(move |i| from + gap * i as f32 / count)
    });
    interpolated.chain(lines.last().copied()).collect()
}

/// Returns the pixels of `0..pixel_count` whose centers lie between `from` and `to`, or else the nearest one.
pub fn pixel_range(from: f32, to: f32, pixel_count: usize) -> Range<usize> {
    let (start, end) = (from.round() as usize, (to.round() as usize).min(pixel_count));
    let middle = (((from + to) / 2.0) as usize).min(pixel_count - 1);
    if start < end { start..end } else { middle..middle + 1 }
}
