//! A walker's input: its own tile, the four adjacent tiles, and the marks on them.

use bytemuck::{Pod, Zeroable};

use crate::maze::{Direction, Grid, Tile, WALL};
use crate::memory::TileBuffer;

/// The marks on one tile. Bits 0 to 3 are the directions in which the walker has departed from it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct TileMarks(u8);

impl TileMarks {
    const POINTER_SHIFT: u8 = 4;
    const POINTER_MASK: u8 = 0b11 << Self::POINTER_SHIFT;
    const FIRST_MARK: u8 = 1 << 6;
    const SECOND_MARK: u8 = 1 << 7;

    #[inline(always)]
    pub fn marked_once(pointer: Direction) -> Self {
        Self(Self::FIRST_MARK | (pointer as u8) << Self::POINTER_SHIFT)
    }

    #[inline(always)]
    pub fn is_marked(self) -> bool {
        self.0 != 0
    }

    /// Adds the second mark. Returns `true` if the tile did not have it.
    #[inline(always)]
    pub fn add_second_mark(&mut self) -> bool {
        let is_new = self.0 & Self::SECOND_MARK == 0;
        self.0 |= Self::SECOND_MARK;
        is_new
    }

    /// Returns the direction to the tile's parent or, for a wall follower, of its latest departure.
    #[inline(always)]
    pub fn pointer(self) -> Direction {
        Direction::from_bits((self.0 & Self::POINTER_MASK) >> Self::POINTER_SHIFT)
    }

    #[inline(always)]
    pub fn set_pointer(&mut self, direction: Direction) {
        self.0 = self.0 & !Self::POINTER_MASK | (direction as u8) << Self::POINTER_SHIFT;
    }

    #[inline(always)]
    pub fn mark_departure(&mut self, direction: Direction) {
        self.0 |= direction.bit();
    }

    #[inline(always)]
    fn has_departure(self, direction: Direction) -> bool {
        self.0 & direction.bit() != 0
    }
}

/// The index offsets, modulo 2³², from a tile to its north, east, south and west neighbors.
#[derive(Clone, Copy)]
pub(super) struct NeighborOffsets([u32; 4]);

impl NeighborOffsets {
    pub fn new(grid: &Grid) -> Self {
        Self(Direction::STRAIGHT.map(|direction| grid.neighbor(Tile(0), direction).0))
    }

    #[inline(always)]
    pub fn neighbor(&self, tile: Tile, direction: Direction) -> Tile {
        Tile(tile.0.wrapping_add(self.0[direction as usize % 4]))
    }
}

/// What a walker can observe from its tile. The grid is a private field, so a walker cannot read further.
pub(in crate::solve) struct Observation<'a> {
    grid_bytes: &'a [u8],
    marks: &'a TileBuffer<TileMarks>,
    offsets: &'a NeighborOffsets,
    tile: Tile,
    /// The direction of the latest step, or the initial heading.
    pub heading: Direction,
    pub is_at_start: bool,
}

impl<'a> Observation<'a> {
    #[inline(always)]
    pub(super) fn new(
        grid: &'a Grid,
        marks: &'a TileBuffer<TileMarks>,
        offsets: &'a NeighborOffsets,
        tile: Tile,
        heading: Direction,
        is_at_start: bool,
    ) -> Self {
        Self { grid_bytes: grid.bytes(), marks, offsets, tile, heading, is_at_start }
    }

    /// Returns `true` if the adjacent tile in `direction` is floor.
    #[inline(always)]
    pub fn is_floor(&self, direction: Direction) -> bool {
        self.grid_bytes[self.offsets.neighbor(self.tile, direction).index()] != WALL
    }

    /// Returns `true` if the adjacent tile in `direction` has a mark.
    #[inline(always)]
    pub fn is_marked(&self, direction: Direction) -> bool {
        self.marks.get(self.offsets.neighbor(self.tile, direction)).is_marked()
    }

    /// Returns the direction to the tile from which this one was first entered, or `None` at the start.
    #[inline(always)]
    pub fn parent_direction(&self) -> Option<Direction> {
        (!self.is_at_start).then(|| self.marks.get(self.tile).pointer())
    }

    /// Returns `true` if the walker has left this tile in `direction`.
    #[inline(always)]
    pub fn has_departed(&self, direction: Direction) -> bool {
        self.marks.get(self.tile).has_departure(direction)
    }

    /// Returns `true` if the walker has entered this tile from the adjacent tile in `direction`.
    #[inline(always)]
    pub fn has_arrived_from(&self, direction: Direction) -> bool {
        self.marks.get(self.offsets.neighbor(self.tile, direction)).has_departure(direction.opposite())
    }
}
