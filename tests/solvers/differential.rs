//! Differential tests: each solver's recording equals its reference implementation at every tick.

use std::collections::{HashMap, HashSet};

use clew::maze::{Direction, FLOOR, Grid, Maze, Point, WALL};
use clew::run::{Run, TileState};
use clew::solve::{Algorithm, AlgorithmKind, Heading, Settings, Status};
use proptest::prelude::*;

use crate::reference::{
    self, Coord, ExpectedTile, OPEN_LIST_LEN, ReferenceProblem, ReferenceTick, to_coord, to_point,
};
use crate::strategies::{Case, all_points, any_case, check_property};

#[test]
fn runs_match_reference_on_small_mazes() {
    for algorithm in Algorithm::all() {
        check_property(500, any_case(algorithm, 1..=14, 1..=12), |case| {
            assert_matches_reference(case, 1);
            Ok(())
        });
    }
}

#[test]
fn runs_match_reference_across_checkpoints() {
    for algorithm in Algorithm::all() {
        let sides = if algorithm.uses_jumps() { 100..=120 } else { 60..=80 };
        check_property(
            3,
            (any_case(algorithm, sides.clone(), sides), any::<bool>()),
            |(mut case, is_enclosed)| {
                if is_enclosed {
                    enclose_exits(&mut case.maze);
                }
                // The first checkpoint after tick 0 is at tick 1024.
                prop_assume!(assert_matches_reference(case, 256) > 1030);
                Ok(())
            },
        );
    }
}

#[test]
fn jump_point_search_matches_reference_across_bitmap_words() {
    for (widths, heights) in [(50..=260, 1..=5), (1..=5, 50..=260)] {
        check_property(400, any_case(Algorithm::JumpPointSearch, widths, heights), |case| {
            assert_matches_reference(case, 64);
            Ok(())
        });
    }
}

#[test]
fn grid_neighbors_match_reference() {
    check_property(200, any_case(Algorithm::AStar, 1..=9, 1..=9), |Case { maze, settings }| {
        let (grid, problem) = (maze.grid(), ReferenceProblem::new(&maze, &settings));
        for point in all_points(grid).chain([Point::new(grid.width(), 0), Point::new(0, u32::MAX)]) {
            let neighbors: Vec<_> = grid.neighbors(point, settings.diagonals).collect();
            let expected = if grid.get(point) == WALL { vec![] } else { problem.neighbors(to_coord(point)) };
            assert_eq!(
                neighbors.iter().map(|neighbor| to_coord(neighbor.point)).collect::<Vec<_>>(),
                expected
            );
            for neighbor in neighbors {
                assert_eq!(Direction::between(point, neighbor.point), Some(neighbor.direction));
                assert_eq!(neighbor.terrain_cost, grid.get(neighbor.point));
            }
        }
        Ok(())
    });
}

/// A random walk has no reference, but its link must reproduce the same walk in every release.
#[test]
fn seeded_random_walks_are_stable() {
    let maze =
        Maze::new(Grid::filled(4, 4, FLOOR).unwrap(), Point::new(1, 1), vec![Point::new(3, 3)]).unwrap();
    let format_steps = |algorithm, walk_seed| {
        let settings = Settings { heading: Heading::Random, walk_seed, ..Settings::of(algorithm) };
        let run = Run::complete(&maze, &settings).unwrap();
        run.ticks().skip(1).map(|snapshot| &snapshot.heading.unwrap().name()[..1]).collect::<String>()
    };
    let walks = [Algorithm::Tremaux, Algorithm::TremauxPassages, Algorithm::Tarry]
        .map(|algorithm| [format_steps(algorithm, 1), format_steps(algorithm, 2)]);
    assert_eq!(
        walks,
        [
            ["sswnnneeesss", "neesss"],
            ["wneeeswsswnwsewnnsensewsee", "eneswess"],
            ["wneeeswsswnwsewnnsensewsee", "eneswsse"]
        ]
    );
}

fn enclose_exits(maze: &mut Maze) {
    for exit in maze.exits().to_vec() {
        Direction::ALL.into_iter().for_each(|direction| maze.set_tile(exit.offset_by(direction), WALL));
    }
}

/// Compares a complete run and an incrementally advanced run with the reference at every tick. All tiles are
/// compared on 3 ticks out of every `full_check_interval`. Returns the number of ticks.
fn assert_matches_reference(Case { maze, mut settings }: Case, full_check_interval: u32) -> u32 {
    if settings.heading == Heading::Random {
        settings.heading = Heading::North;
    }
    let expected = reference::run(&maze, &settings);
    let floor = ReferenceProblem::new(&maze, &settings).floor_coords();
    let complete = Run::complete(&maze, &settings).unwrap();
    let mut incremental = Run::new(&maze, &settings).unwrap();
    let mut budgets = [3, 1, 9, 4, 1, 7, 2, 8, 5, 6, 2].into_iter().cycle();
    let mut snapshots = complete.ticks();
    let mut expected_tiles = HashMap::new();
    let mut explored = HashSet::new();
    let last_tick = expected.ticks.len() as u32 - 1;
    assert_eq!(snapshots.len(), expected.ticks.len());

    for (tick, expected_tick) in (0..).zip(&expected.ticks) {
        expected_tiles.extend(expected_tick.changes.iter().copied());
        explored.extend(expected_tick.position);
        let state = complete.state(tick);
        assert_eq!((state.tick, state.position.map(to_coord)), (tick, expected_tick.position));
        assert_eq!(
            state.status,
            if tick == last_tick { expected.status } else { Status::Running },
            "tick {tick}"
        );
        assert_eq!(state.explored_count as usize, explored.len(), "tick {tick}");
        for &(coord, _) in &expected_tick.changes {
            assert_tile_matches(
                &complete.tile_state(to_point(coord), tick),
                &expected_tiles[&coord],
                coord,
                tick,
            );
        }

        while !incremental.is_tick_available(tick) {
            incremental.advance(budgets.next().unwrap()).unwrap();
        }
        let snapshot = complete.snapshot(tick);
        assert_eq!(incremental.state(tick), state);
        assert_eq!(incremental.snapshot(tick), snapshot);
        assert_eq!(snapshots.next(), Some(snapshot));

        if (tick + 1) % full_check_interval < 3 || tick == last_tick {
            assert_counters_match(&complete, tick, expected_tick, &expected_tiles);
            assert_eq!(incremental.open_list(tick, OPEN_LIST_LEN), complete.open_list(tick, OPEN_LIST_LEN));
            for &coord in &floor {
                let tile = complete.tile_state(to_point(coord), tick);
                assert_tile_matches(
                    &tile,
                    &expected_tiles.get(&coord).copied().unwrap_or_default(),
                    coord,
                    tick,
                );
                assert_eq!(incremental.tile_state(to_point(coord), tick), tile);
            }
        }
    }
    assert_eq!(complete.last_tick(), last_tick);
    if settings.algorithm.kind() != AlgorithmKind::Filling {
        let points = complete.route_at(last_tick).map_or(&[][..], |route| &route.points);
        assert_eq!(points.iter().copied().map(to_coord).collect::<Vec<_>>(), expected.route);
    }
    if let AlgorithmKind::Search(_) = settings.algorithm.kind() {
        let max_open_count = expected.ticks.iter().map(|tick| tick.open_count).max();
        assert_eq!(Some(complete.recording().max_open_count() as usize), max_open_count);
    }
    last_tick
}

fn assert_tile_matches(actual: &TileState, expected: &ExpectedTile, coord: Coord, tick: u32) {
    // The library approximates √2 to six significant digits.
    let is_approx_equal = |actual: Option<f64>, expected: Option<f64>| match actual.zip(expected) {
        Some((actual, expected)) => (actual - expected).abs() <= 2e-6 * expected.max(1.0),
        None => actual == expected,
    };
    assert!(
        is_approx_equal(actual.g, expected.scores.map(|scores| scores.g))
            && is_approx_equal(actual.h, expected.scores.map(|scores| scores.h))
            && is_approx_equal(actual.f, expected.scores.map(|scores| scores.f))
            && (actual.mark_count, actual.set) == (expected.mark_count, expected.set)
            && actual.parent.map(to_coord) == expected.parent,
        "{coord:?} at tick {tick} is {actual:?}, expected {expected:?}"
    );
}

fn assert_counters_match(
    run: &Run,
    tick: u32,
    expected: &ReferenceTick,
    expected_tiles: &HashMap<Coord, ExpectedTile>,
) {
    let (counters, algorithm) = (run.snapshot(tick).counters, run.settings().algorithm);
    let count_tiles =
        |predicate: fn(&&ExpectedTile) -> bool| expected_tiles.values().filter(predicate).count() as u32;
    match algorithm.kind() {
        AlgorithmKind::Search(_) => {
            assert_eq!(counters.finished_count, tick);
            assert_eq!(counters.open_count() as usize, expected.open_count, "tick {tick}");
            let open_list = run.open_list(tick, OPEN_LIST_LEN).unwrap();
            let coords: Vec<Coord> = open_list.iter().map(|tile| to_coord(tile.point)).collect();
            assert_eq!(coords, expected.open_list, "tick {tick}");
        }
        AlgorithmKind::Walker(_) => {
            assert_eq!(counters.reached_count, count_tiles(|tile| tile.mark_count > 0), "tick {tick}");
            // Tarry's mark counts are derived on demand, and are not in the counters.
            if algorithm != Algorithm::Tarry {
                assert_eq!(counters.finished_count, count_tiles(|tile| tile.mark_count == 2), "tick {tick}");
            }
        }
        AlgorithmKind::Filling => assert_eq!(counters.finished_count, tick),
    }
}
