//! The pixel layer of a frame: tiles and long routes.

use std::ops::Range;

use clew::Result;
use clew::maze::{Grid, Point as GridPoint, Tile};
use kurbo::{Axis, Point, Size};

use crate::color::lerp_channels;
use crate::downsample::DownsampleCache;
use crate::{Projection, Scene, TileRange, TileShader, View, route};

/// The smallest tile, in device pixels, that is point-sampled. Smaller tiles are box-filtered to avoid moiré.
const MIN_POINT_SAMPLED_TILE_PX: f64 = 4.0;
/// The smallest tile that has grid lines.
const MIN_GRID_LINE_TILE_CSS_PX: f64 = 12.0;
/// The weight of the wall color in a grid line, out of 256.
const GRID_LINE_WEIGHT: u32 = 22;
/// The smallest block of downsampled tiles.
const MIN_BLOCK_CSS_PX: f64 = 1.3;
/// The entry of `pixel_tiles` for a pixel outside the grid. It is a corner of the grid's border.
const NO_TILE: Tile = Tile(0);

/// A pixel buffer, with caches that persist between frames.
#[derive(Default)]
pub struct Rasterizer {
    pixels: Vec<u32>,
    /// The revision of the maze that the caches describe.
    maze_revision: u32,
    downsample_cache: DownsampleCache,
    /// On a background image, the tile under each pixel.
    pixel_tiles: Vec<Tile>,
    /// The view that `pixel_tiles` is valid for.
    pixel_tiles_view: Option<View>,
}

impl Rasterizer {
    /// Draws the tiles of `scene`, and returns the viewport of `view` as RGBA bytes with straight alpha,
    /// transparent outside the maze. `maze_revision` must change whenever the maze does.
    ///
    /// # Errors
    ///
    /// Returns [`clew::Error::OutOfMemory`] if a buffer cannot be allocated.
    pub fn rasterize(&mut self, scene: &Scene, view: &View, maze_revision: u32) -> Result<&[u8]> {
        if std::mem::replace(&mut self.maze_revision, maze_revision) != maze_revision {
            (self.downsample_cache, self.pixel_tiles_view) = Default::default();
        }
        let pixel_count = view.viewport.pixel_size().area();
        self.pixels.clear();
        self.pixels.try_reserve_exact(pixel_count)?;
        self.pixels.resize(pixel_count, 0);
        match view.background() {
            Some(image) => {
                self.update_pixel_tiles(scene.maze.grid(), view)?;
                self.shade_pixel_tiles(&TileShader::new(scene, !image.is_pixel_maze));
            }
            None => self.rasterize_rows(scene.maze.grid(), view, &TileShader::new(scene, false)),
        }
        route::rasterize_long_routes(scene, view, &mut self.pixels);
        Ok(bytemuck::cast_slice(&self.pixels))
    }

    /// Shades each row of blocks once, stretches it to a scanline, and copies that to its pixel rows.
    /// A block is one tile, unless tiles are smaller than a CSS pixel.
    fn rasterize_rows(&mut self, grid: &Grid, view: &View, shader: &TileShader) {
        let block_side = match view.css_to_device(1.0) / view.scale {
            ..=1.0 => 1,
            tiles_per_css_px => ((tiles_per_css_px * MIN_BLOCK_CSS_PX).ceil() as u32).next_power_of_two(),
        };
        let horizontal = AxisSamples::new(view, Axis::Horizontal, grid.width(), block_side);
        let vertical = AxisSamples::new(view, Axis::Vertical, grid.height(), block_side);
        if block_side > 1 {
            let range = TileRange { columns: horizontal.blocks.clone(), rows: vertical.blocks.clone() };
            self.downsample_cache.update(grid, block_side, range);
        }
        let cache = (block_side > 1).then_some(&self.downsample_cache);
        let has_grid_lines = view.projection == Projection::Squares
            && view.scale >= view.css_to_device(MIN_GRID_LINE_TILE_CSS_PX);
        let wall = shader.wall_pixel();
        let to_grid_line =
            |pixel| if shader.is_fog(pixel) { pixel } else { lerp_channels(pixel, wall, GRID_LINE_WEIGHT) };

        let samples = &horizontal.samples;
        let mut block_pixels = vec![0; horizontal.blocks.len() + 1];
        let mut fill_scanline = |block_row: u32, scanline: &mut [u32]| {
            shade_row(
                grid,
                shader,
                cache,
                &horizontal.blocks,
                vertical.blocks.start + block_row,
                &mut block_pixels,
            );
            for (pixel, sample) in scanline.iter_mut().zip(samples) {
                let (this, next) =
                    (block_pixels[sample.block as usize], block_pixels[sample.block as usize + 1]);
                *pixel = if sample.next_weight == 0 {
                    this
                } else {
                    lerp_channels(this, next, sample.next_weight)
                };
            }
            for x in (1..scanline.len()).filter(|&x| has_grid_lines && samples[x] != samples[x - 1]) {
                scanline[x] = to_grid_line(scanline[x]);
            }
        };

        let (mut scanline, mut next_scanline) = (vec![0; samples.len()], vec![0; samples.len()]);
        // The block rows that the two scanlines hold.
        let (mut scanline_row, mut next_scanline_row) = (None, None);
        let pixel_rows = self.pixels.chunks_exact_mut(view.viewport.pixel_size().width as usize);
        for (row, sample) in pixel_rows.skip(vertical.first_pixel).zip(&vertical.samples) {
            let row = &mut row[horizontal.first_pixel..][..samples.len()];
            let is_new_row = scanline_row.replace(sample.block) != Some(sample.block);
            if is_new_row && next_scanline_row == Some(sample.block) {
                std::mem::swap(&mut scanline, &mut next_scanline);
            } else if is_new_row {
                fill_scanline(sample.block, &mut scanline);
            }
            if sample.next_weight > 0 {
                fill_scanline(sample.block + 1, &mut next_scanline);
                next_scanline_row = Some(sample.block + 1);
                for ((pixel, &this), &next) in row.iter_mut().zip(&scanline).zip(&next_scanline) {
                    *pixel = lerp_channels(this, next, sample.next_weight);
                }
            } else if has_grid_lines && is_new_row {
                row.iter_mut().zip(&scanline).for_each(|(pixel, &source)| *pixel = to_grid_line(source));
            } else {
                row.copy_from_slice(&scanline);
            }
        }
    }

    /// Recomputes `pixel_tiles` unless it is valid for `view`.
    fn update_pixel_tiles(&mut self, grid: &Grid, view: &View) -> Result<()> {
        if self.pixel_tiles_view.take().as_ref() != Some(view) {
            let size = view.viewport.pixel_size();
            let (width, height) = (size.width as usize, size.height as usize);
            let tiles = &mut self.pixel_tiles;
            tiles.clear();
            tiles.try_reserve_exact(size.area())?;
            // One sample per CSS pixel is enough for a translucent tint.
            let step = view.css_to_device(1.0).round().max(1.0) as usize;
            let half_step = step as f64 / 2.0;
            for y in 0..height {
                if y % step > 0 {
                    tiles.extend_from_within((y - 1) * width..);
                    continue;
                }
                for x in (0..width).step_by(step) {
                    let position = view.tile_at(Point::new(x as f64 + half_step, y as f64 + half_step));
                    let tile = position.map_or(NO_TILE, |position| grid.tile(position));
                    tiles.extend(std::iter::repeat_n(tile, step.min(width - x)));
                }
            }
        }
        self.pixel_tiles_view = Some(view.clone());
        Ok(())
    }

    fn shade_pixel_tiles(&mut self, shader: &TileShader) {
        let (mut previous_tile, mut previous_pixel) = (NO_TILE, 0);
        for (pixel, &tile) in self.pixels.iter_mut().zip(&self.pixel_tiles) {
            if tile != previous_tile {
                previous_tile = tile;
                previous_pixel = if tile == NO_TILE { 0 } else { shader.pixel(tile) };
            }
            *pixel = previous_pixel;
        }
    }
}

/// Writes to `output` one pixel for each of `columns` in `row`: blocks of `cache`, or else tiles.
fn shade_row(
    grid: &Grid,
    shader: &TileShader,
    cache: Option<&DownsampleCache>,
    columns: &Range<u32>,
    row: u32,
    output: &mut [u32],
) {
    if let Some(cache) = cache {
        for (pixel, block) in output.iter_mut().zip(cache.row(row)) {
            *pixel = block.pixel(shader);
        }
    } else {
        let first_tile = grid.tile(GridPoint::new(columns.start, row));
        let costs = &grid.bytes()[first_tile.index()..][..columns.len()];
        for ((pixel, &cost), index) in output.iter_mut().zip(costs).zip(first_tile.0..) {
            *pixel = shader.pixel_with_cost(Tile(index), cost);
        }
    }
}

/// The blocks that one pixel column or pixel row overlaps.
#[derive(Clone, Copy, PartialEq)]
struct Sample {
    /// The index of the block, relative to the first visible block.
    block: u32,
    /// The fraction of the pixel that overlaps the next block, out of 256.
    next_weight: u32,
}

/// The samples of the pixels that the maze covers along one axis.
struct AxisSamples {
    first_pixel: usize,
    samples: Vec<Sample>,
    /// The blocks that `samples` refer to.
    blocks: Range<u32>,
}

impl AxisSamples {
    fn new(view: &View, axis: Axis, tile_count: u32, block_side: u32) -> Self {
        let origin = view.origin.get_coord(axis);
        let pixel_count = Size::from(view.viewport.pixel_size()).get_coord(axis) as usize;
        let maze_end = (origin + view.world_size().get_coord(axis) * view.scale).round().max(origin + 1.0);
        let end_pixel = (maze_end as usize).min(pixel_count);
        let first_pixel = (origin as usize).min(end_pixel);

        let pixel_to_block =
            |pixel: f64| view.world_to_tile_coord((pixel - origin) / view.scale) / f64::from(block_side);
        let last_block = (tile_count - 1) / block_side;
        let first_block = (pixel_to_block(first_pixel as f64) as u32).min(last_block);
        // In an export, tile edges coincide with pixel edges at every scale.
        let is_point_sampled =
            block_side == 1 && (view.scale >= MIN_POINT_SAMPLED_TILE_PX || view.is_export());
        let sample_pixel = |pixel: usize| {
            let (start, end) = (pixel_to_block(pixel as f64), pixel_to_block(pixel as f64 + 1.0));
            let position = if is_point_sampled { pixel_to_block(pixel as f64 + 0.5) } else { start };
            let block = (position as u32).min(last_block);
            let overlap = if is_point_sampled || block == last_block {
                0.0
            } else {
                (end - f64::from(block + 1)) / (end - start)
            };
            Sample { block: block - first_block, next_weight: ((overlap * 256.0) as u32).min(256) }
        };
        let samples: Vec<Sample> = (first_pixel..end_pixel).map(sample_pixel).collect();
        let block_count = samples.last().map_or(0, |last| last.block + 2);
        Self { first_pixel, samples, blocks: first_block..(first_block + block_count).min(last_block + 1) }
    }
}
