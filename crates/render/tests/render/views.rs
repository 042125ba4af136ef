//! Coordinate conversions and the camera.

use clew::maze::{FLOOR, Grid, Point as GridPoint};
use kurbo::Size;
use proptest::prelude::*;

use crate::fixtures::{any_viewport, any_zooms, build_config, build_view};

proptest! {
    #![proptest_config(build_config(500))]

    #[test]
    fn tile_at_inverts_tile_center(
        (width, height, x, y) in (1..150_u32, 1..150_u32, 0..150_u32, 0..150_u32),
        has_thin_walls: bool,
        viewport in any_viewport(),
        zooms in any_zooms(),
    ) {
        let view = build_view(&Grid::filled(width, height, FLOOR).unwrap(), has_thin_walls, viewport, &zooms);
        let position = GridPoint::new(x % width, y % height);
        prop_assert_eq!(view.tile_at(view.tile_center(position)), Some(position));
    }

    #[test]
    fn visible_tiles_contains_every_tile_on_screen(
        (width, height) in (1..60_u32, 1..60_u32),
        has_thin_walls: bool,
        viewport in any_viewport(),
        zooms in any_zooms(),
    ) {
        let view = build_view(&Grid::filled(width, height, FLOOR).unwrap(), has_thin_walls, viewport, &zooms);
        let (screen, visible_tiles) = (Size::from(viewport.pixel_size()).to_rect(), view.visible_tiles());
        for position in (0..height).flat_map(|y| (0..width).map(move |x| GridPoint::new(x, y))) {
            prop_assert!(!screen.contains(view.tile_center(position)) || visible_tiles.contains(position));
        }
    }

    #[test]
    fn zooming_keeps_the_maze_on_screen(
        (width, height) in (1..150_u32, 1..150_u32),
        viewport in any_viewport(),
        zooms in any_zooms(),
    ) {
        let view = build_view(&Grid::filled(width, height, FLOOR).unwrap(), false, viewport, &zooms);
        prop_assert!(view.screen_bounds().overlaps(Size::from(viewport.pixel_size()).to_rect()));
    }
}
