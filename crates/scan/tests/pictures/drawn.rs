//! Each kind of synthetic image, generated from several seeds and scanned without hints.

use clew_scan::Scan;

use crate::canvas::{BLACK, Color, RED};
use crate::fixture::{Fixture, Markers, Shape, Style, WallStyle};
use crate::rng::TestRng;
use crate::scoring::{check_scan, check_seeds, scan_confidently, scan_without_hints};
use crate::surroundings::Surroundings;

fn check_style(salt: &str, adjust: fn(&mut Style, &mut TestRng)) {
    check_seeds(salt, |rng| {
        let mut style = Style::clean(rng);
        adjust(&mut style, rng);
        let fixture = Fixture::new(style, rng);
        (scan_confidently(&fixture.image).and_then(|scan| check_scan(&fixture, &scan)), fixture.image)
    });
}

/// Foreground and background.
const COLOR_PAIRS: [(Color, Color); 6] = [
    ([20.0, 60.0, 200.0], [255.0; 3]),
    ([240.0, 200.0, 0.0], [255.0; 3]),
    ([20.0, 110.0, 40.0], [250.0, 240.0, 200.0]),
    ([200.0, 30.0, 30.0], [255.0, 235.0, 120.0]),
    ([90.0, 50.0, 20.0], [170.0, 220.0, 250.0]),
    ([170.0; 3], [235.0; 3]),
];

fn choose_markers(style: &mut Style, rng: &mut TestRng) {
    style.markers = rng.choose(&[Markers::Openings, Markers::Dots]);
}

fn use_curved_shape(style: &mut Style, rng: &mut TestRng) {
    style.shape = match rng.random_below(2) {
        0 => Shape::Rings(4 + rng.random_below(6)),
        _ => Shape::Hexagons(4 + rng.random_below(5) as i32),
    };
    style.pitch = rng.uniform(18.0, 32.0);
    choose_markers(style, rng);
}

fn add_compression(style: &mut Style, rng: &mut TestRng) {
    style.jpeg_quality = Some(35 + rng.random_below(50) as u8);
}

fn use_blocks(style: &mut Style, rng: &mut TestRng) {
    style.pitch = rng.uniform(8.0, 28.0);
    style.wall_width = style.pitch / 2.0;
}

fn use_light_on_dark(style: &mut Style, rng: &mut TestRng) {
    style.foreground = rng.choose(&[[255.0; 3], [120.0, 230.0, 255.0], [220.0; 3]]);
    style.background = rng.choose(&[BLACK, [40.0, 55.0, 90.0], [50.0; 3]]);
}

fn simulate_photo(style: &mut Style, rng: &mut TestRng) {
    (style.foreground, style.background) = ([rng.uniform(20.0, 70.0); 3], [240.0; 3]);
    (style.pitch, style.wall_width) = (rng.uniform(20.0, 30.0), rng.uniform(2.0, 5.0));
    style.margin = rng.uniform(25.0, 50.0);
    style.roll_degrees = rng.uniform(-15.0, 15.0);
    style.tilt = [(); 2].map(|()| rng.uniform(-0.12, 0.12));
    style.shadow = Some(rng.choose(&[0.0, 0.25, 0.45]));
    (style.blur_passes, style.noise, style.jpeg_quality) =
        (rng.random_below(3), rng.uniform(2.0, 9.0), Some(80));
    choose_markers(style, rng);
}

/// Leaves room for decorated walls. Half of the images are compressed.
fn use_wide_cells(style: &mut Style, rng: &mut TestRng) {
    style.shape = Shape::Squares(6 + rng.random_below(9), 6 + rng.random_below(7));
    (style.pitch, style.jpeg_quality) = (rng.uniform(26.0, 46.0), rng.choose(&[None, Some(85)]));
}

fn use_few_cells(style: &mut Style, rng: &mut TestRng) {
    style.shape = Shape::Squares(4 + rng.random_below(3), 4 + rng.random_below(3));
    style.pitch = rng.uniform(55.0, 100.0);
}

/// Defines one test for each `name(salt): adjust`.
macro_rules! style_tests {
    ($($name:ident($salt:literal): $adjust:expr,)*) => {
        $(#[test] fn $name() { check_style($salt, $adjust) })*
    };
}

style_tests! {
    scans_thin_walls("thin_walls"): choose_markers,
    scans_thick_walls("thick_walls"): |style, rng| style.wall_width = style.pitch * rng.uniform(0.25, 0.7),
    scans_small_mazes("small_mazes"): |style, rng| {
        style.shape = Shape::Squares(4 + rng.random_below(3), 4 + rng.random_below(3));
        style.pitch = rng.uniform(20.0, 90.0);
        choose_markers(style, rng);
    },
    scans_dense_mazes("dense_mazes"): |style, rng| {
        style.shape = Shape::Squares(50 + rng.random_below(50), 40 + rng.random_below(30));
        (style.pitch, style.wall_width) = (rng.uniform(5.0, 9.0), rng.uniform(1.0, 2.0));
    },
    scans_mazes_with_many_loops("many_loops"): |style, rng| {
        style.loop_fraction = rng.uniform(0.2, 0.45);
        choose_markers(style, rng);
    },
    scans_compressed_blocks("soft_blocks"): |style, rng| {
        use_blocks(style, rng);
        add_compression(style, rng);
        style.markers = rng.choose(&[Markers::Openings, Markers::Dots]);
    },
    scans_light_blocks("light_blocks"): |style, rng| {
        use_blocks(style, rng);
        use_light_on_dark(style, rng);
    },
    scans_rescaled_images("rescaled"): |style, rng| style.zoom = rng.uniform(0.55, 1.9),
    scans_blurred_images("blurred"): |style, rng| {
        (style.wall_width, style.blur_passes) = (rng.uniform(1.5, 4.0), 1 + rng.random_below(5));
    },
    scans_jpeg_images("jpeg"): |style, rng| {
        add_compression(style, rng);
        choose_markers(style, rng);
    },
    scans_mazes_with_captions("captioned"): |style, rng| {
        (style.has_caption, style.has_frame) = (true, rng.random_below(2) == 0);
        choose_markers(style, rng);
    },
    scans_mazes_with_watermarks("watermarked"): |style, rng| {
        (style.has_watermark, style.wall_width, style.jpeg_quality) = (true, rng.uniform(2.0, 5.0), Some(85));
    },
    scans_colored_mazes("coloured"): |style, rng| {
        (style.foreground, style.background) = rng.choose(&COLOR_PAIRS);
        (style.wall_width, style.jpeg_quality) = (rng.uniform(2.0, 6.0), rng.choose(&[None, Some(80)]));
    },
    scans_multicolored_walls("rainbow"): |style, rng| {
        (style.is_multicolored, style.wall_width) = (true, rng.uniform(2.0, 6.0));
    },
    scans_narrow_corridors("white_paths"): |style, rng| {
        (style.wall_width, style.jpeg_quality) = (style.pitch * rng.uniform(0.6, 0.8), Some(85));
        style.margin = rng.choose(&[0.0, 25.0]);
    },
    scans_light_walls("light_walls"): |style, rng| {
        use_light_on_dark(style, rng);
        choose_markers(style, rng);
    },
    scans_mazes_without_outer_wall("no_outer_wall"): |style, _| {
        (style.has_outer_wall, style.markers, style.margin, style.loop_fraction) =
            (false, Markers::Dots, 0.0, 0.0);
    },
    scans_arrow_markers("arrows"): |style, rng| style.markers = Markers::Arrows(rng.choose(&[BLACK, RED])),
    scans_mazes_with_drawn_route("already_solved"): |style, _| style.route_color = Some(RED),
    scans_word_markers("words"): |style, _| style.markers = Markers::Words,
    scans_filled_cell_markers("filled_cells"): |style, rng| {
        (style.markers, style.jpeg_quality) = (Markers::FilledCells, rng.choose(&[None, Some(75)]));
    },
    scans_letter_and_blob_markers("letters_and_blots"): |style, rng| {
        (style.markers, style.pitch) =
            (rng.choose(&[Markers::Letters, Markers::Blobs]), rng.uniform(20.0, 34.0));
    },
    scans_rotated_images("rotated"): |style, rng| {
        style.roll_degrees = rng.choose(&[1.0, 5.0, 40.0]) * rng.uniform(-1.0, 1.0);
    },
    scans_photos("photos"): simulate_photo,
    scans_photos_on_a_table("photos_on_a_table"): |style, rng| {
        simulate_photo(style, rng);
        style.table_color = Some(rng.choose(&[[150.0, 100.0, 60.0], [35.0; 3], [110.0, 120.0, 130.0]]));
        style.has_caption = rng.random_below(2) == 0;
    },
    scans_photos_of_blocks("photos_of_blocks"): |style, rng| {
        simulate_photo(style, rng);
        style.wall_width = style.pitch * rng.uniform(0.35, 0.5);
    },
    scans_pen_drawings("pen_drawings"): |style, rng| {
        simulate_photo(style, rng);
        style.distortion = rng.uniform(0.05, 0.16);
    },
    scans_pencil_on_graph_paper("pencil_on_graph_paper"): |style, rng| {
        (style.is_graph_paper, style.foreground) = (true, [rng.uniform(70.0, 130.0); 3]);
        (style.wall_width, style.distortion, style.roll_degrees) =
            (rng.uniform(1.4, 2.5), 0.07, rng.uniform(-2.0, 2.0));
        (style.margin, style.noise, style.jpeg_quality) = (rng.uniform(20.0, 90.0), 3.0, Some(85));
    },
    scans_squares_in_a_disc("squares_in_a_disc"): |style, rng| {
        style.shape = Shape::Disc(12 + rng.random_below(12));
        choose_markers(style, rng);
    },
    scans_rings_and_hexagons("rings_and_hexagons"): use_curved_shape,
    scans_triangles("triangles"): |style, rng| {
        use_curved_shape(style, rng);
        style.shape = Shape::Triangles(8 + rng.random_below(8) as i32);
    },
    scans_curved_thick_walls("curved_and_thick"): |style, rng| {
        use_curved_shape(style, rng);
        add_compression(style, rng);
        style.wall_width = style.pitch * rng.uniform(0.15, 0.3);
    },
    scans_curved_hairlines("curved_hairlines"): |style, rng| {
        use_curved_shape(style, rng);
        (style.wall_width, style.zoom) = (1.0, rng.uniform(0.7, 1.0));
    },
    scans_curved_light_walls("curved_and_light"): |style, rng| {
        use_curved_shape(style, rng);
        use_light_on_dark(style, rng);
    },
    scans_curved_mazes_with_labels("curved_and_labelled"): |style, rng| {
        use_curved_shape(style, rng);
        (style.has_caption, style.markers) =
            (true, rng.choose(&[Markers::Arrows(BLACK), Markers::Words, Markers::Blobs]));
    },
    scans_curved_photos("curved_photos"): |style, rng| {
        use_curved_shape(style, rng);
        simulate_photo(style, rng);
    },
    scans_outlined_walls("outlined"): |style, rng| {
        use_wide_cells(style, rng);
        style.wall_style = WallStyle::Outlined(rng.choose(&[[110.0, 170.0, 80.0], [250.0, 200.0, 90.0], [170.0; 3]]));
        style.wall_width = style.pitch * rng.uniform(0.2, 0.3);
    },
    scans_hollow_walls("hollow"): |style, rng| {
        use_wide_cells(style, rng);
        (style.wall_style, style.wall_width) = (WallStyle::Outlined(style.background), style.pitch * rng.uniform(0.22, 0.45));
    },
    scans_dashed_walls("dashed"): |style, rng| {
        use_wide_cells(style, rng);
        (style.wall_style, style.wall_width) = (WallStyle::Dashed(rng.uniform(6.0, 12.0)), rng.uniform(1.2, 2.5));
    },
    scans_doubled_walls("doubled"): |style, rng| {
        use_wide_cells(style, rng);
        (style.wall_style, style.wall_width) = (WallStyle::Doubled, rng.uniform(3.5, 7.0));
    },
    scans_walls_with_echo_lines("echoed"): |style, rng| {
        use_few_cells(style, rng);
        (style.wall_style, style.wall_width) = (WallStyle::Echoed, rng.uniform(4.0, 8.0));
    },
    scans_walls_on_a_guide_grid("guide_grid"): |style, rng| {
        use_wide_cells(style, rng);
        (style.guide_color, style.wall_width) = (Some([rng.uniform(0.0, 170.0); 3]), rng.uniform(3.5, 7.0));
    },
    scans_cells_with_labels("cell_labels"): |style, rng| {
        use_wide_cells(style, rng);
        (style.has_cell_labels, style.foreground) = (true, rng.choose(&[BLACK, [150.0, 40.0, 200.0]]));
    },
    scans_hedges_on_sand("hedges"): |style, rng| {
        use_wide_cells(style, rng);
        (style.foreground, style.background) = ([60.0, 130.0, 45.0], [228.0, 200.0, 140.0]);
        (style.wall_style, style.wall_width) = (WallStyle::Hedge, style.pitch * rng.uniform(0.2, 0.4));
    },
    scans_mazes_on_a_busy_page("busy_page"): |style, rng| {
        style.shape = Shape::Squares(6 + rng.random_below(5), 6 + rng.random_below(5));
        (style.surroundings, style.margin) = (Surroundings::Page, rng.uniform(150.0, 260.0));
    },
    scans_boards_on_a_desk("desk"): |style, rng| {
        simulate_photo(style, rng);
        style.shape = Shape::Squares(5 + rng.random_below(5), 5 + rng.random_below(5));
        (style.surroundings, style.margin, style.markers) = (Surroundings::Desk, rng.uniform(120.0, 200.0), Markers::Openings);
    },
    scans_freehand_whiteboards("whiteboard"): |style, rng| {
        simulate_photo(style, rng);
        use_few_cells(style, rng);
        (style.distortion, style.unevenness, style.corner_gap) = (0.07, rng.uniform(0.03, 0.12), 0.15);
    },
    scans_routes_in_any_color("routes"): |style, rng| {
        use_wide_cells(style, rng);
        (style.route_color, style.loop_fraction) = (Some(rng.choose(&[[130.0; 3], [40.0, 60.0, 200.0], BLACK])), 0.0);
    },
}

#[test]
fn curved_outlined_walls_are_correct_or_ambiguous() {
    check_seeds("curved_and_outlined", |rng| {
        let mut style = Style::clean(rng);
        use_curved_shape(&mut style, rng);
        (style.pitch, style.wall_width) = (rng.uniform(32.0, 40.0), rng.uniform(6.0, 8.0));
        style.wall_style = WallStyle::Outlined(rng.choose(&[style.background, [110.0, 170.0, 80.0]]));
        style.markers = Markers::Openings;
        let fixture = Fixture::new(style, rng);
        let check = |scan: Scan| if scan.is_ambiguous() { Ok(()) } else { check_scan(&fixture, &scan) };
        (scan_without_hints(&fixture.image).and_then(check), fixture.image)
    });
}
