//! Proptest strategies for mazes.

use clew::generate::{Generator, Recipe};
use clew::maze::{FLOOR, Grid, MAX_COST, Maze, Point, WALL};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use strum::VariantArray;

/// Returns a deterministic configuration that writes no files.
pub fn create_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Noise from 1 × 1 up, with or without costs, lattices, and the output of every generator.
pub fn any_maze() -> impl Strategy<Value = Maze> {
    prop_oneof![
        10 => with_any_endpoints(noise_grid(FLOOR)),
        10 => with_any_endpoints(noise_grid(MAX_COST)),
        10 => with_any_endpoints(lattice_grid()),
        1 => generated_maze(),
    ]
}

pub fn generated_maze() -> impl Strategy<Value = Maze> {
    (select(Generator::VARIANTS), any::<u64>()).prop_map(|(generator, seed)| {
        Recipe { generator, seed, ..Recipe::default() }.generate().unwrap().maze
    })
}

fn noise_grid(max_cost: u8) -> impl Strategy<Value = Grid> {
    (1..=9_u32, 1..=9_u32).prop_flat_map(move |(width, height)| sized_noise_grid(width, height, max_cost))
}

fn lattice_grid() -> impl Strategy<Value = Grid> {
    let noise = (1..=5_u32, 1..=5_u32).prop_flat_map(|(column_count, row_count)| {
        sized_noise_grid(2 * column_count + 1, 2 * row_count + 1, FLOOR)
    });
    noise.prop_map(|mut grid| {
        for point in list_points(&grid).into_iter().filter(|point| point.x % 2 == point.y % 2) {
            grid.set(point, if point.x % 2 == 0 { WALL } else { FLOOR });
        }
        grid
    })
}

/// From 0% to 80% of the tiles are walls.
fn sized_noise_grid(width: u32, height: u32, max_cost: u8) -> impl Strategy<Value = Grid> {
    (0..5_u8, vec((0..5_u8, FLOOR..=max_cost), (width * height) as usize)).prop_map(
        move |(wall_threshold, samples)| {
            let mut values =
                samples.into_iter().map(|(sample, cost)| if sample < wall_threshold { WALL } else { cost });
            Grid::from_rows(width, height, |_, row| row.fill_with(|| values.next().unwrap())).unwrap()
        },
    )
}

/// The exits are in row-major order, and may include the start.
fn with_any_endpoints(grids: impl Strategy<Value = Grid>) -> impl Strategy<Value = Maze> {
    let grids = grids.prop_filter("the grid has no floor", |grid| grid.floor_count() > 0);
    (grids, any::<Index>(), vec(any::<Index>(), 1..=3)).prop_map(|(grid, start_index, exit_indices)| {
        let floor: Vec<Point> =
            list_points(&grid).into_iter().filter(|&point| grid.get(point) != WALL).collect();
        let mut exits: Vec<Point> = exit_indices.iter().map(|index| *index.get(&floor)).collect();
        exits.sort_by_key(|exit| (exit.y, exit.x));
        Maze::new(grid, *start_index.get(&floor), exits).unwrap()
    })
}

fn list_points(grid: &Grid) -> Vec<Point> {
    (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y))).collect()
}
