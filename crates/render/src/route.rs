//! Routes. A short route is stroked. A long one is rasterized, because a canvas takes about a second
//! to stroke a million segments.

use std::ops::Range;

use clew::maze::Point as GridPoint;
use kurbo::Point;

use crate::labels::are_labels_shown;
use crate::{Color, Painter, Scene, TileRange, View};

/// The largest number of visible tiles in a stroked route.
const MAX_STROKED_TILES: usize = 5000;

struct RouteLine<'a> {
    points: &'a [GridPoint],
    /// The index ranges of `points` that are visible.
    visible_spans: Vec<Range<usize>>,
    color: Color,
    width: f64,
    is_long: bool,
}

/// Returns the route of `scene`, and then its shortest route if one is shown.
fn collect_lines<'a>(scene: &Scene<'a>, view: &View) -> Vec<RouteLine<'a>> {
    let build_line = |points: &'a [GridPoint], color, width: f64| {
        let visible_spans = find_visible_spans(points, view);
        // All pieces of an export must draw the route by the same method.
        let tile_count =
            if view.is_export() { points.len() } else { visible_spans.iter().map(Range::len).sum() };
        let width = width.min(max_line_width(view));
        RouteLine { points, visible_spans, color, width, is_long: tile_count > MAX_STROKED_TILES }
    };
    let palette = scene.palette;
    let width = (view.tile_size() * 0.3).clamp(view.css_to_device(2.0), view.css_to_device(9.0));
    let route = match scene.route() {
        Some(points) => build_line(points, palette.route, width),
        None if scene.crop_corners.is_some() => build_line(scene.detached_route, palette.route, width),
        None => build_line(scene.detached_route, palette.route.lerp(palette.floor, 140), width),
    };
    let shortest_width = (width * 0.5).max(view.css_to_device(1.5));
    let shortest =
        scene.shortest_route().map(|points| build_line(points, palette.shortest_route, shortest_width));
    [route].into_iter().chain(shortest).collect()
}

/// Returns the tile size in an export whose pixels are its only record of the walls, and otherwise infinity.
fn max_line_width(view: &View) -> f64 {
    let is_limited = view.is_export() && view.background().is_none_or(|image| image.is_pixel_maze);
    if is_limited { view.tile_size().round().max(1.0) } else { f64::INFINITY }
}

/// Returns the index ranges of `points` that are visible in `view`.
///
/// A route moves one tile per step. So from a point that is n tiles from the edge of the visible
/// rectangle, on either side, the next n − 1 points need no test.
fn find_visible_spans(points: &[GridPoint], view: &View) -> Vec<Range<usize>> {
    let TileRange { columns, rows } = view.visible_tiles();
    let distance_outside = |range: &Range<u32>, value: u32| {
        range.start.saturating_sub(value).max((value + 1).saturating_sub(range.end))
    };
    let distance_inside = |range: &Range<u32>, value: u32| (value - range.start).min(range.end - 1 - value);
    let (mut spans, mut index) = (Vec::<Range<usize>>::new(), 0);
    while let Some(point) = points.get(index) {
        let hidden_count = distance_outside(&columns, point.x).max(distance_outside(&rows, point.y)) as usize;
        if hidden_count > 0 {
            index += hidden_count;
            continue;
        }
        let visible_count =
            1 + distance_inside(&columns, point.x).min(distance_inside(&rows, point.y)) as usize;
        let end = (index + visible_count).min(points.len());
        match spans.last_mut() {
            Some(span) if span.end == index => span.end = end,
            _ => spans.push(index..end),
        }
        index = end;
    }
    spans
}

pub fn stroke_routes(scene: &Scene, view: &View, painter: &mut dyn Painter) {
    // Fade the route under labels, which must stay legible.
    let fade_weight = if are_labels_shown(scene, view) { 120 } else { 0 };
    for line in collect_lines(scene, view) {
        if line.is_long && !painter.strokes_long_routes() {
            continue;
        }
        let polylines: Vec<_> =
            line.visible_spans.iter().map(|span| to_polyline(&line.points[span.clone()], view)).collect();
        // A halo separates a line from the walls when it fills more than half of its corridor.
        let halo_width = line.width + view.css_to_device(2.0);
        if view.tile_size() < 2.0 * line.width && halo_width <= max_line_width(view) {
            polylines.iter().for_each(|points| painter.add_polyline(points));
            painter.stroke_path(scene.palette.halo, halo_width);
        }
        polylines.iter().for_each(|points| painter.add_polyline(points));
        painter.stroke_path(line.color.lerp(scene.palette.floor, fade_weight), line.width);
    }
}

/// Returns the screen positions of `points`, without the collinear ones.
fn to_polyline(points: &[GridPoint], view: &View) -> Vec<Point> {
    let is_vertex = |&index: &usize| {
        let (previous, next) = (points[index.saturating_sub(1)], points[(index + 1).min(points.len() - 1)]);
        // On an image a row of tiles need not be straight, so every point is a vertex.
        view.background().is_some()
            || previous.x + next.x != 2 * points[index].x
            || previous.y + next.y != 2 * points[index].y
    };
    (0..points.len()).filter(is_vertex).map(|index| view.tile_center(points[index])).collect()
}

/// Draws each long route into `pixels` as a chain of squares, which are at least a tile wide and so touch.
pub fn rasterize_long_routes(scene: &Scene, view: &View, pixels: &mut [u32]) {
    let size = view.viewport.pixel_size();
    let (width, height) = (size.width as usize, size.height as usize);
    let side = view.tile_size().ceil().max(view.css_to_device(1.5).round()).min(max_line_width(view));
    // Skipping points would make the squares depend on where a piece of an export begins.
    let stride = if view.is_export() { 1 } else { ((side / view.tile_size()) as usize).max(1) };
    let pixel_span = |center: f64, limit: usize| {
        let start = center - side / 2.0 + 0.5;
        (start as usize).min(limit)..((start + side) as usize).min(limit)
    };
    for line in collect_lines(scene, view).iter().filter(|line| line.is_long) {
        let pixel = line.color.to_pixel(255);
        for span in &line.visible_spans {
            for &position in line.points[span.clone()].iter().step_by(stride) {
                let center = view.tile_center(position);
                let columns = pixel_span(center.x, width);
                for row in pixel_span(center.y, height) {
                    pixels[row * width..][columns.clone()].fill(pixel);
                }
            }
        }
    }
}
