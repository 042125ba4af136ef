//! Separates the maze from the other foreground: captions, arrows, frames and clutter.
//!
//! A *stroke* is a connected component of the foreground. Its perimeter serves as its length.

use std::cmp::Reverse;

use clew::Result;

use crate::binarize::{BACKGROUND, FOREGROUND};
use crate::components::{Component, ConnectedComponents, Connectivity};
use crate::image::{Image, Rect};
use crate::markers::Marker;
use crate::polygon::{self, Point2, contains_point, convex_hull};
use crate::stroke_widths::StrokeWidths;

/// The number of strokes that are candidates for the maze's hull.
const MAX_CANDIDATE_STROKES: usize = 400;

/// A binary image that contains only the maze.
pub struct MazeForeground {
    pub binary: Image,
    pub hull: Vec<Point2>,
    pub bounds: Rect,
    pub widths: StrokeWidths,
    /// Dots and letters inside the maze that touch no wall.
    pub islands: Vec<Marker>,
    /// Arrows and letters beside the maze.
    pub labels: Vec<Marker>,
    /// The maze's fraction of the length of all strokes.
    pub length_fraction: f32,
}

/// Returns a first estimate of the maze: the bounds of the longest stroke, and the widths inside them.
pub fn estimate_bounds(binary: &Image) -> Result<Option<(Rect, StrokeWidths)>> {
    let strokes = ConnectedComponents::find(binary, FOREGROUND, Connectivity::Eight)?;
    let mut ranked = rank_strokes(&strokes, binary, 3.0)?.into_iter();
    let Some(stroke) = ranked.find(|stroke| !is_frame(&strokes, stroke)) else { return Ok(None) };
    Ok(StrokeWidths::measure(binary, &stroke.bounds)?.map(|widths| (stroke.bounds.clone(), widths)))
}

/// Erases the strokes of `binary` that lie outside the maze's hull. Returns `None` if no maze remains.
pub fn isolate_maze(mut binary: Image, widths: StrokeWidths) -> Result<Option<MazeForeground>> {
    let strokes = ConnectedComponents::find(&binary, FOREGROUND, Connectivity::Eight)?;
    let Some(hull) = grow_hull(&strokes, &binary, widths)? else { return Ok(None) };

    let pitch = widths.pitch();
    let (mut islands, mut labels) = (Vec::new(), Vec::new());
    let (mut maze_length, mut total_length) = (0, 0);
    for stroke in &strokes.list {
        let (size, center) = (stroke.bounds.max_side(), stroke.bounds.center());
        let is_noise = size < widths.corridor / 4.0;
        let is_inside = !is_noise
            && contains_point(&hull, center, -pitch)
            && stroke_hull(&strokes, stroke)
                .iter()
                .all(|&vertex| contains_point(&hull, vertex, -pitch / 4.0));
        if is_inside {
            maze_length += stroke.perimeter;
        } else {
            strokes.fill(stroke, &mut binary, BACKGROUND);
        }
        let is_surroundings = !is_inside && touches_border(stroke, &binary);
        total_length += if is_noise || is_surroundings { 0 } else { stroke.perimeter };
        if is_inside && is_island(stroke, widths) {
            islands.push(Marker::from_component(&strokes, stroke, None));
        } else if !is_inside && !is_noise && size < 4.0 * pitch && contains_point(&hull, center, -3.0 * pitch)
        {
            labels.push(Marker::from_component(&strokes, stroke, None));
        }
    }
    let Some(bounds) = binary.bounding_box(|value| value == FOREGROUND) else { return Ok(None) };
    let Some(widths) = StrokeWidths::measure(&binary, &bounds)? else { return Ok(None) };
    let length_fraction = maze_length as f32 / total_length as f32;
    Ok(Some(MazeForeground { binary, hull, bounds, widths, islands, labels, length_fraction }))
}

/// Returns `true` if `stroke` is a dot, a letter or noise: it fits in a corridor, and is not a wall segment.
pub fn is_island(stroke: &Component, widths: StrokeWidths) -> bool {
    stroke.bounds.max_side() < widths.corridor * if stroke.is_bar() { 0.3 } else { 0.85 }
}

/// Returns the strokes of at least `min_size` pixels, in decreasing likelihood of being the maze.
fn rank_strokes<'a>(
    strokes: &'a ConnectedComponents,
    binary: &Image,
    min_size: f32,
) -> Result<Vec<&'a Component>> {
    let mut ranked = Vec::new();
    ranked.try_reserve(strokes.list.len())?;
    ranked.extend(strokes.list.iter().filter(|stroke| stroke.bounds.max_side() >= min_size));
    // A stroke that touches the border is more often the table than the maze.
    ranked.sort_unstable_by_key(|stroke| {
        Reverse(stroke.perimeter * if touches_border(stroke, binary) { 1 } else { 8 })
    });
    ranked.truncate(MAX_CANDIDATE_STROKES);
    Ok(ranked)
}

pub fn touches_border(stroke: &Component, binary: &Image) -> bool {
    let Rect { x, y } = &stroke.bounds;
    x.start.min(y.start).min(binary.width - x.end).min(binary.height - y.end) <= 2
}

/// Returns the convex hull of the maze. Openings split its walls into several strokes, so the hull
/// starts from the best stroke and absorbs nearby ones until it stops growing.
fn grow_hull(
    strokes: &ConnectedComponents,
    binary: &Image,
    widths: StrokeWidths,
) -> Result<Option<Vec<Point2>>> {
    let pitch = widths.pitch();
    let mut candidates = rank_strokes(strokes, binary, widths.corridor * 0.8)?;
    let Some(seed_index) = candidates.iter().position(|stroke| !is_frame(strokes, stroke)) else {
        return Ok(None);
    };
    let seed = candidates.remove(seed_index);
    let (mut hull, mut bounds) = (stroke_hull(strokes, seed), seed.bounds.clone());
    let thickness = |stroke: &Component| stroke.area as f32 / stroke.perimeter as f32;
    candidates.retain(|stroke| thickness(stroke) < 2.5 * thickness(seed));

    let may_lack_outer_wall = touches_border(seed, binary)
        || candidates.iter().filter(|stroke| touches_border(stroke, binary)).count() > 2;

    loop {
        let previous_count = candidates.len();
        candidates.retain(|stroke| {
            let size = stroke.bounds.max_side();
            // Without an outer wall, wall stubs stand alone at the border of the image.
            let is_stub = may_lack_outer_wall
                && touches_border(stroke, binary)
                && thickness(stroke) < 1.5 * thickness(seed);
            let maze_fills_image = || bounds.inflate((2.2 * pitch) as usize, binary) == binary.rect();
            let is_medium = size > 2.5 * pitch;
            let is_long = size > 0.3 * bounds.max_side() || is_stub && (is_medium || maze_fills_image());
            // Freehand gaps can cut off a corner of the outer wall.
            let is_corner =
                || size > 0.7 * pitch && is_in_missing_corner(&hull, &stroke_hull(strokes, stroke), pitch);
            // A long stroke only has to come near the hull. A medium one must enter it, which excludes arrows and letters.
            let min_inset = match (is_long, is_medium) {
                (true, _) => -1.4 * pitch,
                _ if is_corner() => -1.4 * pitch,
                (false, true) => 0.5 * pitch,
                (false, false) => return true,
            };
            let mut samples = strokes.positions(stroke).step_by(stroke.area / 2000 + 1);
            let is_absorbed = samples.any(|(x, y)| contains_point(&hull, [x as f32, y as f32], min_inset));
            let is_inside =
                || stroke_hull(strokes, stroke).iter().all(|&vertex| contains_point(&hull, vertex, 0.0));
            if is_absorbed && !is_inside() && !is_frame(strokes, stroke) {
                bounds = bounds.union(&stroke.bounds);
                hull = convex_hull([stroke_hull(strokes, stroke), hull.clone()].concat());
            }
            !is_absorbed
        });
        if candidates.len() == previous_count {
            return Ok(Some(hull));
        }
    }
}

/// Returns `true` if `vertices` lie in the quadrilateral that `hull` nearly fills, and not all in `hull` itself.
fn is_in_missing_corner(hull: &[Point2], vertices: &[Point2], pitch: f32) -> bool {
    let contains_all =
        |polygon: &[Point2]| vertices.iter().all(|&vertex| contains_point(polygon, vertex, -pitch / 4.0));
    !contains_all(hull)
        && hull.len() < 60
        && polygon::enclosing_quad(hull)
            .is_some_and(|quad| polygon::area(hull) > 0.9 * polygon::area(&quad) && contains_all(&quad))
}

/// Returns `true` if `stroke` is a closed outline with no branches, such as a page's border or the table around it.
fn is_frame(strokes: &ConnectedComponents, stroke: &Component) -> bool {
    let Rect { x, y } = &stroke.bounds;
    if !(3.0..4.1).contains(&(stroke.perimeter as f32 / (x.len() + y.len()) as f32)) {
        return false;
    }
    let measure_holes = || -> Result<usize> {
        let mut mask = Image::new(x.len() + 2, y.len() + 2, BACKGROUND)?;
        strokes
            .positions(stroke)
            .for_each(|(column, row)| mask[(column - x.start + 1, row - y.start + 1)] = FOREGROUND);
        // The first component is the exterior.
        Ok(ConnectedComponents::find(&mask, BACKGROUND, Connectivity::Four)?.list[1..]
            .iter()
            .map(|hole| hole.area)
            .sum())
    };
    measure_holes()
        .is_ok_and(|hole_area| hole_area as f32 > 0.2 * polygon::area(&stroke_hull(strokes, stroke)))
}

/// Returns the convex hull of `stroke`.
pub fn stroke_hull(strokes: &ConnectedComponents, stroke: &Component) -> Vec<Point2> {
    let top = stroke.bounds.y.start;
    let mut row_extents = vec![(usize::MAX, 0); stroke.bounds.y.len()];
    for run in strokes.runs(stroke) {
        let (left, right) = &mut row_extents[run.y() - top];
        (*left, *right) = (run.x().start.min(*left), run.x().end);
    }
    let corners = row_extents.iter().zip(top..).flat_map(|(&(left, right), y)| {
        [(left, y), (right, y), (left, y + 1), (right, y + 1)].map(|(x, y)| [x as f32, y as f32])
    });
    convex_hull(corners.collect())
}
