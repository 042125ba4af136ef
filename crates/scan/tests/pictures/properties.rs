//! Properties that hold for any image and any hints, however invalid.

use std::sync::LazyLock;

use clew::maze::WALL;
use clew_scan::{CellCount, GridTransform, Hints, NoMazeReason, RgbaImage, Samples, ScanError, scan_image};
use kurbo::Point;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::fixture::{Fixture, Markers, Shape, Style};
use crate::rng::TestRng;
use crate::scoring::{get_seed_count, scan_without_hints};

static SMALL_MAZE: LazyLock<RgbaImage> = LazyLock::new(|| {
    let adjust = |style: &mut Style| {
        (style.shape, style.pitch, style.markers) = (Shape::Squares(6, 5), 12.0, Markers::Dots)
    };
    Fixture::with_style(&mut TestRng::new(6), adjust).image
});

static PERSPECTIVE_TRANSFORM: LazyLock<GridTransform> = LazyLock::new(|| {
    scan_without_hints(&Fixture::with_style(&mut TestRng::new(4), Style::add_perspective).image)
        .unwrap()
        .transform
});

/// Returns random rectangles in up to six colors. One image in 50 lacks its last pixel.
fn generate_random_image(rng: &mut TestRng) -> RgbaImage {
    const COLORS: [[u8; 4]; 6] =
        [[0, 0, 0, 255], [255; 4], [255, 0, 0, 255], [0, 200, 0, 255], [0; 4], [120, 120, 130, 200]];
    let [width, height] = [(); 2].map(|()| {
        let bound = rng.choose(&[4, 8, 20, 70]);
        rng.random_below(bound)
    });
    let (colors, block) = (&COLORS[..1 + rng.random_below(6)], [(); 2].map(|()| 1 + rng.random_below(6)));
    let mut pixels = vec![rng.choose(colors); width * height];
    for _ in 0..rng.random_below(1 + width * height / (block[0] * block[1])) {
        let (left, top, color) = (rng.random_below(width), rng.random_below(height), rng.choose(colors));
        let [rect_width, rect_height] = rng.choose(&[block, [1, 4 * block[1]], [4 * block[0], 1]]);
        for y in top..height.min(top + rect_height) {
            pixels[y * width..][left..width.min(left + rect_width)].fill(color);
        }
    }
    if rng.random_below(50) == 0 {
        pixels.pop();
    }
    RgbaImage { width: width as u32, height: height as u32, rgba: pixels.concat() }
}

/// A scan's input. Points are fractions of the image's size.
#[derive(Clone, Debug)]
struct Input {
    /// The seed of a random image, or `None` for [`SMALL_MAZE`].
    image_seed: Option<u64>,
    hints: Hints,
}

impl Input {
    fn build(&self) -> (RgbaImage, Hints) {
        let image = self
            .image_seed
            .map_or_else(|| SMALL_MAZE.clone(), |seed| generate_random_image(&mut TestRng::new(seed)));
        let scale = |point| scale_to_image(point, &image);
        let Hints { corners, start, end, samples, .. } = self.hints;
        let hints = Hints {
            corners: corners.map(|corners| corners.map(scale)),
            start: start.map(scale),
            end: end.map(scale),
            samples: samples
                .map(|Samples { wall, floor }| Samples { wall: scale(wall), floor: scale(floor) }),
            ..self.hints.clone()
        };
        (image, hints)
    }
}

fn scale_to_image(fractions: Point, image: &RgbaImage) -> Point {
    Point::new(fractions.x * f64::from(image.width), fractions.y * f64::from(image.height))
}

fn any_fraction() -> impl Strategy<Value = f64> {
    prop_oneof![11 => -0.5..1.5, 1 => select(&[f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e30, -1e9, 0.0])]
}

fn any_point() -> impl Strategy<Value = Point> {
    (any_fraction(), any_fraction()).prop_map_into()
}

fn any_corners() -> impl Strategy<Value = [Point; 4]> {
    let near_image_corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
        .map(|(x, y)| (x - 0.5..x + 0.5, y - 0.5..y + 0.5).prop_map_into());
    prop_oneof![[(); 4].map(|()| any_point()), near_image_corners]
}

fn any_samples() -> impl Strategy<Value = Samples> {
    (any_point(), any_point()).prop_map(|(wall, floor)| Samples { wall, floor })
}

fn any_cell_count() -> impl Strategy<Value = CellCount> {
    let any_count = || prop_oneof![20 => 0..14_u32, 1 => Just(u32::MAX)];
    (any_count(), any_count()).prop_map(|(columns, rows)| CellCount { columns, rows })
}

/// Checks that `input` yields a reading, unless its image or its corners are invalid.
fn check_reading_exists(input: &Input) -> Result<(), TestCaseError> {
    let (image, hints) = input.build();
    match scan_image(&image, &hints, &mut |_| {}) {
        Ok(_)
        | Err(
            ScanError::BufferLength { .. }
            | ScanError::NoMaze(NoMazeReason::TooNarrow { .. })
            | ScanError::CornersNotConvex
            | ScanError::CornersOutsideImage,
        ) => Ok(()),
        Err(error) => Err(TestCaseError::fail(error.to_string())),
    }
}

prop_compose! {
    fn any_input()(
        image_seed in prop::option::weighted(0.8, any::<u64>()),
        corners in prop::option::of(any_corners()),
        invert in any::<Option<bool>>(),
        threshold in prop::option::of(any_fraction().prop_map(|threshold| threshold as f32)),
        start in prop::option::of(any_point()),
        end in prop::option::of(any_point()),
        tile_size in prop::option::weighted(0.15, any_fraction().prop_map(|fraction| 12.0 * fraction)),
        samples in prop::option::weighted(0.25, any_samples()),
        cell_count in prop::option::weighted(0.25, any_cell_count()),
    ) -> Input {
        let hints = Hints { corners, invert, threshold, start, end, tile_size, samples, cell_count, method: None };
        Input { image_seed, hints }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 250 * get_seed_count(),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn progress_is_nondecreasing_and_between_0_and_1(input in any_input()) {
        let ((image, hints), mut fractions) = (input.build(), vec![0.0]);
        let _ = scan_image(&image, &hints, &mut |fraction| fractions.push(fraction));
        fractions.push(1.0);
        prop_assert!(fractions.is_sorted(), "{fractions:?}");
    }

    #[test]
    fn corners_are_finite(input in any_input()) {
        let (image, hints) = input.build();
        if let Ok(scan) = scan_image(&image, &hints, &mut |_| {}) {
            prop_assert!(scan.corners.iter().all(|corner| corner.is_finite()));
        }
    }

    #[test]
    fn nearest_floor_is_never_a_wall(input in any_input(), point in any_point()) {
        let (image, hints) = input.build();
        if let Ok(scan) = scan_image(&image, &hints, &mut |_| {}) {
            let nearest = scan.transform.nearest_floor(scan.maze.grid(), scale_to_image(point, &image));
            prop_assert!(nearest.is_none_or(|position| scan.maze.grid().get(position) != WALL));
        }
    }

    #[test]
    fn image_to_tile_inverts_tile_to_image(x in -5.0..50.0, y in -5.0..50.0) {
        let (transform, tile_point) = (&*PERSPECTIVE_TRANSFORM, Point::new(x, y));
        let round_trip = transform.image_to_tile(transform.tile_to_image(tile_point));
        prop_assert!(round_trip.distance(tile_point) < 1e-3);
    }
}

// A last resort may run every reader, so these use fewer cases.
proptest! {
    #![proptest_config(ProptestConfig {
        cases: 80 * get_seed_count(),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn tile_size_always_yields_a_reading(mut input in any_input(), tile_size in 1.0..100.0) {
        input.hints.tile_size = Some(tile_size);
        check_reading_exists(&input)?;
    }

    #[test]
    fn samples_always_yield_a_reading(mut input in any_input(), samples in any_samples()) {
        (input.hints.samples, input.hints.tile_size) = (Some(samples), None);
        check_reading_exists(&input)?;
    }

    #[test]
    fn cell_count_always_yields_a_reading(mut input in any_input(), cell_count in any_cell_count()) {
        (input.hints.cell_count, input.hints.tile_size) = (Some(cell_count), None);
        check_reading_exists(&input)?;
    }

    #[test]
    fn hints_of_a_rival_reproduce_its_maze(input in any_input()) {
        let (image, hints) = input.build();
        for rival in scan_image(&image, &hints, &mut |_| {}).map_or_default(|scan| scan.rivals) {
            let scan = scan_image(&image, &rival.hints, &mut |_| {}).unwrap();
            prop_assert!(!scan.is_ambiguous());
            prop_assert_eq!(scan.maze, rival.maze);
        }
    }
}
