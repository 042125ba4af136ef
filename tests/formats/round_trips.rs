//! Writing a maze and parsing the text returns the same maze.

use clew::format::{self, FileFormat, ParseWarning, WriteError, WriteOptions};
use clew::generate::{Generator, Recipe};
use clew::maze::{FLOOR, Maze, WALL};
use clew::{Error, Result};
use proptest::prelude::*;
use strum::VariantArray;

use crate::strategies::{any_maze, create_config};
use crate::support::{format_maze, read};

fn write_default(maze: &Maze, format: FileFormat) -> Result<Vec<u8>> {
    format::write(maze, format, WriteOptions::default())
}

/// Asserts that `maze` round-trips without warnings if `format` can store it, and is rejected otherwise.
#[track_caller]
fn assert_round_trip(maze: &Maze, format: FileFormat) {
    let has_costs = maze.grid().max_cost() > FLOOR;
    let (column_count, row_count) = (maze.grid().width() / 2, maze.grid().height() / 2);
    let expected_error = match format {
        FileFormat::Micromouse | FileFormat::MovingAi | FileFormat::Maz if has_costs => {
            Some(WriteError::CostsUnsupported { format })
        }
        FileFormat::Micromouse | FileFormat::Maz if !maze.grid().is_lattice() => Some(WriteError::NotLattice),
        FileFormat::Micromouse if maze.exits().contains(&maze.start()) => Some(WriteError::StartIsExit),
        FileFormat::Maz if !matches!((column_count, row_count), (16, 16) | (32, 32)) => {
            Some(WriteError::UnsupportedMazSize { column_count, row_count })
        }
        _ => None,
    };
    let result = write_default(maze, format);
    assert_eq!(result.clone().err(), expected_error.map(Error::from), "{}", format_maze(maze));
    let Ok(bytes) = result else { return };
    let (mut parsed, text) = (read(&bytes).parsed, String::from_utf8_lossy(&bytes));
    // A maze with three outer walls is indistinguishable from a truncated one.
    if maze.grid().row(maze.grid().height() - 1).iter().any(|&tile| tile != WALL) {
        parsed.warnings.retain(|warning| *warning != ParseWarning::OpenBottom);
    }
    if matches!(format, FileFormat::MovingAi | FileFormat::Maz) {
        assert_eq!(parsed.maze.grid(), maze.grid(), "{text}");
    } else {
        assert_eq!((&parsed.maze, &parsed.warnings[..]), (maze, &[][..]), "{text}");
    }
}

proptest! {
    #![proptest_config(create_config(4000))]

    #[test]
    fn json_round_trips(maze in any_maze()) {
        assert_round_trip(&maze, FileFormat::Json);
    }

    #[test]
    fn text_round_trips(maze in any_maze()) {
        assert_round_trip(&maze, FileFormat::Text);
    }

    #[test]
    fn micromouse_round_trips_lattices_without_costs(maze in any_maze()) {
        assert_round_trip(&maze, FileFormat::Micromouse);
    }

    #[test]
    fn moving_ai_round_trips_grids_without_costs(maze in any_maze()) {
        assert_round_trip(&maze, FileFormat::MovingAi);
    }

    #[test]
    fn json_round_trips_thin_walls(maze in any_maze(), has_thin_walls: bool) {
        let parsed = read(format::write(&maze, FileFormat::Json, WriteOptions { has_thin_walls })?).parsed;
        prop_assert_eq!((parsed.maze, parsed.has_thin_walls), (maze, has_thin_walls));
    }
}

#[test]
fn every_generator_round_trips_in_every_format() {
    for &generator in Generator::VARIANTS {
        let maze = Recipe { generator, ..Recipe::default() }.generate().unwrap().maze;
        FileFormat::VARIANTS.iter().for_each(|&format| assert_round_trip(&maze, format));
    }
}

#[test]
fn file_format_names_round_trip() {
    let names = ["json", "text", "micromouse", "moving-ai", "maz"];
    assert_eq!(FileFormat::VARIANTS.iter().map(ToString::to_string).collect::<Vec<_>>(), names);
    assert_eq!(names.map(|name| name.parse::<FileFormat>().unwrap()), FileFormat::VARIANTS);
}
