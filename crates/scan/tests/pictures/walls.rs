//! Draws the walls and the floor of a fixture in each style.

use crate::canvas::{Canvas, Color};
use crate::fixture::{Shape, Style, WallStyle};
use crate::geometry::{Point2, distance};
use crate::ground_truth::GroundTruth;
use crate::rng::TestRng;

/// Draws what lies under the walls: speckles, a guide grid, and a label in each cell.
pub fn draw_floor(canvas: &mut Canvas, style: &Style, truth: &GroundTruth, rng: &mut TestRng) {
    if style.wall_style == WallStyle::Hedge {
        for _ in 0..canvas.width * canvas.height / 40 {
            let point = [rng.uniform(0.0, canvas.width as f32), rng.uniform(0.0, canvas.height as f32)];
            canvas.draw_line(
                [point; 2],
                rng.uniform(1.0, 3.0),
                shade(style.background, rng.uniform(0.82, 1.08)),
            );
        }
    }
    if let Some(color) = style.guide_color {
        let segments = truth.edges.iter().flat_map(|edge| edge.polyline.array_windows());
        segments.for_each(|&segment| canvas.draw_line(segment, 1.0, color));
    }
    for &center in truth.centers.iter().filter(|_| style.has_cell_labels) {
        canvas.draw_text(rng.choose(&["S", "EN", "OR", "Z"]), center, 0.22 * style.pitch, [20.0; 3]);
    }
}

pub fn draw_walls(canvas: &mut Canvas, style: &Style, truth: &GroundTruth, rng: &mut TestRng) {
    let walls =
        truth.edges.iter().filter(|edge| edge.is_wall && (style.has_outer_wall || edge.neighbor.is_some()));
    let mut segments: Vec<[Point2; 2]> =
        walls.flat_map(|edge| edge.polyline.array_windows().copied()).collect();
    if style.corner_gap > 0.0 {
        for segment in &mut segments {
            let gap =
                if rng.random_below(3) == 0 { rng.uniform(0.0, style.corner_gap) * style.pitch } else { 0.0 };
            segment[0] = locate_point(*segment, gap, 0.0);
        }
    }
    let (width, foreground) = (style.wall_width, style.foreground);
    match style.wall_style {
        WallStyle::Solid => draw_solid_walls(canvas, style, truth, &segments),
        WallStyle::Outlined(fill) => {
            segments.iter().for_each(|&segment| draw_segment(canvas, style, segment, width, foreground));
            segments.iter().for_each(|&segment| draw_segment(canvas, style, segment, width - 3.0, fill));
        }
        WallStyle::Dashed(period) => {
            for &segment in &segments {
                let length = distance(segment[0], segment[1]);
                let period = length / (length / period).round().max(1.0);
                for start in (0..(length / period).round() as usize).map(|index| index as f32 * period) {
                    let dash =
                        [0.25, 0.75].map(|fraction| locate_point(segment, start + fraction * period, 0.0));
                    canvas.draw_line(dash, width, foreground);
                }
            }
        }
        WallStyle::Doubled => {
            for (&segment, offset) in
                segments.iter().flat_map(|segment| [(segment, -width / 2.0), (segment, width / 2.0)])
            {
                let line =
                    [0.0, distance(segment[0], segment[1])].map(|along| locate_point(segment, along, offset));
                canvas.draw_line(line, 1.3, foreground);
            }
        }
        WallStyle::Echoed => {
            draw_solid_walls(canvas, style, truth, &segments);
            for &segment in &segments {
                for _ in 0..style.pitch as usize / 4 {
                    let (start, offset) =
                        (rng.uniform(0.0, style.pitch - 6.0), rng.choose(&[-1.0, 1.0]) * (width / 2.0 + 3.5));
                    let dash = [start, start + 6.0].map(|along| locate_point(segment, along, offset));
                    canvas.draw_line(dash, 1.0, foreground);
                }
            }
        }
        WallStyle::Hedge => {
            segments.iter().for_each(|&segment| canvas.draw_line(segment, width, shade(foreground, 0.7)));
            for &segment in &segments {
                for _ in 0..2 * style.pitch as usize {
                    let along = rng.uniform(0.0, distance(segment[0], segment[1]));
                    let leaf = locate_point(segment, along, rng.uniform(-0.5, 0.5) * width);
                    canvas.draw_line(
                        [leaf; 2],
                        rng.uniform(2.0, 4.0),
                        shade(foreground, rng.uniform(0.5, 1.6)),
                    );
                }
            }
        }
    }
}

fn draw_solid_walls(canvas: &mut Canvas, style: &Style, truth: &GroundTruth, segments: &[[Point2; 2]]) {
    if style.wall_width > style.pitch / 3.0 && matches!(style.shape, Shape::Squares(..)) {
        // A block maze has a post at every corner, even where no wall touches it.
        for edge in &truth.edges {
            canvas.fill_rect([edge.polyline[0]; 2], style.wall_width / 2.0, style.foreground);
        }
    }
    for &segment @ [[x, y], _] in segments {
        let gradient_color = [0.0, 2.1, 4.2].map(|phase: f32| 110.0 + 110.0 * ((x + y) / 90.0 + phase).sin());
        let color = if style.is_multicolored { gradient_color } else { style.foreground };
        draw_segment(canvas, style, segment, style.wall_width, color);
    }
}

/// Draws a line with square caps on an undistorted square grid, and otherwise with round ones.
fn draw_segment(canvas: &mut Canvas, style: &Style, segment: [Point2; 2], width: f32, color: Color) {
    if style.distortion == 0.0 && matches!(style.shape, Shape::Squares(..) | Shape::Disc(_)) {
        canvas.fill_rect(segment, width / 2.0, color);
    } else {
        canvas.draw_line(segment, width, color);
    }
}

/// Returns the point that is `along` pixels from the start of a segment, and `offset` pixels to its side.
fn locate_point([from, to]: [Point2; 2], along: f32, offset: f32) -> Point2 {
    let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]) / distance(from, to));
    [from[0] + along * dx - offset * dy, from[1] + along * dy + offset * dx]
}

fn shade(color: Color, factor: f32) -> Color {
    color.map(|channel| channel * factor)
}
