//! Proptest strategies for mazes and settings.

use std::fmt;
use std::ops::RangeInclusive;

use clew::generate::{Generator, Recipe};
use clew::maze::{Diagonals, FLOOR, Grid, Maze, Point, WALL};
use clew::solve::{Algorithm, DiagonalCost, Heading, Heuristic, NeighborOrder, Settings, TieBreak};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};
use strum::VariantArray;

/// A maze, and settings that are valid for it. `Debug` prints enough to reproduce a failure.
#[derive(Clone)]
pub struct Case {
    pub maze: Maze,
    pub settings: Settings,
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}\n{}", self.settings, clew::format::json::write(&self.maze))
    }
}

/// Returns a deterministic configuration that runs `cases` cases and writes no files.
pub fn create_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Runs `property` on `case_count` values from `strategy`, and panics with a shrunk counterexample if it fails.
#[track_caller]
pub fn check_property<S: Strategy>(
    case_count: u32,
    strategy: S,
    property: impl Fn(S::Value) -> TestCaseResult,
) {
    if let Err(error) = TestRunner::new(create_config(case_count)).run(&strategy, property) {
        panic!("{error}");
    }
}

/// Generates cases for `algorithm` whose dimensions are in `widths` and `heights`.
pub fn any_case(
    algorithm: Algorithm,
    widths: RangeInclusive<u32>,
    heights: RangeInclusive<u32>,
) -> impl Strategy<Value = Case> {
    let is_supported = |settings: &Settings| settings.validate(&Grid::filled(1, 1, FLOOR).unwrap()).is_ok();
    (any_settings(algorithm).prop_filter("unsupported options", is_supported), any_maze(widths, heights))
        .prop_map(|(settings, maze)| Case { maze, settings })
        .prop_filter("unsupported terrain", |case| case.settings.validate(case.maze.grid()).is_ok())
}

/// Generates mazes with 1 to 21 exits, one of which is occasionally the start.
pub fn any_maze(widths: RangeInclusive<u32>, heights: RangeInclusive<u32>) -> impl Strategy<Value = Maze> {
    let exit_indices =
        select(&[1, 1, 1, 1, 1, 1, 2, 3, 16, 20][..]).prop_flat_map(|count| vec(any::<Index>(), count));
    (any_grid(widths, heights), any::<Index>(), exit_indices, prop::bool::weighted(0.02)).prop_map(
        |(mut grid, start_index, exit_indices, starts_on_exit)| {
            if grid.floor_count() == 0 {
                grid.set(Point::default(), FLOOR);
            }
            let mut floor: Vec<Point> = all_points(&grid).filter(|&point| grid.get(point) != WALL).collect();
            let start = *start_index.get(&floor);
            if exit_indices.len() > 1 && floor.len() > 1 {
                // With many exits, one near the start would end almost every run in a few ticks.
                floor.sort_by_key(|point| point.x.abs_diff(start.x) + point.y.abs_diff(start.y));
                floor.drain(..floor.len() / 2);
            }
            let indices = exit_indices.iter().take(floor.len());
            let mut exits: Vec<Point> =
                indices.map(|index| floor.swap_remove(index.index(floor.len()))).collect();
            exits.extend(starts_on_exit.then_some(start));
            Maze::new(grid, start, exits).unwrap()
        },
    )
}

/// Returns an iterator over the points of `grid`, in row-major order.
pub fn all_points(grid: &Grid) -> impl Iterator<Item = Point> + use<> {
    let width = grid.width();
    (0..grid.area()).map(move |index| Point::new(index % width, index / width))
}

/// Generates the output of any generator, or borderless noise with 0% to 45% walls.
fn any_grid(widths: RangeInclusive<u32>, heights: RangeInclusive<u32>) -> impl Strategy<Value = Grid> {
    let recipe = (widths, heights, select(Generator::VARIANTS), select(&[0.0, 0.4, 1.0][..]), any::<u64>())
        .prop_map(|(width, height, generator, braid, seed)| Recipe { generator, width, height, seed, braid });
    (recipe, prop::bool::weighted(0.35)).prop_flat_map(|(recipe, uses_generator)| {
        if uses_generator && recipe.validate().is_ok() {
            Just(recipe.generate().unwrap().maze.grid().clone()).boxed()
        } else {
            noise_grid(recipe.width, recipe.height).boxed()
        }
    })
}

fn noise_grid(width: u32, height: u32) -> impl Strategy<Value = Grid> {
    const WALL_PERCENTAGES: &[u8] = &[0, 1, 4, 12, 25, 35, 45];
    const COST_SETS: &[&[u8]] = &[&[1], &[1], &[1], &[7], &[1, 1, 1, 9], &[1, 2, 3, 4, 5, 6, 7, 8, 9]];
    // One sample for each tile determines both whether it is a wall and its cost. 0 is always floor.
    let samples = vec(any::<u16>(), (width * height) as usize);
    (select(WALL_PERCENTAGES), select(COST_SETS), samples).prop_map(
        move |(wall_percentage, costs, samples)| {
            let mut values = samples.into_iter().map(|sample| {
                let is_wall = (sample % 100) as u8 + wall_percentage >= 100;
                if is_wall { WALL } else { costs[usize::from(sample / 100) % costs.len()] }
            });
            Grid::from_rows(width, height, |_, row| row.fill_with(|| values.next().unwrap())).unwrap()
        },
    )
}

/// Generates options for `algorithm`. They are biased toward the defaults, which have specialized code paths.
pub fn any_settings(algorithm: Algorithm) -> impl Strategy<Value = Settings> {
    let defaults = Settings::of(algorithm);
    (
        select(Heading::VARIANTS),
        any::<u64>(),
        select(Diagonals::VARIANTS),
        select(DiagonalCost::VARIANTS),
        prop_oneof![6 => Just(defaults.heuristic), 4 => select(Heuristic::VARIANTS)],
        prop_oneof![7 => Just(defaults.weight), 3 => select(&[0.0, 0.5, 1.1, 1.5, 2.0, 100.0][..])],
        prop_oneof![3 => Just(defaults.neighbor_order), 7 => any_neighbor_order()],
        prop_oneof![6 => Just(defaults.tie_break), 4 => select(TieBreak::VARIANTS)],
    )
        .prop_map(
            move |(
                heading,
                walk_seed,
                diagonals,
                diagonal_cost,
                heuristic,
                weight,
                neighbor_order,
                tie_break,
            )| {
                Settings {
                    algorithm,
                    heading,
                    walk_seed,
                    diagonals,
                    diagonal_cost,
                    heuristic,
                    weight,
                    neighbor_order,
                    tie_break,
                }
            },
        )
}

pub fn any_neighbor_order() -> impl Strategy<Value = NeighborOrder> {
    Just(['n', 'e', 's', 'w'])
        .prop_shuffle()
        .prop_map(|initials| String::from_iter(initials).parse().unwrap())
}
