//! Reads and writes maze files.
//!
//! `import` reads any supported format, and needs the feature `import`. [`json`] and [`packed`] do not call
//! it, so a program that uses only those links none of its parsers. [`write`](fn@write) writes a [`FileFormat`].

mod buffer;
mod error;
#[cfg(feature = "import")]
mod import;
pub mod json;
pub mod packed;
mod parsed_maze;
mod scenario;
mod symbol;
mod warning;
mod write_options;
mod writer;

pub use error::{ParseError, SyntaxErrorKind, UnsupportedFormat};
#[cfg(feature = "import")]
pub use import::{
    CoordinateOrder, ImportError, ImportOptions, LineRange, ParsedFile, Reading, RivalReading, SourceExcerpt,
    TableLayout, decode, import,
};
pub use parsed_maze::ParsedMaze;
pub use scenario::{Scenario, ScenarioEntry, ScenarioError};
pub use symbol::{RoleOverride, Symbol, SymbolRole};
pub use warning::ParseWarning;
pub use write_options::WriteOptions;
pub use writer::{FileFormat, WriteError, write};
