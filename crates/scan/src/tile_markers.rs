//! Finds endpoint markers on a finished grid: small groups of cells whose hue differs from the floor's.

use clew::Result;
use clew::maze::{Point as GridPoint, WALL};
use kurbo::Point;

use crate::color::{Hue, Rgb, chroma, median_color};
use crate::components::{ConnectedComponents, Connectivity};
use crate::image::{Image, Position};
use crate::markers::Marker;
use crate::polygon::{Point2, distance, from_kurbo};
use crate::preprocess::CroppedImage;
use crate::raw_grid::DetectedGrid;
use crate::statistics::stratified_samples;
use crate::{CellCount, GridKind};

/// The smallest distance in the chromaticity plane from a marker to the floor, and to gray.
const MIN_CHROMA: f32 = 27.0;
/// A larger group is a route or a set of visited cells.
const MAX_MARKER_CELLS: usize = 4;
/// The largest grid that is searched.
const MAX_CELL_COUNT: usize = 100_000;
const HUES: [Hue; 6] = [Hue::Green, Hue::Cyan, Hue::Yellow, Hue::Red, Hue::Purple, Hue::Blue];

/// Returns the markers of `detected` in input pixels.
pub fn find_tile_markers(detected: &DetectedGrid, image: &CroppedImage) -> Result<Vec<Marker>> {
    let CellCount { columns, rows } = detected.cell_count();
    let (width, height) = (columns as usize, rows as usize);
    if detected.kind == GridKind::Traced || width * height > MAX_CELL_COUNT {
        return Ok(Vec::new());
    }
    let to_tile =
        |index: usize| if detected.kind == GridKind::Cells { 2 * index as u32 + 1 } else { index as u32 };
    let is_floor = |&(x, y): &Position| detected.grid.get(GridPoint::new(to_tile(x), to_tile(y))) != WALL;
    let to_image = |(x, y): Position, [dx, dy]: [f64; 2]| -> Point2 {
        from_kurbo(
            detected
                .transform
                .tile_to_image(Point::new(f64::from(to_tile(x)) + dx, f64::from(to_tile(y)) + dy)),
        )
    };
    let floor_cells = stratified_samples(0..width * height, 500)
        .map(|index| (index % width, index / width))
        .filter(is_floor);
    let floor_colors: Vec<Rgb> = floor_cells.map(|cell| image.sample(to_image(cell, [0.25; 2]))).collect();
    let floor_chroma = chroma(median_color(&floor_colors));
    let is_colored = |&color: &Rgb| {
        distance(chroma(color), floor_chroma).min(distance(chroma(color), [0.0; 2])) > MIN_CHROMA
    };

    let hues = Image::from_fn(width, height, |x, y| {
        if !is_floor(&(x, y)) {
            return 0;
        }
        let offsets = [0.32, 0.5, 0.68].into_iter().flat_map(|dx| [0.32, 0.5, 0.68].map(|dy| [dx, dy]));
        let colored: Vec<Rgb> =
            offsets.map(|offset| image.sample(to_image((x, y), offset))).filter(is_colored).collect();
        if colored.len() < 4 { 0 } else { 1 + Hue::from_rgb(median_color(&colored)) as u8 }
    })?;
    let mut markers = Vec::new();
    for hue in HUES {
        let groups = ConnectedComponents::find(&hues, 1 + hue as u8, Connectivity::Eight)?;
        // Many cells of one hue are a route, even if some are isolated.
        for group in groups.list.iter().filter(|_| groups.total_area() <= 2 * MAX_MARKER_CELLS) {
            let cell = groups.first_position(group);
            let size = distance(to_image(cell, [0.2, 0.5]), to_image(cell, [0.8, 0.5]));
            markers.extend(
                (group.area <= MAX_MARKER_CELLS)
                    .then(|| Marker::symmetric(to_image(cell, [0.5; 2]), size, Some(hue))),
            );
        }
    }
    Ok(markers)
}
