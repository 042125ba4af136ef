//! Pan and zoom state.

use kurbo::Point;

/// The part of the world that a viewport shows. One camera serves every pane.
///
/// [`View::zoom_and_pan`](crate::View::zoom_and_pan) computes the camera that follows a gesture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Camera {
    /// The whole maze, at any viewport size.
    #[default]
    Fit,
    /// A position and a zoom that the user has set.
    Free {
        /// The world point at the center of the viewport.
        center: Point,
        /// CSS pixels per world unit.
        scale: f64,
    },
}
