//! The grid: one byte per tile, surrounded by a border of walls.

use std::fmt;
use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable};

use super::bits::FloorBits;
use super::{Diagonals, MazeError};
use crate::{Error, Result, limits};

/// The value of a wall tile. Any other value is the cost of entering the tile.
pub const WALL: u8 = 0;
/// The value of a floor tile with unit cost.
pub const FLOOR: u8 = 1;
/// The maximum terrain cost.
pub const MAX_COST: u8 = 9;

/// Zero-based tile coordinates, with the origin at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Point {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Point {
    /// Returns the point at column `x` and row `y`.
    #[inline(always)]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// Packs two 16-bit coordinates into one integer. Packed points sort in row-major order.
    #[inline(always)]
    pub const fn pack(self) -> u32 {
        self.y << 16 | self.x
    }

    /// Inverts [`pack`](Self::pack).
    #[inline(always)]
    pub const fn unpack(bits: u32) -> Self {
        Self::new(bits & 0xffff, bits >> 16)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A tile's index in [`Grid::bytes`]. Tiles sort in row-major order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Zeroable)]
pub struct Tile(pub u32);

impl Tile {
    /// Returns the index into a buffer that has one element per tile.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Identifies one state of a grid's tiles, as the key of a cache. Only clones of an id compare equal.
#[derive(Clone, Debug, Default)]
pub(crate) struct RevisionId(Arc<()>);

impl PartialEq for RevisionId {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A rectangle of tiles. A hidden border of walls makes every neighbor's index a constant offset away.
#[derive(Clone, Debug)]
pub struct Grid {
    width: u32,
    height: u32,
    bytes: Vec<u8>,
    /// The number of tiles with each value, which makes terrain queries O(1).
    cost_histogram: [u32; MAX_COST as usize + 1],
    floor_bits: OnceLock<FloorBits>,
    revision_id: OnceLock<RevisionId>,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.bytes == other.bytes
    }
}

impl Eq for Grid {}

impl Grid {
    /// Checks that a grid of `width` × `height` tiles is valid.
    ///
    /// # Errors
    /// Returns [`MazeError::EmptyGrid`] if either is 0, and [`Error::Limit`] if the size exceeds
    /// [`limits::SIDE`] or [`limits::TILES`].
    pub fn check_size(width: u64, height: u64) -> Result<()> {
        if width == 0 || height == 0 {
            return Err(MazeError::EmptyGrid { width, height }.into());
        }
        limits::SIDE.check(width.max(height))?;
        Ok(limits::TILES.check(width * height)?)
    }

    /// Returns a `width` × `height` grid with `value` in every tile.
    ///
    /// # Errors
    /// The same as [`from_rows`](Self::from_rows).
    ///
    /// # Panics
    /// Panics if `value` exceeds [`MAX_COST`].
    pub fn filled(width: u32, height: u32, value: u8) -> Result<Self> {
        Self::from_rows(width, height, |_, row| row.fill(value))
    }

    /// Returns a `width` × `height` grid, after calling `fill_row(y, row)` for each row from top to bottom.
    /// Each `row` is initially all [`WALL`].
    ///
    /// # Errors
    /// Returns the errors of [`check_size`](Self::check_size), or [`Error::OutOfMemory`].
    ///
    /// # Panics
    /// Panics if `fill_row` writes a value that exceeds [`MAX_COST`].
    pub fn from_rows(width: u32, height: u32, mut fill_row: impl FnMut(u32, &mut [u8])) -> Result<Self> {
        Self::from_rows_dyn(width, height, &mut fill_row)
    }

    /// The non-generic body of `from_rows`, compiled once for all callers.
    fn from_rows_dyn(width: u32, height: u32, fill_row: &mut dyn FnMut(u32, &mut [u8])) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        let byte_count = (width as usize + 2) * (height as usize + 2);
        let mut grid = Self {
            width,
            height,
            bytes: bytemuck::try_zeroed_vec(byte_count).map_err(|()| Error::OutOfMemory)?,
            cost_histogram: Default::default(),
            floor_bits: OnceLock::new(),
            revision_id: OnceLock::new(),
        };
        for y in 0..height {
            let start = grid.tile(Point::new(0, y)).index();
            let row = &mut grid.bytes[start..start + width as usize];
            fill_row(y, row);
            let is_constant = row[1..] == row[..row.len() - 1];
            if is_constant {
                grid.cost_histogram[usize::from(row[0])] += width;
            } else {
                row.iter().for_each(|&value| grid.cost_histogram[usize::from(value)] += 1);
            }
        }
        Ok(grid)
    }

    /// Returns the number of columns.
    #[inline(always)]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Returns the number of rows.
    #[inline(always)]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Returns the number of tiles.
    pub fn area(&self) -> u32 {
        self.width * self.height
    }

    /// Returns the number of tiles that are not walls.
    pub fn floor_count(&self) -> u32 {
        self.area() - self.cost_histogram[usize::from(WALL)]
    }

    /// Returns the maximum cost of any tile, or [`FLOOR`] if all tiles are walls.
    pub fn max_cost(&self) -> u8 {
        self.cost_histogram
            .iter()
            .rposition(|&count| count > 0)
            .map_or(FLOOR, |value| (value as u8).max(FLOOR))
    }

    /// Returns `true` if all floor tiles have the same cost.
    pub fn is_uniform(&self) -> bool {
        self.cost_histogram[usize::from(self.max_cost())] == self.floor_count()
    }

    /// Returns `true` if `point` is inside the grid.
    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// Returns the value at `point`, or [`WALL`] if `point` is outside the grid.
    #[inline(always)]
    pub fn get(&self, point: Point) -> u8 {
        if self.contains(point) { self.cost(self.tile(point)) } else { WALL }
    }

    /// Sets the tile at `point` to `value`.
    ///
    /// # Panics
    /// Panics if `point` is outside the grid or `value` exceeds [`MAX_COST`].
    #[inline]
    pub fn set(&mut self, point: Point, value: u8) {
        assert!(self.contains(point));
        self.floor_bits.take();
        self.revision_id.take();
        let index = self.tile(point).index();
        self.cost_histogram[usize::from(value)] += 1;
        self.cost_histogram[usize::from(std::mem::replace(&mut self.bytes[index], value))] -= 1;
    }

    /// Returns the values in row `y`, without the border.
    #[inline(always)]
    pub fn row(&self, y: u32) -> &[u8] {
        &self.bytes[self.tile(Point::new(0, y)).index()..][..self.width as usize]
    }

    /// Returns an iterator over the rows, from top to bottom.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height).map(|y| self.row(y))
    }

    /// Returns the tile at `point`, which must be inside the grid.
    #[inline(always)]
    pub fn tile(&self, point: Point) -> Tile {
        Tile((point.y + 1) * self.stride() + point.x + 1)
    }

    /// Returns the coordinates of `tile`, which must be inside the grid.
    #[inline(always)]
    pub fn point(&self, tile: Tile) -> Point {
        Point::new(tile.0 % self.stride() - 1, tile.0 / self.stride() - 1)
    }

    /// Returns the cost of entering `tile`, or [`WALL`].
    #[inline(always)]
    pub fn cost(&self, tile: Tile) -> u8 {
        self.bytes[tile.index()]
    }

    /// Returns `true` if `tile` is not a wall.
    #[inline(always)]
    pub fn is_floor(&self, tile: Tile) -> bool {
        self.cost(tile) != WALL
    }

    /// Returns the difference in index between a tile and the tile below it.
    #[inline(always)]
    pub fn stride(&self) -> u32 {
        self.width + 2
    }

    /// Returns all values, including the border, indexed by [`Tile::index`].
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Returns the floor bitmap, which is computed on first use and cached until a tile changes.
    pub(crate) fn floor_bits(&self) -> &FloorBits {
        self.floor_bits.get_or_init(|| FloorBits::new(self))
    }

    /// Returns an id that changes whenever a tile does. Grids with equal ids have equal tiles.
    pub(crate) fn revision_id(&self) -> &RevisionId {
        self.revision_id.get_or_init(RevisionId::default)
    }

    /// Returns `true` if the grid is a lattice of cells separated by thin walls: its width and height are
    /// odd, every cell is floor, and every post is a wall. A post may be floor if all eight of its neighbors
    /// are, as in a micromouse goal.
    pub fn is_lattice(&self) -> bool {
        let is_valid_side = |side: u32| side >= 3 && side % 2 == 1;
        let is_valid_post = |point: Point| {
            self.get(point) == WALL || self.move_mask(self.tile(point), Diagonals::Always) == u8::MAX
        };
        is_valid_side(self.width)
            && is_valid_side(self.height)
            && self.get(Point::default()) == WALL
            && (0..self.height).all(|y| match y % 2 {
                0 => (0..self.width).step_by(2).all(|x| is_valid_post(Point::new(x, y))),
                _ => self.row(y)[1..].iter().step_by(2).all(|&cell| cell != WALL),
            })
    }
}
