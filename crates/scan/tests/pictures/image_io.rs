//! Conversions from the `image` crate.

use std::path::Path;

use clew_scan::RgbaImage;
use image::{DynamicImage, ImageDecoder, ImageReader};

pub fn to_rgba_image(image: DynamicImage) -> RgbaImage {
    RgbaImage { width: image.width(), height: image.height(), rgba: image.into_rgba8().into_raw() }
}

/// Decodes the file at `path`, and applies its EXIF orientation.
pub fn load_image(path: &Path) -> RgbaImage {
    let mut decoder = ImageReader::open(path).unwrap().with_guessed_format().unwrap().into_decoder().unwrap();
    let orientation = decoder.orientation().unwrap();
    let mut image = DynamicImage::from_decoder(decoder).unwrap();
    image.apply_orientation(orientation);
    to_rgba_image(image)
}
