//! The errors of an export.

use std::collections::TryReserveError;

use clew::text::format_integer;

/// The reason that an export failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The maze is too large for SVG.
    #[error("Too many tiles for an SVG file: {}, and the limit is {}.", format_integer(*tile_count), format_integer(*limit))]
    TooManyTiles {
        /// The number of tiles in the maze.
        tile_count: u64,
        /// The largest supported number.
        limit: u64,
    },
    /// A pixel buffer does not have four bytes for each pixel.
    #[error("The RGBA buffer has {actual} bytes, but its size requires {expected}.")]
    BufferLength {
        /// The required length in bytes.
        expected: usize,
        /// The length of the buffer in bytes.
        actual: usize,
    },
    /// The PNG encoder rejected the image.
    #[error("PNG encoding failed: {message}")]
    Encoding {
        /// The encoder's error message.
        message: String,
    },
    /// An error of the maze library, such as a failed allocation.
    #[error(transparent)]
    Core(#[from] clew::Error),
}

impl From<TryReserveError> for ExportError {
    fn from(error: TryReserveError) -> Self {
        Self::Core(error.into())
    }
}
