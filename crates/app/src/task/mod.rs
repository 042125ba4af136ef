//! The work that runs in a worker: everything that turns bytes into a maze, or a maze into bytes.
//!
//! Only [`Task::execute`] refers to the text readers, the scanner and the PNG encoder, so the linker leaves
//! them out of the page's module.

mod export;
mod import;

use clew::format::{RoleOverride, packed};
use clew::maze::Maze;
use clew_render::{Scene, View, render_thumbnail};
use clew_scan::{Hints, RgbaImage, Scan};
pub use export::{ExportFormat, ExportTask};
pub use import::{Imported, ImportedMaze};
use serde::{Deserialize, Serialize};

use crate::store::Archive;
use crate::{Error, Result};

/// The longer side of a thumbnail, in pixels.
const THUMBNAIL_SIDE: u32 = 144;

/// A request to the worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    /// Parses `text`, or with `None` the input files. Returns [`TaskOutput::Imported`].
    Import {
        /// The text, if it is not in a file.
        text: Option<String>,
        /// Roles that override the guesses for these symbols.
        roles: Vec<RoleOverride>,
    },
    /// Scans the input image. Returns [`TaskOutput::Scanned`].
    Scan(Hints),
    /// Returns [`TaskOutput::Packed`].
    Pack(Maze),
    /// Returns [`TaskOutput::Thumbnail`].
    Thumbnail {
        /// The packed maze.
        packed: String,
        /// Whether to draw it with thin walls.
        has_thin_walls: bool,
    },
    /// Returns [`TaskOutput::File`].
    Export(Box<ExportTask>),
    /// Returns [`TaskOutput::File`].
    WriteArchive(Archive),
}

/// The result of a [`Task`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TaskOutput {
    /// What the text holds.
    Imported(Box<Imported>),
    /// The maze in the image.
    Scanned(Box<Scan>),
    /// The packed maze.
    Packed(String),
    /// A small image of the maze.
    Thumbnail(Thumbnail),
    /// The exported file's content.
    File(#[serde(with = "serde_bytes")] Vec<u8>),
}

/// A small image of a maze.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thumbnail {
    /// In pixels.
    pub width: u32,
    /// Four bytes for each pixel, row by row.
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
}

/// The browser facilities that tasks use. Each method fails if the browser does.
pub trait TaskHost {
    /// Returns the text of each input file.
    fn read_files(&self) -> Result<Vec<String>>;
    /// Returns the pixels of the input image.
    fn read_image(&self) -> Result<RgbaImage>;
    /// Returns the RGBA pixels of `scene` in `view`, over the input image if `view` has a background.
    fn render(&self, scene: &Scene, view: &View) -> Result<Vec<u8>>;
    /// Reports that `fraction` of the task is done.
    fn report_progress(&self, fraction: f32);
}

impl Task {
    /// Runs the task with `host`'s inputs and returns its output.
    ///
    /// # Errors
    /// If the input is invalid, exceeds a limit or cannot be read.
    pub fn execute(self, host: &dyn TaskHost) -> Result<TaskOutput> {
        Ok(match self {
            Self::Import { text, roles } => {
                let texts = text.map_or_else(|| host.read_files(), |text| Ok(vec![text]))?;
                TaskOutput::Imported(Box::new(import::import_texts(texts, &roles)?))
            }
            Self::Scan(hints) => {
                let scan = clew_scan::scan_image(&host.read_image()?, &hints, &mut |done| {
                    host.report_progress(done)
                });
                TaskOutput::Scanned(Box::new(scan.map_err(reject)?))
            }
            Self::Pack(maze) => TaskOutput::Packed(packed::pack(&maze)),
            Self::Thumbnail { packed, has_thin_walls } => {
                let image = render_thumbnail(&packed::unpack(&packed)?, has_thin_walls, THUMBNAIL_SIDE);
                TaskOutput::Thumbnail(Thumbnail { width: image.size.width, rgba: image.rgba })
            }
            Self::WriteArchive(archive) => TaskOutput::File(archive.to_json().map_err(reject)?),
            Self::Export(export) => TaskOutput::File(export.execute(host)?),
        })
    }
}

/// Converts an error of a crate that only the worker links. Only its message reaches the page.
fn reject(error: impl std::error::Error) -> Error {
    Error::Rejected(error.to_string())
}
