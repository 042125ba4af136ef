//! Errors from the importer.

use crate::text::{format_count, quote_truncated};

/// Why a file could not be parsed. Lines and columns are numbered from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment describes its fields")]
pub enum ParseError {
    /// The text is empty or all whitespace.
    #[error("There is no maze here: the text is empty.")]
    EmptyText,
    /// No part of the text looks like a maze.
    #[error(
        "No maze was found in this text. Clew reads grids of symbols, drawings with thin walls, arrays, tables, maze JSON and game maps."
    )]
    NoMaze,
    /// Padding the other rows to the length of `line` would add more than 40% of the tiles.
    #[error("No maze was found: line {line} is far longer than the lines around it.")]
    LineTooLong { line: usize },
    /// The maze has no floor.
    #[error("Every tile of this maze is a wall.")]
    NoFloor,
    /// A drawing has two consecutive lines of posts.
    #[error("This drawing has two lines of posts together. Is one missing between them?")]
    AdjacentPostLines,
    /// A cell list has `cell_count` entries, but its coordinates span `column_count` × `row_count` cells.
    #[error("The list has {}, which is not all of {column_count} × {row_count}.", format_count(*cell_count, "cell"))]
    CellCountMismatch { cell_count: u64, column_count: u32, row_count: u32 },
    /// A scenario has a version line and no entries.
    #[error("This scenario has no trips.")]
    EmptyScenario,
    /// The option `lines` selects no text.
    #[error("Lines {first_line} to {last_line} are empty.")]
    EmptyLineRange { first_line: usize, last_line: usize },
    /// A table has a header on `line` with a name for each column, and many different values.
    #[error(
        "No maze was found: the columns are named data (line {line}). If they are tiles, leave that line out."
    )]
    NamedColumns { line: usize },
    /// A table of numbers has a fractional `value`.
    #[error(
        "No maze was found: {value} is not a cost from 1 to 9. Scale the costs to whole numbers in that range."
    )]
    InvalidCost { value: String },
    /// The file's format is recognized, but not read.
    #[error(transparent)]
    Unsupported(UnsupportedFormat),
    /// A file in `format` is truncated or malformed.
    #[error("This {format} file cannot be read: {detail}.")]
    Damaged { format: &'static str, detail: String },
    /// A NumPy array has a `shape` that is not a matrix.
    #[error("This NumPy array has the shape {shape:?}, and a maze has two dimensions.")]
    NotTwoDimensional { shape: Vec<u64> },
    /// A file of wall flags has `byte_count` bytes.
    #[error(
        "A binary micromouse maze has 256 or 1,024 bytes, and this file has {byte_count}. Is it cut short?"
    )]
    InvalidMazLength { byte_count: usize },
    /// The option `part_index` is not less than the number of mazes, sheets or layers.
    #[error("There is no maze, sheet or layer with index {part_index}: the file has {part_count}.")]
    NoSuchPart { part_index: usize, part_count: usize },
    /// The text is malformed at `line` and `column`.
    #[error("Line {line}, column {column}: {kind}.")]
    Syntax { line: usize, column: usize, kind: SyntaxErrorKind },
}

/// A format that is recognized but not read. `Display` says what to do instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnsupportedFormat {
    /// PDF.
    #[error("This is a PDF, which Clew does not read. Take a screenshot of the maze, and open that.")]
    Pdf,
    /// PNG, JPEG, GIF or TIFF, which the scanner reads from pixels.
    #[error("This is an image. Open it as a PNG or JPEG picture, not as text.")]
    Image,
    /// PPM.
    #[error("This is a PPM image, which Clew does not read. Convert it to PNG or PGM.")]
    ColorNetpbm,
    /// `.xls`, `.doc` or an encrypted Office file.
    #[error("This is an old or encrypted Office file, which Clew does not read. Save it as .xlsx or CSV.")]
    LegacyOffice,
    /// `.docx`, `.odt` or RTF.
    #[error("This is a word processor document, which Clew does not read. Copy the maze, and paste it.")]
    Document,
    /// ZIP, `.npz`, gzip or 7z.
    #[error("This is an archive, which Clew does not read. Extract the maze's file, and open that.")]
    Archive,
    /// A Python pickle or a MATLAB `.mat`.
    #[error("This is a pickle or a MATLAB file, which Clew does not read. Save the array as CSV or .npy.")]
    Serialized,
    /// A Tiled map that is infinite, hexagonal, staggered or compressed with Zstandard.
    #[error("Clew reads Tiled maps that are finite and orthogonal, with the layer format CSV, zlib or gzip.")]
    TiledVariant,
}

/// The cause of a [`ParseError::Syntax`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment describes its fields")]
pub enum SyntaxErrorKind {
    /// An ASCII control character other than whitespace.
    #[error("this is a control code, so the file is not plain text")]
    ControlCharacter,
    /// More distinct symbols than a maze can have.
    #[error("there are too many different symbols by here for this to be a maze")]
    TooManySymbols,
    /// A tab inside a row of characters.
    #[error("a tab could stand for any number of tiles")]
    TabInRow,
    /// A delimited `field` that is not one character, a number or a tile word.
    #[error("{} is not one tile", quote_truncated(field))]
    InvalidField { field: String },
    /// A vertical wall between two columns of posts.
    #[error("this wall is not in line with the posts")]
    MisalignedWall,
    /// The `|` characters of an underscore drawing have no common pitch.
    #[error("the | walls of this drawing are not in line with each other")]
    MisalignedVerticalWalls,
    /// A drawing whose last line is not a line of posts.
    #[error("the drawing ends here, without its bottom wall")]
    MissingBottomWall,
    /// A line of a cell list that is not two coordinates and four flags.
    #[error("a cell is its two coordinates, then 0 or 1 for each of four sides")]
    InvalidCell,
    /// The header of a cell list lacks the column `name`.
    #[error("this list of cells has no column for {name}")]
    MissingColumn { name: &'static str },
    /// A drawing whose last line of posts is shorter than its first.
    #[error("the bottom wall ends early, so the drawing is cut short")]
    ShortBottomWall,
    /// An array that the input ends in.
    #[error("the bracket is never closed, so the array is cut short")]
    UnclosedBracket,
    /// An ellipsis in a printed array.
    #[error("\"...\" stands for missing rows and columns. Print the array in full, or save it to a file")]
    Abbreviated,
    /// A second entry for one cell.
    #[error("this cell is listed twice")]
    DuplicateCell,
    /// A scenario row with missing or non-numeric fields.
    #[error("a trip is a bucket, a map, its width and height, the start, the goal and a length")]
    InvalidScenarioEntry,
    /// A Moving AI map whose `map_type` is not `octile`.
    #[error("only Moving AI maps of type octile can be read, and this is {}", quote_truncated(map_type))]
    UnsupportedMapType { map_type: String },
    /// A Moving AI `width` or `height` that is not a 32-bit unsigned integer.
    #[error("this is not a number of tiles")]
    InvalidMapSize,
    /// A Moving AI map with `row_count` rows instead of `height`.
    #[error("the height is {height}, but the map has {}", format_count(*row_count as u64, "row"))]
    MapHeightMismatch { height: usize, row_count: usize },
    /// A row of a Moving AI map with `tile_count` tiles instead of `width`.
    #[error("the width is {width}, but this row has {}", format_count(*tile_count as u64, "tile"))]
    MapWidthMismatch { width: usize, tile_count: usize },
    /// A character that the Moving AI map format does not define.
    #[error("a Moving AI map has only the symbols . G S @ O T W")]
    InvalidMapSymbol,
}
