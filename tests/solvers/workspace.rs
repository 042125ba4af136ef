//! A `Workspace` reuses buffers without affecting results.

use clew::maze::{FLOOR, Grid, Maze, Point, WALL};
use clew::run::Run;
use clew::solve::Algorithm::{self, *};
use clew::solve::{Settings, SolverDriver, Status, Workspace, solve, solve_with};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;

use crate::strategies::{Case, all_points, any_case, check_property};

fn create_open_maze(side: u32) -> Maze {
    let exit = Point::new(side - 1, side - 1);
    Maze::new(Grid::filled(side, side, FLOOR).unwrap(), Point::new(0, 0), vec![exit]).unwrap()
}

#[test]
fn run_is_independent_of_previous_complete_and_canceled_runs() {
    // The sizes are similar, so that buffers are often reused for a different grid.
    let case = select(Algorithm::VARIANTS).prop_flat_map(|algorithm| any_case(algorithm, 36..=45, 30..=37));
    check_property(30, vec((case, 0..300_u32), 10), |steps| {
        let mut workspace = Workspace::new();
        for (Case { maze, settings }, canceled_work) in steps {
            let mut canceled = Run::with_workspace(&maze, &settings, &mut workspace).unwrap();
            canceled.advance_with(canceled_work, &mut workspace).unwrap();
            canceled.release(&mut workspace);

            let mut actual = Run::with_workspace(&maze, &settings, &mut workspace).unwrap();
            while !actual.advance_with(1000, &mut workspace).unwrap() {}
            let expected = Run::complete(&maze, &settings).unwrap();
            assert_eq!(
                (actual.solution(), actual.optimal_route()),
                (expected.solution(), expected.optimal_route())
            );
            for point in all_points(maze.grid()) {
                assert_eq!(actual.tile_state(point, u32::MAX), expected.tile_state(point, u32::MAX));
            }
        }
        Ok(())
    });
}

#[test]
fn cached_terrain_is_invalidated_by_edit() {
    let grid = Grid::filled(9, 1, FLOOR).unwrap();
    let mut maze = Maze::new(grid, Point::new(0, 0), vec![Point::new(8, 0)]).unwrap();
    let mut workspace = Workspace::new();
    for (value, expected) in [(FLOOR, Status::Found), (WALL, Status::NoRoute), (FLOOR, Status::Found)] {
        maze.set_tile(Point::new(4, 0), value);
        for settings in [AStar, JumpPointSearch, Tremaux].map(Settings::of) {
            assert_eq!(
                solve_with(&maze, &settings, &mut workspace).unwrap().status,
                expected,
                "{settings:?}"
            );
        }
    }
}

#[test]
fn reused_node_table_skips_initialization() {
    // Initializing this grid takes two calls, the first of which runs no ticks.
    let (maze, settings, mut workspace) = (create_open_maze(1100), Settings::of(AStar), Workspace::new());
    for expected_tick_counts in [[0, 1], [1, 2]] {
        let mut driver = SolverDriver::with_workspace(&maze, &settings, &mut workspace).unwrap();
        for expected in expected_tick_counts {
            driver.advance(1, None).unwrap();
            assert_eq!(driver.progress().tick_count, expected);
        }
        driver.release(&mut workspace);
    }
}

#[test]
fn partially_initialized_node_table_is_reusable() {
    let (maze, settings, mut workspace) = (create_open_maze(1100), Settings::of(AStar), Workspace::new());
    let mut driver = SolverDriver::with_workspace(&maze, &settings, &mut workspace).unwrap();
    driver.advance(1, None).unwrap();
    driver.release(&mut workspace);
    assert_eq!(solve_with(&maze, &settings, &mut workspace), solve(&maze, &settings));
}

#[test]
fn workspace_retains_at_most_two_node_tables_and_one_mark_buffer() {
    let (maze, mut workspace) = (create_open_maze(200), Workspace::new());
    let drivers = [Bidirectional, Bidirectional, Tremaux, Tarry].map(|algorithm| {
        SolverDriver::with_workspace(&maze, &Settings::of(algorithm), &mut workspace).unwrap()
    });
    assert_eq!(workspace.allocated_bytes(), 0);
    drivers.into_iter().for_each(|driver| driver.release(&mut workspace));
    assert_eq!(workspace.allocated_bytes() / maze.grid().bytes().len(), 4 + 4 + 1);
    workspace.clear();
    assert_eq!(workspace.allocated_bytes(), 0);
}

#[test]
fn oversized_buffers_are_freed_by_next_solve() {
    let mut workspace = Workspace::new();
    for (side, algorithm) in [(200, Bidirectional), (200, Tremaux), (8, AStar)] {
        solve_with(&create_open_maze(side), &Settings::of(algorithm), &mut workspace).unwrap();
    }
    assert_eq!(workspace.allocated_bytes(), 4 * 10 * 10);
}

#[test]
fn rejected_settings_leave_buffers_in_workspace() {
    let (maze, mut workspace) = (create_open_maze(8), Workspace::new());
    solve_with(&maze, &Settings::of(AStar), &mut workspace).unwrap();
    solve_with(&maze, &Settings { weight: -1.0, ..Settings::of(AStar) }, &mut workspace).unwrap_err();
    assert_eq!(workspace.allocated_bytes(), 4 * 10 * 10);
}
