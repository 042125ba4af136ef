//! Moving AI maps and scenarios, and the check of a scenario against a map.

use clew::Error;
use clew::format::{Scenario, ScenarioEntry, ScenarioError};
use clew::maze::{Diagonals, FLOOR, Grid, Maze, Point};
use clew::solve::{Algorithm, Settings, solve};
use proptest::prelude::*;

use crate::strategies::{any_maze, create_config};
use crate::support::{assert_error_contains, format_maze, parse_maze, parse_scenario};

/// In `WALLED_ROWS`, the first entry is a straight line and the second is a detour.
const SCENARIO: &str =
    "version 1\n0\tmaps/old/arena.map\t3\t3\t0\t2\t2\t2\t2\n0\tmaps/old/arena.map\t3\t3\t0\t0\t2\t0\t6\n";
const WALLED_ROWS: &str = ".@.\n.@.\n...";
const OPEN_ROWS: &str = "...\n...\n...";

fn parse_map(rows: &str) -> Maze {
    parse_maze(&format!("type octile\nheight 3\nwidth 3\nmap\n{rows}")).maze
}

#[track_caller]
fn find_mismatch(scenario: &str, rows: &str, file_name: Option<&str>) -> Option<ScenarioError> {
    match parse_scenario(scenario).check_map(&parse_map(rows), file_name) {
        Ok(()) => None,
        Err(Error::Scenario(error)) => Some(error),
        Err(other) => panic!("{other:?}"),
    }
}

#[test]
fn parses_map_and_applies_scenario_entries() {
    let maze = parse_maze("type octile\r\nheight 2\r\nwidth 5\r\nmap\r\n.@GS.\r\nTOW..").maze;
    assert_eq!(format_maze(&maze), ".#S../###.E");
    let Scenario { entries } =
        parse_scenario("version 1.0\n0 old maps/my map.map 5 2 4 0 3 1 1.41\n0\tb.map\t2\t5\t0\t0\t0\t0\t0");
    assert_eq!((entries[0].map_name.as_str(), entries[0].optimal_length), ("my map.map", 1.41));
    assert_eq!(format_maze(&entries[0].apply_to(&maze).unwrap()), ".#..S/###E.");
    assert!(
        entries[1].apply_to(&maze).unwrap_err().to_string().contains("2 × 5, but the open maze is 5 × 2")
    );
}

#[test]
fn errors_name_the_cause_and_position() {
    let with_header = |rows: &str| format!("type octile\nheight 2\nwidth 3\nmap\n{rows}");
    assert_error_contains(&with_header("..."), "the height is 2, but the map has 1 row");
    assert_error_contains(
        &with_header("...\n.."),
        "Line 6, column 1: the width is 3, but this row has 2 tiles",
    );
    assert_error_contains(&with_header("...\n.é."), "Line 6, column 2");
    assert_error_contains(&with_header("").replace('2', "99999"), "65,535");
    assert_error_contains("version 1\n0 a.map 5 2 4 0 3 1", "Line 2, column 1: a trip is");
    assert_error_contains("version 1\n", "no trips");
}

#[test]
fn check_accepts_own_map_under_any_name() {
    for file_name in [None, Some("arena.map"), Some("renamed.txt")] {
        assert_eq!(find_mismatch(SCENARIO, WALLED_ROWS, file_name), None);
    }
}

#[test]
fn check_rejects_another_size() {
    let error = find_mismatch(&SCENARIO.replace("\t3\t3", "\t4\t3"), WALLED_ROWS, Some("arena.map"));
    assert!(matches!(error, Some(ScenarioError::SizeMismatch { map_width: 4, width: 3, .. })));
}

#[test]
fn check_rejects_endpoint_on_wall_in_any_entry() {
    for file_name in [None, Some("arena.map"), Some("other.map")] {
        let error = find_mismatch(SCENARIO, "..@\n...\n...", file_name).unwrap();
        assert_eq!(
            error,
            ScenarioError::BlockedEndpoint {
                map_name: "arena.map".into(),
                index: 1,
                endpoint: Point::new(2, 0)
            }
        );
        insta::allow_duplicates! {
            insta::assert_snapshot!(error, @"These trips are for “arena.map”, and trip 2 has an end at (2, 0), which is not floor in the open maze. Open that map first.");
        }
    }
}

#[test]
fn check_rejects_shorter_longer_or_missing_route() {
    let shorter_scenario = SCENARIO.replace("\t6\n", "\t4\n");
    for (scenario, rows) in
        [(SCENARIO, OPEN_ROWS), (&shorter_scenario, WALLED_ROWS), (SCENARIO, ".@.\n@@.\n...")]
    {
        for file_name in [None, Some("arena2.map")] {
            assert!(matches!(
                find_mismatch(scenario, rows, file_name),
                Some(ScenarioError::LengthMismatch { index: 1, .. })
            ));
        }
    }
    insta::assert_snapshot!(find_mismatch(SCENARIO, OPEN_ROWS, None).unwrap(), @"These trips are for “arena.map”, and trip 2 has a published length of 6, which is not its shortest length in the open maze. Open that map first.");
}

/// Some generators publish lengths for other move rules.
#[test]
fn check_skips_lengths_if_the_name_matches() {
    for file_name in
        ["arena.map", "Arena.MAP", "arena", "C:\\maps\\arena.map.txt", "arena (1).map", "arena.map(2)"]
    {
        assert_eq!(find_mismatch(SCENARIO, OPEN_ROWS, Some(file_name)), None, "{file_name}");
    }
}

#[test]
fn check_uses_the_name_if_no_length_is_published() {
    let scenario = "version 1\n0 arena.map 3 3 0 0 2 0 0";
    assert_eq!(find_mismatch(scenario, OPEN_ROWS, None), None);
    assert_eq!(find_mismatch(scenario, OPEN_ROWS, Some("arena.map")), None);
    insta::assert_snapshot!(find_mismatch(scenario, OPEN_ROWS, Some("cave.map")).unwrap(), @"These trips are for “arena.map”, but the open maze is “cave.map”. Open that map first.");
}

#[test]
fn check_ignores_placeholders_and_entries_for_other_maps() {
    let scenario = format!("{SCENARIO}0 arena.map 3 3 1 0 1 0 0\n0 other.map 9 9 1 0 8 8 1\n");
    assert_eq!(find_mismatch(&scenario, WALLED_ROWS, None), None);
}

#[test]
fn check_handles_extreme_values() {
    let error = find_mismatch("version 1\n0 a.map 3 3 0 0 4294967295 0 1", OPEN_ROWS, None);
    assert!(matches!(error, Some(ScenarioError::BlockedEndpoint { .. })));
    for length in ["1e300", "0.001"] {
        let error = find_mismatch(&format!("version 1\n0 a.map 3 3 0 0 2 2 {length}"), OPEN_ROWS, None);
        assert!(matches!(error, Some(ScenarioError::LengthMismatch { .. })));
    }
    assert_eq!(Scenario { entries: Vec::new() }.check_map(&parse_map(OPEN_ROWS), None), Ok(()));
}

#[test]
fn check_does_not_search_beyond_its_tile_budget() {
    let maze = Maze::new(Grid::filled(1100, 1100, FLOOR).unwrap(), Point::new(0, 0), vec![Point::new(1, 0)])
        .unwrap();
    assert_eq!(
        parse_scenario("version 1\n0 a.map 1100 1100 0 0 1099 1099 9999").check_map(&maze, None),
        Ok(())
    );
}

proptest! {
    #![proptest_config(create_config(2000))]

    #[test]
    fn check_accepts_only_the_length_of_a_full_search(maze in any_maze()) {
        let (start, goal) = (maze.start(), maze.exits()[0]);
        let settings = Settings { diagonals: Diagonals::NoCornerCutting, ..Settings::of(Algorithm::ASTAR) };
        let route = solve(&maze.with_endpoints(start, vec![goal])?, &settings)?.route;
        let Some(length) = route.map(|route| route.cost).filter(|_| start != goal) else { return Ok(()) };
        let (map_width, map_height) = (maze.grid().width(), maze.grid().height());
        let is_accepted = |optimal_length| {
            let entry = ScenarioEntry { map_name: "a.map".into(), map_width, map_height, start, goal, optimal_length };
            Scenario { entries: vec![entry] }.check_map(&maze, Some("b.map")).is_ok()
        };
        prop_assert_eq!([length - 0.5, length - 0.005, length, length + 0.5].map(is_accepted), [false, true, true, false]);
    }
}
