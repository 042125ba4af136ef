//! The errors that the page shows and that script calls reject with.

use clew::text::format_integer;

use crate::options::ParameterError;
use crate::store::StoreError;

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a command failed. A command that fails changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The library rejected a maze, a setting or a size.
    #[error(transparent)]
    Core(clew::Error),
    /// A parameter is unknown or has an invalid value.
    #[error(transparent)]
    Parameter(#[from] ParameterError),
    /// The database failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The worker rejected its input, with this message.
    #[error("{0}")]
    Rejected(String),
    /// The worker did not load, or trapped.
    #[error(
        "The part of Clew that reads and writes files could not be loaded, or ran out of memory. Try again."
    )]
    WorkerFailed,
    /// The user cancelled the work.
    #[error("That was cancelled.")]
    Cancelled,
    /// A solver that needs the whole map was combined with `view=underground`.
    #[error(
        "Only a walker can go underground. The other solvers need the map, and there a robot senses only the \
         tiles beside it."
    )]
    NotAWalker,
    /// A link would exceed the length that browsers accept.
    #[error(
        "This maze is too large for a link: {} characters, and the limit is {}. Save it as a file.",
        format_integer(*.length as u64),
        format_integer(*.limit as u64)
    )]
    LinkTooLong {
        /// The link's length.
        length: usize,
        /// The longest link.
        limit: usize,
    },
    /// A link was opened as a maze, and has no parameters.
    #[error("This link holds no maze: it has no maze, gallery or generate parameter.")]
    EmptyLink,
    /// The `saved` parameter names no stored maze.
    #[error("This link names a maze that is not saved in this browser.")]
    NotSaved,
    /// The `maze` parameter holds a scenario, a link or an archive.
    #[error("maze holds something other than a maze, such as a list of trips.")]
    NotAMaze,
    /// Several files were opened, and they are not a map and its scenario.
    #[error("Open one maze at a time, or a Moving AI map with its scenario.")]
    TooManyFiles,
    /// The browser could not read a file.
    #[error("The file could not be read. Is it a directory, or has it been moved?")]
    UnreadableFile,
    /// A file has an image type that the browser does not decode.
    #[error("This browser cannot read this picture. Save it as JPEG or PNG, and try again.")]
    UnsupportedImage,
    /// The browser recognized an image and failed to decode it.
    #[error("This picture could not be decoded. It may be damaged, or too large for this device.")]
    UndecodableImage,
    /// The request for the gallery's image failed.
    #[error("The gallery's picture could not be loaded. Are you offline?")]
    GalleryImageUnavailable,
    /// Image coordinates were requested for a maze that has no image.
    #[error("This maze was not read from a picture.")]
    NoImage,
    /// The route was exported from a run that ends without one.
    #[error("There is no route to save: this run has not found one.")]
    NoRoute,
    /// A run was queried after it was cancelled or ran out of memory.
    #[error("The run was stopped. Play, or change something, to try again.")]
    RunStopped,
    /// `solve` was given a maze source.
    #[error("solve runs the open maze. Open another with open or configure.")]
    SolveWithSource,
    /// A script passed an argument of the wrong type.
    #[error("{function} takes {expected}.")]
    ArgumentType {
        /// The function's name.
        function: &'static str,
        /// A description of the accepted types.
        expected: &'static str,
    },
}

impl<E: Into<clew::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        Self::Core(error.into())
    }
}
