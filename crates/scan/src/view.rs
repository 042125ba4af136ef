//! A [`Source`] as pixels: the working image of one region, with its statistics and grid layouts.

use std::cell::OnceCell;
use std::ops::Range;

use crate::homography::Homography;
use crate::image_stats::ImageStats;
use crate::method::Source;
use crate::period::{self, Layout};
use crate::polygon::{self, Point2, lerp};
use crate::preprocess::{CroppedImage, WorkingImage};
use crate::{CellCount, RgbaImage, ScanError};

/// The margin around a region, relative to its size. It shows the outer side of the outer wall.
const MARGIN_FRACTION: f32 = 0.035;

pub struct View {
    pub working: WorkingImage,
    /// `None` if the image has no contrast.
    pub stats: Option<ImageStats>,
    /// The extent of the region on each axis, in working image coordinates.
    pub extents: [Range<f32>; 2],
    layouts: OnceCell<Vec<Layout>>,
}

impl View {
    /// Returns the view of `source`. `cropped` is the whole crop of `image`, and `pitch` its wall spacing.
    pub fn new(
        image: &RgbaImage,
        cropped: &CroppedImage,
        pitch: f32,
        source: Source,
    ) -> Result<Self, ScanError> {
        let mut working = match source.region {
            None => cropped.to_working_image(pitch)?,
            Some(quad) => CroppedImage::new(image, Some(add_margin(quad)))?.to_working_image(f32::MAX)?,
        };
        if let Some(colors) = source.color_key {
            for color in &mut working.colors.values {
                *color = [((1.0 - colors.wall_share(*color)) * 255.0) as u8; 3];
            }
        }
        let measure = |working: &WorkingImage| {
            ImageStats::measure(&working.colors.rect(), &|x, y| working.colors[(x, y)])
        };
        let mut stats = measure(&working);
        if stats.as_ref().is_some_and(ImageStats::needs_blur) {
            working.blur()?;
            stats = measure(&working);
        }
        let to_working = working.to_input.inverse();
        let [top_left, _, bottom_right, _] =
            source.region.unwrap_or_else(|| cropped.corners()).map(|corner| to_working.apply_f32(corner));
        let extents = [(0, working.colors.width), (1, working.colors.height)]
            .map(|(axis, size)| top_left[axis].max(0.0)..bottom_right[axis].min(size as f32));
        Ok(Self { working, stats, extents, layouts: OnceCell::new() })
    }

    /// Returns the periodic grids that may fit the region, with `cell_count` cells if it is set.
    pub fn layouts(&self, cell_count: Option<CellCount>) -> &[Layout] {
        self.layouts.get_or_init(|| period::find_layouts(&self.working.colors, &self.extents, cell_count))
    }
}

fn add_margin(quad @ [a, _, c, _]: [Point2; 4]) -> [Point2; 4] {
    let [width, height] = polygon::quad_size(quad);
    let margin = (MARGIN_FRACTION * width.max(height)).max(4.0).round();
    if polygon::max_skew(quad) < 0.5 {
        let ([left, top], [right, bottom]) = (a.map(|value| value - margin), c.map(|value| value + margin));
        return [[left, top], [right, top], [right, bottom], [left, bottom]];
    }
    // Scaling about the intersection of the diagonals in the image would change the perspective, so
    // the margin is added in rectified coordinates.
    let to_quad = Homography::rect_to_quad(1.0, 1.0, quad);
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
        .map(|corner| to_quad.apply_f32(lerp([0.5; 2], corner, 1.0 + MARGIN_FRACTION)))
}
