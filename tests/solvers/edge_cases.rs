//! Sizes and costs that small random mazes do not reach.

use clew::maze::{Diagonals, FLOOR, Grid, MAX_COST, Maze, Point};
use clew::run::{NodeSet, Run};
use clew::solve::Algorithm::{self, *};
use clew::solve::{Settings, SolverDriver, TieBreak, solve};

/// Returns a maze with one serpentine corridor of tiles that cost `cost`. `width` and `height` must be odd.
fn create_serpentine_maze(width: u32, height: u32, cost: u8) -> Maze {
    let grid = Grid::from_rows(width, height, |y, row| match y % 4 {
        1 => row[width as usize - 1] = cost,
        3 => row[0] = cost,
        _ => row.fill(cost),
    });
    let exit = Point::new(if height % 4 == 1 { width - 1 } else { 0 }, height - 1);
    Maze::new(grid.unwrap(), Point::new(0, 0), vec![exit]).unwrap()
}

#[test]
fn costs_above_32_bits_are_exact() {
    let maze = create_serpentine_maze(1601, 1601, MAX_COST);
    let expected_cost = f64::from(maze.grid().floor_count() - 1) * 9.0;
    // With a diagonal cost of √2, a straight move costs 408 integer units.
    assert!(expected_cost * 408.0 > f64::from(u32::MAX));
    let unweighted = [AStar, Dijkstra, DepthFirst, Bidirectional, JumpPointSearch].map(Settings::of);
    for settings in unweighted.into_iter().chain([Settings { weight: 100.0, ..Settings::of(AStar) }]) {
        let run =
            Run::complete(&maze, &Settings { diagonals: Diagonals::NoCornerCutting, ..settings }).unwrap();
        let state = run.state(u32::MAX);
        assert_eq!(
            (state.cost, state.optimal_cost),
            (Some(expected_cost), Some(expected_cost)),
            "{settings:?}"
        );
        if !settings.algorithm.is_bidirectional() {
            assert_eq!(run.tile_state(maze.exits()[0], u32::MAX).g, Some(expected_cost), "{settings:?}");
        }
    }
}

#[test]
fn maximum_side_length_is_solved_in_all_four_directions() {
    for (width, height) in [(65_535, 2), (2, 65_535)] {
        let (top_left, bottom_right) = (Point::new(0, 0), Point::new(width - 1, height - 1));
        let forward =
            Maze::new(Grid::filled(width, height, FLOOR).unwrap(), top_left, vec![bottom_right]).unwrap();
        for maze in [forward.with_endpoints(bottom_right, vec![top_left]).unwrap(), forward] {
            for settings in Algorithm::all().map(Settings::of) {
                let cost = solve(&maze, &settings).unwrap().route.unwrap().cost;
                let may_be_suboptimal = settings.suboptimality_reason(&maze).is_some();
                assert!(cost == 65_535.0 || cost > 65_535.0 && may_be_suboptimal, "{settings:?}");
            }
            let settings = Settings {
                diagonals: Diagonals::Always,
                tie_break: TieBreak::LowestH,
                ..Settings::of(AStar)
            };
            assert_eq!(solve(&maze, &settings).unwrap().route.unwrap().move_count(), 65_534);
        }
    }
}

/// At this size, node table initialization and route reconstruction each take several calls.
#[test]
fn large_maze_yields_between_calls_and_returns_complete_route() {
    let maze = create_serpentine_maze(1201, 1201, FLOOR);
    let expected = solve(&maze, &Settings::of(AStar)).unwrap().route.unwrap();
    assert_eq!((expected.points.len() as u32, expected.turn_count()), (maze.grid().floor_count(), 1200));
    for settings in Algorithm::all().map(Settings::of) {
        let mut driver = SolverDriver::new(&maze, &settings).unwrap();
        let mut results = std::iter::repeat_with(|| driver.advance(u32::MAX, None).unwrap()).enumerate();
        let (call_index, solution) = results.find_map(|(index, solution)| Some((index, solution?))).unwrap();
        assert!(call_index > 0 && solution.route.as_ref() == Some(&expected), "{settings:?}");
    }
}

#[test]
fn bidirectional_search_opens_thousands_of_exits_at_tick_zero() {
    let exits = (3000..6000).map(|index| Point::new(index % 100, index / 100)).collect();
    let maze = Maze::new(Grid::filled(100, 60, FLOOR).unwrap(), Point::new(7, 0), exits).unwrap();
    let run = Run::complete(&maze, &Settings::of(Bidirectional)).unwrap();
    assert!(maze.exits().iter().all(|&exit| run.tile_state(exit, 0).set == Some(NodeSet::Open)));
    assert_eq!(run.state(u32::MAX).cost, Some(30.0));
}
