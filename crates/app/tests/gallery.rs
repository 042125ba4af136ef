//! Everything that the gallery and the lessons say is checked against a run.

use std::collections::HashSet;

use clew::maze::{Diagonals, Direction, Maze, Point, WALL};
use clew::run::Run;
use clew::solve::{Algorithm, Heuristic, Settings, Solution, Status, solve};
use clew_app::gallery::lessons::LESSONS;
use clew_app::gallery::{self, ENTRIES};
use clew_app::options::{MazeSource, Options, Request};

#[test]
fn entries_have_distinct_names_and_routes() {
    for entry in ENTRIES {
        assert_eq!(gallery::find_entry(entry.name), Some(entry));
        let has_route = solve_named(&entry.build_maze().unwrap(), "astar").status == Status::Found;
        assert_eq!(has_route, entry.name != "no-route", "{}", entry.name);
    }
    assert_eq!(gallery::find_entry("atlantis"), None);
}

#[test]
fn first_visit_maze_is_wide_and_solvable() {
    let maze = gallery::first_visit_entry().build_maze().unwrap();
    assert!(maze.grid().width() > maze.grid().height());
    assert_eq!(solve_named(&maze, "tremaux").status, Status::Found);
}

#[test]
fn gallery_descriptions_match_runs() {
    for entry in ENTRIES {
        let maze = entry.build_maze().unwrap();
        let grid = maze.grid();
        let [tremaux, astar, dijkstra] =
            ["tremaux", "astar", "dijkstra"].map(|name| solve_named(&maze, name));
        let mut expected_numbers = vec![];
        let is_true = match entry.name {
            "first-steps" => grid.area() < 100 && count_cycles(&maze) == 1 && count_dead_ends(&maze) >= 3,
            "garden" => count_cycles(&maze) > 3 && get_cost(&tremaux) > get_cost(&astar),
            "classic" => {
                count_cycles(&maze) == 0 && solve_with_each(&maze).all(|other| other.route == astar.route)
            }
            "winding" => astar.explored_count * 100 > grid.floor_count() * 95,
            "loops" => count_dead_ends(&maze) == 0 && tremaux.tick_count > get_move_count(&tremaux),
            "island" => ["left-hand", "right-hand"].iter().all(|hand| is_looping(&maze, hand)),
            "rocks" => astar.explored_count * 4 < dijkstra.explored_count,
            "cup" => closes_inside_of_cup(&maze),
            "wrong-turn" => {
                expected_numbers = vec![get_cost(&astar), tremaux.tick_count.into()];
                tremaux.explored_count == grid.floor_count()
            }
            "no-route" => solve_with_each(&maze).all(|solution| solution.route.is_none()),
            "mud" => {
                expected_numbers = vec![grid.max_cost().into()];
                let breadth_first = solve_named(&maze, "bfs");
                breadth_first.route.as_ref().unwrap().turn_count() == 0
                    && get_cost(&breadth_first) > get_cost(&astar)
            }
            "micromouse" => {
                expected_numbers =
                    [grid.width() / 2, grid.height() / 2, maze.exits().len() as u32].map(f64::from).into();
                grid.is_lattice()
                    && maze.exits().iter().all(|exit| exit.x.abs_diff(16) * exit.y.abs_diff(16) == 1)
            }
            "large" => {
                expected_numbers = vec![grid.width().into(), grid.height().into()];
                astar.explored_count > 1000
            }
            other => panic!("nothing checks the description of {other}"),
        };
        assert!(is_true, "{}: {}", entry.name, entry.description);
        assert_numbers(entry.description, &expected_numbers);
    }
}

#[test]
fn lesson_texts_match_runs() {
    for lesson in LESSONS {
        let (maze, panes) = parse_lesson_link(lesson.link);
        let runs: Vec<Solution> = panes.iter().map(|settings| solve(&maze, settings).unwrap()).collect();
        let (first, last) = (&runs[0], &runs[runs.len() - 1]);
        let uninformed = solve_named(&maze, "dijkstra");
        let barely_helps = first.explored_count * 10 > uninformed.explored_count * 9;
        let to_floats = |counts: &[u32]| counts.iter().copied().map(f64::from).collect::<Vec<_>>();
        let (is_true, expected_numbers) = match lesson.title {
            "A hand on the wall is not enough" => (
                first.status == Status::Looping && last.status == Status::Found,
                to_floats(&[first.tick_count, last.tick_count]),
            ),
            "No passage more than twice" => {
                (walks_everything_once_each_way(&maze, &panes[0]), to_floats(&[first.tick_count]))
            }
            "Winding corridors blind A*" => (
                barely_helps && last.explored_count < first.explored_count,
                to_floats(&[first.explored_count, uninformed.explored_count, last.explored_count]),
            ),
            "Trémaux's luck can run out" => (
                barely_helps && last.explored_count > first.explored_count,
                to_floats(&[
                    first.explored_count,
                    uninformed.explored_count,
                    last.explored_count,
                    maze.grid().floor_count(),
                ]),
            ),
            "On open ground A* wins by far" => (
                first.explored_count * 3 < last.explored_count && get_cost(first) == get_cost(&uninformed),
                to_floats(&[
                    first.explored_count,
                    get_move_count(first),
                    last.explored_count,
                    get_move_count(last),
                ]),
            ),
            "Four ways or eight" => (
                get_cost(first) == get_optimal_cost(&maze, &panes[0])
                    && get_cost(last) == get_optimal_cost(&maze, &panes[1]),
                vec![get_cost(first), panes[1].diagonal_cost.value(), get_cost(last)],
            ),
            "Quick, but not shortest" => (
                (panes[1].heuristic, panes[1].weight) == (Heuristic::Diagonal, 2.0)
                    && last.explored_count * 2 < first.explored_count
                    && get_cost(last) > get_optimal_cost(&maze, &panes[1]),
                vec![
                    last.explored_count.into(),
                    first.explored_count.into(),
                    get_cost(last),
                    get_cost(first),
                ],
            ),
            "Mud fools breadth-first search" => (
                get_move_count(first) < get_move_count(last) && get_cost(first) > get_cost(last),
                vec![
                    get_move_count(first).into(),
                    get_cost(first),
                    get_move_count(last).into(),
                    get_cost(last),
                ],
            ),
            other => panic!("nothing checks the lesson {other}"),
        };
        assert!(is_true, "{}", lesson.title);
        assert_numbers(lesson.text, &expected_numbers);
    }
}

/// Returns the maze that `link` opens, and the settings of each pane.
fn parse_lesson_link(link: &str) -> (Maze, Vec<Settings>) {
    let request = Request::from_link(link).unwrap();
    let Some(MazeSource::Gallery(entry)) = request.source else { panic!("{link} names no gallery maze") };
    assert!(request.notices.is_empty(), "{:?}", request.notices);
    let (maze, options) = (entry.build_maze().unwrap(), request.apply_to(Options::default()));
    options.validate(maze.grid()).unwrap();
    (maze, options.panes())
}

/// Asserts that the numbers in `text` are exactly `expected_numbers`, in order, to two decimals.
fn assert_numbers(text: &str, expected_numbers: &[f64]) {
    let words = text.split(' ').map(|word| word.trim_end_matches(['.', ',', ':']));
    let quoted: Vec<f64> =
        words.filter(|word| word.contains(char::is_numeric)).map(|word| word.parse().unwrap()).collect();
    let measured: Vec<f64> = expected_numbers.iter().map(|figure| (figure * 100.0).round() / 100.0).collect();
    assert_eq!(quoted, measured, "{text}");
}

fn solve_named(maze: &Maze, algorithm: &str) -> Solution {
    solve(maze, &Settings::of(Algorithm::from_name(algorithm).unwrap())).unwrap()
}

fn solve_with_each(maze: &Maze) -> impl Iterator<Item = Solution> {
    Algorithm::all().map(|algorithm| solve(maze, &Settings::of(algorithm)).unwrap())
}

fn is_looping(maze: &Maze, algorithm: &str) -> bool {
    solve_named(maze, algorithm).status == Status::Looping
}

fn get_cost(solution: &Solution) -> f64 {
    solution.route.as_ref().unwrap().cost
}

fn get_move_count(solution: &Solution) -> u32 {
    solution.route.as_ref().unwrap().move_count()
}

fn get_optimal_cost(maze: &Maze, settings: &Settings) -> f64 {
    get_cost(
        &solve(maze, &Settings { algorithm: Algorithm::from_name("dijkstra").unwrap(), ..*settings })
            .unwrap(),
    )
}

fn list_floor_tiles(maze: &Maze) -> impl Iterator<Item = Point> {
    let grid = maze.grid();
    (0..grid.area())
        .map(|i| Point::new(i % grid.width(), i / grid.width()))
        .filter(|&position| grid.get(position) != WALL)
}

fn get_degree(maze: &Maze, position: Point) -> u32 {
    maze.grid().move_mask(maze.grid().tile(position), Diagonals::Never).count_ones()
}

fn count_dead_ends(maze: &Maze) -> usize {
    list_floor_tiles(maze)
        .filter(|&position| get_degree(maze, position) == 1 && !maze.is_endpoint(position))
        .count()
}

/// Returns the cyclomatic number of a connected maze.
fn count_cycles(maze: &Maze) -> u32 {
    list_floor_tiles(maze).map(|position| get_degree(maze, position)).sum::<u32>() / 2 + 1
        - maze.grid().floor_count()
}

/// Returns `true` if A* closes every tile that has a wall both above and below it: the inside of the cup.
fn closes_inside_of_cup(maze: &Maze) -> bool {
    let run = Run::complete(maze, &Settings::of(Algorithm::ASTAR)).unwrap();
    let has_wall =
        |x, mut rows: std::ops::Range<u32>| rows.any(|y| maze.grid().get(Point::new(x, y)) == WALL);
    let inside: Vec<Point> = list_floor_tiles(maze)
        .filter(|position| {
            has_wall(position.x, 0..position.y) && has_wall(position.x, position.y..maze.grid().height())
        })
        .collect();
    inside.len() > 200
        && inside
            .iter()
            .all(|&position| run.tile_state(position, u32::MAX).set == Some(clew::run::NodeSet::Closed))
}

fn walks_everything_once_each_way(maze: &Maze, settings: &Settings) -> bool {
    let run = Run::complete(maze, settings).unwrap();
    let walk: Vec<Point> = (0..=run.last_tick()).map(|tick| run.state(tick).position.unwrap()).collect();
    let steps: HashSet<(Point, Point)> = walk.array_windows().map(|&[from, to]| (from, to)).collect();
    let leaves_every_way = |&position: &Point| {
        let beside = Direction::STRAIGHT.map(|way| position.offset_by(way));
        beside.iter().all(|&next| maze.grid().get(next) == WALL || steps.contains(&(position, next)))
    };
    steps.len() == walk.len() - 1 && walk.iter().all(leaves_every_way) && walk.last() == Some(&maze.start())
}
