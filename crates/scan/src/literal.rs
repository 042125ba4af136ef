//! Reads an image literally, as a collision mask: square tiles from its corner, each wall or floor by its color.

use clew::Result;
use clew::maze::{FLOOR, Grid, WALL};

use crate::GridKind;
use crate::color::{Rgb, chroma, color_distance, luma, median_color};
use crate::homography::Homography;
use crate::image::Image;
use crate::markers::MIN_MARKER_CHROMA;
use crate::palette::{WallColors, find_clusters};
use crate::polygon::{self, distance};
use crate::preprocess::CroppedImage;
use crate::raw_grid::{DetectedGrid, RawGrid};
use crate::statistics::stratified_samples;

pub struct LiteralParams {
    /// In input pixels.
    pub tile_size: f64,
    /// Whether the lighter of the detected colors is wall.
    pub is_inverted: bool,
    /// The colors that the user sampled, which replace the detected ones.
    pub colors: Option<WallColors>,
    /// From 0 to 1. A higher value classifies more tiles as wall.
    pub threshold: f32,
}

/// Returns the tiles of `image`, of which at least one is floor. A partial tile counts if it is at least half.
pub fn read_tiles(image: &CroppedImage, params: &LiteralParams) -> Result<DetectedGrid> {
    let size @ [width, height] = polygon::quad_size(image.corners()).map(f64::from);
    let tile_size = params.tile_size.min(width.max(height));
    let [column_count, row_count] = size.map(|side| ((side / tile_size).round() as usize).max(1));
    Grid::check_size(column_count as u64, row_count as u64)?;
    let to_input = Homography::rect_to_quad(width, height, image.corners());

    let fractions: &[f64] = if tile_size < 3.0 { &[0.5] } else { &[0.15, 0.38, 0.62, 0.85] };
    let sample_tile = |x: usize, y: usize| {
        let offsets = fractions.iter().flat_map(|&dx| fractions.iter().map(move |&dy| (dx, dy)));
        offsets.map(move |(dx, dy)| {
            let point = [
                ((x as f64 + dx) * tile_size).min(width - 0.5),
                ((y as f64 + dy) * tile_size).min(height - 0.5),
            ];
            image.sample(to_input.apply_f32(point.map(|coordinate| coordinate as f32)))
        })
    };
    let colors = params.colors.unwrap_or_else(|| {
        let tile_colors: Vec<Rgb> = stratified_samples(0..column_count * row_count, 10_000)
            .map(|index| {
                median_color(&sample_tile(index % column_count, index / column_count).collect::<Vec<_>>())
            })
            .collect();
        choose_colors(&tile_colors, params.is_inverted)
    });
    let is_wall = |&color: &Rgb| {
        let (to_wall, to_floor) = (color_distance(color, colors.wall), color_distance(color, colors.floor));
        // A tile in a third hue is a marker or a route.
        to_wall * (1.0 - params.threshold) < to_floor * params.threshold
            && (to_wall < 0.25 * to_floor
                || distance(chroma(color), chroma(colors.wall)) < 2.0 * MIN_MARKER_CHROMA)
    };
    let mut tiles = Image::from_fn(column_count, row_count, |x, y| {
        if 2 * sample_tile(x, y).filter(is_wall).count() >= fractions.len().pow(2) { WALL } else { FLOOR }
    })?;
    if !tiles.values.contains(&FLOOR) {
        tiles.values.fill(FLOOR);
    }
    let [column_edges, row_edges] = [column_count, row_count]
        .map(|count| (0..=count).map(|index| (index as f64 * tile_size) as f32).collect());
    RawGrid { tiles, column_edges, row_edges, to_working: Homography::IDENTITY, kind: GridKind::Blocks }
        .finish_uncropped(&to_input)
}

/// Returns the darkest and the lightest of the common `tile_colors`. With only one, they are black and white.
fn choose_colors(tile_colors: &[Rgb], is_inverted: bool) -> WallColors {
    let clusters = find_clusters(tile_colors);
    let common = clusters.iter().enumerate().filter(|(rank, cluster)| *rank < 2 || cluster.fraction > 0.05);
    let mut colors: Vec<Rgb> = common.map(|(_, cluster)| cluster.color).collect();
    colors.sort_by(|&a, &b| luma(a).total_cmp(&luma(b)));
    let (dark, light) = match colors[..] {
        [dark, .., light] => (dark, light),
        _ => ([0; 3], [u8::MAX; 3]),
    };
    if is_inverted {
        WallColors { wall: light, floor: dark }
    } else {
        WallColors { wall: dark, floor: light }
    }
}
