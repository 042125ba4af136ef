//! Upper bounds on input sizes. Each is checked before any large allocation.

use crate::text::format_integer;

/// An inclusive upper bound on a quantity.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The name of the quantity, such as "tiles in a maze".
    pub quantity: &'static str,
    /// The maximum valid value.
    pub max: u64,
}

/// The error returned when a quantity exceeds its [`Limit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Too many {quantity}: {}, and the limit is {}.", format_integer(*actual), format_integer(*max))]
pub struct LimitError {
    /// The name of the quantity, such as "tiles in a maze".
    pub quantity: &'static str,
    /// The value in the input.
    pub actual: u64,
    /// The maximum valid value.
    pub max: u64,
}

impl Limit {
    const fn new(quantity: &'static str, max: u64) -> Self {
        Self { quantity, max }
    }

    /// Checks `actual` against this limit.
    ///
    /// # Errors
    /// Returns [`LimitError`] if `actual` exceeds [`max`](Self::max).
    pub fn check(self, actual: u64) -> Result<(), LimitError> {
        let Self { quantity, max } = self;
        if actual <= max { Ok(()) } else { Err(LimitError { quantity, actual, max }) }
    }
}

/// Tiles in a maze.
pub const TILES: Limit = Limit::new("tiles in a maze", 8192 * 8192);
/// A maze's width or height, so that a coordinate fits in 16 bits.
pub const SIDE: Limit = Limit::new("tiles on a side", 65_535);
/// Tiles in a maze, for operations that use twice the memory per tile of a single run.
pub const HEAVY_TILES: Limit = Limit::new(
    "tiles for a race, compare all, bidirectional search, a passage method or a watched generator",
    4096 * 4096,
);
/// Bytes in a text file, or in a decompressed link.
pub const TEXT_BYTES: Limit = Limit::new("bytes of text (256 MB)", 256 << 20);
/// Pixels in an image.
pub const PIXELS: Limit = Limit::new("pixels in a picture (100 megapixels)", 100_000_000);
/// Nesting depth of JSON.
pub const NESTING: Limit = Limit::new("levels of nesting in JSON", 32);
/// Lines in a text that is searched for a maze.
pub const LINES: Limit = Limit::new("lines of text", 1 << 22);
/// Rows, strings and object members in source code.
pub const LITERALS: Limit = Limit::new("rows, strings and object members in source code", 1 << 23);
/// Cells in all the sheets of a spreadsheet.
pub const SPREADSHEET_CELLS: Limit = Limit::new("cells in a spreadsheet", 4096 * 4096);
