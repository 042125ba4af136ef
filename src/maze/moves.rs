//! The eight directions, and the legal moves from a tile.

use strum::{Display, IntoStaticStr, VariantArray};

use super::{Grid, Point, Tile};
use crate::option::impl_named_variants;

/// A direction of movement: the four straight directions clockwise, then the four diagonals clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Direction {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl_named_variants!(Direction, "direction");

use Direction::*;

impl Direction {
    /// All eight directions, indexed by discriminant.
    pub const ALL: [Self; 8] = [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest];
    /// North, east, south and west.
    pub const STRAIGHT: [Self; 4] = [North, East, South, West];

    /// Returns the direction whose discriminant is the low three bits of `bits`.
    #[inline(always)]
    pub const fn from_bits(bits: u8) -> Self {
        Self::ALL[(bits & 7) as usize]
    }

    /// Returns this direction's bit in a [move mask](Grid::move_mask).
    #[inline(always)]
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// Returns an iterator over the directions whose bits are set in `move_mask`.
    pub fn from_mask(move_mask: u8) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |direction| move_mask & direction.bit() != 0)
    }

    /// Returns this direction rotated clockwise by `quarter_turns` × 90°.
    #[inline(always)]
    pub const fn rotated_clockwise(self, quarter_turns: u8) -> Self {
        Self::from_bits(self as u8 & 4 | (self as u8).wrapping_add(quarter_turns) & 3)
    }

    /// Returns the opposite direction.
    #[inline(always)]
    pub const fn opposite(self) -> Self {
        self.rotated_clockwise(2)
    }

    /// Returns `true` if a move in this direction changes both x and y.
    #[inline(always)]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// Returns `(dx, dy)` for one move in this direction.
    #[inline(always)]
    pub const fn delta(self) -> (i32, i32) {
        // A reference makes the table static. An array constant would be rebuilt on each call.
        const DELTAS: &[(i32, i32); 8] =
            &[(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        DELTAS[self as usize]
    }

    /// Returns the direction whose delta has the signs of `to - from`, or `None` if the points are equal.
    pub fn between(from: Point, to: Point) -> Option<Self> {
        let delta = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
        Self::ALL.into_iter().find(|direction| direction.delta() == delta)
    }

    /// Returns the name, such as "north" or "south-east".
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Point {
    /// Returns the adjacent point in `direction`. A negative coordinate wraps to `u32::MAX`, which is
    /// outside every grid.
    #[inline(always)]
    pub const fn offset_by(self, direction: Direction) -> Self {
        let (dx, dy) = direction.delta();
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }
}

/// The condition under which a diagonal move is legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Diagonals {
    /// Never: the grid is four-connected.
    #[default]
    Never,
    /// Both tiles adjacent to the move are floor.
    NoCornerCutting,
    /// At least one tile adjacent to the move is floor.
    CornerCutting,
    /// Always, even between two walls.
    Always,
}

impl_named_variants!(Diagonals, "diagonals");

/// A floor tile that is one legal move away from another. See [`Grid::neighbors`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbor {
    /// The direction of the move.
    pub direction: Direction,
    /// The destination.
    pub point: Point,
    /// The destination's terrain cost, from 1 to [`MAX_COST`](super::MAX_COST).
    pub terrain_cost: u8,
}

impl Grid {
    /// Returns an iterator over the legal moves from `point` under `diagonals`, in the order of
    /// [`Direction::ALL`]. It is empty if `point` is a wall or outside the grid.
    ///
    /// ```
    /// use clew::maze::{Diagonals, FLOOR, Grid, Point};
    ///
    /// let grid = Grid::filled(2, 2, FLOOR)?;
    /// let points: Vec<_> = grid.neighbors(Point::new(0, 0), Diagonals::Never).map(|next| next.point).collect();
    /// assert_eq!(points, [Point::new(1, 0), Point::new(0, 1)]);
    /// # Ok::<(), clew::Error>(())
    /// ```
    pub fn neighbors(&self, point: Point, diagonals: Diagonals) -> impl Iterator<Item = Neighbor> {
        let is_floor = self.get(point) != super::WALL;
        let move_mask = if is_floor { self.move_mask(self.tile(point), diagonals) } else { 0 };
        Direction::from_mask(move_mask).map(move |direction| {
            let point = point.offset_by(direction);
            Neighbor { direction, point, terrain_cost: self.get(point) }
        })
    }

    /// Returns the tile adjacent to `tile` in `direction`. `tile` must be inside the grid, and the result
    /// may be a wall or part of the border.
    #[inline(always)]
    pub fn neighbor(&self, tile: Tile, direction: Direction) -> Tile {
        let (dx, dy) = direction.delta();
        Tile(tile.0.wrapping_add_signed(dy * self.stride() as i32 + dx))
    }

    /// Returns the legal moves from `tile` under `diagonals`, as a set of [`Direction::bit`]s. The reverse of
    /// a legal move from a floor tile is also legal.
    #[inline(always)]
    pub fn move_mask(&self, tile: Tile, diagonals: Diagonals) -> u8 {
        let floor = |direction| u8::from(self.is_floor(self.neighbor(tile, direction))) << direction as u8;
        let straight = floor(North) | floor(East) | floor(South) | floor(West);
        // Diagonal i lies between straight directions i and i + 1.
        let rotated = straight >> 1 | straight << 3;
        let allowed = match diagonals {
            Diagonals::Never => return straight,
            Diagonals::NoCornerCutting => straight & rotated,
            Diagonals::CornerCutting => straight | rotated,
            Diagonals::Always => 0b1111,
        };
        straight | allowed << 4 & (floor(NorthEast) | floor(SouthEast) | floor(SouthWest) | floor(NorthWest))
    }
}
