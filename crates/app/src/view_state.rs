//! The camera that all panes share, and the inspected tile.

use clew::maze::{Direction, Point};
use clew_render::{Camera, Projection, View, Viewport, WallStyle};
use kurbo::{Size, Vec2};

use crate::Model;

/// The cursor is kept this fraction of the viewport away from its edges.
const CURSOR_MARGIN_FRACTION: f64 = 0.1;

/// A command that changes what part of the maze is shown or inspected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    /// Reports the panes' size.
    SetViewport(Viewport),
    /// Zooms by a factor about a point in CSS pixels, or about the center.
    Zoom(f64, Option<kurbo::Point>),
    /// Shows the whole maze.
    Fit,
    /// Moves the inspected tile, and the camera if necessary.
    MoveCursor(Direction),
    /// Stops inspecting a tile.
    ClearCursor,
}

impl ViewCommand {
    /// One step of the zoom-in button or key.
    pub const ZOOM_IN: Self = Self::Zoom(1.6, None);
    /// One step of the zoom-out button or key.
    pub const ZOOM_OUT: Self = Self::Zoom(1.0 / 1.6, None);
}

pub(crate) struct ViewState {
    pub camera: Camera,
    pub viewport: Viewport,
    pub hovered: Option<Point>,
    /// The inspected tile, if it stays when the pointer moves.
    pub pinned: Option<Point>,
    /// The open count and the wall style that the camera belongs to.
    subject: (u32, WallStyle),
}

impl Default for ViewState {
    fn default() -> Self {
        Self {
            camera: Camera::Fit,
            viewport: Viewport { size: Size::new(800.0, 600.0), pixel_ratio: 1.0, margin: 24.0 },
            hovered: None,
            pinned: None,
            subject: Default::default(),
        }
    }
}

impl ViewState {
    /// Resets the camera if `model` has another maze or another wall style.
    pub fn sync(&mut self, model: &Model) {
        let subject = (model.open_count, model.options.display.wall_style);
        if subject.0 != self.subject.0 {
            (self.hovered, self.pinned) = (None, None);
        }
        if std::mem::replace(&mut self.subject, subject) != subject {
            self.camera = Camera::Fit;
        }
    }

    pub fn build_view(&self, model: &Model) -> View {
        let scan = model.document.scan.as_ref().filter(|scan| !scan.geometry.is_pixel_maze);
        let projection = match (model.options.display.wall_style, scan) {
            (WallStyle::Auto, Some(scan)) => Projection::Image(scan.background.clone()),
            _ => Projection::from_thin_walls(model.has_thin_walls()),
        };
        View::new(model.document.maze().grid(), projection, self.viewport, self.camera)
    }

    /// Returns the inspected tile.
    pub fn cursor(&self, model: &Model) -> Option<Point> {
        self.pinned.or(self.hovered).filter(|&position| model.document.maze().grid().contains(position))
    }

    pub fn css_to_device(&self, point: kurbo::Point) -> kurbo::Point {
        (point.to_vec2() * self.viewport.pixel_ratio).to_point()
    }

    /// Runs `command`. A cursor that does not exist yet appears at `default_cursor`.
    pub fn dispatch(&mut self, command: ViewCommand, model: &Model, default_cursor: impl FnOnce() -> Point) {
        match command {
            ViewCommand::SetViewport(viewport) => self.viewport = viewport,
            ViewCommand::Zoom(factor, anchor) => {
                let anchor = anchor.unwrap_or(self.viewport.size.to_rect().center());
                self.camera = self.build_view(model).zoom_and_pan(anchor, factor, Vec2::ZERO);
            }
            ViewCommand::Fit => self.camera = Camera::Fit,
            ViewCommand::ClearCursor => (self.pinned, self.hovered) = (None, None),
            ViewCommand::MoveCursor(direction) => {
                let grid = model.document.maze().grid();
                let step = |from: Point| {
                    Some(from.offset_by(direction)).filter(|&to| grid.contains(to)).unwrap_or(from)
                };
                let position = self.cursor(model).map_or_else(default_cursor, step);
                self.pinned = Some(position);
                self.scroll_into_view(position, model);
            }
        }
    }

    fn scroll_into_view(&mut self, position: Point, model: &Model) {
        let (view, size) = (self.build_view(model), self.viewport.size);
        let center = view.tile_center(position).to_vec2() / self.viewport.pixel_ratio;
        let get_offset = |coordinate: f64, side: f64| {
            coordinate.clamp(side * CURSOR_MARGIN_FRACTION, side * (1.0 - CURSOR_MARGIN_FRACTION))
                - coordinate
        };
        let offset = Vec2::new(get_offset(center.x, size.width), get_offset(center.y, size.height));
        if self.camera != Camera::Fit && offset != Vec2::ZERO {
            self.camera = view.zoom_and_pan(kurbo::Point::ZERO, 1.0, offset);
        }
    }
}
