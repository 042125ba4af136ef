//! SVG documents.

use std::collections::HashSet;

use clew::generate::Generator;
use clew::maze::{FLOOR, Grid, Maze, Point, WALL};
use clew::solve::Algorithm;
use clew_render::export::{ExportError, render_svg};
use clew_render::{Palette, Scene};
use proptest::prelude::*;

use crate::fixtures::{
    any_scene_spec, build_config, build_final_scene, build_open_maze, generate_maze, run_algorithm,
};

/// Well below libxml2's limits of 10 MB for one attribute, and for its input buffer.
const MAX_SECTION_LEN: usize = 3_000_000;
/// More than one of libxml2's reads. Whitespace of this length makes it free its input buffer.
const MIN_PADDING_LEN: usize = 5000;
const MARGIN_PX: u32 = 16;

fn parse_small_maze() -> Maze {
    clew::format::json::read(
        "{start: [1, 1], end: [3, 1], map: ['*****', '*.*.*', '*.*.*', '*...*', '*****']}",
    )
    .unwrap()
    .maze
}

/// Returns the `d` attribute of each path element that contains `attribute`.
fn find_path_data<'a>(svg: &'a str, attribute: &str) -> Vec<&'a str> {
    let elements =
        svg.lines().filter_map(|line| line.strip_prefix("<path ")?.strip_suffix("\"/>")?.split_once(" d=\""));
    elements.filter(|(attributes, _)| attributes.contains(attribute)).map(|(_, data)| data).collect()
}

fn assert_within_libxml2_limits(svg: &str) {
    let max_len = svg.split(&" ".repeat(MIN_PADDING_LEN)).map(str::len).max().unwrap();
    assert!(max_len < MAX_SECTION_LEN, "{max_len} bytes of elements have no padding between them");
}

#[test]
fn printable_maze_matches_snapshot() {
    insta::assert_snapshot!(
        render_svg(&Scene::new(&parse_small_maze(), &Palette::PRINT), true, "Puzzle").unwrap()
    );
}

#[test]
fn search_matches_snapshot() {
    let run = run_algorithm(&parse_small_maze(), Algorithm::AStar);
    insta::assert_snapshot!(render_svg(&build_final_scene(&run), false, "A*").unwrap());
}

#[test]
fn walk_matches_snapshot() {
    let run = run_algorithm(&parse_small_maze(), Algorithm::Tremaux);
    insta::assert_snapshot!(
        render_svg(&Scene { tick: 3, ..build_final_scene(&run) }, false, "Trémaux").unwrap()
    );
}

#[test]
fn title_is_escaped() {
    let svg = render_svg(&Scene::new(&parse_small_maze(), &Palette::LIGHT), false, "a < b & \u{1}c").unwrap();
    assert!(svg.contains("<title>a &lt; b &amp; c</title>"));
}

proptest! {
    #![proptest_config(build_config(150))]

    #[test]
    fn document_is_complete_and_has_only_finite_numbers(spec in any_scene_spec(35)) {
        let run = spec.build_run();
        let svg = render_svg(&spec.build_scene(&run), spec.has_thin_walls, "Maze").unwrap();
        prop_assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("inf"));
    }
}

#[test]
fn walls_of_a_large_maze_are_split_into_short_paths_without_loss() {
    let maze = generate_maze(Generator::Backtracker, 1501, 1501);
    let svg = render_svg(&Scene::new(&maze, &Palette::LIGHT), false, "Maze").unwrap();
    assert!(svg.len() > 10_000_000);
    assert_within_libxml2_limits(&svg);

    // At this size a tile is one pixel, and each subpath is one horizontal run.
    let mut drawn = Grid::filled(1501, 1501, FLOOR).unwrap();
    let paths = find_path_data(&svg, &format!("fill=\"{}\"", Palette::LIGHT.wall));
    for rect in paths.iter().flat_map(|data| data.split_terminator('z')) {
        let numbers: Vec<u32> =
            rect[1..].split([' ', 'H', 'V']).map(|text| text.parse::<u32>().unwrap() - MARGIN_PX).collect();
        let [left, top, right, bottom, _] = numbers[..] else { panic!("{rect} is not a rectangle") };
        assert_eq!(bottom, top + 1);
        (left..right).for_each(|x| drawn.set(Point::new(x, top), WALL));
    }
    assert!(&drawn == maze.grid());
}

#[test]
fn long_route_is_split_into_short_paths_without_gaps() {
    // Horizontal bands of zigzags. Every point is a vertex, except one in each turn between bands.
    let (maze, side) = (build_open_maze(1501, 1501), 1500);
    let zigzag_point = |band: u32, step: u32| {
        Point::new(if band.is_multiple_of(2) { step } else { side - step }, 2 * band + step % 2)
    };
    let route: Vec<Point> =
        (0..side / 2).flat_map(|band| (0..side).map(move |step| zigzag_point(band, step))).collect();
    let scene = Scene { detached_route: &route, ..Scene::new(&maze, &Palette::LIGHT) };
    let svg = render_svg(&scene, false, "Maze").unwrap();
    assert!(svg.len() > 10_000_000);
    assert_within_libxml2_limits(&svg);

    let paths =
        find_path_data(&svg, &format!("stroke=\"{}\"", Palette::LIGHT.route.lerp(Palette::LIGHT.floor, 140)));
    let subpaths: Vec<Vec<&str>> =
        paths.iter().flat_map(|data| data[1..].split('M')).map(|data| data.split('L').collect()).collect();
    assert!(subpaths.array_windows().all(|[previous, next]| previous.last() == next.first()));
    let turn_count = side as usize / 2 - 1;
    assert_eq!(subpaths.iter().flatten().collect::<HashSet<_>>().len(), route.len() - turn_count);
}

#[test]
fn rejects_maze_above_the_tile_limit() {
    let error =
        render_svg(&Scene::new(&build_open_maze(4097, 4096), &Palette::LIGHT), false, "Maze").unwrap_err();
    std::assert_matches!(error, ExportError::TooManyTiles { .. });
    insta::assert_snapshot!(error, @"Too many tiles for an SVG file: 16,781,312, and the limit is 16,777,216.");
}
