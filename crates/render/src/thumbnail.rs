//! Small previews of a maze, without a [`Painter`](crate::Painter).

use clew::maze::{Grid, Maze, Point as GridPoint};
use kurbo::{Point, Vec2};

use crate::downsample::DownsampleCache;
use crate::export::{ExportError, encode_png};
use crate::markers::{MAX_DRAWN_EXITS, MAX_ENLARGED_EXITS};
use crate::{Color, Palette, PixelSize, Scene, TileRange, TileShader};

/// The wall is lighter than a dark page and the floor darker than a light page, so the edge shows on both.
const PALETTE: Palette = Palette { wall: Color(0x46536a), floor: Color(0xece8de), ..Palette::LIGHT };
/// The smallest marker radius, as a fraction of the thumbnail's maximum side.
const MIN_MARKER_RADIUS_FRACTION: f64 = 0.04;

/// An opaque preview of a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thumbnail {
    /// The size in pixels.
    pub size: PixelSize,
    /// Four bytes per pixel, in row-major order.
    pub rgba: Vec<u8>,
}

impl Thumbnail {
    /// Returns the thumbnail as a PNG file.
    ///
    /// # Errors
    ///
    /// Returns an [`ExportError`] if memory runs out, or if `rgba` does not match `size`.
    pub fn to_png(&self) -> Result<Vec<u8>, ExportError> {
        encode_png(self.size, &self.rgba)
    }
}

/// Returns a preview of the walls, terrain and endpoints of `maze`, at most `max_side` pixels on each side.
/// A `max_side` of 0 counts as 1. `has_thin_walls` narrows even rows and columns, if there is space.
///
/// A tile is a whole number of pixels, or a pixel is an even number of tiles, so that a lattice causes
/// no moiré. The longer side can therefore be as small as half of `max_side`. It reads each tile once.
pub fn render_thumbnail(maze: &Maze, has_thin_walls: bool, max_side: u32) -> Thumbnail {
    let (grid, max_side) = (maze.grid(), max_side.max(1));
    let scale = Scale::fit(grid.width().max(grid.height()), has_thin_walls, max_side);
    let size = PixelSize { width: scale.pixel_count(grid.width()), height: scale.pixel_count(grid.height()) };
    let scene = Scene::new(maze, &PALETTE);
    let mut canvas = Canvas { size, pixels: shade_tiles(grid, &TileShader::new(&scene, false), scale, size) };

    let center = |position: GridPoint| Point::new(scale.center(position.x), scale.center(position.y));
    let tile_radius = ((scale.center(1) - scale.center(0)) * 0.4).max(0.5);
    let radius = tile_radius.max(f64::from(max_side) * MIN_MARKER_RADIUS_FRACTION);
    let square_norm = |offset: Vec2| offset.x.abs().max(offset.y.abs());
    for &exit in maze.exits().iter().take(MAX_DRAWN_EXITS) {
        if maze.exits().len() <= MAX_ENLARGED_EXITS {
            canvas.fill_marker(center(exit), radius, PALETTE.exit, square_norm);
        } else {
            canvas.fill_shape(center(exit), tile_radius, PALETTE.exit, square_norm);
        }
    }
    canvas.fill_marker(center(maze.start()), radius * 1.1, PALETTE.start, Vec2::hypot);
    Thumbnail { size, rgba: bytemuck::cast_slice(&canvas.pixels).to_vec() }
}

/// The whole-number ratio between tiles and pixels, which is the same on both axes.
#[derive(Clone, Copy)]
enum Scale {
    /// The widths in pixels of the even and of the odd rows and columns.
    Enlarged { even_px: u32, odd_px: u32 },
    /// The side of the block of tiles that one pixel shows.
    Reduced { block_side: u32 },
}

impl Scale {
    /// Returns the largest scale at which `tile_count` tiles take at most `max_side` pixels.
    fn fit(tile_count: u32, has_thin_walls: bool, max_side: u32) -> Self {
        match max_side / tile_count {
            0 => Self::Reduced { block_side: tile_count.div_ceil(max_side).next_multiple_of(2) },
            tile_px => {
                let even_px = if has_thin_walls { (tile_px * 3).div_ceil(10) } else { tile_px };
                Self::Enlarged { even_px, odd_px: 2 * tile_px - even_px }
            }
        }
    }

    /// Returns the number of pixels that the first `tile_count` tiles cover.
    fn pixel_count(self, tile_count: u32) -> u32 {
        match self {
            Self::Enlarged { even_px, odd_px } => tile_count.div_ceil(2) * even_px + tile_count / 2 * odd_px,
            Self::Reduced { block_side } => tile_count.div_ceil(block_side),
        }
    }

    /// Returns the pixel coordinate of the center of the tile, or of the block, at `tile`.
    fn center(self, tile: u32) -> f64 {
        match self {
            Self::Enlarged { .. } => f64::from(self.pixel_count(tile) + self.pixel_count(tile + 1)) / 2.0,
            Self::Reduced { block_side } => f64::from(tile / block_side) + 0.5,
        }
    }
}

/// Returns the pixels of all tiles of `grid`, in row-major order.
fn shade_tiles(grid: &Grid, shader: &TileShader, scale: Scale, size: PixelSize) -> Vec<u32> {
    let all_pixels = TileRange { columns: 0..size.width, rows: 0..size.height };
    match scale {
        Scale::Enlarged { even_px, odd_px } => {
            let pair_px = even_px + odd_px;
            let to_tile = |pixel: u32| pixel / pair_px * 2 + u32::from(pixel % pair_px >= even_px);
            let tiles =
                all_pixels.positions().map(|pixel| GridPoint::new(to_tile(pixel.x), to_tile(pixel.y)));
            tiles.map(|position| shader.pixel(grid.tile(position))).collect()
        }
        Scale::Reduced { block_side } => {
            let mut cache = DownsampleCache::default();
            cache.update(grid, block_side, all_pixels);
            (0..size.height).flat_map(|y| cache.row(y)).map(|block| block.pixel(shader)).collect()
        }
    }
}

struct Canvas {
    size: PixelSize,
    pixels: Vec<u32>,
}

impl Canvas {
    /// Draws a shape with a halo of one pixel, moved inwards if it would cross an edge.
    fn fill_marker(&mut self, center: Point, radius: f64, color: Color, norm: fn(Vec2) -> f64) {
        let keep_inside = |value: f64, side: u32| {
            let inset = radius.min(f64::from(side) / 2.0);
            value.clamp(inset, f64::from(side) - inset)
        };
        let center =
            Point::new(keep_inside(center.x, self.size.width), keep_inside(center.y, self.size.height));
        self.fill_shape(center, radius + 1.0, PALETTE.halo, norm);
        self.fill_shape(center, radius, color, norm);
    }

    /// Fills the pixels whose centers are within `radius` of `center`, as measured by `norm`.
    fn fill_shape(&mut self, center: Point, radius: f64, color: Color, norm: fn(Vec2) -> f64) {
        let span =
            |middle: f64, side: u32| (middle - radius) as u32..((middle + radius).ceil() as u32).min(side);
        let bounds =
            TileRange { columns: span(center.x, self.size.width), rows: span(center.y, self.size.height) };
        for GridPoint { x, y } in bounds.positions() {
            if norm(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5) - center) <= radius {
                self.pixels[y as usize * self.size.width as usize + x as usize] = color.to_pixel(255);
            }
        }
    }
}
