//! The `serde` feature: round trips, the JSON keys of the script API, and validation when deserializing.

use std::fmt::Debug;

use clew::maze::{FLOOR, Grid, Maze, Point};
use clew::run::Run;
use clew::solve::{Algorithm, Settings};
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::select;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_str, to_string};
use strum::VariantArray;

use crate::strategies::{any_case, any_maze, create_config};

#[track_caller]
fn assert_binary_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_vec(value).unwrap()).unwrap(), value);
}

proptest! {
    #![proptest_config(create_config(200))]

    #[test]
    fn maze_round_trips(maze in any_maze(1..=12, 1..=12)) {
        assert_binary_round_trip(&maze);
        let decoded: Maze = from_str(&to_string(&maze).unwrap()).unwrap();
        prop_assert_eq!(decoded.grid().floor_count(), maze.grid().floor_count());
        prop_assert_eq!(decoded, maze);
    }

    #[test]
    fn settings_and_results_round_trip(
        case in select(Algorithm::VARIANTS).prop_flat_map(|algorithm| any_case(algorithm, 1..=9, 1..=9)),
        tick in 0..40_u32,
    ) {
        let run = Run::complete(&case.maze, &case.settings).unwrap();
        assert_binary_round_trip(&case.settings);
        assert_binary_round_trip(run.solution().unwrap());
        assert_binary_round_trip(&run.state(tick));
        assert_binary_round_trip(&run.tile_state(case.maze.exits()[0], tick));
        assert_binary_round_trip(&run.open_list(tick, 4));
    }
}

#[test]
fn binary_grid_uses_one_byte_per_tile() {
    let byte_count = postcard::to_vec(&Grid::filled(1000, 100, FLOOR).unwrap()).unwrap().len();
    // The row count takes 1 byte, and each row's length takes 2.
    assert_eq!(byte_count, 1 + 100 * (2 + 1000));
}

#[test]
fn json_keys_are_stable() {
    let maze =
        Maze::new(Grid::filled(2, 1, FLOOR).unwrap(), Point::new(0, 0), vec![Point::new(1, 0)]).unwrap();
    let run = Run::complete(&maze, &Settings::of(Algorithm::AStar)).unwrap();
    let lines = [
        to_string(&maze),
        to_string(run.settings()),
        to_string(run.solution().unwrap()),
        to_string(&run.state(2)),
        to_string(&run.tile_state(Point::new(1, 0), 1)),
    ];
    assert_snapshot!(lines.map(Result::unwrap).join("\n"));
}

#[test]
fn settings_default_missing_keys_and_reject_invalid_ones() {
    assert_eq!(from_str::<Settings>(r#"{"algorithm": "astar"}"#).unwrap(), Settings::of(Algorithm::AStar));
    for json in [r#"{"algoritm": "astar"}"#, r#"{"ties": "first"}"#, r#"{"order": "nnnn"}"#] {
        assert!(from_str::<Settings>(json).is_err(), "{json}");
    }
}

#[test]
fn deserializing_invalid_maze_fails() {
    let oversized_row = format!("[{:?}]", vec![1; 65_536]);
    for (rows, exits, expected_message) in [
        ("[]", "[[0, 0]]", "A maze of 0 × 0 has no tiles."),
        ("[[]]", "[[0, 0]]", "A maze of 0 × 1 has no tiles."),
        (&oversized_row, "[[0, 0]]", "Too many tiles on a side: 65,536"),
        ("[[1, 1], [1]]", "[[0, 0]]", "row 1 has length 1, expected 2"),
        ("[[1, 10]]", "[[0, 0]]", "row 0 has tile value 10, expected 0 to 9"),
        ("[[1, 1]]", "[]", "end is an empty list"),
        ("[[0, 1]]", "[[1, 0]]", "start (0, 0) is a wall"),
        ("[[1, 1]]", "[[2, 0]]", "end (2, 0) is outside the 2 × 1 maze"),
    ] {
        let json = format!(r#"{{"grid": {{"rows": {rows}}}, "start": [0, 0], "exits": {exits}}}"#);
        let message = from_str::<Maze>(&json).unwrap_err().to_string();
        assert!(message.starts_with(expected_message), "{message}");
    }
}
