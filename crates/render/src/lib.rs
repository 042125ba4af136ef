//! Renders mazes and solver runs. A frame is a pure function of a [`Scene`] and a [`View`], and its
//! cost is proportional to the viewport, not to the maze.
//!
//! A frame has up to three layers, from bottom to top:
//!
//! 1. The [`BackgroundImage`], if the view has one. The caller draws it.
//! 2. The tiles, which a [`Rasterizer`] turns into RGBA pixels.
//! 3. Vector shapes (glyphs, routes, markers, labels), which [`paint_overlay`] sends to a [`Painter`].
//!
//! ```
//! use clew_render::{Camera, Palette, Projection, Rasterizer, Scene, View, Viewport};
//! use kurbo::Size;
//!
//! let maze = clew::format::json::read("{start: [1, 0], end: [3, 0], map: ['*.*.*', '*...*', '*****']}")?.maze;
//! let viewport = Viewport { size: Size::new(100.0, 60.0), pixel_ratio: 1.0, margin: 0.0 };
//! let view = View::new(maze.grid(), Projection::Squares, viewport, Camera::Fit);
//!
//! let mut rasterizer = Rasterizer::default();
//! let rgba = rasterizer.rasterize(&Scene::new(&maze, &Palette::LIGHT), &view, 0)?;
//! assert_eq!(rgba.len(), 4 * 100 * 60);
//! # Ok::<(), clew::Error>(())
//! ```

mod camera;
mod color;
mod downsample;
pub mod export;
mod labels;
mod legend;
mod markers;
mod options;
mod overlay;
mod painter;
mod palette;
mod projection;
mod rasterizer;
mod route;
mod rulers;
mod scene;
mod shader;
mod thumbnail;
mod tile_glyphs;
mod view;

pub use camera::Camera;
pub use color::Color;
pub use legend::{LegendEntry, LegendSymbol, build_legend};
pub use options::{Labels, Visibility, WallStyle};
pub use overlay::paint_overlay;
pub use painter::Painter;
pub use palette::Palette;
pub use projection::{BackgroundImage, ImageMapping, Projection};
pub use rasterizer::Rasterizer;
pub use scene::{GenerationFrame, Scene, ShapePreview};
pub use shader::TileShader;
pub use thumbnail::{Thumbnail, render_thumbnail};
pub use view::{PixelSize, TileRange, View, Viewport};
