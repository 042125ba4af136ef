//! Everything that a control, a key, a link or a script can ask for.

use clew::format::RoleOverride;
use clew::solve::Algorithm;

use crate::options::{Parameter, Request};
use crate::store::{CatalogCommand, MazeId, Revision, journal};
use crate::task::ExportFormat;
use crate::{
    DialogCommand, EditCommand, Error, File, HistoryState, PlaybackCommand, PointerEvent, ViewCommand,
};

/// An input to [`App`](crate::App). A command that fails changes nothing.
#[derive(Clone, Debug)]
pub enum Command {
    /// Opens a maze or applies a request, after all earlier ones.
    Open(OpenCommand),
    /// Solves the open maze with a request's settings and endpoints, without recording. For scripts.
    Solve(Request),
    /// Sets one parameter from a control. Playback continues.
    SetParameter(Parameter),
    /// Starts a race against the default opponent, or ends the race.
    ToggleRace,
    /// Shows the end of this algorithm's run in the first pane.
    ShowResult(Algorithm),
    /// Shows the scenario entry with this index, with the moves that its length was published for.
    ShowScenarioEntry(usize),
    /// Moves the playhead.
    Playback(PlaybackCommand),
    /// Moves the camera or the cursor.
    View(ViewCommand),
    /// Reports a pointer in a pane.
    Pointer(PointerEvent),
    /// Edits the open maze.
    Edit(EditCommand),
    /// Opens, closes or operates a dialog or a panel.
    Dialog(DialogCommand),
    /// Operates the "My mazes" list.
    Catalog(CatalogCommand),
    /// Permanently deletes the mazes in the trash.
    EmptyTrash,
    /// Stores the open maze in "My mazes", although it may be unedited.
    SaveOpenMaze,
    /// Downloads the open maze.
    Export(ExportFormat),
    /// Retries the saves that failed.
    RetrySaves,
    /// Downloads a maze whose save failed, as JSON.
    DownloadUnsaved(MazeId),
    /// Abandons a maze whose save failed.
    DiscardUnsaved(MazeId),
    /// Reports that the database or local storage may have changed, with the journal's entries.
    Recover(Vec<journal::Entry>),
    /// Stops the long work that is in progress.
    Cancel,
    /// Shows an error that was found while parsing a control's value.
    ShowError(Error),
    /// Hides the error.
    DismissError,
    /// Hides the notices.
    DismissNotices,
}

/// A command that may replace the open maze, and may complete asynchronously.
#[derive(Clone, Debug)]
pub enum OpenCommand {
    /// Sets a request's parameters over the current options, and pauses unless it says to play.
    Configure(Request),
    /// Opens a request's maze from the gallery or the generator form, and plays unless the user is drawing.
    Choose(Request),
    /// Follows the address bar, at startup or after Back or Forward.
    Navigate {
        /// The history entry's URL.
        url: String,
        /// Its state, if this page wrote it.
        state: Option<HistoryState>,
    },
    /// Starts the lesson with this index.
    Lesson(usize),
    /// Opens text in any format, or a link, whose parameters are set over the current options.
    Text(String),
    /// The same for pasted text, except that a link with options opens as it would from the address bar.
    Paste(String),
    /// Opens one file of any kind, or a map with its scenario.
    Files(Vec<File>),
    /// Opens the image in which the last scan found no maze, for manual correction.
    ForceScan,
    /// Parses the open maze's text again, with another role for one symbol.
    SetSymbolRole(RoleOverride),
    /// Creates an empty maze.
    Blank {
        /// Its name and size.
        form: SizeForm,
        /// Whether it is cells with thin walls.
        is_lattice: bool,
    },
    /// Opens a maze from "My mazes".
    Saved(MazeId),
    /// Makes an earlier version of a saved maze its latest, and opens it.
    RestoreVersion(MazeId, Revision),
}

/// The values of the "Name and size" form.
#[derive(Clone, Debug, PartialEq)]
pub struct SizeForm {
    /// The maze's name.
    pub title: String,
    /// In tiles.
    pub width: u32,
    /// In tiles.
    pub height: u32,
}
