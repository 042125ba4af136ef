//! A scanline flood fill over a symbol grid, for connectivity tests before the maze exists.

use std::collections::VecDeque;

use crate::Result;
use crate::format::buffer::allocate_zeroed;
use crate::format::import::symbol_grid::SymbolGrid;

pub struct FloodFill {
    /// For each tile, 1 if it is floor that no fill has reached.
    unvisited: Vec<u8>,
    width: usize,
}

/// A four-connected region of floor.
pub struct Region {
    pub tile_count: usize,
    /// The region's highest tile index.
    pub last_index: usize,
}

impl FloodFill {
    /// Treats a tile as floor unless `is_wall` returns `true` for its symbol index.
    pub fn new(symbol_grid: &SymbolGrid, is_wall: &dyn Fn(usize) -> bool) -> Result<Self> {
        let is_floor: Vec<u8> =
            (0..symbol_grid.symbols.len()).map(|index| u8::from(!is_wall(index))).collect();
        let mut unvisited = allocate_zeroed(symbol_grid.tiles.len())?;
        for (flag, &symbol_index) in unvisited.iter_mut().zip(&symbol_grid.tiles) {
            *flag = is_floor[usize::from(symbol_index)];
        }
        Ok(Self { unvisited, width: symbol_grid.width })
    }

    pub fn is_unvisited(&self, tile_index: usize) -> bool {
        self.unvisited[tile_index] != 0
    }

    /// Marks the region that contains the unvisited tile `start_index` as visited, and returns it.
    pub fn fill_region(&mut self, start_index: usize) -> Result<Region> {
        let mut region = Region { tile_count: 0, last_index: start_index };
        let mut seeds = VecDeque::from([start_index]);
        while let Some(seed) = seeds.pop_front() {
            let row_start = seed - seed % self.width;
            let row_end = row_start + self.width;
            let span_end = (seed..row_end).find(|&index| !self.is_unvisited(index)).unwrap_or(row_end);
            if span_end == seed {
                continue;
            }
            let span_start =
                (row_start..seed).rfind(|&index| !self.is_unvisited(index)).map_or(row_start, |it| it + 1);
            self.unvisited[span_start..span_end].fill(0);
            region.tile_count += span_end - span_start;
            region.last_index = region.last_index.max(span_end - 1);
            // Queue the first tile of each unvisited span in the rows above and below.
            for adjacent_start in [span_start.wrapping_sub(self.width), span_start + self.width] {
                let flags = self.unvisited.get(adjacent_start..).unwrap_or_default();
                let mut previous_flag = 0;
                for (offset, &flag) in flags.iter().take(span_end - span_start).enumerate() {
                    if flag > std::mem::replace(&mut previous_flag, flag) {
                        seeds.try_reserve(1)?;
                        seeds.push_back(adjacent_start + offset);
                    }
                }
            }
        }
        Ok(region)
    }
}
