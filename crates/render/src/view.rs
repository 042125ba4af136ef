//! Conversions between the three coordinate systems.
//!
//! | System | Unit |
//! |---|---|
//! | Tile | One tile. Tile (3, 4) spans 3..4 × 4..5. |
//! | World | Defined by the [`Projection`]. The [`Camera`] moves in it. |
//! | Screen | One device pixel, from the top left corner of the viewport. |

use std::ops::Range;

use clew::maze::{Grid, Point as GridPoint};
use kurbo::{Axis, Point, Rect, Size, Vec2};

use crate::painter::TileTransform;
use crate::{BackgroundImage, Camera, Projection};

/// The nominal width of a thin wall in world units.
const THIN_WALL_WIDTH: f64 = 0.3;
/// The largest tile that zooming reaches.
const MAX_TILE_CSS_PX: f64 = 160.0;
/// The largest tile of [`Camera::Fit`].
const MAX_FIT_TILE_CSS_PX: f64 = 96.0;
/// The offset of a crop handle from its corner, on each axis.
const HANDLE_OFFSET_CSS_PX: f64 = 12.0;

/// The longer side that an exported maze is scaled up to, at most.
const EXPORT_TARGET_SIDE_PX: f64 = 2400.0;
const EXPORT_MAX_TILE_PX: f64 = 48.0;
const EXPORT_MARGIN_PX: f64 = 16.0;

/// A size in whole device pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelSize {
    /// The column count.
    pub width: u32,
    /// The row count.
    pub height: u32,
}

impl PixelSize {
    /// Returns the pixel count.
    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl From<PixelSize> for Size {
    fn from(size: PixelSize) -> Self {
        Self::new(size.width.into(), size.height.into())
    }
}

/// The drawing surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The size in CSS pixels.
    pub size: Size,
    /// Device pixels per CSS pixel.
    pub pixel_ratio: f64,
    /// The space that [`Camera::Fit`] leaves around the maze, in CSS pixels.
    pub margin: f64,
}

impl Viewport {
    /// Returns the size in device pixels, which is at least 1 × 1.
    pub fn pixel_size(&self) -> PixelSize {
        let to_pixels = |css_px: f64| ((css_px * self.pixel_ratio).round() as u32).max(1);
        PixelSize { width: to_pixels(self.size.width), height: to_pixels(self.size.height) }
    }
}

/// A rectangle of tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileRange {
    /// The x coordinates.
    pub columns: Range<u32>,
    /// The y coordinates.
    pub rows: Range<u32>,
}

impl TileRange {
    /// Returns `true` if `position` is in the rectangle.
    pub fn contains(&self, position: GridPoint) -> bool {
        self.columns.contains(&position.x) && self.rows.contains(&position.y)
    }

    /// Returns the tiles in row-major order.
    pub fn positions(self) -> impl Iterator<Item = GridPoint> {
        self.rows.flat_map(move |y| self.columns.clone().map(move |x| GridPoint::new(x, y)))
    }
}

/// A camera resolved against a grid and a viewport, for one frame.
#[derive(Clone, PartialEq)]
pub struct View {
    /// The drawing surface.
    pub viewport: Viewport,
    /// The layout of the tiles.
    pub projection: Projection,
    /// The screen position of the world origin, in whole pixels.
    pub origin: Point,
    /// Device pixels per world unit.
    pub scale: f64,
    column_count: u32,
    row_count: u32,
    /// The width of even rows and columns in world units.
    wall_width: f64,
    is_export: bool,
}

impl View {
    /// Returns the view of `grid`, laid out by `projection`, that `camera` gives in `viewport`.
    pub fn new(grid: &Grid, projection: Projection, viewport: Viewport, camera: Camera) -> Self {
        let mut view = Self::unscaled(grid, projection, viewport);
        view.set_scale(match camera {
            Camera::Fit => view.fit_scale(),
            Camera::Free { scale, .. } => scale * viewport.pixel_ratio,
        });
        view.center_on(match camera {
            Camera::Fit => view.world_size().to_rect().center(),
            Camera::Free { center, .. } => center,
        });
        view
    }

    /// Returns the view of all of `grid` for an exported file.
    ///
    /// With [`Projection::Image`] it has the image's own resolution. Otherwise the scale is a whole
    /// number, and every tile or thin wall is at least one pixel wide, however large the grid is.
    /// In this view, endpoint markers and routes do not cover walls.
    pub fn for_export(grid: &Grid, projection: Projection) -> Self {
        let viewport = Viewport { size: Size::ZERO, pixel_ratio: 1.0, margin: 0.0 };
        let mut view = Self { is_export: true, ..Self::unscaled(grid, projection, viewport) };
        let world_size = view.world_size();
        if view.background().is_none() {
            let scale = (EXPORT_TARGET_SIDE_PX / world_size.max_side()).floor();
            view.set_scale(scale.clamp(1.0, EXPORT_MAX_TILE_PX));
            view.viewport.margin = EXPORT_MARGIN_PX;
        }
        let margins = 2.0 * view.viewport.margin;
        view.viewport.size = (world_size * view.scale).ceil() + Size::new(margins, margins);
        view.center_on(world_size.to_rect().center());
        view
    }

    fn unscaled(grid: &Grid, projection: Projection, viewport: Viewport) -> Self {
        Self {
            viewport,
            wall_width: if projection == Projection::ThinWalls { THIN_WALL_WIDTH } else { 1.0 },
            projection,
            origin: Point::ZERO,
            scale: 1.0,
            column_count: grid.width(),
            row_count: grid.height(),
            is_export: false,
        }
    }

    fn set_scale(&mut self, scale: f64) {
        self.scale = scale;
        if self.projection == Projection::ThinWalls {
            // Round to whole pixels, so that all walls are equally thick.
            self.wall_width = ((THIN_WALL_WIDTH * scale).round().max(1.0) / scale).min(1.0);
        }
    }

    fn center_on(&mut self, world_point: Point) {
        let screen_center = Size::from(self.viewport.pixel_size()).to_rect().center();
        self.origin = (screen_center - world_point.to_vec2() * self.scale).round();
    }

    /// Returns the view of `screen_rect`, a part of an export view with whole coordinates.
    pub(crate) fn cropped(&self, screen_rect: Rect) -> Self {
        let viewport = Viewport { size: screen_rect.size(), ..self.viewport };
        Self { viewport, origin: self.origin - screen_rect.origin().to_vec2(), ..self.clone() }
    }

    /// Returns `true` for a view from [`Self::for_export`], or a part of one.
    pub(crate) fn is_export(&self) -> bool {
        self.is_export
    }

    /// Returns the camera after a zoom by `factor` about `anchor`, followed by a pan by `offset`.
    /// Both are in CSS pixels. The result is clamped so that part of the maze stays visible.
    pub fn zoom_and_pan(&self, anchor: Point, factor: f64, offset: Vec2) -> Camera {
        let ratio = self.viewport.pixel_ratio;
        let (old_scale, fit_scale) = (self.scale / ratio, self.fit_scale() / ratio);
        let max_scale = (MAX_TILE_CSS_PX * old_scale * ratio / self.tile_size()).max(2.0 * fit_scale);
        let scale = (old_scale * factor).clamp(fit_scale / 2.0, max_scale);

        let world_anchor = self.screen_to_world((anchor.to_vec2() * ratio).to_point());
        let from_center = anchor + offset - self.viewport.size.to_rect().center();
        let [x, y] = [Axis::Horizontal, Axis::Vertical].map(|axis| {
            let center = world_anchor.get_coord(axis) - from_center.get_coord(axis) / scale;
            center.clamp(0.0, self.world_size().get_coord(axis))
        });
        Camera::Free { center: Point::new(x, y), scale }
    }

    /// Returns the scale at which the whole maze fits inside the viewport's margins.
    fn fit_scale(&self) -> f64 {
        let Viewport { size, pixel_ratio, margin } = self.viewport;
        let [horizontal, vertical] = [Axis::Horizontal, Axis::Vertical].map(|axis| {
            (size.get_coord(axis) - 2.0 * margin).max(1.0) * pixel_ratio / self.world_size().get_coord(axis)
        });
        match horizontal.min(vertical) {
            scale if self.background().is_some() => scale,
            // A whole scale makes all tiles the same size, and from 8 upwards wastes little space.
            scale if scale >= 8.0 => scale.floor().min(MAX_FIT_TILE_CSS_PX * pixel_ratio),
            scale => scale,
        }
    }

    /// Returns the size of the maze, or of its background image, in world units.
    pub fn world_size(&self) -> Size {
        match self.background() {
            Some(image) => image.size,
            None => Size::new(
                self.tile_to_world_coord(self.column_count.into()),
                self.tile_to_world_coord(self.row_count.into()),
            ),
        }
    }

    /// Returns the screen rectangle of the maze, or of its background image.
    pub fn screen_bounds(&self) -> Rect {
        Rect::from_origin_size(self.origin, self.world_size() * self.scale)
    }

    /// Returns the background image, if the projection has one.
    pub fn background(&self) -> Option<&BackgroundImage> {
        if let Projection::Image(image) = &self.projection { Some(image) } else { None }
    }

    /// Returns the screen position of `tile_point`.
    #[inline]
    pub fn tile_to_screen(&self, tile_point: Point) -> Point {
        self.world_to_screen(match self.background() {
            Some(image) => image.mapping.tile_to_image(tile_point),
            None => {
                Point::new(self.tile_to_world_coord(tile_point.x), self.tile_to_world_coord(tile_point.y))
            }
        })
    }

    /// Returns the tile coordinates of `screen_point`, which may lie outside the grid.
    #[inline]
    pub fn screen_to_tile(&self, screen_point: Point) -> Point {
        let world = self.screen_to_world(screen_point);
        match self.background() {
            Some(image) => image.mapping.image_to_tile(world),
            None => Point::new(self.world_to_tile_coord(world.x), self.world_to_tile_coord(world.y)),
        }
    }

    /// Returns the screen position of `world_point`.
    #[inline(always)]
    pub fn world_to_screen(&self, world_point: Point) -> Point {
        Point::new(self.origin.x + world_point.x * self.scale, self.origin.y + world_point.y * self.scale)
    }

    /// Returns the world position of `screen_point`.
    #[inline(always)]
    pub fn screen_to_world(&self, screen_point: Point) -> Point {
        Point::new(
            (screen_point.x - self.origin.x) / self.scale,
            (screen_point.y - self.origin.y) / self.scale,
        )
    }

    /// Returns the tile under `screen_point`, or `None` outside the grid.
    #[inline]
    pub fn tile_at(&self, screen_point: Point) -> Option<GridPoint> {
        let Point { x, y } = self.screen_to_tile(screen_point);
        let is_inside = x >= 0.0 && y >= 0.0 && x < self.column_count.into() && y < self.row_count.into();
        is_inside.then(|| GridPoint::new(x as u32, y as u32))
    }

    /// Returns the screen position of the center of the tile at `position`.
    #[inline]
    pub fn tile_center(&self, position: GridPoint) -> Point {
        self.point_in_tile(position, 0.5, 0.5)
    }

    /// Returns the screen position at the fractions `x` and `y` of the tile at `position`.
    #[inline]
    pub(crate) fn point_in_tile(&self, position: GridPoint, x: f64, y: f64) -> Point {
        self.tile_to_screen(Point::new(f64::from(position.x) + x, f64::from(position.y) + y))
    }

    /// Returns the closed outline of the rectangle whose opposite corner tiles are `from` and `to`.
    pub(crate) fn tile_outline(&self, from: GridPoint, to: GridPoint) -> [Point; 5] {
        let [left, top] = [from.x.min(to.x), from.y.min(to.y)].map(f64::from);
        let [right, bottom] = [from.x.max(to.x) + 1, from.y.max(to.y) + 1].map(f64::from);
        [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            .map(|corner| self.tile_to_screen(corner.into()))
    }

    /// Returns the center and the shorter side of the tile at `position`.
    pub(crate) fn tile_transform(&self, position: GridPoint) -> TileTransform {
        let point = |x, y| self.point_in_tile(position, x, y);
        let (width, height) =
            (point(0.0, 0.5).distance(point(1.0, 0.5)), point(0.5, 0.0).distance(point(0.5, 1.0)));
        TileTransform { center: self.tile_center(position), size: width.min(height) }
    }

    /// Returns the side of an average tile in device pixels.
    pub fn tile_size(&self) -> f64 {
        if self.background().is_none() {
            return self.scale;
        }
        // Measure the diagonal of the central 2 × 2 tiles.
        let center = GridPoint::new(self.column_count / 2, self.row_count / 2);
        self.point_in_tile(center, -1.0, -1.0).distance(self.point_in_tile(center, 1.0, 1.0)) / 8_f64.sqrt()
    }

    /// Returns `css_px` in device pixels.
    pub fn css_to_device(&self, css_px: f64) -> f64 {
        css_px * self.viewport.pixel_ratio
    }

    /// Returns the screen positions of the drag handles for the crop `corners`, which are in image pixels.
    /// A handle is offset outwards to clear an endpoint, but stays in the viewport while its corner does.
    pub fn crop_handles(&self, corners: [Point; 4]) -> [Point; 4] {
        const OUTWARD_SIGNS: [(f64, f64); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let offset = self.css_to_device(HANDLE_OFFSET_CSS_PX);
        let size = Size::from(self.viewport.pixel_size());
        let handle_coord = |corner: f64, sign: f64, side: f64| {
            (corner + sign * offset).min(side - offset).max(offset).clamp(corner - offset, corner + offset)
        };
        std::array::from_fn(|index| {
            let (corner, (sign_x, sign_y)) = (self.world_to_screen(corners[index]), OUTWARD_SIGNS[index]);
            Point::new(
                handle_coord(corner.x, sign_x, size.width),
                handle_coord(corner.y, sign_y, size.height),
            )
        })
    }

    /// Returns a rectangle that contains every visible tile, with about one more on each side.
    pub fn visible_tiles(&self) -> TileRange {
        let size = Size::from(self.viewport.pixel_size());
        let far_corner = self.world_to_screen(self.world_size().to_vec2().to_point());
        let mut bounds = Rect::new(f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY);
        for x in [self.origin.x.max(0.0), far_corner.x.min(size.width)] {
            for y in [self.origin.y.max(0.0), far_corner.y.min(size.height)] {
                bounds = bounds.union_pt(self.screen_to_tile(Point::new(x, y)));
            }
        }
        let to_range = |min: f64, max: f64, tile_count: u32| {
            let end = ((max + 2.0) as u32).min(tile_count);
            ((min - 1.0) as u32).min(end)..end
        };
        TileRange {
            columns: to_range(bounds.x0, bounds.x1, self.column_count),
            rows: to_range(bounds.y0, bounds.y1, self.row_count),
        }
    }

    /// Converts one coordinate from tiles to world units. Only for views without a background image.
    #[inline(always)]
    fn tile_to_world_coord(&self, tile: f64) -> f64 {
        let (pair_start, wall) = ((tile / 2.0).floor() * 2.0, self.wall_width);
        let offset = tile - pair_start;
        pair_start + if offset < 1.0 { offset * wall } else { wall + (offset - 1.0) * (2.0 - wall) }
    }

    /// The inverse of [`Self::tile_to_world_coord`].
    #[inline(always)]
    pub(crate) fn world_to_tile_coord(&self, world: f64) -> f64 {
        let (pair_start, wall) = ((world / 2.0).floor() * 2.0, self.wall_width);
        let offset = world - pair_start;
        pair_start + if offset < wall { offset / wall } else { 1.0 + (offset - wall) / (2.0 - wall) }
    }
}
