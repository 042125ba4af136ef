//! Maze JSON, the format of links and scripts. The parser accepts JSON5 and common typing errors.
//!
//! ```
//! use clew::format::json;
//!
//! let maze = json::read("{start: {x: 0, y: 0}, end: {x: 2, y: 0}, map: ['.*.', '...']}")?.maze;
//! assert_eq!(
//!     json::write(&maze),
//!     r#"{"start":{"x":0,"y":0},"end":{"x":2,"y":0},"width":3,"height":2,"map":".*...."}"#
//! );
//! # Ok::<(), clew::Error>(())
//! ```

mod char_grid;
#[cfg(feature = "import")]
mod detect;
mod error;
mod lexer;
mod reader;
mod value;
mod writer;

#[cfg(feature = "import")]
pub(super) use detect::{find_object, has_map_key};
pub use error::{JsonError, TextPosition};
pub use lexer::find_object_end;
pub use reader::read;
pub use writer::{write, write_with};
