//! Maze solvers that run one tick at a time: Trémaux's method, A* and their relatives.
//!
//! - [`format`](mod@format) parses a [`Maze`](maze::Maze), and [`generate`] generates one.
//! - [`solve::solve`] runs a solver to completion, without recording it.
//! - [`run::Run`] records a solver, and returns the marks, scores and explanation at any tick.
//! - [`solve::walk::multigraph`] applies Trémaux's and Tarry's rules to any graph.
//!
//! ```
//! use clew::run::Run;
//! use clew::solve::{Algorithm, Settings};
//!
//! let maze = clew::format::json::read("{start: [1, 0], end: [3, 0], map: ['*.*.*', '*...*', '*****']}")?.maze;
//! let run = Run::complete(&maze, &Settings::of(Algorithm::Tremaux))?;
//! assert_eq!(run.state(run.last_tick()).cost, Some(4.0));
//! # Ok::<(), clew::Error>(())
//! ```
//!
//! # Features
//!
//! `import` (on by default) provides `format::import`. Without it, no spreadsheet, XML or CSV crate is compiled.
//!
//! `serde` (off by default) implements `Serialize` and `Deserialize` for mazes, settings and results.

pub mod error;
pub mod format;
pub mod generate;
pub mod limits;
pub mod maze;
mod memory;
mod option;
pub mod run;
pub mod solve;
pub mod text;

pub use error::{Error, Result};
pub use option::ParseOptionError;

/// Compiles the README's Rust example as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

/// Compiles the example in `docs/algorithms.md` as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../docs/algorithms.md")]
mod algorithms_doc {}
