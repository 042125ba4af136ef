//! Errors from the maze JSON parser.

use crate::Error;
use crate::text::{format_count, format_integer};

/// Why a text is not maze JSON. `key` is the key at fault, such as `map` or `start.x`, and `found` describes
/// its value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment describes its fields")]
pub enum JsonError {
    /// The text is not JSON5. `message` is the parser's, and includes the `position`.
    #[error("The JSON cannot be read: {message}.")]
    Syntax { message: String, position: Option<TextPosition> },
    /// The text ends inside the value that starts at `position`.
    #[error(
        "The JSON is cut short{}.",
        position.map_or_default(|it| format!(": what begins at line {} column {} is never closed", it.line, it.column))
    )]
    UnexpectedEnd { position: Option<TextPosition> },
    /// The top-level value is not an object.
    #[error("A maze is an object in braces, with start, end and map.")]
    NotAnObject,
    /// A required key is absent or null.
    #[error("{key} is missing: a maze needs start, end and map")]
    MissingKey { key: &'static str },
    /// An endpoint is neither `{x, y}` nor `[x, y]`.
    #[error(r#"{key} needs an x and a y, as in {{"x": 1, "y": 0}}"#)]
    InvalidPoint { key: &'static str },
    /// A size or a coordinate is not a non-negative integer.
    #[error("{key} is {found}, which is not a whole number from 0 up")]
    InvalidInteger { key: String, found: String },
    /// A size or a coordinate does not fit in 32 bits.
    #[error("{key} is {found}, which is far past the limit of 65,535 tiles on a side")]
    IntegerOverflow { key: String, found: String },
    /// `map` or `costs` is neither a string nor an array of rows.
    #[error("{key} must be text or a list of rows of text, but it has {found}")]
    InvalidRows { key: &'static str, found: String },
    /// The rows are concatenated, and their width is not declared.
    #[error("width is missing, and {key} does not show its rows")]
    MissingWidth { key: &'static str },
    /// `map` or `costs` has `char_count` characters instead of `width` × `height`.
    #[error(
        "{key} has {}, but {width} × {height} needs {}",
        format_count(*char_count as u64, "character"),
        format_integer(*width as u64 * *height as u64)
    )]
    LengthMismatch { key: &'static str, char_count: usize, width: usize, height: usize },
    /// Row `y`, from 0, has `char_count` characters instead of `width`.
    #[error("row {y} of {key} has {}, but the width is {width}", format_count(*char_count as u64, "character"))]
    RowLengthMismatch { key: &'static str, y: usize, char_count: usize, width: usize },
    /// A multi-line string is invalid both with its lines `joined` and with one row `per_line`.
    #[error("{joined}: {per_line}")]
    InvalidMultilineRows { joined: Box<Error>, per_line: Box<Error> },
}

/// A position in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPosition {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
}
