//! Invalid images and invalid hints.

use std::assert_matches;

use clew::limits::LimitError;
use clew_scan::{Hints, NoMazeReason, RgbaImage, ScanError, scan_image};
use kurbo::Point;

fn build_white_image(width: u32, height: u32) -> RgbaImage {
    RgbaImage { width, height, rgba: vec![255; 4 * (width * height) as usize] }
}

fn expect_error(image: &RgbaImage, corners: Option<[(f64, f64); 4]>) -> ScanError {
    let hints = Hints { corners: corners.map(|corners| corners.map(Point::from)), ..Hints::default() };
    scan_image(image, &hints, &mut |_| {}).unwrap_err()
}

#[test]
fn pixel_limit_is_checked_before_the_buffer() {
    let image = RgbaImage { width: 10_001, height: 10_000, rgba: Vec::new() };
    assert_matches!(
        expect_error(&image, None),
        ScanError::Core(clew::Error::Limit(LimitError { actual: 100_010_000, .. }))
    );
}

#[test]
fn rejects_buffer_of_wrong_length() {
    let error = expect_error(&RgbaImage { height: 30, ..build_white_image(20, 10) }, None);
    assert_eq!(error, ScanError::BufferLength { width: 20, height: 30, expected: 2400, actual: 800 });
    insta::assert_snapshot!(error, @"A picture of 20 × 30 has 2,400 bytes, not 800.");
}

#[test]
fn rejects_narrow_image() {
    let error = expect_error(&build_white_image(2, 50), None);
    assert_eq!(error, ScanError::NoMaze(NoMazeReason::TooNarrow { width: 2, height: 50 }));
    insta::assert_snapshot!(error, @"No maze was found: a picture of 2 × 50 is too narrow.");
}

#[test]
fn rejects_corners_outside_the_image() {
    let corners = [(60.0, 60.0), (90.0, 60.0), (90.0, 90.0), (60.0, 90.0)];
    assert_eq!(expect_error(&build_white_image(50, 50), Some(corners)), ScanError::CornersOutsideImage);
}

#[test]
fn rejects_self_intersecting_corners() {
    let corners = [(0.0, 0.0), (40.0, 0.0), (0.0, 40.0), (40.0, 40.0)];
    assert_eq!(expect_error(&build_white_image(50, 50), Some(corners)), ScanError::CornersNotConvex);
}

#[test]
fn rejects_tile_size_below_one_pixel() {
    let hints = Hints { tile_size: Some(0.5), ..Hints::default() };
    let error = scan_image(&build_white_image(50, 50), &hints, &mut |_| {}).unwrap_err();
    insta::assert_snapshot!(error, @"The tile size must be at least 1 pixel, not 0.5.");
}
