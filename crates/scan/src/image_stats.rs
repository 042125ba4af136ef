//! Statistics from a sample of rows and columns: the two dominant colors, and their run lengths.

use crate::color::{Rgb, chroma};
use crate::image::Rect;
use crate::statistics::{percentile, stratified_samples};

/// The number of sampled rows, and of sampled columns.
const SCANLINE_COUNT: usize = 48;
/// The smallest intensity difference between a wall and the floor.
const MIN_AMPLITUDE: u8 = 10;

/// The dark runs, or the light runs, along the scanlines.
pub struct RunLengthStats {
    /// The median color.
    pub color: Rgb,
    /// The 30th percentile of the lengths: the width of a stroke that a scanline crosses at a right angle.
    pub short_length: f32,
    pub median_length: f32,
}

/// The linear combination of channels that best separates the two dominant colors.
#[derive(Clone, Copy)]
struct ChannelMix {
    /// In 256ths.
    weights: [i32; 3],
    /// Offsets any negative weights.
    bias: i32,
}

pub struct ImageStats {
    mix: ChannelMix,
    /// The typical intensity difference between adjacent background pixels.
    noise: u8,
    /// Whether some lines are much fainter than most, so that the threshold decides if they are walls.
    pub has_faint_lines: bool,
    pub dark: RunLengthStats,
    pub light: RunLengthStats,
}

impl ImageStats {
    /// Measures the pixels in `rect`. Returns `None` if there are no alternating dark and light runs.
    pub fn measure(rect: &Rect, color_at: &dyn Fn(usize, usize) -> Rgb) -> Option<Self> {
        let sample = |range| stratified_samples(range, SCANLINE_COUNT);
        let rows = sample(rect.y.clone()).map(|y| rect.x.clone().map(|x| color_at(x, y)).collect());
        let columns = sample(rect.x.clone()).map(|x| rect.y.clone().map(|y| color_at(x, y)).collect());
        let scanlines: Vec<Vec<Rgb>> = rows.chain(columns).collect();
        let mix = ChannelMix::from_principal_component(&scanlines);
        let profiles: Vec<Vec<u8>> = scanlines
            .iter()
            .map(|scanline| scanline.iter().map(|&color| mix.apply(color)).collect())
            .collect();

        let mut differences: Vec<u8> = profiles
            .iter()
            .flat_map(|profile| profile.array_windows().map(|&[a, b]| a.abs_diff(b)))
            .collect();
        let noise = percentile(&mut differences, 0.3)?;
        let wall_amplitude = estimate_wall_amplitude(&profiles, MIN_AMPLITUDE.max(noise.min(6) * 10))?;
        let amplitude = (f32::from(wall_amplitude) * 0.45) as u8;
        let count_extrema = |amplitude: u8| {
            profiles
                .iter()
                .map(|profile| find_extrema(profile, amplitude.max(MIN_AMPLITUDE)).len())
                .sum::<usize>()
        };
        let has_faint_lines =
            count_extrema(amplitude / 4) * 100 > count_extrema(amplitude.saturating_add(amplitude / 3)) * 101;
        let [dark, light] = measure_runs(&scanlines, &profiles, amplitude.max(MIN_AMPLITUDE));
        Some(Self { mix, noise, has_faint_lines, dark: dark?, light: light? })
    }

    /// Returns the gray level of `color` in this image's channel mix.
    #[inline(always)]
    pub fn intensity(&self, color: Rgb) -> u8 {
        self.mix.apply(color)
    }

    /// Returns the intensity difference between the two dominant colors.
    pub fn contrast(&self) -> u8 {
        self.intensity(self.dark.color).abs_diff(self.intensity(self.light.color))
    }

    /// Returns `true` if the noise could pass for faint strokes, and the pitch is large enough to survive a blur.
    pub fn needs_blur(&self) -> bool {
        self.noise >= 2 && u32::from(self.noise) * 90 > self.contrast().into() && self.pitch() >= 8.0
    }

    /// Returns the approximate distance between adjacent walls in pixels.
    pub fn pitch(&self) -> f32 {
        self.dark.short_length + self.light.short_length
    }

    /// Returns the distance in the chromaticity plane, up to about 255, from `color` to the nearest
    /// blend or shade of the two dominant colors.
    #[inline]
    pub fn chroma_distance(&self, color: Rgb) -> f32 {
        let (point, dark, light) = (chroma(color), chroma(self.dark.color), chroma(self.light.color));
        // The median color of thin strokes is less saturated than their centers, so extend the segments.
        let saturate = |[u, v]: [f32; 2]| [u * 1.8, v * 1.8];
        let squared_distance_to_segment = |from: [f32; 2], to: [f32; 2]| {
            let (segment, offset) =
                ([to[0] - from[0], to[1] - from[1]], [point[0] - from[0], point[1] - from[1]]);
            let dot = segment[0] * offset[0] + segment[1] * offset[1];
            let fraction = (dot / (segment[0] * segment[0] + segment[1] * segment[1] + 1.0)).clamp(0.0, 1.0);
            (offset[0] - segment[0] * fraction).powi(2) + (offset[1] - segment[1] * fraction).powi(2)
        };
        squared_distance_to_segment([0.0; 2], saturate(dark))
            .min(squared_distance_to_segment([0.0; 2], saturate(light)))
            .min(squared_distance_to_segment(dark, light))
            .sqrt()
    }
}

impl ChannelMix {
    /// Finds by power iteration the first principal component of the color differences between nearby
    /// pixels. Yellow on white then has as much contrast as black on white.
    fn from_principal_component(scanlines: &[Vec<Rgb>]) -> Self {
        let mut covariance = [[0.0_f64; 3]; 3];
        for [from, _, _, to] in scanlines.iter().flat_map(|scanline| scanline.array_windows()) {
            let difference = [0, 1, 2].map(|i| f64::from(from[i]) - f64::from(to[i]));
            for (row, factor) in covariance.iter_mut().zip(difference) {
                row.iter_mut().zip(difference).for_each(|(sum, other)| *sum += factor * other);
            }
        }
        // Starting from the luma weights gives the lighter color the higher intensity.
        let mut axis = [0.3, 0.59, 0.11];
        for _ in 0..8 {
            let product = covariance.map(|row| row[0] * axis[0] + row[1] * axis[1] + row[2] * axis[2]);
            let norm: f64 = product.iter().map(|value| value.abs()).sum();
            if norm > 0.0 {
                axis = product.map(|value| value / norm);
            }
        }
        let weights = axis.map(|weight| (weight * 256.0) as i32);
        Self { weights, bias: weights.iter().map(|&weight| -255 * weight.min(0)).sum() }
    }

    #[inline(always)]
    fn apply(self, [red, green, blue]: Rgb) -> u8 {
        let [r, g, b] = self.weights;
        ((r * i32::from(red) + g * i32::from(green) + b * i32::from(blue) + self.bias) >> 8) as u8
    }
}

/// Returns the statistics of the dark runs and of the light runs. `profiles` are the intensities of `scanlines`.
fn measure_runs(
    scanlines: &[Vec<Rgb>],
    profiles: &[Vec<u8>],
    min_amplitude: u8,
) -> [Option<RunLengthStats>; 2] {
    let mut samples: [(Vec<Rgb>, Vec<usize>); 2] = Default::default();
    for (scanline, profile) in scanlines.iter().zip(profiles) {
        let mut previous_edge = None;
        for &[extremum, next] in find_extrema(profile, min_amplitude).array_windows() {
            let (from, to) = (profile[extremum], profile[next]);
            let edge = (extremum..=next).find(|&i| profile[i].abs_diff(to) <= profile[i].abs_diff(from));
            let (colors, lengths) = &mut samples[usize::from(from > to)];
            colors.push(scanline[extremum]);
            lengths.extend(edge.zip(previous_edge).map(|(edge, previous)| edge - previous));
            previous_edge = edge;
        }
    }
    samples.map(|(colors, mut lengths)| {
        let median = |channel: usize| {
            percentile(&mut colors.iter().map(|color| color[channel]).collect::<Vec<_>>(), 0.5)
        };
        Some(RunLengthStats {
            color: [median(0)?, median(1)?, median(2)?],
            short_length: percentile(&mut lengths, 0.3)? as f32,
            median_length: percentile(&mut lengths, 0.5)? as f32,
        })
    })
}

/// Returns the intensity change at a typical wall: the 30th percentile of the amplitudes, each weighted
/// by its cube so that a few walls outweigh a lot of noise.
fn estimate_wall_amplitude(profiles: &[Vec<u8>], min_amplitude: u8) -> Option<u8> {
    let mut histogram = [0_u64; 256];
    for profile in profiles {
        for &[extremum, next] in find_extrema(profile, min_amplitude).array_windows() {
            let amplitude = profile[extremum].abs_diff(profile[next]);
            histogram[usize::from(amplitude)] += u64::from(amplitude).pow(3);
        }
    }
    let (total, mut cumulative) = (histogram.iter().sum::<u64>(), 0);
    (0..=u8::MAX).find(|&amplitude| {
        cumulative += histogram[usize::from(amplitude)];
        cumulative * 10 > total * 3
    })
}

/// Returns the indices of the alternating minima and maxima of `profile` that differ by at least `min_amplitude`.
fn find_extrema(profile: &[u8], min_amplitude: u8) -> Vec<usize> {
    let mut extrema = Vec::new();
    let (mut min_index, mut max_index, mut is_rising) = (0, 0, None);
    for (index, &intensity) in profile.iter().enumerate() {
        min_index = if intensity < profile[min_index] { index } else { min_index };
        max_index = if intensity > profile[max_index] { index } else { max_index };
        if is_rising != Some(true) && intensity - profile[min_index] >= min_amplitude {
            extrema.push(min_index);
            (max_index, is_rising) = (index, Some(true));
        } else if is_rising != Some(false) && profile[max_index] - intensity >= min_amplitude {
            extrema.push(max_index);
            (min_index, is_rising) = (index, Some(false));
        }
    }
    extrema.extend(is_rising.map(|is_rising| if is_rising { max_index } else { min_index }));
    extrema
}
