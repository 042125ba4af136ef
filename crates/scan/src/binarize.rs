//! Adaptive thresholding.
//!
//! A pixel is compared with the local background and with the strongest foreground nearby. So a shadow
//! is not a wall, and a wall in a shadow still is. A pixel's *darkness* is its difference from the
//! local background.

use clew::Result;
use serde::{Deserialize, Serialize};

use crate::components::{ConnectedComponents, Connectivity};
use crate::filters::{dilate, morphological_closing};
use crate::image::{Image, Position, Rect};
use crate::image_stats::ImageStats;
use crate::statistics::{percentile, stratified_samples};

pub const BACKGROUND: u8 = 0;
pub const FOREGROUND: u8 = 1;
/// A pixel under a marker, which may or may not be wall.
pub const OCCLUDED: u8 = 2;

/// The lower bound on the local contrast, relative to that of a typical wall.
const MIN_CONTRAST_FRACTION: f32 = 0.2;
/// The contrast that a stroke must reach somewhere, relative to that of a typical wall.
const MIN_PEAK_FRACTION: f32 = 0.25;
/// The threshold of a ridge, relative to the normal one. A hairline that straddles two pixels loses half its contrast.
const RIDGE_THRESHOLD_FRACTION: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BinarizationParams {
    /// Whether the walls are the lighter color.
    pub is_inverted: bool,
    /// The fraction of the local contrast above which a pixel is foreground.
    pub foreground_threshold: f32,
}

/// Darkness levels of the whole image.
#[derive(Clone, Copy)]
struct Levels {
    /// The darkness of the background, which noise raises above zero.
    noise_floor: f32,
    /// The darkness of a typical wall above `noise_floor`.
    wall_contrast: f32,
}

/// The darkness and the ridge height of the background's own texture: ruled lines, a watermark, noise.
struct Texture {
    darkness: f32,
    ridge_height: f32,
}

/// Classifies `intensities`, in which walls are dark, as [`FOREGROUND`] or [`BACKGROUND`].
pub fn binarize(intensities: &Image, stats: &ImageStats, params: BinarizationParams) -> Result<Image> {
    let BinarizationParams { is_inverted, foreground_threshold: threshold } = params;
    let median_pitch = (stats.dark.median_length + stats.light.median_length) as usize;
    let radius = median_pitch.max(intensities.width.max(intensities.height) / 60);
    // Unlike a blur, a closing follows the sharp edge of a shadow.
    let background = morphological_closing(intensities, radius)?;
    let darkness = compute_darkness(intensities, &background, is_inverted)?;
    let local_max = dilate(&darkness, radius)?;
    let levels @ Levels { noise_floor, wall_contrast } = estimate_levels(&darkness, stats.contrast());
    let texture = measure_texture(&darkness, &local_max, levels);

    // The darkness threshold and the ridge threshold for each local maximum.
    let thresholds: Vec<[u8; 2]> = (0..=u8::MAX)
        .map(|local_max| {
            let contrast = (f32::from(local_max) - noise_floor)
                .clamp(wall_contrast * MIN_CONTRAST_FRACTION, wall_contrast);
            let darkness = noise_floor + (contrast * threshold).max(texture.darkness * 2.0 * threshold);
            let ridge =
                (contrast * threshold * RIDGE_THRESHOLD_FRACTION).max(texture.ridge_height * 2.0 * threshold);
            [darkness as u8, ridge as u8]
        })
        .collect();
    let mut binary = Image::from_fn(intensities.width, intensities.height, |x, y| {
        let (value, [min_darkness, min_ridge]) =
            (darkness[(x, y)], thresholds[usize::from(local_max[(x, y)])]);
        let is_ridge = || {
            value > min_ridge.saturating_add(noise_floor as u8) && ridge_height(&darkness, (x, y)) > min_ridge
        };
        u8::from(value > min_darkness || is_ridge())
    })?;

    let min_peak = noise_floor + wall_contrast * MIN_PEAK_FRACTION * 2.0 * threshold;
    remove_faint_strokes(
        &mut binary,
        &darkness,
        min_peak.min(noise_floor + wall_contrast * threshold) as u8,
    )?;

    let wall_intensity =
        if is_inverted { !stats.intensity(stats.light.color) } else { stats.intensity(stats.dark.color) };
    fill_solid_areas(&mut binary, &background, wall_intensity.saturating_add(stats.contrast() / 5), radius)?;
    Ok(binary)
}

/// Returns how much darker than `background` each pixel is. Illumination scales both, so for dark walls
/// the difference is normalized by the background.
fn compute_darkness(intensities: &Image, background: &Image, is_inverted: bool) -> Result<Image> {
    let gains: Vec<u32> =
        (0..256).map(|level| if is_inverted { 256 } else { 256 * 295 / (level + 40) }).collect();
    Image::from_fn(intensities.width, intensities.height, |x, y| {
        let level = background[(x, y)];
        ((u32::from(level.saturating_sub(intensities[(x, y)])) * gains[usize::from(level)]) >> 8) as u8
    })
}

fn estimate_levels(darkness: &Image, global_contrast: u8) -> Levels {
    let rows = || stratified_samples(0..darkness.height, 100).map(|y| darkness.row(y));
    let near_max = percentile(&mut rows().flatten().copied().collect::<Vec<_>>(), 0.995).unwrap_or(0);
    // The clamp keeps a black title from setting the level for a pencil maze, or wood grain for a printed one.
    let stroke_threshold = (near_max / 2).clamp(global_contrast / 2, global_contrast);
    let strokes = rows().flat_map(|row| row.split(|&value| value <= stroke_threshold));
    let mut peaks: Vec<u8> = strokes.filter_map(|stroke| stroke.iter().copied().max()).collect();
    let peak = percentile(&mut peaks, 0.6).unwrap_or(u8::MAX);
    let mut background: Vec<u8> = rows().flatten().copied().filter(|&value| value < peak / 2).collect();
    let noise_floor = percentile(&mut background, 0.4).unwrap_or(0);
    Levels { noise_floor: f32::from(noise_floor), wall_contrast: f32::from(peak - noise_floor) }
}

/// Samples the corridors between strong walls, where a faint line cannot be a faded wall.
fn measure_texture(
    darkness: &Image,
    local_max: &Image,
    Levels { noise_floor, wall_contrast }: Levels,
) -> Texture {
    let [faint, strong] = [0.42, 0.7].map(|fraction| (noise_floor + wall_contrast * fraction) as u8);
    let is_clear_of_walls = |&position: &Position| {
        Rect::from_position(position)
            .inflate(3, darkness)
            .positions()
            .all(|neighbor| darkness[neighbor] <= faint)
    };
    let (values, ridge_heights): (Vec<u8>, Vec<u8>) = stratified_samples(0..darkness.values.len(), 12_000)
        .map(|index| (index % darkness.width, index / darkness.width))
        .filter(|&position| local_max[position] >= strong)
        .filter(is_clear_of_walls)
        .map(|position| {
            (darkness[position].saturating_sub(noise_floor as u8), ridge_height(darkness, position))
        })
        .unzip();
    let upper_bound =
        |mut samples: Vec<u8>| percentile(&mut samples, 0.98).map_or(0.0, |level| f32::from(level) * 1.3);
    Texture { darkness: upper_bound(values), ridge_height: upper_bound(ridge_heights) }
}

/// Hysteresis: removes each component whose darkness never exceeds `min_peak`.
fn remove_faint_strokes(binary: &mut Image, darkness: &Image, min_peak: u8) -> Result<()> {
    let strokes = ConnectedComponents::find(binary, FOREGROUND, Connectivity::Eight)?;
    for stroke in &strokes.list {
        if strokes.positions(stroke).all(|position| darkness[position] <= min_peak) {
            strokes.fill(stroke, binary, BACKGROUND);
        }
    }
    Ok(())
}

/// Returns the largest amount, over four directions, by which a pixel exceeds both pixels at distance 2.
fn ridge_height(darkness: &Image, position: Position) -> u8 {
    let excess = |offset| darkness[position].saturating_sub(darkness.neighbor(position, offset).unwrap_or(0));
    let height_along = |(dx, dy): (isize, isize)| excess((dx, dy)).min(excess((-dx, -dy)));
    [(2, 0), (0, 2), (2, 2), (2, -2)].into_iter().map(height_along).fold(0, u8::max)
}

/// Restores solid foreground that is wider than the window, which the closing took for dark background.
/// Unlike a shadow, such an area has almost no strokes in it.
fn fill_solid_areas(binary: &mut Image, background: &Image, max_intensity: u8, radius: usize) -> Result<()> {
    let is_dark = background.map(|intensity| u8::from(intensity <= max_intensity))?;
    let dark_areas = ConnectedComponents::find(&is_dark, 1, Connectivity::Four)?;
    for area in &dark_areas.list {
        if dark_areas.positions(area).filter(|&position| binary[position] == FOREGROUND).count() < radius {
            dark_areas.fill(area, binary, FOREGROUND);
        }
    }
    Ok(())
}
