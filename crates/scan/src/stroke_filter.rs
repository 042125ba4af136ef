//! Binary morphology that reduces a decorated wall to one solid stroke.

use clew::Result;
use serde::{Deserialize, Serialize};

use crate::binarize::{BACKGROUND, FOREGROUND};
use crate::filters::{DISTANCE_UNIT, distance_transform};
use crate::image::{Image, find_runs};
use crate::statistics::{percentile, stratified_samples};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum StrokeFilter {
    /// An opening, which removes the strokes that are much thinner than the walls: guide lines, text, a thin route.
    RemoveThinStrokes,
    /// A closing, which fills the gaps that are much narrower than the corridors: between dashes, or inside a double line.
    FillNarrowGaps,
}

impl StrokeFilter {
    /// Returns the filtered copy of `binary`, or `None` if its strokes or gaps all have about the same width.
    pub fn apply(self, binary: &Image) -> Result<Option<Image>> {
        let (removed, kept) = match self {
            Self::RemoveThinStrokes => (FOREGROUND, BACKGROUND),
            Self::FillNarrowGaps => (BACKGROUND, FOREGROUND),
        };
        let mut lengths = Vec::new();
        for image in [binary, &binary.transpose()?] {
            let runs =
                stratified_samples(0..image.height, 150).flat_map(|y| find_runs(image.row(y), removed));
            lengths.extend(runs.filter(|run| run.start > 0 && run.end < image.width).map(|run| run.len()));
        }
        let Some(narrow) = percentile(&mut lengths, 0.1) else { return Ok(None) };
        // The narrow runs are followed by a second mode, which is at least twice as long.
        lengths.retain(|&length| length > 2 * narrow + 1);
        let Some(wide) = percentile(&mut lengths, 0.4) else { return Ok(None) };
        let radius = ((narrow as f32).max(0.55 * wide as f32) / 2.0 + 0.5) * f32::from(DISTANCE_UNIT);

        let depths = distance_transform(binary, kept)?;
        // A gap that reaches the border continues beyond it, so it is not narrow.
        let core = Image::from_fn(binary.width, binary.height, |x, y| {
            let is_on_border = x == 0 || y == 0 || x + 1 == binary.width || y + 1 == binary.height;
            u8::from(
                depths[(x, y)] > radius as u16
                    || is_on_border && binary[(x, y)] == BACKGROUND && removed == BACKGROUND,
            )
        })?;
        let restored_radius = radius as u16 + if self == Self::RemoveThinStrokes { 2 } else { 0 };
        let distances = distance_transform(&core, 1)?;
        let filtered = Image::from_fn(binary.width, binary.height, |x, y| {
            if distances[(x, y)] <= restored_radius { binary[(x, y)] } else { kept }
        })?;
        Ok(Some(filtered))
    }
}
