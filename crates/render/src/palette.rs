//! The colors of the canvas, the legend and exports.
//!
//! The states differ as amber from blue and as light from dark, so that they stay distinct with
//! any color vision deficiency.

use crate::Color;

/// The colors of one theme.
#[derive(Debug, PartialEq, Eq)]
pub struct Palette {
    /// A wall.
    pub wall: Color,
    /// Unvisited floor of cost 1.
    pub floor: Color,
    /// The highest terrain cost. Lower costs are interpolated between `floor` and this color.
    pub terrain: Color,
    /// A tile that is open, or marked once.
    pub reached: Color,
    /// A tile that is closed, or marked twice.
    pub finished: Color,
    /// A tile that is open in the backward search.
    pub backward_reached: Color,
    /// A tile that is closed in the backward search.
    pub backward_finished: Color,
    /// A tile that is reachable from the start, when no route exists.
    pub reachable: Color,
    /// A tile that is not visible underground.
    pub fog: Color,
    /// Contour bands of equal f, used cyclically.
    pub bands: [Color; 4],
    /// Glyphs, arrows and numbers.
    pub foreground: Color,
    /// The run's route.
    pub route: Color,
    /// The shortest route, and the tint of scanned walls.
    pub shortest_route: Color,
    /// The start marker.
    pub start: Color,
    /// The exit markers.
    pub exit: Color,
    /// The walker, the robot, the cursor, and the outline of the tile that was closed last.
    pub walker: Color,
    /// The outline that separates a marker from its background.
    pub halo: Color,
}

impl Palette {
    /// For light pages, and on background images.
    pub const LIGHT: Self = Self {
        wall: Color(0x2b3545),
        floor: Color(0xfffdf8),
        terrain: Color(0x96703f),
        reached: Color(0xffcf5e),
        finished: Color(0xa9cdee),
        backward_reached: Color(0x7fd6b4),
        backward_finished: Color(0xd5c4ee),
        reachable: Color(0xdbe9f6),
        fog: Color(0x0c1018),
        bands: [Color(0xd6e8f8), Color(0x9cc5eb), Color(0xcbe8d8), Color(0xc6b8ea)],
        foreground: Color(0x1c2430),
        route: Color(0xd42a55),
        shortest_route: Color(0x0b62d6),
        start: Color(0x0a7f55),
        exit: Color(0xd42a55),
        walker: Color(0x5a2fd0),
        halo: Color(0xffffff),
    };

    /// Black on white, for printing.
    pub const PRINT: Self = Self { wall: Color(0x000000), floor: Color(0xffffff), ..Self::LIGHT };

    /// For dark pages.
    pub const DARK: Self = Self {
        wall: Color(0x737f93),
        floor: Color(0x171c25),
        terrain: Color(0x7a5630),
        reached: Color(0x9a6c0c),
        finished: Color(0x1f4670),
        backward_reached: Color(0x17795b),
        backward_finished: Color(0x4a3a78),
        reachable: Color(0x1b2e44),
        fog: Color(0x030407),
        bands: [Color(0x1c3550), Color(0x285a8e), Color(0x1d5044), Color(0x4a3a78)],
        foreground: Color(0xf2f5fa),
        route: Color(0xff6b8f),
        shortest_route: Color(0x6cc0ff),
        start: Color(0x3ddc9b),
        exit: Color(0xff6b8f),
        walker: Color(0xd2bcff),
        halo: Color(0x10141b),
    };
}
