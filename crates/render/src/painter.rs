//! The vector drawing interface that an HTML canvas and an SVG file both implement.

use kurbo::{Point, Vec2};

use crate::Color;

/// Builds a path, and then strokes or fills it, which starts a new path. Units are device pixels.
pub trait Painter {
    /// Adds a polyline through `points` to the path.
    fn add_polyline(&mut self, points: &[Point]);
    /// Adds the circle of `radius` around `center` to the path.
    fn add_circle(&mut self, center: Point, radius: f64);
    /// Strokes the path with round caps and joins. For speed, an implementation may draw a line of
    /// small `width` thinner, and with square caps.
    fn stroke_path(&mut self, color: Color, width: f64);
    /// Fills the path with `color`.
    fn fill_path(&mut self, color: Color);
    /// Draws `text` centered on `center`.
    fn draw_text(&mut self, text: &str, center: Point, font_size: f64, color: Color);
    /// Returns `true` if the painter needs the long routes too, which a
    /// [`Rasterizer`](crate::Rasterizer) otherwise draws.
    fn strokes_long_routes(&self) -> bool {
        false
    }
}

/// Maps the local coordinates of a glyph, in tile sides from the tile's center, to the screen.
#[derive(Clone, Copy)]
pub(crate) struct TileTransform {
    pub center: Point,
    pub size: f64,
}

impl TileTransform {
    pub fn apply(self, x: f64, y: f64) -> Point {
        self.center + Vec2::new(x, y) * self.size
    }

    pub fn add_polyline(self, painter: &mut dyn Painter, shape: &[(f64, f64)]) {
        self.add_rotated_polyline(painter, Vec2::new(1.0, 0.0), shape);
    }

    /// Adds `shape`, rotated so that its x axis points along the unit vector `direction`.
    pub fn add_rotated_polyline(self, painter: &mut dyn Painter, direction: Vec2, shape: &[(f64, f64)]) {
        let Vec2 { x: cos, y: sin } = direction;
        let points: Vec<Point> =
            shape.iter().map(|(x, y)| self.apply(x * cos - y * sin, x * sin + y * cos)).collect();
        painter.add_polyline(&points);
    }

    pub fn add_square(self, painter: &mut dyn Painter, half_side: f64) {
        let (min, max) = (-half_side, half_side);
        self.add_polyline(painter, &[(min, min), (max, min), (max, max), (min, max), (min, min)]);
    }

    /// Returns the unit vector from the center to `target`, or zero if they coincide.
    pub fn direction_to(self, target: Point) -> Vec2 {
        let offset = target - self.center;
        let length = offset.hypot().max(f64::MIN_POSITIVE);
        Vec2::new(offset.x / length, offset.y / length)
    }
}
