//! Connects the scanner's grid transform to the renderer's background image.

use std::rc::Rc;

use clew::maze::Point;
use clew_render::{BackgroundImage, ImageMapping};
use clew_scan::GridTransform;
use kurbo::Size;
use serde::{Deserialize, Serialize};

/// Where a scanned maze's tiles lie in its image.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ImageGeometry {
    pub size: Size,
    pub transform: GridTransform,
    /// Whether the image has one pixel for each tile, and so shows nothing that the tiles do not.
    pub is_pixel_maze: bool,
}

impl ImageGeometry {
    pub fn to_background(&self) -> Rc<BackgroundImage> {
        let mapping = Box::new(self.clone());
        Rc::new(BackgroundImage { size: self.size, mapping, is_pixel_maze: self.is_pixel_maze })
    }

    /// Returns the center of the tile at `position`, in image pixels.
    pub fn get_tile_center(&self, position: Point) -> kurbo::Point {
        self.transform.tile_center(position)
    }
}

impl ImageMapping for ImageGeometry {
    fn tile_to_image(&self, tile_point: kurbo::Point) -> kurbo::Point {
        self.transform.tile_to_image(tile_point)
    }

    fn image_to_tile(&self, image_point: kurbo::Point) -> kurbo::Point {
        self.transform.image_to_tile(image_point)
    }
}
