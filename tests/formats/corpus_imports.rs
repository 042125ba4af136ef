//! Files in the forms that people bring, with the outcome that each must have.

use std::fs;

use clew::format::{self, ImportOptions, ParsedFile, Reading, RoleOverride};
use clew::maze::{Maze, Point, WALL};
use serde_json::{Map, Value};

use crate::bfs_oracle;
use crate::corpus::get_corpus_path;
use crate::support::format_maze;

fn matches_expected(maze: &Maze, expected: &Value) -> bool {
    let to_point =
        |point: &Value| Point::new(point["x"].as_u64().unwrap() as u32, point["y"].as_u64().unwrap() as u32);
    let mut exits: Vec<Point> = expected["end"]
        .as_array()
        .map_or_else(|| vec![to_point(&expected["end"])], |it| it.iter().map(to_point).collect());
    exits.retain(|exit| !maze.exits().contains(exit));
    let format_rows = |format_tile: fn(u8) -> char| -> Value {
        maze.grid().rows().map(|row| row.iter().copied().map(format_tile).collect::<String>()).collect()
    };
    format_rows(|tile| if tile == WALL { '*' } else { '.' }) == expected["map"]
        && expected.get("costs").map_or(maze.grid().max_cost() == 1, |it| {
            *it == format_rows(|tile| char::from(b'0' + tile.max(1)))
        })
        && maze.start() == to_point(&expected["start"])
        && exits.is_empty()
        && maze.exits().len() == expected["end"].as_array().map_or(1, Vec::len)
        && (expected.get("costs").is_some()
            || bfs_oracle::min_move_count(maze).map(u64::from) == expected["shortest"].as_u64())
}

fn import_reading(bytes: &[u8], options: &ImportOptions) -> Result<Reading, String> {
    match format::import(bytes, options).map_err(|error| error.to_string())? {
        ParsedFile::Maze(reading) => Ok(*reading),
        ParsedFile::Scenario(_) => Err("scenario".into()),
    }
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn every_file_has_its_expected_outcome() {
    let directory = get_corpus_path("imports");
    let cases: Map<String, Value> =
        serde_json::from_slice(&fs::read(directory.join("expected.json")).unwrap()).unwrap();
    let mut failures = Vec::new();
    for (name, expected) in
        cases.iter().filter(|(name, _)| !name.ends_with(".png") && !name.ends_with(".jpg"))
    {
        let bytes = fs::read(directory.join(name)).unwrap();
        let result = import_reading(&bytes, &ImportOptions::default());
        let selects_expected = |options: &ImportOptions| {
            import_reading(&bytes, options)
                .is_ok_and(|it| !it.is_ambiguous && matches_expected(&it.parsed.maze, expected))
        };
        let is_correct = match (expected["outcome"].as_str().unwrap(), &result) {
            ("error", Err(message)) => message.contains(expected["cause"].as_str().unwrap()),
            ("exact", Ok(reading)) => {
                !reading.is_ambiguous && matches_expected(&reading.parsed.maze, expected)
            }
            ("exact-or-ambiguous", Ok(reading)) => {
                matches_expected(&reading.parsed.maze, expected)
                    || reading.rivals.iter().any(|it| selects_expected(&it.options))
            }
            _ => false,
        };
        if !is_correct {
            let summary =
                result.map(|it| (format_maze(&it.parsed.maze), it.is_ambiguous, it.parsed.warnings));
            failures.push(format!("{name}: {summary:?}"));
        }
    }
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

/// An import preview fills its controls from the reading, and sends them back when the user changes one.
#[test]
#[ignore = "needs CLEW_CORPUS"]
fn options_that_restate_a_reading_give_the_same_maze() {
    for entry in ["imports", "text"].into_iter().flat_map(|name| get_corpus_path(name).read_dir().unwrap()) {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        let Ok(reading) = import_reading(&bytes, &ImportOptions::default()) else { continue };
        let symbols = reading.parsed.symbols.iter();
        let options = ImportOptions {
            lines: reading.used_lines,
            part_index: Some(reading.part_index),
            roles: symbols.map(|it| RoleOverride { symbol: it.text.clone(), role: it.role }).collect(),
            coordinate_order: reading.coordinate_order,
            ..ImportOptions::default()
        };
        let restated = import_reading(&bytes, &options).map(|it| format_maze(&it.parsed.maze));
        assert_eq!(restated, Ok(format_maze(&reading.parsed.maze)), "{path:?}");
    }
}
