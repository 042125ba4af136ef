//! The umbrella error type. Each module defines its own errors, which convert to this one.

use std::collections::TryReserveError;

use crate::ParseOptionError;
use crate::format::json::JsonError;
use crate::format::packed::PackedError;
use crate::format::{ParseError, ScenarioError, WriteError};
use crate::generate::RecipeError;
use crate::limits::LimitError;
use crate::maze::MazeError;
use crate::solve::SettingsError;

/// A `Result` whose error type defaults to [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any error from this crate. `Display` formats a message for the user who supplied the input.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input exceeds one of the [`limits`](crate::limits).
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// A maze's size or endpoints are invalid.
    #[error(transparent)]
    Maze(#[from] MazeError),
    /// The settings are invalid, or the algorithm does not support them on this maze.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// A string is not a valid value of an option.
    #[error(transparent)]
    ParseOption(#[from] ParseOptionError),
    /// A text could not be parsed.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// A text is not valid maze JSON.
    #[error(transparent)]
    Json(#[from] JsonError),
    /// A packed maze could not be decoded.
    #[error(transparent)]
    Packed(#[from] PackedError),
    /// A scenario does not match a maze.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// A format cannot represent a maze.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// A generator parameter is invalid.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// An allocation failed.
    #[error("This device is out of memory. Try a smaller maze.")]
    OutOfMemory,
    /// The operation was canceled, or superseded by a later request.
    #[error("That was cancelled.")]
    Cancelled,
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
