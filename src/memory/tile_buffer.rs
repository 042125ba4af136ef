//! A flat buffer that tracks dirty blocks, so that clearing it after a short walk on a large grid is cheap.

use bytemuck::Pod;

use super::AllocError;
use crate::maze::Tile;

/// The number of elements that share one dirty flag.
const BLOCK_LEN: usize = 512;

/// One value for each tile of a grid, initially zero.
pub struct TileBuffer<T> {
    values: Vec<T>,
    is_dirty: Vec<bool>,
}

impl<T: Pod> TileBuffer<T> {
    /// Allocates a buffer of `tile_count` zeros.
    pub fn new(tile_count: usize) -> Result<Self, AllocError> {
        let values = bytemuck::try_zeroed_vec(tile_count).map_err(|()| AllocError)?;
        Ok(Self { values, is_dirty: vec![false; tile_count.div_ceil(BLOCK_LEN)] })
    }

    /// Returns the number of tiles that the buffer can hold.
    pub fn capacity(&self) -> usize {
        self.values.len()
    }

    /// Returns the size of the buffer's heap allocations.
    pub fn allocated_bytes(&self) -> usize {
        size_of_val(self.values.as_slice()) + self.is_dirty.len()
    }

    /// Returns the value for `tile`.
    #[inline(always)]
    pub fn get(&self, tile: Tile) -> T {
        self.values[tile.index()]
    }

    /// Sets the value for `tile`, and flags its block as dirty.
    #[inline(always)]
    pub fn set(&mut self, tile: Tile, value: T) {
        self.values[tile.index()] = value;
        self.is_dirty[tile.index() / BLOCK_LEN] = true;
    }

    /// Returns the value for `tile`, which must already have been [`set`](Self::set): no block is flagged.
    #[inline(always)]
    pub fn get_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.values[tile.index()]
    }

    /// Resets every value to zero.
    pub fn clear(&mut self) {
        for (is_dirty, block) in self.is_dirty.iter_mut().zip(self.values.chunks_mut(BLOCK_LEN)) {
            if *is_dirty {
                *is_dirty = false;
                bytemuck::fill_zeroes(block);
            }
        }
    }
}
