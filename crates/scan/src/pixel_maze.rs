//! Pixel mazes: two flat colors and corridors one tile wide, at any size or scale. They are read exactly.

use clew::Result;
use clew::maze::{FLOOR, WALL};

use crate::GridKind;
use crate::color::{Hue, Rgb};
use crate::components::{ConnectedComponents, Connectivity};
use crate::homography::Homography;
use crate::image::{Image, find_runs, try_filled_vec};
use crate::image_stats::ImageStats;
use crate::markers::{MIN_MARKER_CHROMA, Marker};
use crate::preprocess::CroppedImage;
use crate::raw_grid::RawGrid;
use crate::statistics::stratified_samples;

// The color classes.
const DARK: u8 = 0;
const LIGHT: u8 = 1;
const COLORED: u8 = 2;

const MAX_MARKER_TILES: f32 = 3.0;
const MAX_MARKER_COUNT: usize = 100;

/// One color class for each tile, before it is decided which class is wall. Coordinates are input pixels.
pub struct PixelGrid {
    classes: Image,
    column_edges: Vec<f32>,
    row_edges: Vec<f32>,
    pub markers: Vec<Marker>,
}

impl PixelGrid {
    /// Returns the grid whose walls are the light tiles if `is_inverted`, and otherwise the dark ones.
    pub fn to_raw_grid(&self, is_inverted: bool) -> Result<RawGrid> {
        let wall_class = if is_inverted { LIGHT } else { DARK };
        Ok(RawGrid {
            tiles: self.classes.map(|class| if class == wall_class { WALL } else { FLOOR })?,
            column_edges: self.column_edges.clone(),
            row_edges: self.row_edges.clone(),
            to_working: Homography::IDENTITY,
            kind: GridKind::Blocks,
        })
    }
}

/// Returns the tiles of `image` if it is a pixel maze, and otherwise `None`.
pub fn detect_pixel_grid(image: &CroppedImage, stats: &ImageStats) -> Result<Option<PixelGrid>> {
    let has_similar_runs = stats.dark.short_length.max(stats.light.short_length) <= stats.pitch() * 0.76;
    if image.quad.is_some() || !has_similar_runs || !has_flat_colors(image, stats) {
        return Ok(None);
    }
    let pixels = classify_pixels(image, stats)?;
    let [column_edges, row_edges] =
        find_transitions(&pixels)?.map(|transitions| compute_tile_edges(&transitions));
    let center = |edges: &[f32], index: usize| edges[index].midpoint(edges[index + 1]);
    let classes = match (column_edges.len() - 1, row_edges.len() - 1) {
        size if size == (pixels.width, pixels.height) => pixels,
        (width, height) => Image::from_fn(width, height, |x, y| {
            pixels[(center(&column_edges, x) as usize, center(&row_edges, y) as usize)]
        })?,
    };
    if !is_one_tile_wide(&classes, DARK) || !is_one_tile_wide(&classes, LIGHT) || has_gutter(&classes) {
        return Ok(None);
    }

    let column_edges: Vec<f32> = column_edges.iter().map(|edge| edge + image.bounds.x.start as f32).collect();
    let row_edges: Vec<f32> = row_edges.iter().map(|edge| edge + image.bounds.y.start as f32).collect();
    let colored = ConnectedComponents::find(&classes, COLORED, Connectivity::Four)?;
    if colored.total_area() * 3 > classes.values.len() {
        return Ok(None);
    }
    let small_components =
        colored.list.iter().filter(|component| component.bounds.max_side() <= MAX_MARKER_TILES);
    let markers = small_components.take(MAX_MARKER_COUNT).map(|component| {
        let [x, y] = component.bounds.center().map(|coordinate| coordinate as usize);
        let point = [center(&column_edges, x), center(&row_edges, y)];
        let hue = Hue::from_rgb(image.color(point[0] as usize, point[1] as usize));
        Marker::symmetric(point, column_edges[x + 1] - column_edges[x], Some(hue))
    });
    Ok(Some(PixelGrid { markers: markers.collect(), classes, column_edges, row_edges }))
}

/// Returns the side in pixels of the largest tiles that divide `image` exactly, if it has two flat colors.
pub fn detect_tile_size(image: &CroppedImage, stats: &ImageStats) -> Result<Option<usize>> {
    if image.quad.is_some() || !has_flat_colors(image, stats) {
        return Ok(None);
    }
    let transitions = find_transitions(&classify_pixels(image, stats)?)?.concat();
    let max_size = transitions.iter().copied().filter(|&coordinate| coordinate > 0).min().unwrap_or(1);
    Ok((1..=max_size).rev().find(|size| transitions.iter().all(|coordinate| coordinate % size == 0)))
}

/// Returns `true` if at least 99% of the sampled pixels have one of the two dominant colors, or a marker's.
fn has_flat_colors(image: &CroppedImage, stats: &ImageStats) -> bool {
    let (dark, light) = (stats.intensity(stats.dark.color), stats.intensity(stats.light.color));
    let is_flat = |color: Rgb| {
        let intensity = stats.intensity(color);
        intensity.abs_diff(dark).min(intensity.abs_diff(light)) <= dark.abs_diff(light) / 4
            || stats.chroma_distance(color) > MIN_MARKER_CHROMA
    };
    let samples = stratified_samples(image.bounds.y.clone(), 100)
        .flat_map(|y| stratified_samples(image.bounds.x.clone(), 100).map(move |x| (x, y)));
    samples.clone().filter(|&(x, y)| !is_flat(image.color(x, y))).count() * 100 <= samples.count()
}

fn classify_pixels(image: &CroppedImage, stats: &ImageStats) -> Result<Image> {
    let threshold = stats.intensity(stats.dark.color).midpoint(stats.intensity(stats.light.color));
    let (left, top) = (image.bounds.x.start, image.bounds.y.start);
    Image::from_fn(image.bounds.x.len(), image.bounds.y.len(), |x, y| {
        let color @ [red, green, blue] = image.color(left + x, top + y);
        // This test avoids computing the chroma distance for most pixels.
        let is_common =
            red == green && green == blue || color == stats.dark.color || color == stats.light.color;
        if !is_common && stats.chroma_distance(color) > MIN_MARKER_CHROMA {
            COLORED
        } else {
            u8::from(stats.intensity(color) > threshold)
        }
    })
}

/// Returns the x and the y coordinates at which any pixel changes between dark and light, including both
/// borders. Colored pixels are ignored, because a marker may be smaller than a tile.
fn find_transitions(pixels: &Image) -> Result<[Vec<usize>; 2]> {
    let is_transition = |a: u8, b: u8| a ^ b == DARK ^ LIGHT;
    let mut has_transition = try_filled_vec(pixels.width, false)?;
    let mut rows = vec![0];
    for y in 0..pixels.height {
        let row = pixels.row(y);
        if y > 0 && row == pixels.row(y - 1) {
            continue;
        }
        if y > 0 && row.iter().zip(pixels.row(y - 1)).any(|(&a, &b)| is_transition(a, b)) {
            rows.push(y);
        }
        for x in 1..row.len() {
            has_transition[x] |= is_transition(row[x - 1], row[x]);
        }
    }
    rows.push(pixels.height);
    let columns = (0..=pixels.width).filter(|&x| x == 0 || x == pixels.width || has_transition[x]);
    Ok([columns.collect(), rows])
}

/// Divides the intervals between `transitions` into tiles. At a scale such as 2.5, a tile is 2 or 3 pixels.
fn compute_tile_edges(transitions: &[usize]) -> Vec<f32> {
    let gaps: Vec<usize> = transitions.array_windows().map(|[from, to]| to - from).collect();
    // The first and the last gap may be margins of any width.
    let inner_gaps = gaps.get(1..gaps.len() - 1).unwrap_or_default();
    let min_gap = inner_gaps.iter().copied().min().unwrap_or(1);
    let count_gaps = |length: usize| inner_gaps.iter().filter(|&&gap| gap == length).count();
    let (short_count, long_count) = (count_gaps(min_gap), count_gaps(min_gap + 1));
    // At one pixel per tile, an infrequent gap of 2 is more likely two equal rows than one wide tile.
    let long_count =
        if min_gap == 1 && (long_count < 4 || long_count * 10 < short_count) { 0 } else { long_count };
    let scale = min_gap as f32 + long_count as f32 / (short_count + long_count).max(1) as f32;
    // Drop a margin that is narrower than half a tile.
    let transitions = &transitions[usize::from((gaps[0] as f32) < scale / 2.0)..];
    let transitions =
        &transitions[..transitions.len() - usize::from((gaps[gaps.len() - 1] as f32) < scale / 2.0)];
    let edges = transitions.array_windows().flat_map(|&[from, to]| {
        let gap = to - from;
        let tile_count =
            if long_count > 0 && gap <= min_gap + 1 { 1.0 } else { (gap as f32 / scale).round().max(1.0) };
        (0..tile_count as usize).map(move |i| from as f32 + i as f32 * (gap as f32 / tile_count))
    });
    edges.chain(transitions.last().map(|&end| end as f32)).collect()
}

/// Returns `true` if blank rows or columns divide the image, as between a maze and its caption.
fn has_gutter(classes: &Image) -> bool {
    let (&Image { width, height, .. }, blank) = (classes, classes[(0, 0)]);
    let blank_rows = (0..height).map(|y| u8::from(classes.row(y).iter().all(|&class| class == blank)));
    let blank_columns = (0..width).map(|x| u8::from((0..height).all(|y| classes[(x, y)] == blank)));
    [blank_rows.collect::<Vec<_>>(), blank_columns.collect()]
        .iter()
        .any(|is_blank| find_runs(is_blank, 0).count() > 1)
}

/// Returns `true` if more than a quarter of the sampled runs of `class` are one tile long.
fn is_one_tile_wide(classes: &Image, class: u8) -> bool {
    let rows = stratified_samples(0..classes.height, 100).map(|y| classes.row(y).to_vec());
    let columns = stratified_samples(0..classes.width, 100)
        .map(|x| (0..classes.height).map(|y| classes[(x, y)]).collect());
    let (mut single_count, mut total_count) = (0, 0);
    for line in rows.chain(columns) {
        for run in
            find_runs(&line, class).filter(|run| run.len() == 1 || run.start > 0 && run.end < line.len())
        {
            single_count += usize::from(run.len() == 1);
            total_count += 1;
        }
    }
    single_count * 4 > total_count
}
