//! A search's state for each tile, packed with the tile's terrain cost into one `u32`.
//!
//! Each entry carries a generation number. Incrementing the current generation resets the table in O(1).

use std::task::Poll;

use crate::maze::{Direction, Grid, RevisionId, Tile, WALL};
use crate::memory::AllocError;

/// The maximum number of tiles that one call to [`NodeTable::prepare`] initializes.
const PREPARE_CHUNK_LEN: usize = 1 << 20;

// From the least significant bit: 16 bits of g, 4 of terrain cost, 3 of parent direction, 2 flags, and 7 of
// generation.
const TERRAIN_SHIFT: u32 = 16;
const TERRAIN_MASK: u32 = 15 << TERRAIN_SHIFT;
const PARENT_SHIFT: u32 = 20;
const NO_PARENT_FLAG: u32 = 1 << 23;
const CLOSED_FLAG: u32 = 1 << 24;
const GENERATION_STEP: u32 = 1 << 25;
/// A wall compares as closed in every generation, so one comparison skips both walls and closed tiles.
const WALL_ENTRY: u32 = u32::MAX;

/// A [`NodeEntry`] for each tile of a grid.
#[derive(Default)]
pub struct NodeTable {
    entries: Vec<u32>,
    /// The revision of the grid whose terrain is in `entries`.
    revision_id: Option<RevisionId>,
    /// A multiple of `GENERATION_STEP` that is included in every write. Lower entries are stale.
    generation: u32,
}

/// One tile's state in a [`NodeTable`].
#[derive(Clone, Copy)]
pub struct NodeEntry {
    bits: u32,
    generation: u32,
}

impl NodeEntry {
    #[inline(always)]
    pub fn is_wall(self) -> bool {
        self.bits == WALL_ENTRY
    }

    /// Returns `true` if the tile is floor, and is neither open nor closed.
    #[inline(always)]
    pub fn is_unvisited(self) -> bool {
        self.bits < self.generation
    }

    #[inline(always)]
    pub fn is_closed_or_wall(self) -> bool {
        self.bits >= self.generation | CLOSED_FLAG
    }

    /// Returns the cost of entering the tile. The value is unspecified for a wall.
    #[inline(always)]
    pub fn terrain_cost(self) -> u32 {
        (self.bits & TERRAIN_MASK) >> TERRAIN_SHIFT
    }

    /// Returns the low 16 bits of g. The value is unspecified unless the tile is open or closed.
    #[inline(always)]
    pub fn g_low_bits(self) -> u16 {
        self.bits as u16
    }

    /// Returns the direction from the tile to its parent, if it has one.
    #[inline(always)]
    pub fn parent_direction(self) -> Option<Direction> {
        let has_parent = !self.is_unvisited() && self.bits & NO_PARENT_FLAG == 0;
        has_parent.then(|| Direction::from_bits((self.bits >> PARENT_SHIFT) as u8))
    }
}

impl NodeTable {
    /// Makes every tile of `grid` unvisited. Call [`prepare`](Self::prepare) next. If the table was last used
    /// for the same revision of `grid`, its entries are reused.
    pub fn reset_for_grid(&mut self, grid: &Grid) -> Result<(), AllocError> {
        let is_last_generation = self.generation >= WALL_ENTRY - 2 * GENERATION_STEP;
        if self.revision_id.as_ref() != Some(grid.revision_id()) || is_last_generation {
            self.entries.clear();
            self.revision_id = Some(grid.revision_id().clone());
            self.generation = 0;
        }
        self.generation += GENERATION_STEP;
        Ok(self.entries.try_reserve_exact(grid.bytes().len() - self.entries.len())?)
    }

    /// Copies at most `PREPARE_CHUNK_LEN` terrain costs from `grid`. Returns `Poll::Ready` once all are copied.
    pub fn prepare(&mut self, grid: &Grid) -> Poll<()> {
        let remaining = &grid.bytes()[self.entries.len()..];
        let to_entry = |&cost: &u8| if cost == WALL { WALL_ENTRY } else { u32::from(cost) << TERRAIN_SHIFT };
        self.entries.extend(remaining[..remaining.len().min(PREPARE_CHUNK_LEN)].iter().map(to_entry));
        if remaining.len() <= PREPARE_CHUNK_LEN { Poll::Ready(()) } else { Poll::Pending }
    }

    /// Returns the number of tiles that the table can hold without reallocating.
    pub fn capacity(&self) -> usize {
        self.entries.capacity()
    }

    pub fn allocated_bytes(&self) -> usize {
        self.capacity() * size_of::<u32>()
    }

    #[inline(always)]
    pub fn get(&self, tile: Tile) -> NodeEntry {
        NodeEntry { bits: self.entries[tile.index()], generation: self.generation }
    }

    /// Marks the floor tile `tile` as open, with cost `g` and its parent in `parent_direction`.
    #[inline(always)]
    pub fn open(&mut self, tile: Tile, g: u64, parent_direction: Option<Direction>) {
        let parent_bits =
            parent_direction.map_or(NO_PARENT_FLAG, |direction| (direction as u32) << PARENT_SHIFT);
        let bits = &mut self.entries[tile.index()];
        *bits = *bits & TERRAIN_MASK | self.generation | parent_bits | u32::from(g as u16);
    }

    /// Closes `tile`, which must be open or closed. Returns `true` if it was open.
    #[inline(always)]
    pub fn close(&mut self, tile: Tile) -> bool {
        let bits = &mut self.entries[tile.index()];
        std::mem::replace(bits, *bits | CLOSED_FLAG) & CLOSED_FLAG == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Point;

    #[test]
    fn node_table_resets_when_generation_counter_wraps() {
        let mut grid = Grid::filled(2, 1, 9).unwrap();
        let [left, right] = [0, 1].map(|x| grid.tile(Point::new(x, 0)));
        let mut table = NodeTable::default();
        for iteration in 0..1000_u32 {
            if iteration % 300 == 0 {
                grid.set(Point::new(1, 0), (iteration / 300) as u8);
            }
            table.reset_for_grid(&grid).unwrap();
            assert!(table.prepare(&grid).is_ready());
            assert!(table.get(left).is_unvisited() && table.get(left).terrain_cost() == 9);
            let entry = table.get(right);
            assert!(if iteration < 300 { entry.is_wall() } else { entry.terrain_cost() == iteration / 300 });
            table.open(left, u64::MAX, Some(Direction::NorthWest));
            assert!(table.close(left) && table.get(left).is_closed_or_wall() && !table.get(left).is_wall());
        }
    }
}
