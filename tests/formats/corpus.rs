//! Third-party files, from the directory that `CLEW_CORPUS` names.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clew::Error;
use clew::format::{self, ImportOptions, ParseWarning, ParsedFile, Scenario, ScenarioError};
use clew::maze::{FLOOR, Grid, Maze, Point};
use serde_json::Value;

use crate::bfs_oracle;

pub fn get_corpus_path(relative_path: &str) -> PathBuf {
    Path::new(&std::env::var_os("CLEW_CORPUS").expect("CLEW_CORPUS is not set")).join(relative_path)
}

fn parse_file(path: &Path) -> clew::Result<ParsedFile> {
    Ok(format::import(&fs::read(path).unwrap(), &ImportOptions::default())?)
}

/// Returns each file listed in the directory's `expected.json`, with its expected values.
fn load_cases(directory_name: &str) -> Vec<(PathBuf, Value)> {
    let directory = get_corpus_path(directory_name);
    let cases: Vec<Value> =
        serde_json::from_slice(&fs::read(directory.join("expected.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    cases.into_iter().map(|case| (directory.join(case["file"].as_str().unwrap()), case)).collect()
}

struct Benchmark {
    scenario_path: PathBuf,
    scenario: Scenario,
    map_name: String,
    map: Maze,
}

fn load_benchmarks() -> Vec<Benchmark> {
    let directory = get_corpus_path("movingai");
    let paths = directory.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let load_benchmark = |scenario_path: PathBuf| {
        let Ok(ParsedFile::Scenario(scenario)) = parse_file(&scenario_path) else {
            panic!("{scenario_path:?}")
        };
        let map_name = scenario.entries[0].map_name.clone();
        let Ok(ParsedFile::Maze(reading)) = parse_file(&directory.join(&map_name)) else {
            panic!("{map_name}")
        };
        Benchmark { scenario_path, scenario, map_name, map: reading.parsed.maze }
    };
    let benchmarks: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "scen")).map(load_benchmark).collect();
    assert!(!benchmarks.is_empty());
    benchmarks
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn text_files_have_expected_endpoints_and_lengths() {
    for (path, expected) in load_cases("text") {
        let result = parse_file(&path);
        let Ok(ParsedFile::Maze(reading)) = result else { panic!("{path:?}: {result:?}") };
        let parsed = reading.parsed;
        assert!(!reading.is_ambiguous, "{path:?}: {:?}", parsed.warnings);
        let from_json =
            |point: &Value| (point["x"].as_u64().unwrap() as u32, point["y"].as_u64().unwrap() as u32);
        let from_point = |point: &Point| (point.x, point.y);
        assert_eq!(from_point(&parsed.maze.start()), from_json(&expected["start"]), "{path:?}");
        let expected_exits: BTreeSet<_> = expected["end"].as_array().unwrap().iter().map(from_json).collect();
        assert_eq!(
            parsed.maze.exits().iter().map(from_point).collect::<BTreeSet<_>>(),
            expected_exits,
            "{path:?}"
        );
        assert_eq!(
            bfs_oracle::min_move_count(&parsed.maze).map(u64::from),
            expected["shortest"].as_u64(),
            "{path:?}"
        );
        let has_default_endpoints =
            parsed.warnings.iter().any(|it| matches!(it, ParseWarning::DefaultEndpoints { .. }));
        assert_eq!(
            has_default_endpoints,
            expected["note"].as_str().unwrap().contains("unmarked"),
            "{path:?}"
        );
    }
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn demo_mazes_have_expected_lengths() {
    for (path, expected) in load_cases("demo") {
        match parse_file(&path) {
            Ok(ParsedFile::Maze(reading)) => {
                let parsed = reading.parsed;
                assert!(!reading.is_ambiguous, "{path:?}: {:?}", parsed.warnings);
                assert_eq!(
                    bfs_oracle::min_move_count(&parsed.maze).map(u64::from),
                    expected["shortest"].as_u64(),
                    "{path:?}"
                );
            }
            other => assert!(expected["error"].is_string() && other.is_err(), "{path:?}: {other:?}"),
        }
    }
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn every_scenario_entry_applies_to_its_map() {
    for Benchmark { scenario_path, scenario, map, .. } in load_benchmarks() {
        let row_count =
            fs::read_to_string(&scenario_path).unwrap().lines().filter(|row| row.contains(".map")).count();
        assert_eq!(scenario.entries.len(), row_count, "{scenario_path:?}");
        assert!(bfs_oracle::min_move_count(&map) > Some(0), "{scenario_path:?}");
        assert!(scenario.entries.iter().all(|entry| entry.apply_to(&map).is_ok()), "{scenario_path:?}");
    }
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn every_scenario_accepts_only_its_own_map() {
    let benchmarks = load_benchmarks();
    for Benchmark { scenario, map_name, .. } in &benchmarks {
        for other in &benchmarks {
            for file_name in [None, Some(&other.map_name[..]), Some(&map_name[..]), Some("renamed.txt")] {
                let result = scenario.check_map(&other.map, file_name);
                assert_eq!(
                    result.is_ok(),
                    *map_name == other.map_name,
                    "{map_name} on {}: {result:?}",
                    other.map_name
                );
            }
        }
    }
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn scenarios_with_detours_reject_an_empty_map_of_the_same_size() {
    // Every route of oth999d is a straight line, so its lengths also hold on an empty map.
    let benchmarks = load_benchmarks().into_iter().filter(|it| it.map_name != "oth999d.map");
    for Benchmark { scenario, map, map_name, .. } in benchmarks {
        let grid = Grid::filled(map.grid().width(), map.grid().height(), FLOOR).unwrap();
        let result = scenario.check_map(&Maze::new(grid, map.start(), map.exits().to_vec()).unwrap(), None);
        assert!(
            matches!(result, Err(Error::Scenario(ScenarioError::LengthMismatch { .. }))),
            "{map_name}: {result:?}"
        );
    }
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn unsupported_map_type_is_rejected() {
    let error = parse_file(&get_corpus_path("movingai/refuse/octile-corner.map")).unwrap_err();
    assert!(error.to_string().contains("octile-corner"));
}
