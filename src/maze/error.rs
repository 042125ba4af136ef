//! Errors from constructing a grid or a maze.

use super::Point;

/// The error returned when a maze's size or endpoints are invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// The width or the height is 0.
    #[error("A maze of {width} × {height} has no tiles.")]
    EmptyGrid {
        /// The requested width.
        width: u64,
        /// The requested height.
        height: u64,
    },
    /// The list of exits is empty.
    #[error("end is an empty list: a maze needs an exit")]
    NoExits,
    /// The start is invalid.
    #[error("start {0}")]
    InvalidStart(EndpointError),
    /// An exit is invalid. The error describes the first such exit.
    #[error("end {0}")]
    InvalidExit(EndpointError),
    /// The start and an exit are both invalid.
    #[error("start {start}, and end {exit}")]
    InvalidStartAndExit {
        /// The start's error.
        start: EndpointError,
        /// The first invalid exit's error.
        exit: EndpointError,
    },
}

/// The reason why a point cannot be a start or an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EndpointError {
    /// The point is outside the grid.
    #[error("{point} is outside the {width} × {height} maze")]
    OutOfBounds {
        /// The rejected point.
        point: Point,
        /// The grid's width.
        width: u32,
        /// The grid's height.
        height: u32,
    },
    /// The tile at the point is a wall.
    #[error("{point} is a wall")]
    Wall {
        /// The rejected point.
        point: Point,
    },
}
