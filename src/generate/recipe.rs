//! The parameters of a generated maze.

use super::Generator;
use crate::Result;
use crate::maze::Grid;

/// The minimum width and height of a generated maze, in tiles.
pub const MIN_SIDE: u32 = 5;

/// All the parameters that determine a generated maze.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Recipe {
    /// The algorithm.
    pub generator: Generator,
    /// The width in tiles. Corridor generators round an even width down.
    pub width: u32,
    /// The height in tiles. Corridor generators round an even height down.
    pub height: u32,
    /// The seed of the random number generator.
    pub seed: u64,
    /// The fraction of dead ends to open into loops, from 0 to 1. Only corridor generators use it.
    pub braid: f64,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { generator: Generator::default(), width: 41, height: 41, seed: 1, braid: 0.0 }
    }
}

/// Why a [`Recipe`] is invalid.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// A side is less than [`MIN_SIDE`].
    #[error("{parameter} is {value}, but must be at least {MIN_SIDE}")]
    SideTooSmall {
        /// `"width"` or `"height"`.
        parameter: &'static str,
        /// The invalid value.
        value: u32,
    },
    /// [`Recipe::braid`] is outside 0 to 1, or is NaN.
    #[error("braid is {value}, but must be from 0 to 1")]
    BraidOutOfRange {
        /// The invalid value.
        value: f64,
    },
}

impl Recipe {
    /// Checks the parameters without allocating.
    ///
    /// # Errors
    /// [`RecipeError`] if a parameter is out of range. Also fails if the size exceeds a [limit](crate::limits).
    pub fn validate(&self) -> Result<()> {
        for (parameter, value) in [("width", self.width), ("height", self.height)] {
            if value < MIN_SIDE {
                return Err(RecipeError::SideTooSmall { parameter, value }.into());
            }
        }
        if !(0.0..=1.0).contains(&self.braid) {
            return Err(RecipeError::BraidOutOfRange { value: self.braid }.into());
        }
        Grid::check_size(self.width.into(), self.height.into())?;
        Ok(())
    }
}
