//! Previews of saved mazes.

use std::collections::HashSet;

use clew::generate::Generator;
use clew::maze::{Maze, Point as GridPoint, WALL};
use clew_render::{Color, Palette, PixelSize, render_thumbnail};
use kurbo::Point;
use proptest::prelude::*;
use proptest::sample::select;

use crate::fixtures::{build_closed_lattice, build_config, build_open_maze, generate_maze};
use crate::skia::Bitmap;

fn render_bitmap(maze: &Maze, has_thin_walls: bool, max_side: u32) -> Bitmap {
    let thumbnail = render_thumbnail(maze, has_thin_walls, max_side);
    Bitmap::from_bytes(thumbnail.size, &thumbnail.rgba, 4)
}

proptest! {
    #![proptest_config(build_config(300))]

    #[test]
    fn thumbnail_is_opaque_and_within_the_maximum_side(
        (width, height) in prop_oneof![(1..400_u32, 1..400_u32), select(&[(65_535, 1), (1, 65_535), (1, 1)])],
        has_thin_walls: bool,
        max_side in 1..200_u32,
    ) {
        let thumbnail = render_thumbnail(&build_open_maze(width, height), has_thin_walls, max_side);
        let PixelSize { width, height } = thumbnail.size;
        prop_assert!(width.min(height) >= 1 && width.max(height) <= max_side);
        prop_assert_eq!(thumbnail.rgba.len(), 4 * thumbnail.size.area());
        prop_assert!(thumbnail.rgba.chunks(4).all(|pixel| pixel[3] == 255));
    }

    #[test]
    fn reduced_lattice_has_no_moire(cell_count in 64..500_u32, max_side in 48..128_u32) {
        let bitmap = render_bitmap(&build_closed_lattice(2 * cell_count + 1), true, max_side);
        // The middle rows have no marker. The last column is a partial block.
        let (width, height) = (bitmap.size.width as usize, bitmap.size.height as usize);
        let rows = bitmap.colors.chunks(width).skip(height / 3).take(height / 3);
        let colors: HashSet<u32> = rows.flat_map(|row| &row[..width - 1]).map(|color| color.0).collect();
        prop_assert_eq!(colors.len(), 1);
    }
}

#[test]
fn small_maze_shows_every_tile() {
    let maze = generate_maze(Generator::Backtracker, 11, 9);
    let bitmap = render_bitmap(&maze, false, 128);
    assert_eq!(bitmap.size, PixelSize { width: 121, height: 99 });
    let wall_color = bitmap.color_at(Point::ZERO);
    for position in (0..9).flat_map(|y| (0..11).map(move |x| GridPoint::new(x, y))) {
        let color = bitmap.color_at(Point::new((11 * position.x + 5).into(), (11 * position.y + 5).into()));
        assert_eq!(color == wall_color, maze.grid().get(position) == WALL, "tile {position}");
    }
}

#[test]
fn thin_walls_cover_less_area_than_tiles() {
    let maze = generate_maze(Generator::Backtracker, 11, 9);
    let [tiles, thin_walls] = [false, true].map(|has_thin_walls| {
        let bitmap = render_bitmap(&maze, has_thin_walls, 128);
        bitmap.count_color(bitmap.color_at(Point::new(60.0, 0.0)))
    });
    assert!(2 * thin_walls < tiles, "{thin_walls} and {tiles} pixels");
}

#[test]
fn endpoints_are_visible_at_any_maze_size() {
    for side in [5, 41, 129, 1001, 8191] {
        let bitmap = render_bitmap(&build_closed_lattice(side), false, 128);
        for color in [Palette::LIGHT.start, Palette::LIGHT.exit] {
            assert!(
                bitmap.count_color(color) >= 64,
                "side {side} has {} pixels of {color}",
                bitmap.count_color(color)
            );
        }
    }
}

#[test]
fn terrain_costs_have_distinct_colors() {
    for side in [41, 1001] {
        let maze = generate_maze(Generator::Terrain, side, side);
        let costs: HashSet<u8> = maze.grid().rows().flatten().copied().collect();
        let colors: HashSet<u32> =
            render_bitmap(&maze, false, 128).colors.iter().map(|color| color.0).collect();
        // The markers add three colors.
        assert!(costs.len() > 2 && colors.len() >= costs.len() + 3, "side {side}");
    }
}

#[test]
fn wall_and_floor_differ_from_light_and_dark_pages() {
    let bitmap = render_bitmap(&build_closed_lattice(7), false, 70);
    let [wall, floor] = [Point::ZERO, Point::new(35.0, 35.0)].map(|point| bitmap.color_at(point));
    let green = |color: Color| color.0.to_be_bytes()[2];
    assert!(green(wall) > green(Palette::DARK.floor) + 40 && green(floor) < green(Palette::LIGHT.floor) - 15);
    assert!(green(floor) > green(wall) + 128);
}

#[test]
fn png_decodes_to_the_same_pixels() {
    let thumbnail = render_thumbnail(&generate_maze(Generator::Cave, 300, 200), false, 128);
    let decoded = Bitmap::decode_png(&thumbnail.to_png().unwrap());
    assert_eq!(decoded.size, thumbnail.size);
    assert!(decoded.colors == Bitmap::from_bytes(thumbnail.size, &thumbnail.rgba, 4).colors);
}
