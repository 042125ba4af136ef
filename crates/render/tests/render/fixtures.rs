//! Mazes, runs and proptest strategies.

use std::rc::Rc;

use clew::generate::{Generator, Recipe};
use clew::maze::{Diagonals, FLOOR, Grid, Maze, Point as GridPoint, WALL};
use clew::run::Run;
use clew::solve::{Algorithm, Settings};
use clew_render::{
    BackgroundImage, ImageMapping, Labels, Palette, Projection, Scene, View, Viewport, Visibility,
};
use kurbo::{Point, Size, Vec2};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

pub fn build_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn generate_maze(generator: Generator, width: u32, height: u32) -> Maze {
    Recipe { generator, width, height, seed: 1, braid: 0.0 }.generate().unwrap().maze
}

/// Returns a maze without walls, with its endpoints in opposite corners.
pub fn build_open_maze(width: u32, height: u32) -> Maze {
    let grid = Grid::filled(width, height, FLOOR).unwrap();
    Maze::new(grid, GridPoint::new(0, 0), vec![GridPoint::new(width - 1, height - 1)]).unwrap()
}

/// Returns a lattice in which every cell is walled in, so that its period is exactly two tiles.
pub fn build_closed_lattice(side: u32) -> Maze {
    let fill_row = |y: u32, row: &mut [u8]| {
        row.iter_mut().zip(0..).for_each(|(tile, x)| *tile = if x & y & 1 == 1 { FLOOR } else { WALL });
    };
    let grid = Grid::from_rows(side, side, fill_row).unwrap();
    Maze::new(grid, GridPoint::new(1, 1), vec![GridPoint::new(side - 2, side - 2)]).unwrap()
}

pub fn run_algorithm(maze: &Maze, algorithm: Algorithm) -> Run {
    Run::complete(maze, &Settings::of(algorithm)).unwrap()
}

/// Returns the scene of `run` at its last tick.
pub fn build_final_scene(run: &Run) -> Scene<'_> {
    Scene { run: Some(run), tick: run.last_tick(), ..Scene::new(run.maze(), &Palette::LIGHT) }
}

/// Square tiles of this many image pixels, from the image's origin.
struct UniformMapping(f64);

impl ImageMapping for UniformMapping {
    fn tile_to_image(&self, tile_point: Point) -> Point {
        Point::new(tile_point.x * self.0, tile_point.y * self.0)
    }

    fn image_to_tile(&self, image_point: Point) -> Point {
        Point::new(image_point.x / self.0, image_point.y / self.0)
    }
}

/// Returns the projection onto an image that shows `grid` at `tile_size` pixels per tile.
pub fn build_image_projection(grid: &Grid, tile_size: f64) -> Projection {
    Projection::Image(Rc::new(BackgroundImage {
        size: (Size::new(grid.width().into(), grid.height().into()) * tile_size).ceil(),
        mapping: Box::new(UniformMapping(tile_size)),
        is_pixel_maze: tile_size == 1.0,
    }))
}

/// A generated maze, a run on it, and display options.
#[derive(Clone, Debug)]
pub struct SceneSpec {
    recipe: Recipe,
    settings: Settings,
    tick: u32,
    labels: Labels,
    is_underground: bool,
    shows_shortest: bool,
    pub has_thin_walls: bool,
}

impl SceneSpec {
    pub fn build_run(&self) -> Run {
        Run::complete(&self.recipe.generate().unwrap().maze, &self.settings).unwrap()
    }

    pub fn build_scene<'a>(&self, run: &'a Run) -> Scene<'a> {
        let is_underground = self.is_underground && self.settings.algorithm.is_walker();
        Scene {
            tick: self.tick.min(run.last_tick()),
            labels: self.labels,
            visibility: if is_underground { Visibility::Underground } else { Visibility::Above },
            shows_shortest: self.shows_shortest,
            shows_rulers: true,
            ..build_final_scene(run)
        }
    }
}

prop_compose! {
    pub fn any_scene_spec(max_side: u32)(
        generator in select(Generator::VARIANTS),
        (width, height) in (5..max_side, 5..max_side),
        seed in 0..999_u64,
        braid in select(&[0.0, 0.35]),
        algorithm in select(Algorithm::VARIANTS),
        diagonals in select(Diagonals::VARIANTS),
        weight in select(&[1.0, 1.0, 0.0, 1.1, 100.0]),
        tick in select(&[9, 90, u32::MAX]),
        labels in select(Labels::VARIANTS),
        [is_underground, shows_shortest, has_thin_walls] in any::<[bool; 3]>(),
    ) -> SceneSpec {
        let braid = if generator.generates_corridors() { braid } else { 0.0 };
        let recipe = Recipe { generator, width, height, seed, braid };
        let settings = Settings { diagonals, weight, ..Settings::of(algorithm) };
        // Jump point search accepts neither terrain nor every kind of move.
        let is_valid = settings.validate(recipe.generate().unwrap().maze.grid()).is_ok();
        let settings = if is_valid { settings } else { Settings::default() };
        SceneSpec { recipe, settings, tick, labels, is_underground, shows_shortest, has_thin_walls }
    }
}

prop_compose! {
    pub fn any_viewport()(width in 0..300_u32, height in 0..300_u32, pixel_ratio in select(&[1.0, 1.25, 2.0])) -> Viewport {
        Viewport { size: Size::new(width.into(), height.into()), pixel_ratio, margin: 6.0 }
    }
}

/// A zoom by `factor` about `anchor`.
#[derive(Clone, Copy, Debug)]
pub struct Zoom {
    anchor: Point,
    factor: f64,
}

/// Generates up to three zooms.
pub fn any_zooms() -> impl Strategy<Value = Vec<Zoom>> {
    let zoom = (0.0..300.0, 0.0..300.0, select(&[0.3, 1.7, 4.0]));
    prop::collection::vec(zoom.prop_map(|(x, y, factor)| Zoom { anchor: Point::new(x, y), factor }), 0..=3)
}

/// Returns the view of `grid` after `zooms`, starting from the whole maze.
pub fn build_view(grid: &Grid, has_thin_walls: bool, viewport: Viewport, zooms: &[Zoom]) -> View {
    let with_camera = |camera| View::new(grid, Projection::from_thin_walls(has_thin_walls), viewport, camera);
    zooms.iter().fold(with_camera(Default::default()), |view, zoom| {
        with_camera(view.zoom_and_pan(zoom.anchor, zoom.factor, Vec2::ZERO))
    })
}
