//! PNG files that are rendered in pieces.

use clew::generate::Generator;
use clew::maze::{FLOOR, Grid, Maze, Point as GridPoint, WALL};
use clew::solve::Algorithm;
use clew_render::export::{ExportError, MAX_PIECE_SIDE, render_png};
use clew_render::{Color, Labels, Palette, PixelSize, Projection, Scene, View};
use kurbo::{Point, Rect};

use crate::fixtures::{
    build_final_scene, build_image_projection, build_open_maze, generate_maze, run_algorithm,
};
use crate::skia::{Bitmap, render_frame};

const PALETTE: &Palette = &Palette::LIGHT;
const WHITE: Color = Color(0xffffff);

/// Exports `scene`, checks the size of each piece, and decodes the file.
fn export_and_decode(scene: &Scene, view: &View) -> Bitmap {
    let file = render_png::<ExportError>(view, |piece| {
        let PixelSize { width, height } = piece.viewport.pixel_size();
        assert!(width.max(height) <= MAX_PIECE_SIDE, "a piece is {width} × {height}");
        Ok(render_frame(scene, piece, view.background().map(|_| WHITE)))
    });
    Bitmap::decode_png(&file.unwrap())
}

/// Asserts that every tile covers at least one pixel, and that exactly the walls have the wall color.
fn assert_walls_are_intact(grid: &Grid, view: &View, bitmap: &Bitmap) {
    for position in view.visible_tiles().positions() {
        let corner = |offset: u32| {
            view.tile_to_screen(Point::new((position.x + offset).into(), (position.y + offset).into()))
                .round()
        };
        let rect = Rect::from_points(corner(0), corner(1));
        assert!(rect.area() >= 1.0, "tile {position} covers no pixel");
        for (x, y) in (rect.y0 as u32..rect.y1 as u32)
            .flat_map(|y| (rect.x0 as u32..rect.x1 as u32).map(move |x| (x, y)))
        {
            let color = bitmap.color_at(Point::new(x.into(), y.into()));
            assert_eq!(
                color == PALETTE.wall,
                grid.get(position) == WALL,
                "tile {position} has {color} at scale {}",
                view.scale
            );
        }
    }
}

#[test]
fn sides_above_8192_keep_every_wall() {
    for (width, height) in [(8193, 11), (11, 9001), (65_535, 5), (5, 65_535)] {
        let maze = generate_maze(Generator::Backtracker, width, height);
        for projection in [Projection::Squares, Projection::ThinWalls] {
            let view = View::for_export(maze.grid(), projection);
            let bitmap = export_and_decode(&Scene::new(&maze, PALETTE), &view);
            assert_eq!(bitmap.size, PixelSize { width: width + 32, height: height + 32 });
            assert_walls_are_intact(maze.grid(), &view, &bitmap);
        }
    }
}

#[test]
fn endpoint_markers_are_visible_and_cover_no_wall_at_any_scale() {
    // These widths give 1, 2, 3, 5, 6, 9, 15, 17 and 48 pixels per tile.
    for width in [1501, 1001, 701, 451, 399, 251, 151, 141, 21] {
        let maze = generate_maze(Generator::Backtracker, width, 21);
        let maze = maze.with_endpoints(GridPoint::new(5, 9), vec![GridPoint::new(width - 6, 11)]).unwrap();
        for projection in [Projection::Squares, Projection::ThinWalls] {
            let view = View::for_export(maze.grid(), projection);
            let bitmap = export_and_decode(&Scene::new(&maze, PALETTE), &view);
            assert_walls_are_intact(maze.grid(), &view, &bitmap);
            assert!(
                bitmap.count_color(PALETTE.start) > 0 && bitmap.count_color(PALETTE.exit) > 0,
                "width {width}"
            );
        }
    }
}

#[test]
fn short_and_long_routes_cover_no_wall() {
    for (width, height) in [(701, 7), (1001, 7), (1301, 7), (9001, 7)] {
        let run = run_algorithm(&generate_maze(Generator::Backtracker, width, height), Algorithm::AStar);
        let (grid, route) = (run.maze().grid(), &run.route_at(u32::MAX).unwrap().points);
        for projection in [Projection::Squares, Projection::ThinWalls] {
            let view = View::for_export(grid, projection);
            let bitmap = export_and_decode(&build_final_scene(&run), &view);
            assert_walls_are_intact(grid, &view, &bitmap);
            assert!(bitmap.count_color(PALETTE.route) > route.len() / 4, "width {width}");
        }
    }
}

#[test]
fn scanned_maze_has_the_resolution_of_its_image() {
    let maze = generate_maze(Generator::Backtracker, 401, 5);
    for (tile_size, width, height) in [(1.0, 401, 5), (2.5, 1003, 13), (90.0, 36_090, 450)] {
        let view = View::for_export(maze.grid(), build_image_projection(maze.grid(), tile_size));
        assert_eq!((view.origin, view.scale), (Point::ZERO, 1.0));
        assert_eq!(export_and_decode(&Scene::new(&maze, PALETTE), &view).size, PixelSize { width, height });
    }
}

#[test]
fn pixel_maze_shows_its_current_tiles_at_one_pixel_each() {
    let run = run_algorithm(&generate_maze(Generator::Backtracker, 41, 21), Algorithm::AStar);
    let grid = run.maze().grid();
    let view = View::for_export(grid, build_image_projection(grid, 1.0));
    assert_walls_are_intact(grid, &view, &export_and_decode(&build_final_scene(&run), &view));
}

/// Asserts that the export of `scene` matches one frame of the whole view, apart from antialiasing.
fn assert_no_seams(scene: &Scene, projection: Projection) {
    let view = View::for_export(scene.maze.grid(), projection);
    let size = view.viewport.pixel_size();
    assert!(size.width.max(size.height) > MAX_PIECE_SIDE);
    let expected = Bitmap::from_bytes(size, &render_frame(scene, &view, Some(WHITE)), 4);
    let actual = export_and_decode(scene, &view);
    for (index, (actual, expected)) in actual.colors.iter().zip(&expected.colors).enumerate() {
        let channels = actual.0.to_be_bytes().into_iter().zip(expected.0.to_be_bytes());
        // Clipping a curve to a piece can move its edge by one of tiny-skia's four subsamples.
        let tolerance = if view.background().is_some() { 64 } else { 0 };
        let is_match = channels.into_iter().all(|(actual, expected)| actual.abs_diff(expected) <= tolerance);
        assert!(
            is_match,
            "pixel ({}, {}) is {actual}, expected {expected}",
            index as u32 % size.width,
            index as u32 / size.width
        );
    }
}

#[test]
fn pieces_of_a_large_grid_join_without_seams() {
    // The endpoints and the route lie across the first boundary between pieces, at pixel 4032.
    for (width, height, start, exit) in [(4201, 31, (4015, 15), (1, 1)), (31, 4201, (1, 4199), (15, 4015))] {
        let maze = generate_maze(Generator::Backtracker, width, height);
        let [start, exit] = [start, exit].map(|(x, y)| GridPoint::new(x, y));
        let run = run_algorithm(&maze.with_endpoints(start, vec![exit]).unwrap(), Algorithm::AStar);
        assert_no_seams(&build_final_scene(&run), Projection::Squares);
    }
}

#[test]
fn pieces_of_a_large_image_join_without_seams() {
    for (width, height, tile_size) in [(91, 7, 47.3), (7, 91, 47.3), (1801, 21, 2.3)] {
        let run = run_algorithm(&generate_maze(Generator::Backtracker, width, height), Algorithm::AStar);
        let scene = Scene { labels: Labels::Ghf, ..build_final_scene(&run) };
        assert_no_seams(&scene, build_image_projection(run.maze().grid(), tile_size));
    }
}

#[test]
fn all_pieces_draw_the_same_subset_of_many_exits() {
    let exits = (1..4200).map(|x| GridPoint::new(x, 1)).collect();
    let maze = Maze::new(Grid::filled(4200, 3, FLOOR).unwrap(), GridPoint::new(0, 0), exits).unwrap();
    assert_no_seams(&Scene::new(&maze, PALETTE), Projection::Squares);
}

#[test]
fn transparent_pixels_are_composited_on_white() {
    let view = View::for_export(build_open_maze(1, 1).grid(), Projection::Squares);
    let file = render_png::<ExportError>(&view, |piece| {
        Ok([0, 100, 255, 51].repeat(piece.viewport.pixel_size().area()))
    });
    assert_eq!(Bitmap::decode_png(&file.unwrap()).color_at(Point::ZERO), Color(0xcce0ff));
}

#[test]
fn returns_the_error_of_a_piece() {
    let view = View::for_export(build_open_maze(5000, 1).grid(), Projection::Squares);
    let mut call_count = 0;
    let result = render_png(&view, |_| {
        call_count += 1;
        Err(ExportError::Core(clew::Error::Cancelled))
    });
    assert_eq!((result, call_count), (Err(ExportError::Core(clew::Error::Cancelled)), 1));
}

#[test]
fn rejects_piece_of_wrong_length() {
    let view = View::for_export(build_open_maze(1, 1).grid(), Projection::Squares);
    let result = render_png::<ExportError>(&view, |_| Ok(vec![0; 7]));
    assert_eq!(result, Err(ExportError::BufferLength { expected: 4 * 80 * 80, actual: 7 }));
}
