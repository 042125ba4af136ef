//! Projective transformations of the plane.

use kurbo::Point;
use serde::{Deserialize, Serialize};

use crate::polygon::{Point2, from_kurbo, to_kurbo};

/// A 3 × 3 matrix in homogeneous coordinates. It models a camera that looks at a flat page.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Homography([[f64; 3]; 3]);

impl Homography {
    pub const IDENTITY: Self = Self::scale_and_translate(1.0, 0.0, 0.0);

    pub const fn scale_and_translate(scale: f64, dx: f64, dy: f64) -> Self {
        Self([[scale, 0.0, dx], [0.0, scale, dy], [0.0, 0.0, 1.0]])
    }

    pub const fn translate(dx: f64, dy: f64) -> Self {
        Self::scale_and_translate(1.0, dx, dy)
    }

    /// Maps the `width` × `height` rectangle at the origin to `corners`, clockwise from the top left.
    pub fn rect_to_quad(width: f64, height: f64, corners: [Point2; 4]) -> Self {
        let [a, b, c, d] = corners.map(|corner| corner.map(f64::from));
        let cross = |p: [f64; 2], q: [f64; 2]| p[0] * q[1] - p[1] * q[0];
        let (right, bottom) = ([b[0] - c[0], b[1] - c[1]], [d[0] - c[0], d[1] - c[1]]);
        let skew = [a[0] - b[0] + c[0] - d[0], a[1] - b[1] + c[1] - d[1]];
        let (g, h) = (cross(skew, bottom) / cross(right, bottom), cross(right, skew) / cross(right, bottom));
        let row = |i: usize| [(b[i] * (1.0 + g) - a[i]) / width, (d[i] * (1.0 + h) - a[i]) / height, a[i]];
        Self([row(0), row(1), [g / width, h / height, 1.0]])
    }

    #[inline(always)]
    pub fn apply(&self, Point { x, y }: Point) -> Point {
        let [a, b, c] = &self.0;
        let w = c[0] * x + c[1] * y + c[2];
        Point::new((a[0] * x + a[1] * y + a[2]) / w, (b[0] * x + b[1] * y + b[2]) / w)
    }

    /// Like [`Self::apply`], in single precision.
    pub fn apply_f32(&self, point: Point2) -> Point2 {
        from_kurbo(self.apply(to_kurbo(point)))
    }

    /// Returns the composition that applies `self` first, and then `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self(next.0.map(|row| [0, 1, 2].map(|j| (0..3).map(|k| row[k] * self.0[k][j]).sum())))
    }

    /// Returns the adjugate, which acts as the inverse because `apply` cancels a common factor.
    pub fn inverse(&self) -> Self {
        let entry = |i: usize, j: usize| self.0[i % 3][j % 3];
        let cofactor = |i: usize, j: usize| {
            entry(i + 1, j + 1) * entry(i + 2, j + 2) - entry(i + 1, j + 2) * entry(i + 2, j + 1)
        };
        Self([0, 1, 2].map(|i| [0, 1, 2].map(|j| cofactor(j, i))))
    }
}
