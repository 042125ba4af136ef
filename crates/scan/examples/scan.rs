//! Scans the maze in an image, and draws the detected walls and a shortest route over it.
//!
//!     cargo run --release --example scan -- maze.jpg overlay.png [START_X START_Y END_X END_Y]
//!     cargo run --release --example scan -- mask.png overlay.png '{"tile_size": 16}'

use std::error::Error;
use std::time::Instant;

use clew::maze::{Point as GridPoint, WALL};
use clew::solve::{Algorithm, Settings, solve};
use clew_scan::{Hints, RgbaImage, Scan, scan_image};
use image::{DynamicImage, ImageDecoder, ImageReader, Rgb, RgbImage};
use kurbo::Point;

const OVERLAY_SIDE_PX: f64 = 1200.0;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input_path, output_path, rest @ ..] = &arguments[..] else {
        return Err("usage: scan PICTURE OVERLAY.png [START_X START_Y END_X END_Y | HINTS_JSON]".into());
    };
    let mut hints: Hints = if let [json] = rest { serde_json::from_str(json)? } else { Hints::default() };
    if let [start_x, start_y, end_x, end_y] = rest {
        hints.start = Some(Point::new(start_x.parse()?, start_y.parse()?));
        hints.end = Some(Point::new(end_x.parse()?, end_y.parse()?));
    }
    let image = load_image(input_path)?;

    let start_time = Instant::now();
    let scan = scan_image(&image, &hints, &mut |_| {})?;
    let warnings: Vec<String> = scan.warnings.iter().map(ToString::to_string).collect();
    println!("Read in {} ms. {}", start_time.elapsed().as_millis(), warnings.join(" "));

    let solution = solve(&scan.maze, &Settings::of(Algorithm::AStar))?;
    let route = solution.route.map_or_default(|route| route.points);
    for rival in &scan.rivals {
        println!("Rival: {}.", rival.label);
    }
    println!("The route has {} moves.", route.len().saturating_sub(1));
    Ok(draw_overlay(&image, &scan, &route).save(output_path)?)
}

/// Decodes the file at `path`, and applies its EXIF orientation.
fn load_image(path: &str) -> Result<RgbaImage, Box<dyn Error>> {
    let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(RgbaImage { width: image.width(), height: image.height(), rgba: image.into_rgba8().into_raw() })
}

/// Returns `image` rescaled, with the wall tiles of `scan` tinted blue and `route` in red.
fn draw_overlay(image: &RgbaImage, scan: &Scan, route: &[GridPoint]) -> RgbImage {
    let grid = scan.maze.grid();
    let scale = (OVERLAY_SIDE_PX / f64::from(image.width.max(image.height))).max(0.5);
    let scale_side = |side: u32| (f64::from(side) * scale) as u32;
    let mut overlay = RgbImage::from_fn(scale_side(image.width), scale_side(image.height), |x, y| {
        let point = Point::new((f64::from(x) + 0.5) / scale, (f64::from(y) + 0.5) / scale);
        let pixel = &image.rgba[4 * (point.y as usize * image.width as usize + point.x as usize)..][..4];
        let tile_point = scan.transform.image_to_tile(point);
        let tile = GridPoint::new(tile_point.x as u32, tile_point.y as u32);
        let is_wall = tile_point.x.min(tile_point.y) >= 0.0 && grid.contains(tile) && grid.get(tile) == WALL;
        Rgb([0, 1, 2].map(|channel| {
            let on_white = 255 - ((255 - u32::from(pixel[channel])) * u32::from(pixel[3]) / 255) as u8;
            if is_wall { on_white / 3 * 2 + [0, 40, 85][channel] } else { on_white }
        }))
    });
    let mut fill_square = |image_point: Point, radius: i32, color: [u8; 3]| {
        let (x, y) = ((image_point.x * scale) as i32, (image_point.y * scale) as i32);
        for (dx, dy) in (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy))) {
            if let Some(pixel) = overlay.get_pixel_mut_checked((x + dx) as u32, (y + dy) as u32) {
                *pixel = Rgb(color);
            }
        }
    };
    for step in route.array_windows() {
        let [from, to] = step.map(|tile| scan.transform.tile_center(tile));
        (0..100).for_each(|percent| fill_square(from.lerp(to, f64::from(percent) / 100.0), 1, [230, 20, 20]));
    }
    for (endpoint, color) in [(scan.maze.start(), [0, 170, 0]), (scan.maze.exits()[0], [200, 0, 200])] {
        fill_square(scan.transform.tile_center(endpoint), 8, color);
    }
    overlay
}
