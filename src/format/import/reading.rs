//! The results of [`import`](super::import).

use super::{CoordinateOrder, ImportOptions, LineRange};
use crate::Error;
use crate::format::{ParsedMaze, Scenario};
use crate::maze::Maze;

/// The content of a file.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ParsedFile {
    /// A maze.
    Maze(Box<Reading>),
    /// A Moving AI scenario, whose map is in another file.
    Scenario(Scenario),
}

/// The best reading of a file, with what an import preview needs in order to offer the others.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reading {
    /// The maze, its symbols and the warnings.
    pub parsed: ParsedMaze,
    /// Whether a reading with other walls, costs or size is about as likely, or something that could be maze
    /// was left out. If so, the first warning names the cause.
    pub is_ambiguous: bool,
    /// Up to four other readings. Empty unless `is_ambiguous`.
    pub rivals: Vec<RivalReading>,
    /// The names of the mazes, sheets or layers in the file. Empty if there is no choice.
    pub parts: Vec<String>,
    /// The index in `parts` of the one that was read.
    pub part_index: usize,
    /// The order in which unlabeled coordinates were read, or `None` if none were.
    pub coordinate_order: Option<CoordinateOrder>,
    /// The input as text.
    pub source: SourceExcerpt,
    /// The lines of `source` that hold the maze, or `None` if [`ImportOptions::lines`] does not apply.
    pub used_lines: Option<LineRange>,
}

/// Another reading of the same file.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RivalReading {
    /// A short caption, such as `“0” is wall`.
    pub label: String,
    /// The options that select this reading, including those that were already set.
    pub options: ImportOptions,
    /// The maze that `options` gives.
    pub maze: Maze,
    /// Whether `maze` is cells with thin walls between them.
    pub has_thin_walls: bool,
}

/// A bounded rendering of the input as text. A binary table is rendered with one line per row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SourceExcerpt {
    /// The first lines, without line breaks. A line that is too long ends in `…`.
    pub lines: Vec<String>,
    /// The number of lines in the input, which may exceed the length of `lines`.
    pub line_count: usize,
}

impl SourceExcerpt {
    /// The maximum length of [`lines`](Self::lines).
    pub const MAX_LINES: usize = 1000;
    /// The maximum number of characters in a line, without the `…`.
    pub const MAX_LINE_CHARS: usize = 300;

    pub(super) fn new<'t>(mut lines: impl Iterator<Item = &'t str>) -> Self {
        let truncate = |line: &str| match line.char_indices().nth(Self::MAX_LINE_CHARS) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line.into(),
        };
        let first_lines: Vec<String> = lines.by_ref().take(Self::MAX_LINES).map(truncate).collect();
        Self { line_count: first_lines.len() + lines.count(), lines: first_lines }
    }
}

/// The error returned when a file has no reading under the given options.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{error}")]
pub struct ImportError {
    /// The cause.
    pub error: Box<Error>,
    /// The input as text. Empty if it could not be decoded.
    pub excerpt: SourceExcerpt,
    /// As [`Reading::parts`], if the error occurred after the parts were listed.
    pub parts: Vec<String>,
}

impl From<ImportError> for Error {
    fn from(import_error: ImportError) -> Self {
        *import_error.error
    }
}
