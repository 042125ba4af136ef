//! Generates mazes from a seed. A [`Recipe`] produces the same maze on every platform and in every release.
//!
//! ```
//! use clew::generate::{Generator, Recipe};
//!
//! let recipe = Recipe { generator: Generator::Wilson, width: 21, height: 11, ..Recipe::default() };
//! let maze = recipe.generate()?.maze;
//! assert_eq!(maze.grid().floor_count(), 101);
//! # Ok::<(), clew::Error>(())
//! ```

mod buffer;
mod cell;
mod context;
mod corridors;
mod generation;
mod generator;
mod open_area;
mod recipe;
mod recording;
mod rng;
mod stage;

pub use generation::{GeneratedMaze, Generation, GenerationWarning};
pub use generator::Generator;
pub use recipe::{MIN_SIDE, Recipe, RecipeError};
pub use recording::GenerationRecording;
