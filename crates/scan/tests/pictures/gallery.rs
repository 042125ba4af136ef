//! The gallery's image. `cargo test --test pictures -- --ignored regenerate_sketch` writes it again.

use std::path::Path;

use crate::fixture::{Fixture, Markers, Shape, Style};
use crate::image_io::load_image;
use crate::rng::TestRng;
use crate::scoring::{check_scan, scan_without_hints};

const SKETCH_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/gallery/sketch.jpg");

fn build_sketch() -> Fixture {
    let mut rng = TestRng::new(0);
    let style = Style {
        shape: Shape::Squares(16, 11),
        markers: Markers::Dots,
        loop_fraction: 0.0,
        pitch: 44.0,
        wall_width: 4.6,
        margin: 42.0,
        foreground: [28.0, 36.0, 66.0],
        // Above 255, because the lighting dims the whole image.
        background: [302.0, 305.0, 300.0],
        distortion: 0.075,
        roll_degrees: -2.5,
        tilt: [0.015, -0.04],
        noise: 2.5,
        shadow: Some(0.0),
        ..Style::clean(&mut rng)
    };
    Fixture::new(style, &mut rng)
}

#[test]
fn sketch_is_small_and_scans_without_hints() {
    assert!(std::fs::metadata(SKETCH_PATH).unwrap().len() < 70_000);
    check_scan(&build_sketch(), &scan_without_hints(&load_image(Path::new(SKETCH_PATH))).unwrap()).unwrap();
}

#[test]
#[ignore = "writes to www/gallery"]
fn regenerate_sketch() {
    let sketch = build_sketch().image;
    let image = image::RgbaImage::from_raw(sketch.width, sketch.height, sketch.rgba).unwrap();
    let file = std::fs::File::create(SKETCH_PATH).unwrap();
    image::codecs::jpeg::JpegEncoder::new_with_quality(file, 74).encode_image(&image).unwrap();
}
