//! Invalid mazes and settings produce typed errors whose messages name the values.

use std::assert_matches;

use clew::Error;
use clew::limits::LimitError;
use clew::maze::{Diagonals, EndpointError, FLOOR, Grid, MAX_COST, Maze, MazeError, Point, WALL};
use clew::solve::Algorithm::*;
use clew::solve::{DiagonalCost, Settings, SettingsError, SolverDriver};
use insta::assert_snapshot;

fn create_open_maze(side: u32) -> Maze {
    Maze::new(Grid::filled(side, side, FLOOR).unwrap(), Point::new(0, 0), vec![Point::new(1, 1)]).unwrap()
}

fn expect_error(maze: &Maze, settings: Settings) -> Error {
    SolverDriver::new(maze, &settings).err().expect("the settings should be rejected")
}

#[test]
fn grid_rejects_empty_and_oversized_dimensions() {
    assert_eq!(Grid::filled(0, 3, FLOOR), Err(MazeError::EmptyGrid { width: 0, height: 3 }.into()));
    assert_matches!(Grid::filled(65_536, 1, FLOOR), Err(Error::Limit(LimitError { actual: 65_536, .. })));
    assert_snapshot!(
        Grid::filled(8193, 8192, FLOOR).unwrap_err(),
        @"Too many tiles in a maze: 67,117,056, and the limit is 67,108,864."
    );
}

#[test]
fn maze_rejects_invalid_endpoints() {
    let (floor, wall, outside) = (Point::new(0, 0), Point::new(2, 2), Point::new(3, 0));
    let mut maze = create_open_maze(3);
    maze.set_tile(wall, WALL);
    let error = |start, exits: &[Point]| maze.with_endpoints(start, exits.to_vec()).unwrap_err();
    assert_eq!(error(floor, &[]), MazeError::NoExits);
    assert_eq!(error(wall, &[floor]), MazeError::InvalidStart(EndpointError::Wall { point: wall }));
    assert_snapshot!(error(floor, &[floor, outside, wall]), @"end (3, 0) is outside the 3 × 3 maze");
    assert_snapshot!(error(outside, &[wall]), @"start (3, 0) is outside the 3 × 3 maze, and end (2, 2) is a wall");
}

#[test]
fn weight_outside_range_is_rejected() {
    let error = |weight| expect_error(&create_open_maze(5), Settings { weight, ..Settings::of(AStar) });
    for weight in [100.5, -1.0, f64::NAN] {
        assert_matches!(error(weight), Error::Settings(SettingsError::WeightOutOfRange { .. }));
    }
    assert_snapshot!(error(100.5), @"weight must be from 0 to 100, but is 100.5.");
}

#[test]
fn jump_point_search_rejects_unsupported_diagonals() {
    for (diagonals, diagonal_cost) in
        [(Diagonals::Always, DiagonalCost::Sqrt2), (Diagonals::NoCornerCutting, DiagonalCost::One)]
    {
        let settings = Settings { diagonals, diagonal_cost, ..Settings::of(JumpPointSearch) };
        let error = expect_error(&create_open_maze(5), settings);
        assert_eq!(error, SettingsError::UnsupportedDiagonals { diagonals, diagonal_cost }.into());
        assert_eq!(
            error.to_string(),
            "Jump point search (jps) needs diagonals set to never, or to no corner cutting at a cost of √2."
        );
    }
}

#[test]
fn jump_point_search_rejects_non_uniform_costs() {
    let mut maze = create_open_maze(5);
    maze.set_tile(Point::new(2, 0), MAX_COST);
    let error = expect_error(&maze, Settings::of(JumpPointSearch));
    assert_eq!(error, SettingsError::NonUniformCosts.into());
    assert_snapshot!(error, @"Jump point search (jps) needs uniform costs, and this maze has terrain.");
}

#[test]
fn memory_intensive_algorithms_reject_large_mazes() {
    let maze = create_open_maze(4097);
    for settings in [Bidirectional, TremauxPassages, Tarry].map(Settings::of) {
        assert_matches!(expect_error(&maze, settings), Error::Limit(LimitError { max: 16_777_216, .. }));
    }
}
