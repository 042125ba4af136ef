//! Distinguishes a maze from text, texture or a photo of something else.
//!
//! No single feature is decisive. Each adds to a rejection score, and a total of 1 rejects the image.

use clew::Result;

use crate::GridKind;
use crate::binarize::{BACKGROUND, FOREGROUND, OCCLUDED};
use crate::components::{ConnectedComponents, Connectivity};
use crate::filters::{DISTANCE_UNIT, distance_transform};
use crate::image::Image;
use crate::polygon::contains_point;
use crate::raw_grid::DetectedGrid;
use crate::segment::MazeForeground;
use crate::statistics::{percentile, stratified_samples};

/// Returns less than 1 if `foreground` resembles a maze. `intensities` is the working image with dark walls.
pub fn compute_rejection_score(
    foreground: &MazeForeground,
    intensities: &Image,
    detected: &DetectedGrid,
) -> Result<f32> {
    let binary = foreground.binary.crop(&foreground.bounds)?;
    let strokes = ConnectedComponents::find(&binary, FOREGROUND, Connectivity::Eight)?;
    let total_perimeter: usize = strokes.list.iter().map(|stroke| stroke.perimeter).sum();
    // The length of the walls, relative to that of an empty box.
    let complexity = total_perimeter as f32 / (4 * (binary.width + binary.height)) as f32;
    let max_stroke_size = strokes.list.iter().map(|stroke| stroke.bounds.max_side()).fold(0.0, f32::max);

    let mut rejection_score = ramp(detected.connectedness(), 0.9, 0.28);
    if complexity < 2.5 {
        // A simple shape among many others is more likely a word.
        rejection_score +=
            ramp(foreground.length_fraction, 0.45, 0.15) * (1.0 + 2.0 * detected.open_fraction);
    }
    if detected.kind != GridKind::Blocks {
        // Walls form long strokes, and letters do not.
        rejection_score += ramp(max_stroke_size / foreground.bounds.max_side(), 0.45, 0.27);
    }
    if detected.kind != GridKind::Traced && detected.connectedness() > 0.9 && foreground.widths.pitch() >= 4.0
    {
        // A connected floor on a regular grid needs no further evidence.
        return Ok(if complexity > 1.05 { rejection_score } else { 1.0 });
    }

    let holes = ConnectedComponents::find(&binary, BACKGROUND, Connectivity::Four)?;
    let min_component_size = foreground.widths.pitch().max(6.0);
    let components = holes.list.iter().chain(&strokes.list);
    let fragment_count =
        components.filter(|component| component.bounds.max_side() < min_component_size).count();
    let occluded_area = binary.values.iter().filter(|&&value| value == OCCLUDED).count();
    let FloorStats { relative_clearance, relative_variation } = measure_floor(foreground, intensities)?;
    let texture_score = ramp(fragment_count as f32 / total_perimeter as f32, 0.002, 0.012)
        + ramp(relative_clearance, 0.7, 1.7)
        + ramp(relative_variation, 0.15, 0.38)
        + ramp(complexity, 1.8, 1.15)
        + ramp(measure_stroke_depth(&binary, foreground.widths.wall)?, 0.8, 2.0)
        + ramp(occluded_area as f32 / binary.values.len() as f32, 0.04, 0.2)
        + ramp(detected.open_fraction, 0.15, 0.7)
        + ramp(detected.openings.len() as f32, 3.0, 18.0);
    Ok(rejection_score + texture_score * if detected.kind == GridKind::Traced { 1.0 } else { 0.5 })
}

/// Returns a linear function of `value` that is 0 at `typical` and 1 at `extreme`, clamped below at 0.
pub fn ramp(value: f32, typical: f32, extreme: f32) -> f32 {
    ((value - typical) / (extreme - typical)).max(0.0)
}

/// Returns the upper quartile of the foreground's distance to the background, relative to `wall_width`.
/// It is about 0.5 if all walls are equally thick.
fn measure_stroke_depth(binary: &Image, wall_width: f32) -> Result<f32> {
    let distances = distance_transform(binary, BACKGROUND)?;
    let samples = stratified_samples(0..binary.values.len(), 20_000)
        .filter(|&index| binary.values[index] == FOREGROUND);
    let mut depths: Vec<u16> = samples.map(|index| distances.values[index] / DISTANCE_UNIT).collect();
    Ok(f32::from(percentile(&mut depths, 0.75).unwrap_or(0)) / (wall_width + 1.0))
}

struct FloorStats {
    /// The 90th percentile of the distance to a wall, relative to the corridor width. It is about 0.5 in a maze.
    relative_clearance: f32,
    /// The variation of the floor's intensity, relative to its contrast with the walls.
    relative_variation: f32,
}

fn measure_floor(foreground: &MazeForeground, intensities: &Image) -> Result<FloorStats> {
    let distances = distance_transform(&foreground.binary, FOREGROUND)?;
    let (corridor_width, radius) = (foreground.widths.corridor, foreground.widths.pitch() as usize);
    let (mut clearances, mut variations, mut contrasts) = (Vec::new(), Vec::new(), Vec::new());
    let rows = stratified_samples(foreground.bounds.y.clone(), 60);
    for position @ (x, y) in
        rows.flat_map(|y| stratified_samples(foreground.bounds.x.clone(), 60).map(move |x| (x, y)))
    {
        if !contains_point(&foreground.hull, [x as f32, y as f32], 0.0) {
            continue;
        }
        let row =
            (x.saturating_sub(radius)..intensities.width.min(x + radius + 1)).map(|x| intensities[(x, y)]);
        let column =
            (y.saturating_sub(radius)..intensities.height.min(y + radius + 1)).map(|y| intensities[(x, y)]);
        let (local_min, local_max) =
            row.chain(column).fold((u8::MAX, 0), |(min, max), value| (value.min(min), value.max(max)));
        if distances[position] == 0 {
            contrasts.push(local_max - local_min);
            continue;
        }
        let clearance_px = distances[position] / DISTANCE_UNIT;
        clearances.push(clearance_px);
        variations.extend(
            (clearance_px >= (corridor_width / 4.0) as u16).then_some(local_max - intensities[position]),
        );
    }
    let contrast = percentile(&mut contrasts, 0.5).unwrap_or(u8::MAX).max(1);
    Ok(FloorStats {
        relative_clearance: f32::from(percentile(&mut clearances, 0.9).unwrap_or(0)) / (corridor_width + 1.0),
        relative_variation: f32::from(percentile(&mut variations, 0.6).unwrap_or(0)) / f32::from(contrast),
    })
}
