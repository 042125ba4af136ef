//! The result of parsing a maze.

use super::{ParseWarning, Symbol};
use crate::maze::Maze;

/// A maze, with the metadata and warnings from its text.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ParsedMaze {
    /// The maze.
    pub maze: Maze,
    /// One warning for each heuristic decision. Empty if the text was unambiguous.
    pub warnings: Vec<ParseWarning>,
    /// The JSON key `speed`, in milliseconds per tick, if it is positive and finite.
    pub tick_duration_ms: Option<f64>,
    /// Whether the text describes cells with thin walls between them.
    pub has_thin_walls: bool,
    /// The symbols of the text and their roles. Empty for JSON, where roles cannot be overridden.
    pub symbols: Vec<Symbol>,
}

impl From<Maze> for ParsedMaze {
    /// Returns `maze` with no metadata and no warnings.
    fn from(maze: Maze) -> Self {
        Self {
            maze,
            warnings: Vec::new(),
            tick_duration_ms: None,
            has_thin_walls: false,
            symbols: Vec::new(),
        }
    }
}
