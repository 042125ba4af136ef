//! The guesses of a scan. `Display` writes a sentence for the user.

use serde::{Deserialize, Serialize};
use strum::Display;

use crate::Hue;

/// A guess that a scan made, or a problem with its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum ScanWarning {
    /// The user should confirm the reading.
    #[error(transparent)]
    Ambiguous(Ambiguity),
    /// The grid is [`GridKind::Cells`](crate::GridKind::Cells).
    #[error("The picture was read as {width} × {height} cells.")]
    ReadAsCells {
        /// The width in cells.
        width: u32,
        /// The height in cells.
        height: u32,
    },
    /// The grid is [`GridKind::Blocks`](crate::GridKind::Blocks).
    #[error("The picture was read as {width} × {height} blocks.")]
    ReadAsBlocks {
        /// The width in tiles.
        width: u32,
        /// The height in tiles.
        height: u32,
    },
    /// The grid is [`GridKind::Traced`](crate::GridKind::Traced).
    #[error("The walls follow no square grid, so they were traced on {width} × {height} tiles.")]
    Traced {
        /// The width in tiles.
        width: u32,
        /// The height in tiles.
        height: u32,
    },
    /// The walls were detected to be lighter than the floor.
    #[error("The light parts were taken as walls.")]
    Inverted,
    /// The start was not given, and was detected.
    #[error("The start is {0}.")]
    StartDetected(EndpointSource),
    /// The exit was not given, and was detected.
    #[error("The end is {0}.")]
    EndDetected(EndpointSource),
    /// The start and the exit are in different connected components.
    #[error("As the picture was read, no route joins the start to the end.")]
    NoRoute,
}

/// The reason that a scan is ambiguous.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Ambiguity {
    /// A reading with the other wall color scores about as well.
    #[error("Either the dark parts or the light parts could be the walls.")]
    WallColor,
    /// A reading with other walls or another size scores about as well.
    #[error("Another reading of the picture fits about as well.")]
    CloseRival,
    /// Another part of the image is also a maze.
    #[error("The picture seems to show more than one maze.")]
    SeveralMazes,
    /// Some tiles are between wall and floor.
    #[error("{count} of the tiles could be either wall or floor.")]
    UncertainTiles {
        /// The number of such tiles.
        count: u32,
    },
    /// The floor has several large components, which indicates false walls.
    #[error("As the picture was read, {percent}% of the floor is cut off from the rest.")]
    DisconnectedFloor {
        /// The percentage of the floor outside its largest component.
        percent: u8,
    },
    /// The start and the exit are in different components, and the walls are not certain.
    #[error("No route was found, so a wall may have been misread.")]
    Unsolvable,
    /// The outer wall has many gaps, which indicates missed walls.
    #[error("Much of the outer wall was not found.")]
    OpenOutline,
    /// The perspective is so strong that walls may hide each other, and the orientation is a guess.
    #[error("The maze is seen from a low angle, so walls may be hidden.")]
    LowAngle,
    /// The result has few of the properties of a maze.
    #[error("The walls that were found do not clearly form a maze.")]
    WeakEvidence,
}

/// The evidence for a detected endpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
pub enum EndpointSource {
    /// A marker of this hue.
    #[strum(to_string = "the {0} mark")]
    ColoredMarker(Hue),
    /// A marker in the color of the walls, inside the maze.
    #[strum(to_string = "the mark inside the maze")]
    InnerMarker,
    /// An opening in this side of the outer wall.
    #[strum(to_string = "the opening {0}")]
    Opening(MazeSide),
    /// None: the endpoint is at a conventional position.
    #[strum(to_string = "a guess, {0}")]
    Default(DefaultPosition),
}

/// A side of the outer wall, in order of preference for the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
pub enum MazeSide {
    /// The first row.
    #[strum(to_string = "at the top")]
    Top,
    /// The first column.
    #[strum(to_string = "on the left")]
    Left,
    /// The last column.
    #[strum(to_string = "on the right")]
    Right,
    /// The last row.
    #[strum(to_string = "at the bottom")]
    Bottom,
}

/// A conventional position for an endpoint that the image does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
pub enum DefaultPosition {
    /// The floor tile nearest to the top left corner.
    #[strum(to_string = "at the top left")]
    TopLeft,
    /// The floor tile nearest to the bottom right corner.
    #[strum(to_string = "at the bottom right")]
    BottomRight,
    /// The floor tile nearest to the center.
    #[strum(to_string = "at the centre")]
    Center,
}
