//! The state and the policy of Clew's page, without any browser type.
//!
//! ```text
//! event → Command → App::dispatch → Effect → the browser → Completion → App::complete
//!                         ↓
//!                    view models
//! ```
//!
//! ```
//! use clew_app::options::Request;
//! use clew_app::{App, Command, JobStatus, OpenCommand};
//!
//! let mut app = App::new("tab".into(), "https://example.org/".into());
//! app.dispatch(Command::Open(OpenCommand::Configure(Request::from_link("?gallery=cup&tick=9")?)));
//! while app.advance_jobs(10_000) != JobStatus::Idle {}
//! assert_eq!(app.link()?, "https://example.org/?gallery=cup&tick=9");
//! # Ok::<(), clew_app::Error>(())
//! ```

mod app;
pub mod codec;
mod command;
mod dialogs;
mod document;
mod editor;
mod effect;
mod error;
pub mod gallery;
mod gesture;
mod image_geometry;
mod incremental_solve;
mod messages;
mod model;
mod notice;
pub mod options;
mod requests;
mod sort;
pub mod store;
pub mod task;
mod url_sync;
pub mod view_model;
mod view_state;

pub use app::{App, JobStatus, UnloadState};
pub use command::{Command, OpenCommand, SizeForm};
pub use dialogs::{Column, Dialog, DialogCommand, MazesTab};
pub use document::{Document, Origin};
pub use editor::{EditCommand, Shape, Tool, ToolKind};
pub use effect::{Completion, Effect, File, Handle, HistoryWrite, Image, Reply, RequestId};
pub use error::{Error, Result};
pub use gesture::PointerEvent;
pub use model::{LAST_TICK, Model, PlaybackCommand};
pub use notice::Notice;
pub use url_sync::HistoryState;
pub use view_state::ViewCommand;
