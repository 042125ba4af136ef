//! The inputs of a scan.

use kurbo::Point;
use serde::{Deserialize, Serialize};

use crate::Method;

/// An image in the format of a canvas's `ImageData`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RgbaImage {
    /// The column count.
    pub width: u32,
    /// The row count.
    pub height: u32,
    /// Red, green, blue and straight alpha for each pixel, in row-major order.
    pub rgba: Vec<u8>,
}

/// The user's corrections to a scan. Each field that is `None` is detected. Points are in image pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hints {
    /// The quadrilateral to crop and rectify: top left, top right, bottom right, bottom left.
    pub corners: Option<[Point; 4]>,
    /// Whether the walls are lighter than the floor.
    pub invert: Option<bool>,
    /// From 0 to 1. A higher value classifies more pixels as wall, and 0.5 is the detected threshold.
    pub threshold: Option<f32>,
    /// The position of the start.
    pub start: Option<Point>,
    /// The position of the exit.
    pub end: Option<Point>,
    /// The side of a tile in pixels, at least 1. The image is read literally: each tile is wall or floor by
    /// its color, and no margin is removed. It takes precedence over `cell_count` and `method`.
    pub tile_size: Option<f64>,
    /// One point on a wall and one on the floor. They take precedence over `invert`.
    pub samples: Option<Samples>,
    /// The size of the maze, in cells between thin walls or in blocks, whichever fits better.
    pub cell_count: Option<CellCount>,
    /// The method of a [`Rival`](crate::Rival). It is ignored once another hint contradicts it.
    pub method: Option<Box<Method>>,
}

/// Two points in image pixels, whose colors define wall and floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Samples {
    /// A point on a wall.
    pub wall: Point,
    /// A point on the floor.
    pub floor: Point,
}

/// The size of a maze. Each count is clamped to the range from 1 to the image's longer side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellCount {
    /// The number of cells across.
    pub columns: u32,
    /// The number of cells down.
    pub rows: u32,
}
