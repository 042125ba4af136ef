//! The invariants of the generators, and the pinned seeds that existing links depend on.

mod bfs_oracle;

use std::collections::BTreeMap;

use clew::Error;
use clew::format::json;
use clew::generate::{Generation, GenerationWarning, Generator, Recipe, RecipeError};
use clew::maze::{Diagonals, Maze, Point, WALL};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

/// The minimum size, even and odd sides, and extreme aspect ratios.
const SIZES: [(u32, u32); 8] = [(5, 5), (6, 6), (5, 41), (40, 5), (7, 9), (12, 17), (33, 20), (41, 41)];

fn create_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn recipe_with(predicate: fn(Generator) -> bool) -> impl Strategy<Value = Recipe> {
    let generators: Vec<Generator> =
        Generator::VARIANTS.iter().copied().filter(|&it| predicate(it)).collect();
    (select(generators), select(&SIZES), 0..25_u64).prop_map(|(generator, (width, height), seed)| Recipe {
        generator,
        width,
        height,
        seed,
        braid: 0.0,
    })
}

fn corridor_recipe() -> impl Strategy<Value = Recipe> {
    recipe_with(Generator::generates_corridors)
}

fn open_area_recipe() -> impl Strategy<Value = Recipe> {
    recipe_with(|generator| !generator.generates_corridors())
}

fn generate_maze(recipe: &Recipe) -> Maze {
    recipe.generate().unwrap().maze
}

/// Returns each floor tile with its number of adjacent floor tiles.
fn list_degrees(maze: &Maze) -> Vec<(Point, u32)> {
    let grid = maze.grid();
    let points = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y)));
    let with_degree = |point| (point, grid.move_mask(grid.tile(point), Diagonals::Never).count_ones());
    points.filter(|&point| grid.get(point) != WALL).map(with_degree).collect()
}

fn count_dead_ends(maze: &Maze) -> f64 {
    list_degrees(maze).iter().filter(|&&(point, degree)| degree == 1 && !maze.is_endpoint(point)).count()
        as f64
}

proptest! {
    #![proptest_config(create_config(1600))]

    #[test]
    fn corridors_round_even_sides_down_with_a_warning(recipe in corridor_recipe()) {
        let generated = recipe.generate()?;
        let [width, height] = [recipe.width, recipe.height].map(|side| side - 1 + side % 2);
        prop_assert_eq!((generated.maze.grid().width(), generated.maze.grid().height()), (width, height));
        let is_rounded = (width, height) != (recipe.width, recipe.height);
        let expected = is_rounded.then_some(GenerationWarning::SizeRounded { width, height });
        prop_assert_eq!(generated.warnings, expected.as_slice());
    }

    #[test]
    fn corridors_have_endpoints_in_the_outer_wall(recipe in corridor_recipe()) {
        let maze = generate_maze(&recipe);
        prop_assert_eq!(maze.start(), Point::new(1, 0));
        prop_assert_eq!(maze.exits(), [Point::new(maze.grid().width() - 2, maze.grid().height() - 1)]);
    }

    #[test]
    fn corridors_are_a_spanning_tree_of_the_cells(recipe in corridor_recipe()) {
        let maze = generate_maze(&recipe);
        let grid = maze.grid();
        let edge_count = list_degrees(&maze).iter().map(|(_, degree)| degree).sum::<u32>() / 2;
        prop_assert!(grid.is_lattice());
        prop_assert_eq!(grid.floor_count(), 2 * (grid.width() / 2) * (grid.height() / 2) + 1);
        prop_assert_eq!(bfs_oracle::compute_distances(&maze).len() as u32, grid.floor_count());
        prop_assert_eq!(edge_count, grid.floor_count() - 1);
    }
}

proptest! {
    #![proptest_config(create_config(800))]

    #[test]
    fn open_areas_have_the_requested_size(recipe in open_area_recipe()) {
        let maze = generate_maze(&recipe);
        prop_assert_eq!((maze.grid().width(), maze.grid().height()), (recipe.width, recipe.height));
    }

    #[test]
    fn open_areas_are_connected(recipe in open_area_recipe()) {
        let maze = generate_maze(&recipe);
        prop_assert_eq!(bfs_oracle::compute_distances(&maze).len() as u32, maze.grid().floor_count());
    }

    #[test]
    fn open_areas_have_distant_endpoints(recipe in open_area_recipe()) {
        prop_assert!(bfs_oracle::min_move_count(&generate_maze(&recipe)).unwrap() >= recipe.width + recipe.height - 8);
    }

    #[test]
    fn only_terrain_has_costs(recipe in open_area_recipe()) {
        prop_assert_eq!(generate_maze(&recipe).grid().max_cost() > 1, recipe.generator == Generator::Terrain);
    }

    #[test]
    fn full_braid_removes_every_dead_end(recipe in corridor_recipe()) {
        let maze = generate_maze(&Recipe { braid: 1.0, ..recipe });
        prop_assert!(maze.grid().is_lattice());
        prop_assert_eq!(count_dead_ends(&maze), 0.0);
    }

    #[test]
    fn partial_braid_removes_its_fraction_of_dead_ends(recipe in corridor_recipe()) {
        let braided = generate_maze(&Recipe { braid: 0.3, ..recipe });
        prop_assert!(braided.grid().is_lattice());
        // A passage between two dead ends removes both.
        prop_assert!((count_dead_ends(&braided) - 0.7 * count_dead_ends(&generate_maze(&recipe))).abs() <= 1.51);
    }
}

#[test]
fn wilson_samples_spanning_trees_uniformly() {
    let mut counts = BTreeMap::new();
    for seed in 0..6000 {
        let recipe = Recipe { generator: Generator::Wilson, width: 7, height: 5, seed, braid: 0.0 };
        *counts.entry(json::write(&generate_maze(&recipe))).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 15, "3 × 2 cells have 15 spanning trees");
    assert!(counts.values().all(|count| (330..470).contains(count)), "{counts:?}");
}

#[test]
fn incremental_recorded_generation_matches_single_call() {
    for &generator in Generator::VARIANTS {
        let recipe = Recipe { generator, width: 61, height: 45, seed: 3, braid: 0.4 };
        let mut generation = Generation::new(&recipe, true).unwrap();
        let mut progress = vec![generation.progress()];
        while !generation.advance(progress.len() as u32 % 9).unwrap() {
            progress.push(generation.progress());
        }
        assert!(progress.is_sorted() && progress[0] < 0.01 && generation.progress() == 1.0, "{recipe:?}");

        let generated = generation.finish();
        assert_eq!(generated.maze, generate_maze(&recipe));
        let (grid, recording) = (generated.maze.grid(), generated.recording.unwrap());
        assert_eq!(recording.changed_at.iter().max(), Some(&recording.step_count));
        for tile in (0..45).flat_map(|y| (0..61).map(move |x| grid.tile(Point::new(x, y)))) {
            assert!(
                recording.changed_at[tile.index()] > 0 || grid.cost(tile) == recording.initial_value,
                "{recipe:?}"
            );
        }
    }
}

#[test]
fn work_is_linear_in_tile_count() {
    for &generator in Generator::VARIANTS {
        let count_advances = |side| {
            let recipe = Recipe { generator, width: side, height: side, seed: 1, braid: 0.5 };
            let mut generation = Generation::new(&recipe, false).unwrap();
            (1..).find(|_| generation.advance(1000).unwrap()).unwrap()
        };
        let ratio = count_advances(601) / count_advances(151);
        assert!((8..32).contains(&ratio), "{generator}: 16 times the tiles, {ratio} times the work");
    }
}

#[test]
fn invalid_recipes_are_rejected() {
    let with_size = |width, height| Recipe { width, height, ..Recipe::default() };
    let cases = [
        (with_size(4, 41), false, "width is 4, but must be at least 5"),
        (with_size(41, 0), false, "height is 0"),
        (with_size(65_536, 5), false, "65,535"),
        (with_size(u32::MAX, u32::MAX), true, "65,535"),
        (with_size(8193, 8192), false, "67,108,864"),
        (with_size(4097, 4096), true, "16,777,216"),
        (Recipe { braid: 1.01, ..Recipe::default() }, false, "braid is 1.01, but must be from 0 to 1"),
        (Recipe { braid: f64::NAN, ..Recipe::default() }, false, "braid is NaN"),
    ];
    for (recipe, is_recorded, expected) in cases {
        let message = Generation::new(&recipe, is_recorded).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(
        with_size(41, 4).validate(),
        Err(Error::Recipe(RecipeError::SideTooSmall { parameter: "height", value: 4 }))
    );
}

#[test]
fn generator_names_round_trip() {
    for &generator in Generator::VARIANTS {
        assert_eq!(generator.to_string().parse(), Ok(generator));
    }
    insta::assert_snapshot!("prims".parse::<Generator>().unwrap_err(), @"generate cannot be “prims”. Use backtracker, prim, kruskal, wilson, eller, division, sidewinder, hunt-and-kill, rooms, cave, obstacles or terrain.");
}

/// A failure means that existing links open a different maze. Fix the code, and never update the hashes.
#[test]
fn pinned_seeds_produce_the_same_mazes() {
    let hash_mazes = |&generator: &Generator| {
        let parameters = [(41, 41, 1, 0.0), (6, 5, 0, 1.0), (300, 77, u64::MAX - 7, 0.35)];
        let texts = parameters.map(|(width, height, seed, braid)| {
            json::write(&generate_maze(&Recipe { generator, width, height, seed, braid }))
        });
        let fnv1a_step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
        (generator.into(), texts.concat().bytes().fold(2_166_136_261, fnv1a_step))
    };
    let expected: [(&str, u32); 12] = [
        ("backtracker", 2937622270),
        ("prim", 1237769006),
        ("kruskal", 442009406),
        ("wilson", 3054251266),
        ("eller", 3356578258),
        ("division", 3747246350),
        ("sidewinder", 226596606),
        ("hunt-and-kill", 3232387966),
        ("rooms", 509733917),
        ("cave", 773048455),
        ("obstacles", 2297122619),
        ("terrain", 3375462999),
    ];
    assert_eq!(Generator::VARIANTS.iter().map(hash_mazes).collect::<Vec<_>>(), expected);
}
