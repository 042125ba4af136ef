//! Square blocks of tiles, for scales at which a tile is smaller than a pixel.
//!
//! Sampling one tile per pixel would alias with a lattice, and show only wall or only floor. Instead a
//! block takes the color of one fixed floor tile, darkened in proportion to its wall count.

use std::ops::Range;

use clew::maze::{Grid, Point as GridPoint, Tile, WALL};

use crate::color::lerp_channels;
use crate::{TileRange, TileShader};

/// The weight of the wall color, out of 256, in a block that is almost all wall. The full weight
/// would obscure the state colors in a maze that is half wall.
const MAX_WALL_WEIGHT: u64 = 180;

#[derive(Clone, Copy)]
pub struct Block {
    /// The representative tile: a floor tile, if the block has one.
    tile: Tile,
    cost: u8,
    /// The weight of the wall color, out of 256.
    wall_weight: u8,
}

impl Block {
    #[inline(always)]
    pub fn pixel(self, shader: &TileShader) -> u32 {
        let pixel = shader.pixel_with_cost(self.tile, self.cost);
        if shader.is_fog(pixel) {
            pixel
        } else {
            lerp_channels(pixel, shader.wall_pixel(), self.wall_weight.into())
        }
    }
}

/// The visible blocks. The owner must reset it when the grid changes.
#[derive(Default)]
pub struct DownsampleCache {
    block_side: u32,
    /// The cached rectangle, in blocks.
    range: TileRange,
    blocks: Vec<Block>,
}

impl DownsampleCache {
    /// Computes the blocks of `block_side` × `block_side` tiles in `range`, unless they are cached.
    pub fn update(&mut self, grid: &Grid, block_side: u32, range: TileRange) {
        if self.block_side == block_side && self.range == range {
            return;
        }
        self.blocks.clear();
        let columns = range.columns.start * block_side..(range.columns.end * block_side).min(grid.width());
        for top in range.rows.clone().map(|row| row * block_side) {
            let rows = top..(top + block_side).min(grid.height());
            let floor_counts = count_floor_by_column(grid, &columns, &rows);
            let counts_by_block = floor_counts[..columns.len()].chunks(block_side as usize);
            for (left, floor_counts) in columns.clone().step_by(block_side as usize).zip(counts_by_block) {
                let area = (floor_counts.len() * rows.len()) as u64;
                let floor_count = u64::from(floor_counts.iter().map(|&count| u32::from(count)).sum::<u32>());
                let tile = find_representative(grid, left, floor_counts, &rows);
                // A block without floor already has the wall color, from its representative.
                let wall_weight =
                    if floor_count == 0 { 0 } else { (area - floor_count) * MAX_WALL_WEIGHT / area };
                self.blocks.push(Block { tile, cost: grid.cost(tile), wall_weight: wall_weight as u8 });
            }
        }
        (self.block_side, self.range) = (block_side, range);
    }

    /// Returns the cached blocks of block row `row`.
    pub fn row(&self, row: u32) -> &[Block] {
        let TileRange { columns, rows } = &self.range;
        &self.blocks[(row - rows.start) as usize * columns.len()..][..columns.len()]
    }
}

/// Returns the floor count in `rows` of each of `columns`, padded to a multiple of 8 entries.
/// Each `u64` accumulator counts eight columns, one per byte.
fn count_floor_by_column(grid: &Grid, columns: &Range<u32>, rows: &Range<u32>) -> Vec<u16> {
    let mut totals = vec![0_u16; columns.len().next_multiple_of(8)];
    let mut accumulators = vec![0_u64; totals.len() / 8];
    for y in rows.clone() {
        let (chunks, remainder) = grid.row(y)[columns.start as usize..columns.end as usize].as_chunks::<8>();
        for (accumulator, chunk) in accumulators.iter_mut().zip(chunks) {
            // Adding 127 sets the top bit of every byte except `WALL`, which is 0.
            *accumulator += (u64::from_le_bytes(*chunk) + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101;
        }
        for (total, &cost) in totals[chunks.len() * 8..].iter_mut().zip(remainder) {
            *total += u16::from(cost != WALL);
        }
        // Flush the accumulators before a byte can overflow.
        if y + 1 == rows.end || y % 128 == 127 {
            for (totals, accumulator) in totals.as_chunks_mut::<8>().0.iter_mut().zip(&mut accumulators) {
                let counts = std::mem::take(accumulator).to_le_bytes();
                totals.iter_mut().zip(counts).for_each(|(total, count)| *total += u16::from(count));
            }
        }
    }
    totals
}

/// Returns the block's central tile if it is floor or the block has no floor, and otherwise the
/// first floor tile in column-major order.
#[inline(always)]
fn find_representative(grid: &Grid, left: u32, floor_counts: &[u16], rows: &Range<u32>) -> Tile {
    // Prefer odd coordinates, which are the cells of a lattice.
    let middle = |first: u32, length: usize| first + ((length as u32 / 2) | 1).min(length as u32 - 1);
    let center = grid.tile(GridPoint::new(middle(left, floor_counts.len()), middle(rows.start, rows.len())));
    if grid.is_floor(center) {
        return center;
    }
    let Some(column) = floor_counts.iter().position(|&count| count > 0) else { return center };
    let mut tiles = rows.clone().map(|y| grid.tile(GridPoint::new(left + column as u32, y)));
    tiles.find(|&tile| grid.is_floor(tile)).unwrap_or(center)
}
