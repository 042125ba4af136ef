//! The errors of a scan.

use clew::text::format_integer;

/// The reason that [`scan_image`](crate::scan_image) failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ScanError {
    /// The image shows no maze.
    #[error(transparent)]
    NoMaze(#[from] NoMazeReason),
    /// [`RgbaImage::rgba`](crate::RgbaImage::rgba) does not have four bytes for each pixel.
    #[error("A picture of {width} × {height} has {} bytes, not {}.", format_integer(*expected), format_integer(*actual))]
    BufferLength {
        /// The width of the image.
        width: u32,
        /// The height of the image.
        height: u32,
        /// The required length in bytes.
        expected: u64,
        /// The length of the buffer in bytes.
        actual: u64,
    },
    /// [`Hints::corners`](crate::Hints::corners) encloses less than 3 × 3 pixels, or lies far outside the image.
    #[error("The four corners must enclose a part of the picture.")]
    CornersOutsideImage,
    /// [`Hints::corners`](crate::Hints::corners) is not a convex quadrilateral in clockwise order.
    #[error("The four corners must run clockwise round the maze, without crossing.")]
    CornersNotConvex,
    /// [`Hints::tile_size`](crate::Hints::tile_size) is less than 1, or not finite.
    #[error("The tile size must be at least 1 pixel, not {0}.")]
    InvalidTileSize(f64),
    /// An error of the maze library: a size limit, or a failed allocation.
    #[error(transparent)]
    Core(#[from] clew::Error),
}

/// The evidence that an image shows no maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoMazeReason {
    /// A side is shorter than 3 pixels, or longer than 131,072.
    #[error("No maze was found: a picture of {width} × {height} is too narrow.")]
    TooNarrow {
        /// The width of the image.
        width: u32,
        /// The height of the image.
        height: u32,
    },
    /// The image has no alternating dark and light runs.
    #[error("No maze was found: the picture has no lines that could be walls.")]
    NoContrast,
    /// The best hypothesis is not plausible as a maze. Hints with corners or a threshold skip this test.
    #[error("No maze was found in this picture: it shows no walls with corridors between them.")]
    Implausible,
    /// With the given corners or threshold, there are no connected walls.
    #[error("Read this way, the picture has no walls that join up.")]
    NoConnectedWalls,
}
