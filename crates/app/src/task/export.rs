//! Writes a maze, its route or an image of its run as a file.

use clew::format::{self, FileFormat, WriteOptions};
use clew::maze::Maze;
use clew::run::Run;
use clew::solve::{Settings, solve};
use clew_render::export::{ExportError, format_route_csv, render_png, render_svg};
use clew_render::{Palette, Projection, Scene, View};
use serde::{Deserialize, Serialize};

use super::{TaskHost, reject};
use crate::image_geometry::ImageGeometry;
use crate::options::DisplayOptions;
use crate::{Error, Result};

/// The kind of file to export.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExportFormat {
    /// The maze in a text format.
    Text(FileFormat),
    /// The first pane's route.
    RouteCsv,
    /// A raster image.
    Png {
        /// Whether it shows the first pane's run at the current tick.
        with_run: bool,
    },
    /// A vector image.
    Svg {
        /// Whether it shows the first pane's run at the current tick.
        with_run: bool,
    },
}

impl ExportFormat {
    /// Returns the file name extension, without a dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text(format) => format.extension(),
            Self::RouteCsv => "csv",
            Self::Png { .. } => "png",
            Self::Svg { .. } => "svg",
        }
    }
}

/// Everything that an export depends on. Runs are deterministic, so the worker repeats the run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportTask {
    pub(crate) format: ExportFormat,
    pub(crate) maze: Maze,
    pub(crate) title: String,
    pub(crate) has_thin_walls: bool,
    /// Present if the maze is shown on its image.
    pub(crate) image: Option<ImageGeometry>,
    pub(crate) settings: Settings,
    pub(crate) display: DisplayOptions,
    pub(crate) tick: u32,
}

impl ExportTask {
    pub(super) fn execute(&self, host: &dyn TaskHost) -> Result<Vec<u8>> {
        let run = match self.format {
            ExportFormat::Png { with_run: true } | ExportFormat::Svg { with_run: true } => {
                Some(Run::complete(&self.maze, &self.settings)?)
            }
            _ => None,
        };
        let scene = self.build_scene(run.as_ref());
        let text = match self.format {
            ExportFormat::Text(format) => {
                let options = WriteOptions { has_thin_walls: self.has_thin_walls };
                return Ok(format::write(&self.maze, format, options)?);
            }
            ExportFormat::RouteCsv => {
                let route = solve(&self.maze, &self.settings)?.route.ok_or(Error::NoRoute)?;
                format_route_csv(&route.points, self.maze.grid())
            }
            ExportFormat::Svg { .. } => {
                render_svg(&scene, self.has_thin_walls, &self.title).map_err(reject)?
            }
            ExportFormat::Png { .. } => {
                let projection = match &self.image {
                    Some(image) => Projection::Image(image.to_background()),
                    None => Projection::from_thin_walls(self.has_thin_walls),
                };
                let view = View::for_export(self.maze.grid(), projection);
                // Rendering fails only if the browser cannot allocate a canvas.
                let out_of_memory = |_| ExportError::Core(clew::Error::OutOfMemory);
                return render_png(&view, |piece| host.render(&scene, piece).map_err(out_of_memory))
                    .map_err(reject);
            }
        };
        Ok(text.into_bytes())
    }

    fn build_scene<'a>(&'a self, run: Option<&'a Run>) -> Scene<'a> {
        let plain = Scene::new(&self.maze, &Palette::LIGHT);
        let Some(run) = run else { return plain };
        Scene {
            run: Some(run),
            tick: self.tick.min(run.last_tick()),
            visibility: self.display.visibility,
            labels: self.display.labels,
            shows_shortest: self.display.shows_shortest,
            ..plain
        }
    }
}
