//! Markers on top of the maze: the endpoints, the solver's position, the robot and the selection.

use clew::maze::{Point as GridPoint, WALL};

use crate::labels::are_labels_shown;
use crate::painter::TileTransform;
use crate::{Color, Painter, Scene, ShapePreview, TileRange, View};

/// The smallest size of a marker at any zoom.
const MIN_MARKER_CSS_PX: f64 = 15.0;
const MIN_ROBOT_CSS_PX: f64 = 22.0;
/// The stroke width of a marker's halo. Half of it lies outside the marker.
const HALO_WIDTH_CSS_PX: f64 = 3.0;
/// In an export, the smallest tile that holds an endpoint's symbol.
const MIN_EXPORT_SYMBOL_PX: f64 = 6.0;
/// With more exits than this, exit markers are not enlarged beyond their tiles.
pub const MAX_ENLARGED_EXITS: usize = 16;
/// The largest number of exits in one frame.
pub const MAX_DRAWN_EXITS: usize = 2000;

// Shapes, in marker sizes from the center.
const START_RADIUS: f64 = 0.41;
const EXIT_HALF_SIDE: f64 = 0.38;
const FLAG: [(f64, f64); 6] =
    [(-0.19, 0.26), (-0.19, -0.26), (0.25, -0.1), (-0.11, 0.06), (-0.11, 0.26), (-0.19, 0.26)];
const ARROWHEAD: [(f64, f64); 5] = [(0.48, 0.0), (-0.38, 0.4), (-0.2, 0.0), (-0.38, -0.4), (0.48, 0.0)];
const ROBOT_BODY: [(f64, f64); 5] = [(-0.4, -0.26), (0.4, -0.26), (0.4, 0.34), (-0.4, 0.34), (-0.4, -0.26)];

pub fn paint_markers(scene: &Scene, view: &View, painter: &mut dyn Painter) {
    if scene.generation.is_some() {
        return;
    }
    let mut markers = MarkerPainter { scene, view, painter };
    if view.is_export() && view.tile_size() < MIN_EXPORT_SYMBOL_PX {
        markers.tint_endpoints();
    } else {
        markers.paint_endpoints();
    }
    markers.paint_solver();
    markers.paint_robot();
    markers.paint_selection();
}

struct MarkerPainter<'a> {
    scene: &'a Scene<'a>,
    view: &'a View,
    painter: &'a mut dyn Painter,
}

impl MarkerPainter<'_> {
    /// Returns the transform of a marker at `position` that is at least `min_css_px` wide.
    fn marker_transform(&self, position: GridPoint, min_css_px: f64) -> TileTransform {
        let TileTransform { center, size } = self.view.tile_transform(position);
        let tile_size = self.view.tile_size();
        TileTransform {
            center,
            size: size.clamp(tile_size, tile_size * 1.3).max(self.view.css_to_device(min_css_px)),
        }
    }

    fn halo_width(&self) -> f64 {
        self.view.css_to_device(HALO_WIDTH_CSS_PX)
    }

    /// Fills the path that `add_shape` builds, over a halo of `halo_width`.
    fn fill_with_halo(&mut self, color: Color, halo_width: f64, add_shape: &dyn Fn(&mut dyn Painter)) {
        add_shape(self.painter);
        self.painter.stroke_path(self.scene.palette.halo, halo_width);
        add_shape(self.painter);
        self.painter.fill_path(color);
    }

    /// Returns the exits to draw. All pieces of an export must select the same ones, so those are not culled.
    fn drawn_exits(&self) -> Vec<GridPoint> {
        let (maze, visible_tiles) = (self.scene.maze, self.view.visible_tiles());
        let is_drawn = |&exit: &GridPoint| {
            (self.view.is_export() || visible_tiles.contains(exit))
                && self.scene.is_visible(maze.grid().tile(exit))
        };
        maze.exits().iter().copied().filter(is_drawn).take(MAX_DRAWN_EXITS).collect()
    }

    /// Draws the start as a disc, and each exit as a flag on a square.
    fn paint_endpoints(&mut self) {
        let (scene, view, palette) = (self.scene, self.view, self.scene.palette);
        // In an export a marker and its halo stay inside the tile, so that they cover no wall.
        let (min_css_px, halo_width) = if view.is_export() {
            (0.0, self.halo_width().min(view.tile_size() * (1.0 - 2.0 * START_RADIUS)))
        } else {
            (MIN_MARKER_CSS_PX, self.halo_width())
        };
        let shows_labels = are_labels_shown(scene, view);
        let endpoint_transform = |position: GridPoint, is_enlarged: bool| {
            let transform = if is_enlarged {
                self.marker_transform(position, min_css_px)
            } else {
                view.tile_transform(position)
            };
            // On a tile with labels, the marker shrinks into the top left corner.
            if shows_labels && scene.reached_from(position).is_some() {
                TileTransform { center: transform.apply(-0.33, -0.33), size: transform.size * 0.36 }
            } else {
                transform
            }
        };
        let enlarges_exits = scene.maze.exits().len() <= MAX_ENLARGED_EXITS;
        let exits: Vec<_> =
            self.drawn_exits().into_iter().map(|exit| endpoint_transform(exit, enlarges_exits)).collect();
        let start = endpoint_transform(scene.maze.start(), true);

        self.fill_with_halo(palette.exit, halo_width, &|painter| {
            exits.iter().for_each(|exit| exit.add_square(painter, EXIT_HALF_SIDE));
        });
        exits.iter().for_each(|exit| exit.add_polyline(self.painter, &FLAG));
        self.painter.fill_path(palette.halo);

        self.fill_with_halo(palette.start, halo_width, &|painter| {
            painter.add_circle(start.center, start.size * START_RADIUS);
        });
        self.painter.add_circle(start.center, start.size * 0.15);
        self.painter.fill_path(palette.halo);
    }

    /// Marks the endpoints of an export whose tiles are too small for symbols. It fills each endpoint's
    /// tile, and tints the floor in a disc around the start and in a square around an exit.
    fn tint_endpoints(&mut self) {
        let (maze, palette) = (self.scene.maze, self.scene.palette);
        let radius = (MIN_MARKER_CSS_PX / 2.0 / self.view.tile_size().max(1.0)) as u32;
        let exits = self.drawn_exits();
        if maze.exits().len() <= MAX_ENLARGED_EXITS {
            exits.iter().for_each(|&exit| self.add_floor_around(exit, radius, u32::MAX));
            self.painter.fill_path(palette.exit.lerp(palette.floor, 150));
        }
        self.add_floor_around(maze.start(), radius, radius * radius + radius / 2);
        self.painter.fill_path(palette.start.lerp(palette.floor, 150));
        for (endpoints, color) in [(&exits[..], palette.exit), (&[maze.start()], palette.start)] {
            endpoints.iter().for_each(|&tile| self.painter.add_polyline(&self.view.tile_outline(tile, tile)));
            self.painter.fill_path(color);
        }
    }

    /// Adds the visible floor tiles within `radius` of `center` on each axis, and within `max_distance_squared`.
    fn add_floor_around(&mut self, center: GridPoint, radius: u32, max_distance_squared: u32) {
        let grid = self.scene.maze.grid();
        let span = |middle: u32, side: u32| middle.saturating_sub(radius)..(middle + radius + 1).min(side);
        let square = TileRange { columns: span(center.x, grid.width()), rows: span(center.y, grid.height()) };
        for position in square.positions() {
            let distance_squared =
                position.x.abs_diff(center.x).pow(2) + position.y.abs_diff(center.y).pow(2);
            if distance_squared <= max_distance_squared
                && grid.get(position) != WALL
                && self.scene.is_visible(grid.tile(position))
            {
                self.painter.add_polyline(&self.view.tile_outline(position, position));
            }
        }
    }

    /// Draws a walker as an arrowhead. For a search, it outlines the tile that was closed last.
    fn paint_solver(&mut self) {
        let (scene, view) = (self.scene, self.view);
        let Some(run) = scene.run.filter(|run| run.route_at(scene.tick).is_none()) else { return };
        let snapshot = run.snapshot(scene.tick);
        let Some(position) = snapshot.position else { return };
        let (transform, color) = (self.marker_transform(position, MIN_MARKER_CSS_PX), scene.palette.walker);
        if let Some(heading) = snapshot.heading {
            let (dx, dy) = heading.delta();
            let front = view.point_in_tile(position, f64::from(1 + dx) / 2.0, f64::from(1 + dy) / 2.0);
            self.fill_with_halo(color, self.halo_width(), &|painter| {
                transform.add_rotated_polyline(painter, transform.direction_to(front), &ARROWHEAD);
            });
        } else {
            transform.add_square(self.painter, 0.5);
            let width = (transform.size * 0.12).clamp(view.css_to_device(2.5), view.css_to_device(4.0));
            self.painter.stroke_path(color, width);
        }
    }

    fn paint_robot(&mut self) {
        let (scene, view) = (self.scene, self.view);
        let (Some(progress), Some(route)) = (scene.robot_progress, scene.route()) else { return };
        let move_count = progress * (route.len() - 1) as f64;
        let [from, to] =
            [move_count.floor(), move_count.ceil()].map(|index| view.tile_center(route[index as usize]));
        let size = (view.tile_size() * 1.1).max(view.css_to_device(MIN_ROBOT_CSS_PX));
        let transform = TileTransform { center: from.lerp(to, move_count.fract()), size };
        self.fill_with_halo(scene.palette.walker, self.halo_width(), &|painter| {
            transform.add_polyline(painter, &ROBOT_BODY);
            painter.add_circle(transform.apply(0.0, -0.38), size * 0.1);
        });
        for eye_x in [-0.17, 0.17] {
            self.painter.add_circle(transform.apply(eye_x, 0.0), size * 0.1);
        }
        self.painter.fill_path(scene.palette.halo);
    }

    /// Draws the shape preview, the cursor, and the crop outline with its handles.
    fn paint_selection(&mut self) {
        let (scene, view) = (self.scene, self.view);
        let crop = scene
            .crop_corners
            .map(|corners| (corners.map(|corner| view.world_to_screen(corner)), view.crop_handles(corners)));
        for (color, width_css_px) in [(scene.palette.halo, 4.5), (scene.palette.walker, 2.0)] {
            match scene.shape_preview {
                Some(ShapePreview::Line(from, to)) => {
                    self.painter.add_polyline(&[view.tile_center(from), view.tile_center(to)]);
                }
                Some(ShapePreview::Rectangle(from, to)) => {
                    self.painter.add_polyline(&view.tile_outline(from, to))
                }
                None => {}
            }
            if let Some(cursor) = scene.cursor {
                self.painter.add_polyline(&view.tile_outline(cursor, cursor));
            }
            if let Some((corners @ [a, b, c, d], handles)) = crop {
                self.painter.add_polyline(&[a, b, c, d, a]);
                for (corner, handle) in corners.into_iter().zip(handles) {
                    self.painter.add_polyline(&[corner, handle]);
                }
            }
            self.painter.stroke_path(color, view.css_to_device(width_css_px));
        }
        if let Some((_, handles)) = crop {
            self.fill_with_halo(scene.palette.walker, self.halo_width(), &|painter| {
                handles.iter().for_each(|&handle| painter.add_circle(handle, view.css_to_device(7.0)));
            });
        }
    }
}
