//! Messages about something that was guessed or changed on the user's behalf.

use clew::solve::Algorithm;
use clew::text::quote_truncated;

use crate::Error;
use crate::store::StoreError;

/// A message that does not stop a command.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Notice {
    /// A text reader made a guess.
    #[error("{0}")]
    Format(clew::format::ParseWarning),
    /// The image scanner made a guess.
    #[error("{0}")]
    Scan(clew_scan::ScanWarning),
    /// A generator adjusted its recipe.
    #[error("{0}")]
    Generator(clew::generate::GenerationWarning),
    /// A link has a parameter with this unknown name.
    #[error("The link's {} is not a parameter, and was ignored.", quote_truncated(.0))]
    UnknownParameter(String),
    /// The maze is too large for a race, for this reason.
    #[error("{0} The race has ended.")]
    RaceEnded(Error),
    /// The maze does not support the selected algorithm.
    #[error("{reason} Switched to {}.", replacement.title())]
    AlgorithmReplaced {
        /// Why it is not supported.
        reason: Error,
        /// The algorithm that runs instead.
        replacement: Algorithm,
    },
    /// This algorithm was replaced because `view` became `underground`.
    #[error("{} needs to see the map, so a walker goes underground instead.", .0.title())]
    WalkerRequired(Algorithm),
    /// A lattice's size was rounded down to odd numbers.
    #[error("Cells with thin walls need odd sides, so the maze is {width} × {height}.")]
    SizeRounded {
        /// The width in tiles.
        width: u32,
        /// The height in tiles.
        height: u32,
    },
    /// A scenario was attached to the open map.
    #[error("This is a list of trips for the open map. The first one is shown, solved by A* with diagonals.")]
    ScenarioOpened,
    /// Another tab changed the maze, so this tab's changes were saved separately.
    #[error("This maze was also changed in another tab. My mazes has both versions.")]
    SavedAsCopy,
    /// An unedited maze that a URL cannot hold could not be stored.
    #[error("{0} After a reload, this maze has to be opened again.")]
    NotCached(StoreError),
}
