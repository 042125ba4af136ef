//! The result of a scan.

use clew::maze::Maze;
use kurbo::Point;
use serde::{Deserialize, Serialize};

use crate::{GridTransform, Hints, ScanWarning};

/// What the tiles of a scanned maze correspond to in its image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GridKind {
    /// A lattice: odd rows and columns are cells, and even ones are the thin walls between them.
    Cells,
    /// Each tile is one block of the drawing.
    Blocks,
    /// The walls follow no square grid, and small tiles approximate them.
    Traced,
}

/// A maze that was read from an image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scan {
    /// The tiles, the start and one exit.
    pub maze: Maze,
    /// The position of the tiles in the image.
    pub transform: GridTransform,
    /// What the tiles correspond to.
    pub kind: GridKind,
    /// [`Hints::corners`](crate::Hints::corners) if it was given, and otherwise the corners of the grid.
    pub corners: [Point; 4],
    /// Whether the walls are lighter than the floor.
    pub is_inverted: bool,
    /// One entry for each guess. The first is the cause if the scan is ambiguous. The next describes the grid.
    pub warnings: Vec<ScanWarning>,
    /// Up to three other readings of the image, the most likely first.
    pub rivals: Vec<Rival>,
}

impl Scan {
    /// Returns `true` if the user should confirm the reading. The first of `warnings` is then the cause.
    pub fn is_ambiguous(&self) -> bool {
        matches!(self.warnings.first(), Some(ScanWarning::Ambiguous(_)))
    }
}

/// Another reading of the image of a [`Scan`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    /// A short description, such as "16 × 11 cells, light walls".
    pub label: String,
    /// The maze that `hints` produces.
    pub maze: Maze,
    /// What the tiles of `maze` correspond to.
    pub kind: GridKind,
    /// The hints of the scan, with the method that selects this reading.
    pub hints: Hints,
}
