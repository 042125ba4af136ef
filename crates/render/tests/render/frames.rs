//! The rasterizer and the legend.

use clew::generate::Generator;
use clew::solve::Algorithm;
use clew_render::{Camera, Projection, Rasterizer, Scene, TileShader, View, Viewport, build_legend};
use kurbo::{Point, Size};
use proptest::prelude::*;

use crate::fixtures::{
    any_scene_spec, any_viewport, any_zooms, build_config, build_final_scene, build_open_maze, build_view,
    generate_maze, run_algorithm,
};

const VIEWPORT: Viewport = Viewport { size: Size::new(800.0, 600.0), pixel_ratio: 1.0, margin: 24.0 };

proptest! {
    #![proptest_config(build_config(200))]

    #[test]
    fn buffer_matches_the_viewport(spec in any_scene_spec(150), viewport in any_viewport(), zooms in any_zooms()) {
        let run = spec.build_run();
        let view = build_view(run.maze().grid(), spec.has_thin_walls, viewport, &zooms);
        let byte_count = Rasterizer::default().rasterize(&spec.build_scene(&run), &view, 0).unwrap().len();
        prop_assert_eq!(byte_count, 4 * viewport.pixel_size().area());
    }

    #[test]
    fn caches_do_not_affect_a_frame(spec in any_scene_spec(150), viewport in any_viewport(), zooms in any_zooms()) {
        let (run, mut reused) = (spec.build_run(), Rasterizer::default());
        let scene = spec.build_scene(&run);
        for zoom_count in 0..=zooms.len() {
            let view = build_view(run.maze().grid(), spec.has_thin_walls, viewport, &zooms[..zoom_count]);
            let expected = Rasterizer::default().rasterize(&scene, &view, 0).unwrap().to_vec();
            prop_assert!(reused.rasterize(&scene, &view, 0).unwrap() == expected);
        }
    }

    /// In this range of scales there is neither filtering nor a grid line.
    #[test]
    fn each_pixel_has_the_color_of_the_tile_under_it(
        spec in any_scene_spec(60),
        viewport in any_viewport(),
        scale in 4.0..12.0,
        (x_fraction, y_fraction) in (0.1..0.9, 0.1..0.9),
    ) {
        let run = spec.build_run();
        let (grid, scene) = (run.maze().grid(), spec.build_scene(&run));
        let center = Point::new(x_fraction * f64::from(grid.width()), y_fraction * f64::from(grid.height()));
        let camera = Camera::Free { center, scale: scale / viewport.pixel_ratio };
        let view = View::new(grid, Projection::from_thin_walls(spec.has_thin_walls), viewport, camera);
        let (mut rasterizer, shader) = (Rasterizer::default(), TileShader::new(&scene, false));
        let pixels = rasterizer.rasterize(&scene, &view, 0).unwrap().as_chunks::<4>().0;
        let width = viewport.pixel_size().width as usize;
        for (index, pixel) in pixels.iter().enumerate() {
            let position = view.tile_at(Point::new((index % width) as f64 + 0.5, (index / width) as f64 + 0.5));
            let expected = position.map_or(0, |position| shader.pixel(grid.tile(position)));
            prop_assert_eq!(*pixel, expected.to_ne_bytes());
        }
    }

    #[test]
    fn legend_of_a_run_has_at_least_six_entries(spec in any_scene_spec(30), viewport in any_viewport(), zooms in any_zooms()) {
        let run = spec.build_run();
        let view = build_view(run.maze().grid(), spec.has_thin_walls, viewport, &zooms);
        prop_assert!(build_legend(&spec.build_scene(&run), &view).len() >= 6);
    }
}

#[test]
fn mazes_one_tile_wide_cover_some_pixels() {
    for (width, height) in [(65_535, 1), (1, 65_535), (1, 1)] {
        let run = run_algorithm(&build_open_maze(width, height), Algorithm::AStar);
        let view = View::new(run.maze().grid(), Projection::Squares, VIEWPORT, Camera::Fit);
        let scene = Scene { tick: 0, ..build_final_scene(&run) };
        let mut rasterizer = Rasterizer::default();
        let pixels = rasterizer.rasterize(&scene, &view, 0).unwrap();
        assert!(pixels.iter().any(|&byte| byte != 0), "{width} × {height}");
    }
}

#[test]
fn legend_names_the_states_of_a_search() {
    let run = run_algorithm(&generate_maze(Generator::Terrain, 9, 7), Algorithm::AStar);
    let view = View::new(run.maze().grid(), Projection::Squares, VIEWPORT, Camera::Fit);
    let entries = build_legend(&build_final_scene(&run), &view);
    let lines: Vec<String> = entries
        .iter()
        .map(|entry| format!("{} [{}]", entry.label, entry.symbol.map_or("", <&str>::from)))
        .collect();
    insta::assert_snapshot!(lines.join("\n"), @"
    Start [start]
    Exit [exit]
    Harder ground [specks]
    Unvisited []
    Open [ring]
    Closed [arrow]
    f, over g and h [numbers]
    Route [route]
    ");
}
