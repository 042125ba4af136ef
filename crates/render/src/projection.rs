//! The layouts of tiles in world coordinates.

use std::rc::Rc;

use kurbo::{Point, Size};

/// An invertible map between continuous tile coordinates and image pixels. In both, (3, 4) is the
/// top left corner of the tile or pixel that spans 3..4 × 4..5.
///
/// The application implements it for the scanner's `GridTransform`.
pub trait ImageMapping {
    /// Returns the image position of `tile_point`.
    fn tile_to_image(&self, tile_point: Point) -> Point;
    /// Returns the tile coordinates of `image_point`, which may lie outside the grid.
    fn image_to_tile(&self, image_point: Point) -> Point;
}

/// The geometry of the image that a maze was scanned from. The caller owns and draws its pixels.
pub struct BackgroundImage {
    /// The size of the image in pixels.
    pub size: Size,
    /// The position of the tiles on the image.
    pub mapping: Box<dyn ImageMapping>,
    /// Whether the image has about one pixel per tile. The tiles then cover it, so that edits show.
    pub is_pixel_maze: bool,
}

/// How tile coordinates map to world coordinates.
#[derive(Clone)]
pub enum Projection {
    /// Every tile is a unit square.
    Squares,
    /// Even rows and columns are narrow. A wall and a cell together are two units wide.
    ThinWalls,
    /// Tiles lie on the image that they were scanned from. The world unit is the image pixel.
    Image(Rc<BackgroundImage>),
}

impl Projection {
    /// Returns `ThinWalls` if `has_thin_walls`, and otherwise `Squares`.
    pub fn from_thin_walls(has_thin_walls: bool) -> Self {
        if has_thin_walls { Self::ThinWalls } else { Self::Squares }
    }
}

/// Images are compared by identity.
impl PartialEq for Projection {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Image(left), Self::Image(right)) => Rc::ptr_eq(left, right),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}
