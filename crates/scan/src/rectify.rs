//! Removes rotation and perspective, so that the walls of a square grid become axis-aligned.

use clew::Result;
use kurbo::Point;

use crate::binarize::{BACKGROUND, FOREGROUND};
use crate::homography::Homography;
use crate::image::Image;
use crate::polygon::{self, Point2, cross_product, distance, from_kurbo, intersect_lines, lerp};
use crate::segment::MazeForeground;
use crate::stroke_widths::StrokeWidths;

/// The number of rays that are cast inwards from each side to find the outer wall.
const RAY_COUNT: usize = 60;
/// Smaller cells are enlarged to this pitch, because a second rounding to pixels would close their corridors.
const MIN_WARPED_PITCH_PX: f32 = 12.0;
/// The pixel count beyond which cells are not enlarged.
const MAX_ENLARGED_PIXEL_COUNT: f32 = 8e6;

pub struct RectifiedImage {
    pub binary: Image,
    pub to_working: Homography,
}

/// Returns the maze without a warp. The margin keeps a nearby image border, where a maze without an outer wall ends.
pub fn crop_to_maze(foreground: &MazeForeground) -> Result<RectifiedImage> {
    let rect = foreground.bounds.inflate((foreground.widths.pitch() * 1.5) as usize, &foreground.binary);
    let to_working = Homography::translate(rect.x.start as f64, rect.y.start as f64);
    Ok(RectifiedImage { binary: foreground.binary.crop(&rect)?, to_working })
}

/// Returns the corners of the outer wall in `binary`, if its convex `hull` is a quadrilateral that is not
/// already axis-aligned.
pub fn find_skewed_corners(binary: &Image, hull: &[Point2], widths: StrokeWidths) -> Option<[Point2; 4]> {
    let estimate = polygon::enclosing_quad(hull)?;
    if polygon::area(hull) < 0.85 * polygon::area(&estimate) {
        return None;
    }
    let sides: Vec<[Point2; 2]> =
        polygon::edges(&estimate).map(|side| fit_outer_wall(binary, side, widths).unwrap_or(side)).collect();
    let corners = [0, 1, 2, 3].map(|i| intersect_lines(sides[(i + 3) % 4], sides[i]));
    let is_skewed = polygon::max_skew(corners) > (0.1 * widths.corridor).max(0.6);
    let [width, height] = polygon::quad_size(estimate);
    let is_near_estimate = corners
        .iter()
        .zip(estimate)
        .all(|(&corner, estimate)| distance(corner, estimate) < width.max(height));
    (is_skewed && is_near_estimate && polygon::is_convex(&corners)).then_some(corners)
}

/// Returns the maze with `corners` mapped to a rectangle, and a margin for walls that bulge outwards.
pub fn warp_to_rect(foreground: &MazeForeground, corners: [Point2; 4]) -> Result<RectifiedImage> {
    let pitch = foreground.widths.pitch();
    let scale = (MIN_WARPED_PITCH_PX / pitch)
        .min((MAX_ENLARGED_PIXEL_COUNT / polygon::area(&corners)).sqrt())
        .max(1.0);
    let [width, height] = polygon::quad_size(corners).map(|side| (side * scale).ceil());
    let margin = (pitch * scale).min(width.min(height) / 8.0).ceil();
    let rect_to_quad = Homography::rect_to_quad(width.into(), height.into(), corners);
    let to_working = Homography::translate((-margin).into(), (-margin).into()).then(&rect_to_quad);
    let binary =
        Image::from_fn((width + 2.0 * margin) as usize, (height + 2.0 * margin) as usize, |x, y| {
            let point = to_working.apply(Point::new(x as f64 + 0.5, y as f64 + 0.5));
            foreground.binary.sample(from_kurbo(point)).unwrap_or(BACKGROUND)
        })?;
    Ok(RectifiedImage { binary, to_working })
}

/// Fits a line to the outermost foreground along one side, by exhaustive RANSAC. An arrow or a blob
/// that touches the wall enlarges the hull, but is an outlier here.
fn fit_outer_wall(binary: &Image, [from, to]: [Point2; 2], widths: StrokeWidths) -> Option<[Point2; 2]> {
    let length = distance(from, to);
    let normal = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
    let cast_ray = |index: usize| {
        let origin = lerp(from, to, (index as f32 + 0.5) / RAY_COUNT as f32);
        let depths = (0..(length / 2.0) as usize).map(|step| step as f32 / 2.0);
        let mut points = depths.map(|depth| [origin[0] + normal[0] * depth, origin[1] + normal[1] * depth]);
        points.find(|&point| binary.sample(point) == Some(FOREGROUND))
    };
    let hits: Vec<Point2> = (0..RAY_COUNT).filter_map(cast_ray).collect();
    let tolerance = (widths.pitch() * 0.15).max(1.0);
    let find_inliers = |[a, b]: [Point2; 2]| {
        let limit = tolerance * distance(a, b);
        hits.iter().copied().filter(move |&hit| cross_product(a, b, hit).abs() <= limit)
    };
    let pairs = (0..hits.len()).flat_map(|i| (i + RAY_COUNT / 4..hits.len()).map(move |j| (i, j)));
    let best_line = pairs.map(|(i, j)| [hits[i], hits[j]]).max_by_key(|&line| find_inliers(line).count())?;
    // The line through the means of the two halves averages out the pixel quantization.
    let inliers: Vec<Point2> = find_inliers(best_line).collect();
    let mean = |points: &[Point2]| {
        [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32)
    };
    let (first_half, second_half) = inliers.split_at(inliers.len() / 2);
    (inliers.len() >= RAY_COUNT / 3).then(|| [mean(first_half), mean(second_half)])
}
