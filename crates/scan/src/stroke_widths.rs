//! The typical widths of walls and corridors in a binary image.

use std::ops::Range;

use clew::Result;

use crate::binarize::{BACKGROUND, FOREGROUND};
use crate::image::{Image, Rect, find_runs};
use crate::statistics::{percentile, stratified_samples};

/// Widths in pixels.
#[derive(Clone, Copy, Debug)]
pub struct StrokeWidths {
    pub wall: f32,
    pub corridor: f32,
}

impl StrokeWidths {
    /// Measures run lengths along rows and columns of `rect`. Returns `None` if it has no wall or no corridor.
    pub fn measure(binary: &Image, rect: &Rect) -> Result<Option<Self>> {
        let (mut walls, mut corridors) = (Vec::new(), Vec::new());
        let cropped = binary.crop(rect)?;
        for image in [cropped.transpose()?, cropped] {
            for y in stratified_samples(0..image.height, 120) {
                walls.extend(find_runs(image.row(y), FOREGROUND).map(|run| run.len()));
                corridors.extend(corridor_widths_in_row(&image, y));
            }
        }
        // Low percentiles select the runs that cross at a right angle.
        let widths = percentile(&mut walls, 0.35).zip(percentile(&mut corridors, 0.3));
        Ok(widths.map(|(wall, corridor)| Self { wall: wall as f32, corridor: corridor as f32 }))
    }

    /// Returns the distance between adjacent walls.
    pub fn pitch(self) -> f32 {
        self.wall + self.corridor
    }
}

/// Returns the widths of the corridors that row `y` crosses, without the notches in a wall's ragged edge.
pub fn corridor_widths_in_row(binary: &Image, y: usize) -> impl Iterator<Item = usize> {
    let is_corridor = move |gap: &Range<usize>| {
        let is_open = |dy| binary.neighbor((gap.start.midpoint(gap.end), y), (0, dy)) != Some(FOREGROUND);
        let is_between_walls =
            [gap.start.wrapping_sub(1), gap.end].iter().all(|&x| binary.get((x, y)) == Some(FOREGROUND));
        is_between_walls && is_open(-1) && is_open(1)
    };
    find_runs(binary.row(y), BACKGROUND).filter(is_corridor).map(|gap| gap.len())
}
