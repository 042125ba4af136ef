//! What the application asks the browser to do, and the results that come back.

use std::any::Any;
use std::fmt;
use std::rc::Rc;

use clew::maze::Maze;
use clew::solve::Solution;
use kurbo::Size;

use crate::store::{MazeId, Operation, Output, StoreError, journal};
use crate::task::{Task, TaskOutput};
use crate::{HistoryState, Notice, Result};

/// Identifies one asynchronous request. A result whose id is no longer awaited is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RequestId(pub u32);

/// An opaque reference to a browser object, such as a file or a bitmap.
#[derive(Clone)]
pub struct Handle(pub Rc<dyn Any>);

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Handle")
    }
}

/// A file that the user or a script supplied.
#[derive(Clone, Debug)]
pub struct File {
    /// The browser's `Blob`.
    pub handle: Handle,
    /// The title of the maze in it.
    pub name: String,
    /// Whether its MIME type is that of an image.
    pub has_image_type: bool,
}

/// A decoded image.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// The browser's `ImageBitmap`.
    pub handle: Handle,
    /// In pixels.
    pub size: Size,
}

/// An action that needs the browser.
#[derive(Debug)]
pub enum Effect {
    /// Decodes a file, or with `None` the gallery's image. Answered by [`Completion::Image`].
    DecodeImage(RequestId, Option<Handle>),
    /// Runs a task in a worker, with the files or the image that it reads. Answered by [`Completion::Task`].
    StartTask(RequestId, Box<Task>, Vec<Handle>),
    /// Stops a task whose result is no longer needed.
    CancelTask(RequestId),
    /// Runs a database operation after all earlier ones. Answered by [`Completion::Store`].
    RunOperation(RequestId, Operation),
    /// Sets an item of local storage, if it fits.
    WriteJournal(journal::Entry),
    /// Removes an item of local storage, if it still has this value.
    RemoveJournal(journal::Entry),
    /// Asks the browser not to evict the database.
    RequestPersistence,
    /// Writes the session history.
    WriteHistory(HistoryWrite),
    /// Saves a file on the user's device.
    Download {
        /// The suggested file name.
        name: String,
        /// The file's content.
        bytes: Vec<u8>,
    },
    /// Settles the promise of a script call.
    Reply(RequestId, Result<Reply>),
}

/// A call of `history.pushState` or `history.replaceState`.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct HistoryWrite {
    /// Whether it adds an entry.
    pub is_push: bool,
    /// The entry's URL, or `None` to keep the current one.
    pub url: Option<String>,
    /// The entry's state.
    pub state: HistoryState,
}

/// The result of an [`Effect`].
#[derive(Debug)]
pub enum Completion {
    /// The decoded image, or `None` if the file is not an image.
    Image(Result<Option<Image>>),
    /// A task has done this fraction of its work.
    Progress(f32),
    /// A task has ended.
    Task(Result<TaskOutput>),
    /// A transaction has committed or aborted.
    Store(std::result::Result<Output, StoreError>),
}

/// The value of a script call.
#[derive(Clone, Debug)]
pub enum Reply {
    /// The call has no value.
    Done,
    /// The maze that was open just after the call took effect, and the notices about it.
    Opened(Maze, Vec<Notice>),
    /// The result of `solve`.
    Solved(Solution),
}

/// Collects effects, and supplies ids and the time to the parts that create them.
pub(crate) struct Outbox {
    pub effects: Vec<Effect>,
    /// Unix milliseconds.
    pub now: u64,
    /// A random name that no other tab has.
    pub tab: String,
    last_id: u32,
}

impl Outbox {
    pub fn new(tab: String) -> Self {
        Self { effects: Vec::new(), now: 0, tab, last_id: 0 }
    }

    pub fn create_request_id(&mut self) -> RequestId {
        self.last_id += 1;
        RequestId(self.last_id)
    }

    pub fn create_maze_id(&mut self) -> MazeId {
        let RequestId(index) = self.create_request_id();
        MazeId::new(&self.tab, index)
    }

    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn start_task(&mut self, task: Task, inputs: Vec<Handle>) -> RequestId {
        let id = self.create_request_id();
        self.push(Effect::StartTask(id, Box::new(task), inputs));
        id
    }

    pub fn run_operation(&mut self, operation: Operation) -> RequestId {
        let id = self.create_request_id();
        self.push(Effect::RunOperation(id, operation));
        id
    }
}
