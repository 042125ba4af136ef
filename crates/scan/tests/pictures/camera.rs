//! The projection of a simulated photo.

use crate::geometry::Point2;

/// A pinhole camera that is aimed at the center of a canvas.
pub struct Camera {
    pub canvas_center: Point2,
    pub photo_size: Point2,
    pub zoom: f32,
    /// The sine and cosine of the rotation about the optical axis.
    pub roll: (f32, f32),
    /// The relative change of depth per canvas pixel, on each axis.
    pub tilt: Point2,
}

impl Camera {
    pub fn canvas_to_photo(&self, point: Point2) -> Point2 {
        let ((sin, cos), x, y) =
            (self.roll, point[0] - self.canvas_center[0], point[1] - self.canvas_center[1]);
        let scale = self.zoom / (1.0 + self.tilt[0] * x + self.tilt[1] * y);
        [
            self.photo_size[0] / 2.0 + (x * cos - y * sin) * scale,
            self.photo_size[1] / 2.0 + (x * sin + y * cos) * scale,
        ]
    }

    pub fn photo_to_canvas(&self, point: Point2) -> Point2 {
        let ([x, y], (sin, cos)) =
            ([0, 1].map(|axis| (point[axis] - self.photo_size[axis] / 2.0) / self.zoom), self.roll);
        let (x, y) = (x * cos + y * sin, y * cos - x * sin);
        let scale = 1.0 / (1.0 - self.tilt[0] * x - self.tilt[1] * y);
        [self.canvas_center[0] + x * scale, self.canvas_center[1] + y * scale]
    }
}
