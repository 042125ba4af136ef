//! Third-party mazes with published results, from the directory in `CLEW_CORPUS`.

use std::fs;
use std::path::PathBuf;

use clew::format::{self, ImportOptions, ParsedFile, json};
use clew::maze::Diagonals;
use clew::run::Run;
use clew::solve::{Algorithm, Settings, Status, Workspace, solve, solve_with};
use serde_json::Value;
use sha2::{Digest, Sha256};

/// Some scenario files round lengths to two decimal places.
const LENGTH_TOLERANCE: f64 = 0.011;

fn corpus_directory(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CLEW_CORPUS").expect("CLEW_CORPUS is not set")).join(name)
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn tremaux_matches_original_demo_at_every_step() {
    let directory = corpus_directory("demo");
    let read_file = |name: &str| fs::read_to_string(directory.join(name)).unwrap();
    for expected in serde_json::from_str::<Vec<Value>>(&read_file("expected.json")).unwrap() {
        let file = expected["file"].as_str().unwrap();
        let result = json::read(&read_file(file));
        assert_eq!(result.is_err(), expected.get("error").is_some(), "{file}");
        let Ok(parsed) = result else { continue };
        let run = Run::complete(&parsed.maze, &Settings::of(Algorithm::Tremaux)).unwrap();
        assert_eq!(run.last_tick(), expected["tremaux_ticks"], "{file}");
        assert_eq!(run.state(u32::MAX).optimal_cost, expected["shortest"].as_f64(), "{file}");
        if let Some(expected_digest) = expected["walk_sha256"].as_str() {
            let positions = run.ticks().map(|snapshot| snapshot.position.unwrap());
            let text =
                positions.map(|point| format!("{},{}", point.x, point.y)).collect::<Vec<_>>().join(";");
            let digest: String = Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
            assert_eq!(digest, expected_digest, "{file}");
        }
        let status = solve(&parsed.maze, &Settings::of(Algorithm::JumpPointSearch)).unwrap().status;
        assert_eq!(status, Status::Found, "{file}");
    }
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn optimal_searches_match_sampled_moving_ai_lengths() {
    assert_moving_ai_lengths(20);
}

/// Asserts that each optimal search finds the published length for at least `sample_size` evenly spaced
/// entries of each scenario, or for all of them if it has fewer.
pub fn assert_moving_ai_lengths(sample_size: usize) {
    use Algorithm::{AStar, Bidirectional, Dijkstra, JumpPointSearch};
    let directory = corpus_directory("movingai");
    let parse_file =
        |path: PathBuf| format::import(&fs::read(path).unwrap(), &ImportOptions::default()).unwrap();
    let paths = fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path());
    let scenario_paths: Vec<PathBuf> =
        paths.filter(|path| path.extension() == Some("scen".as_ref())).collect();
    assert!(!scenario_paths.is_empty());
    let mut workspace = Workspace::new();
    for path in scenario_paths {
        let ParsedFile::Scenario(scenario) = parse_file(path) else {
            panic!("expected a scenario, found a maze")
        };
        let ParsedFile::Maze(map) = parse_file(directory.join(&scenario.entries[0].map_name)) else {
            panic!("expected a maze, found a scenario")
        };
        let sample = scenario.entries.iter().rev().step_by((scenario.entries.len() / sample_size).max(1));
        // An entry of length 0 is a placeholder, whose endpoints may be walls.
        for entry in sample.filter(|entry| entry.optimal_length > 0.0) {
            let maze = entry.apply_to(&map.parsed.maze).unwrap();
            for algorithm in [AStar, Dijkstra, Bidirectional, JumpPointSearch] {
                let settings = Settings { diagonals: Diagonals::NoCornerCutting, ..Settings::of(algorithm) };
                let cost = solve_with(&maze, &settings, &mut workspace).unwrap().route.unwrap().cost;
                assert!(
                    (cost - entry.optimal_length).abs() <= LENGTH_TOLERANCE,
                    "{algorithm} found {cost} for {entry:?}"
                );
            }
        }
    }
}
