//! The choices that the caller of [`import`](super::import) can make.

use crate::format::RoleOverride;
use crate::maze::Point;

/// Replaces the importer's inferences. A field that is set settles the corresponding ambiguity.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ImportOptions {
    /// The lines that hold the maze, numbered as in [`SourceExcerpt`](super::SourceExcerpt).
    pub lines: Option<LineRange>,
    /// The maze, sheet or layer to read, as an index into [`Reading::parts`](super::Reading::parts).
    pub part_index: Option<usize>,
    /// What the entries of a table describe.
    pub layout: Option<TableLayout>,
    /// Whether blank rows and columns around the content are floor, instead of a margin.
    pub is_margin_floor: Option<bool>,
    /// The wall symbols. If set, every other symbol that does not mark an endpoint is floor.
    pub wall: Option<Vec<String>>,
    /// The roles of individual symbols, tile ids or fill colors. These take precedence over `wall`.
    pub roles: Vec<RoleOverride>,
    /// The order of unlabeled coordinates in the input.
    pub coordinate_order: Option<CoordinateOrder>,
    /// The start, in tiles.
    pub start: Option<Point>,
    /// The exits, in tiles. If empty, they are read from the input.
    pub exits: Vec<Point>,
}

/// An inclusive range of lines, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LineRange {
    /// The first line.
    pub first: usize,
    /// The last line.
    pub last: usize,
}

/// What the entries of a table describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum TableLayout {
    /// Each entry is one tile.
    Tiles,
    /// Each entry is one cell, with a flag for each side that is set if the side is a wall.
    WallFlags,
    /// Each entry is one cell, with a flag for each side that is set if the side is open.
    PassageFlags,
    /// Each row is the two coordinates of one wall tile.
    WallList,
}

/// The order of the two numbers in a pair of coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CoordinateOrder {
    /// `(x, y)`: the column, then the row.
    #[default]
    XY,
    /// `(row, column)`.
    RowColumn,
}

impl CoordinateOrder {
    /// Returns the other order.
    pub fn reversed(self) -> Self {
        match self {
            Self::XY => Self::RowColumn,
            Self::RowColumn => Self::XY,
        }
    }

    /// Returns the point whose coordinates are `pair` in this order.
    pub(super) fn to_point(self, [first, second]: [u32; 2]) -> Point {
        match self {
            Self::XY => Point::new(first, second),
            Self::RowColumn => Point::new(second, first),
        }
    }
}
