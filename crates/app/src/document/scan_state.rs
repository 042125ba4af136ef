//! A maze that was scanned from an image.

use std::rc::Rc;

use clew::maze::{Maze, Point};
use clew_render::{BackgroundImage, ImageMapping};
use clew_scan::{GridKind, Hints, Scan};

use super::{Document, Identity, Origin};
use crate::image_geometry::ImageGeometry;
use crate::{Error, Image, Notice, Result};

/// The scan that a document came from, kept so that it can be shown on its image and corrected.
#[derive(Clone)]
pub(crate) struct ScanState {
    pub image: Image,
    pub geometry: Rc<ImageGeometry>,
    pub background: Rc<BackgroundImage>,
    /// The corrections that it was scanned with.
    pub hints: Hints,
    /// The corners of the scanned region, clockwise from the top left.
    pub corners: [kurbo::Point; 4],
    /// Whether light pixels were classified as wall.
    pub is_inverted: bool,
    /// The scanner's result. Tiles that differ from it are the user's edits.
    pub scanned_maze: Maze,
}

impl Document {
    pub(crate) fn from_scan(scan: Scan, image: Image, hints: Hints, title: &str, identity: Identity) -> Self {
        let is_pixel_maze =
            scan.kind != GridKind::Traced && image.size.area() < 2.0 * f64::from(scan.maze.grid().area());
        let geometry = Rc::new(ImageGeometry { size: image.size, transform: scan.transform, is_pixel_maze });
        let state = ScanState {
            image,
            background: geometry.to_background(),
            geometry,
            hints,
            corners: scan.corners,
            is_inverted: scan.is_inverted,
            scanned_maze: scan.maze.clone(),
        };
        Self {
            has_thin_walls: scan.kind == GridKind::Cells,
            notices: scan.warnings.into_iter().map(Notice::Scan).collect(),
            scan: Some(state),
            ..Self::new(scan.maze, title, Origin::Inline, identity)
        }
    }

    /// Returns the image that the maze was scanned from, if any.
    pub fn image(&self) -> Option<&Image> {
        self.scan.as_ref().map(|scan| &scan.image)
    }

    /// Returns the center of the tile at `position`, in the image's pixels.
    ///
    /// # Errors
    /// If the maze was not scanned from an image.
    pub fn tile_to_image(&self, position: Point) -> Result<kurbo::Point> {
        Ok(self.scan.as_ref().ok_or(Error::NoImage)?.geometry.get_tile_center(position))
    }

    /// Returns the floor tile nearest to `image_point`.
    ///
    /// # Errors
    /// If the maze was not scanned from an image.
    pub fn image_to_floor_tile(&self, image_point: kurbo::Point) -> Result<Option<Point>> {
        let geometry = &self.scan.as_ref().ok_or(Error::NoImage)?.geometry;
        Ok(geometry.transform.nearest_floor(self.maze.grid(), image_point))
    }

    /// Repeats on this scan the edits that were made to `previous`, an earlier scan of the same image.
    /// The grids may differ, so tiles are matched by their positions in the image.
    pub(crate) fn copy_edits_from(&mut self, previous: &Self) {
        let (Some(new), Some(old)) = (self.scan.clone(), &previous.scan) else { return };
        let (edited, original) = (previous.maze.grid(), old.scanned_maze.grid());
        if edited == original {
            return;
        }
        let (grid, maze) = (new.scanned_maze.grid(), self.maze_mut());
        for position in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y))) {
            let old_point = old.geometry.image_to_tile(new.geometry.get_tile_center(position));
            let old_position = Point::new(old_point.x as u32, old_point.y as u32);
            if old_point.x.min(old_point.y) >= 0.0 && edited.get(old_position) != original.get(old_position) {
                maze.set_tile(position, edited.get(old_position));
            }
        }
        self.is_lattice = self.is_lattice && self.has_thin_walls || self.maze.grid().is_lattice();
    }
}
