//! Reads a [`Maze`](clew::maze::Maze) from an image: a pixel maze, a printed puzzle, a scan or a photo.
//!
//! [`scan_image`] is the entry point. `docs/pictures.md` lists the stages, each of which is a module here.
//! [`GridTransform`] and the other data types call none of the stages, so a program that only receives
//! a [`Scan`] does not link them.

mod axis;
mod binarize;
mod blocks;
mod color;
mod components;
mod confidence;
mod downsample;
mod endpoints;
mod error;
mod exterior;
mod filters;
mod floor_mask;
mod grid_transform;
mod homography;
mod hypothesis;
mod image;
mod image_stats;
mod input;
mod lattice;
mod line_detection;
mod literal;
mod markers;
mod method;
mod output;
mod palette;
mod period;
mod pipeline;
mod pixel_maze;
mod plausibility;
mod polygon;
mod preprocess;
mod raw_grid;
mod rectify;
mod regions;
mod scanner;
mod search;
mod segment;
mod side_classifier;
mod statistics;
mod stroke_filter;
mod stroke_widths;
mod tile_classifier;
mod tile_markers;
mod union_find;
mod view;
mod warning;

pub use color::Hue;
pub use error::{NoMazeReason, ScanError};
pub use grid_transform::GridTransform;
pub use input::{CellCount, Hints, RgbaImage, Samples};
pub use method::Method;
pub use output::{GridKind, Rival, Scan};
pub use scanner::scan_image;
pub use warning::{Ambiguity, DefaultPosition, EndpointSource, MazeSide, ScanWarning};
