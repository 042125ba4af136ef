//! The effect of each hint.

use clew::maze::WALL;
use clew_scan::{Ambiguity, CellCount, EndpointSource, Hints, Hue, RgbaImage, Samples, ScanWarning};

use crate::canvas::{BLACK, Canvas, WHITE};
use crate::fixture::{Fixture, Markers, Shape};
use crate::geometry::{distance, to_kurbo};
use crate::rng::TestRng;
use crate::scoring::{
    BfsTree, build_endpoint_hints, check_scan, check_seeds, nearest_floor, scan_with_hints,
    scan_without_hints, tile_center,
};

/// Darkens `image` with the shapes that `draw` puts on a white canvas.
fn draw_over(image: &mut RgbaImage, draw: impl FnOnce(&mut Canvas)) {
    let mut canvas = Canvas::new(image.width as usize, image.height as usize, WHITE);
    draw(&mut canvas);
    image
        .rgba
        .iter_mut()
        .zip(canvas.to_image(None).rgba)
        .for_each(|(value, overlay)| *value = overlay.min(*value));
}

fn stack_vertically(top: &RgbaImage, bottom: &RgbaImage) -> RgbaImage {
    let width = top.width.max(bottom.width);
    let rows = [top, bottom].into_iter().flat_map(|image| image.rgba.chunks(4 * image.width as usize));
    let padded_rows =
        rows.flat_map(|row| row.iter().copied().chain(std::iter::repeat(255)).take(4 * width as usize));
    RgbaImage { width, height: top.height + bottom.height, rgba: padded_rows.collect() }
}

#[test]
fn corners_select_one_of_two_mazes() {
    check_seeds("corners", |rng| {
        let mut small = Fixture::with_style(rng, |style| {
            style.add_perspective();
            style.shape = Shape::Squares(8, 7);
        });
        let large = Fixture::with_style(rng, |style| style.shape = Shape::Squares(20, 20));
        small.image = stack_vertically(&small.image, &large.image);

        // A user misses each corner by up to two pixels.
        let ([left, top], pitch) = (small.truth.edges[0].polyline[0], small.style.pitch);
        let corners = [(0.0, 0.0), (8.0, 0.0), (8.0, 7.0), (0.0, 7.0)].map(|(x, y)| {
            let corner = small.camera.canvas_to_photo([left + x * pitch, top + y * pitch]);
            to_kurbo(corner.map(|coordinate| coordinate + rng.uniform(-2.0, 2.0)))
        });
        let scan = scan_with_hints(&small.image, Hints { corners: Some(corners), ..Hints::default() });
        (scan.and_then(|scan| check_scan(&small, &scan)), small.image)
    });
}

#[test]
fn detected_values_as_hints_give_a_correct_scan() {
    check_seeds("own_guesses", |rng| {
        let variant = rng.random_below(3);
        let fixture = Fixture::with_style(rng, |style| match variant {
            0 => style.add_perspective(),
            1 => (style.shape, style.pitch) = (Shape::Rings(5), 24.0),
            _ => (style.foreground, style.background) = (WHITE, BLACK),
        });
        let second_scan = scan_without_hints(&fixture.image).and_then(|first| {
            let (corners, invert) = (Some(first.corners), Some(first.is_inverted));
            scan_with_hints(
                &fixture.image,
                Hints { corners, invert, threshold: Some(0.5), ..Hints::default() },
            )
        });
        (second_scan.and_then(|scan| check_scan(&fixture, &scan)), fixture.image)
    });
}

#[test]
fn higher_threshold_detects_a_faint_wall() {
    let Fixture { truth, mut image, .. } = Fixture::with_style(&mut TestRng::new(1), |style| {
        (style.loop_fraction, style.wall_width, style.pitch) = (0.0, 8.0, 30.0);
    });
    let passage = truth.edges.iter().find(|edge| !edge.is_wall && edge.neighbor.is_some()).unwrap();
    draw_over(&mut image, |canvas| {
        canvas.fill_rect([passage.polyline[0], passage.polyline[1]], 4.0, [160.0; 3])
    });

    let is_blocked = |threshold| {
        let scan = scan_with_hints(&image, Hints { threshold, ..Hints::default() }).unwrap();
        let [a, b] =
            [passage.cell, passage.neighbor.unwrap()].map(|cell| nearest_floor(&scan, truth.centers[cell]));
        BfsTree::new(scan.maze.grid(), a).route_from(b).is_none()
    };
    assert_eq!([None, Some(0.3), Some(0.8)].map(is_blocked), [false, false, true]);
}

#[test]
fn invert_swaps_wall_and_floor() {
    let fixture =
        Fixture::with_style(&mut TestRng::new(2), |style| (style.pitch, style.wall_width) = (20.0, 10.0));
    for invert in [false, true] {
        let scan =
            scan_with_hints(&fixture.image, Hints { invert: Some(invert), ..Hints::default() }).unwrap();
        let tile_point = scan.transform.image_to_tile(to_kurbo(fixture.truth.centers[20]));
        assert_eq!(scan.maze.grid().row(tile_point.y as u32)[tile_point.x as usize] == WALL, invert);
        assert_eq!(scan.is_inverted, invert);
    }
}

#[test]
fn corridor_wide_blob_under_a_given_endpoint_is_floor() {
    check_seeds("plugs", |rng| {
        let shape = rng.choose(&[Shape::Rings(6), Shape::Squares(12, 9)]);
        let mut fixture = Fixture::with_style(rng, |style| {
            (style.shape, style.markers, style.pitch) = (shape, Markers::Blobs, 26.0)
        });
        draw_over(&mut fixture.image, |canvas| {
            fixture
                .endpoints
                .iter()
                .for_each(|&point| canvas.draw_line([point; 2], 26.0 - fixture.style.wall_width, BLACK));
        });
        fixture.tiles = None;
        let scan = scan_with_hints(&fixture.image, build_endpoint_hints(fixture.endpoints));
        (scan.and_then(|scan| check_scan(&fixture, &scan)), fixture.image)
    });
}

#[test]
fn exit_is_detected_when_only_the_start_is_given() {
    let fixture = Fixture::with_style(&mut TestRng::new(3), |style| style.markers = Markers::Dots);
    let hints = Hints { start: Some(to_kurbo(fixture.endpoints[1])), ..Hints::default() };
    let scan = scan_with_hints(&fixture.image, hints).unwrap();
    assert!(distance(tile_center(&scan, scan.maze.exits()[0]), fixture.endpoints[0]) < 2.0);
    assert_eq!(scan.warnings[1..], [ScanWarning::EndDetected(EndpointSource::ColoredMarker(Hue::Green))]);
}

#[test]
fn two_mazes_are_ambiguous_and_the_rival_selects_the_other() {
    let mut rng = TestRng::new(7);
    let [top, bottom] = [Shape::Squares(12, 8), Shape::Squares(11, 9)].map(|shape| {
        Fixture::with_style(&mut rng, |style| (style.shape, style.pitch, style.margin) = (shape, 20.0, 50.0))
            .image
    });
    let image = stack_vertically(&top, &bottom);
    let scan = scan_without_hints(&image).unwrap();
    assert_eq!(scan.warnings[0], ScanWarning::Ambiguous(Ambiguity::SeveralMazes));

    let rival = &scan.rivals[0];
    let selected = scan_with_hints(&image, rival.hints.clone()).unwrap();
    assert!(!selected.is_ambiguous());
    assert_eq!(selected.maze, rival.maze);
    let mut widths = [&scan, &selected].map(|scan| scan.maze.grid().width());
    widths.sort_unstable();
    assert_eq!(widths, [23, 25]);
    assert!(["12 × 8 cells, dark walls", "11 × 9 cells, dark walls"].contains(&rival.label.as_str()));
}

#[test]
fn disconnected_floor_is_ambiguous() {
    let Fixture { truth, mut image, .. } = Fixture::with_style(&mut TestRng::new(8), |style| {
        (style.shape, style.wall_width) = (Shape::Squares(12, 10), 3.0);
    });
    // A wall along a whole grid line cuts the maze in two.
    let y = truth.centers[4 * 12][1].midpoint(truth.centers[5 * 12][1]);
    draw_over(&mut image, |canvas| {
        canvas.fill_rect([[truth.centers[0][0], y], [truth.centers[11][0], y]], 1.5, BLACK)
    });
    let scan = scan_without_hints(&image).unwrap();
    assert!(scan.is_ambiguous());
    std::assert_matches!(scan.warnings[0], ScanWarning::Ambiguous(Ambiguity::DisconnectedFloor { .. }));
}

#[test]
fn samples_separate_walls_from_scribbles_of_another_color() {
    check_seeds("samples", |rng| {
        let mut fixture = Fixture::with_style(rng, |style| {
            (style.foreground, style.wall_width, style.pitch) = ([40.0, 170.0, 230.0], 6.0, 28.0);
        });
        let size = [fixture.image.width, fixture.image.height].map(|side| side as f32);
        let mut scribbles = Canvas::new(size[0] as usize, size[1] as usize, WHITE);
        for _ in 0..30 {
            scribbles.draw_line([(); 2].map(|()| size.map(|side| rng.uniform(0.0, side))), 3.0, BLACK);
        }
        // The scribbles lie under the walls.
        for (pixel, scribble) in fixture.image.rgba.chunks_mut(4).zip(scribbles.to_image(None).rgba.chunks(4))
        {
            if pixel == [255; 4] {
                pixel.copy_from_slice(scribble);
            }
        }
        let wall = fixture.truth.edges.iter().find(|edge| edge.is_wall).unwrap().midpoint();
        let samples = Samples { wall: to_kurbo(wall), floor: to_kurbo(fixture.truth.centers[8]) };
        let scan = scan_with_hints(&fixture.image, Hints { samples: Some(samples), ..Hints::default() });
        (scan.and_then(|scan| check_scan(&fixture, &scan)), fixture.image)
    });
}

#[test]
fn cell_count_fits_unevenly_spaced_walls() {
    check_seeds("cell_count", |rng| {
        let (columns, rows) = (4 + rng.random_below(4), 4 + rng.random_below(4));
        let fixture = Fixture::with_style(rng, |style| {
            (style.shape, style.pitch, style.unevenness) = (Shape::Squares(columns, rows), 50.0, 0.22);
            (style.distortion, style.loop_fraction, style.margin) = (0.03, 0.0, 30.0);
        });
        let cell_count = Some(CellCount { columns: columns as u32, rows: rows as u32 });
        let scan = scan_with_hints(&fixture.image, Hints { cell_count, ..Hints::default() });
        (scan.and_then(|scan| check_scan(&fixture, &scan)), fixture.image)
    });
}
