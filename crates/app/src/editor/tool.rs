//! The drawing tools.

use strum::{IntoStaticStr, VariantArray};

/// What a stroke does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ToolKind {
    /// Drags an endpoint, a scan's corner or the view.
    Move,
    /// Draws wall, or floor if a brush stroke begins on a wall.
    Wall,
    /// Draws floor of cost 1.
    Floor,
    /// Draws floor of the tool's cost.
    Terrain,
    /// Moves the start.
    Start,
    /// Adds an exit. A click on an exit removes it.
    Exit,
}

/// Which tiles a stroke draws on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Shape {
    /// Those under the pointer's path.
    Brush,
    /// Those between its two ends.
    Line,
    /// All of a rectangle, or for thin walls only its outline.
    Rectangle,
    /// The connected region of equal tiles.
    Fill,
}

/// A drawing tool with its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tool {
    /// What it does.
    pub kind: ToolKind,
    /// Which tiles it draws on.
    pub shape: Shape,
    /// The cost of terrain, from 2 to 9.
    pub cost: u8,
}

impl Default for Tool {
    fn default() -> Self {
        Self { kind: ToolKind::Wall, shape: Shape::Brush, cost: 5 }
    }
}
