//! Reads blocks on a periodic layout, by the color of each. Grid lines lie between the samples, and a
//! glyph or a route is a minority of them.

use std::ops::Range;

use clew::Result;
use clew::maze::{FLOOR, WALL};
use serde::{Deserialize, Serialize};

use crate::GridKind;
use crate::color::{Rgb, chroma, color_distance, mean_color, median_color};
use crate::homography::Homography;
use crate::hypothesis::Evidence;
use crate::image::{Image, NEIGHBORS_4, Position, Rect};
use crate::palette::{WallColors, find_clusters};
use crate::period::{Layout, Lines};
use crate::plausibility::ramp;
use crate::raw_grid::{DetectedGrid, RawGrid, has_outer_wall, measure_repeated_rows};
use crate::statistics::{percentile, stratified_samples};
use crate::view::View;

const SAMPLES_PER_SIDE: usize = 6;
/// The number of clusters that are tried as the wall color.
const MAX_WALL_COLOR_COUNT: usize = 3;
const MIN_CONTRAST: f32 = 22.0;
/// The fraction of a tile on each side that may be grid line.
const INSET: f32 = 0.1;

/// What makes a tile a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TileContent {
    /// The color that fills most of it.
    Fill,
    /// A glyph on the common background, which changes its mean color.
    Glyph,
}

#[derive(Clone, Copy)]
pub struct ClassifierParams {
    /// From 0 to 1. A higher value classifies more tiles as wall.
    pub threshold: f32,
    /// Whether the user gave the size, so that no margin may be added or removed.
    pub keeps_size: bool,
}

/// A grid without endpoints.
pub struct Classification {
    pub detected: DetectedGrid,
    pub is_inverted: bool,
    pub evidence: Evidence,
}

/// Returns `count` × `count` evenly spaced colors from a cell of `layout`, without the fraction `inset` on each side.
pub fn sample_cell(
    colors: &Image<Rgb>,
    layout: &Layout,
    (x, y): Position,
    count: usize,
    inset: f32,
) -> impl Iterator<Item = Rgb> {
    let to_pixel = move |lines: &Lines, cell: usize, index: usize, size: usize| {
        let fraction = inset + (1.0 - 2.0 * inset) * (index as f32 + 0.5) / count as f32;
        (lines.interior_position(cell, fraction) as usize).min(size - 1)
    };
    let [columns, rows] = &layout.axes;
    (0..count).flat_map(move |row| {
        let pixels = colors.row(to_pixel(rows, y, row, colors.height));
        (0..count).map(move |column| pixels[to_pixel(columns, x, column, colors.width)])
    })
}

/// Returns the color that represents a tile.
fn summarize_tile(colors: &Image<Rgb>, layout: &Layout, tile: Position, content: TileContent) -> Rgb {
    if content == TileContent::Glyph {
        mean_color(sample_cell(colors, layout, tile, (layout.axes[1].pitch() as usize).clamp(1, 24), 0.0))
    } else {
        median_color(&sample_cell(colors, layout, tile, 4, INSET).collect::<Vec<_>>())
    }
}

/// Returns the pairs of colors that may be the walls and the floor of `layout`.
pub fn propose_colors(view: &View, layout: &Layout, content: TileContent) -> Vec<WallColors> {
    let [columns, rows] = layout.axes.each_ref().map(|lines| lines.cell_count());
    let tile_colors: Vec<Rgb> = stratified_samples(0..columns * rows, 600)
        .map(|index| {
            summarize_tile(&view.working.colors, layout, (index % columns, index / columns), content)
        })
        .collect();
    let (clusters, pixels) = (find_clusters(&tile_colors), &view.working.colors.values);
    let walls =
        clusters.iter().take(MAX_WALL_COLOR_COUNT).filter(|cluster| (0.04..0.85).contains(&cluster.fraction));
    let pairs = walls.filter_map(|wall| {
        let mut pairs = clusters.iter().map(|floor| WallColors { wall: wall.color, floor: floor.color });
        pairs.find(|colors| colors.contrast() >= MIN_CONTRAST)
    });
    let background = median_color(
        &stratified_samples(0..pixels.len(), 2000).map(|index| pixels[index]).collect::<Vec<_>>(),
    );
    // The glyphs are the walls, and the blanks are the floor.
    let is_glyph = |colors: &WallColors| {
        color_distance(colors.wall, background) > color_distance(colors.floor, background)
    };
    pairs.filter(|colors| content == TileContent::Fill || is_glyph(colors)).collect()
}

/// Returns the blocks of `view` on `layout`, whose walls have the color `palette.wall`.
pub fn classify_tiles(
    view: &View,
    layout: &Layout,
    content: TileContent,
    palette: WallColors,
    params: ClassifierParams,
) -> Result<Classification> {
    let colors = &view.working.colors;
    let measure_wall_share = |layout: &Layout, tile: Position| {
        if content == TileContent::Glyph {
            return palette.wall_likeness(summarize_tile(colors, layout, tile, content));
        }
        let samples = sample_cell(colors, layout, tile, SAMPLES_PER_SIDE, INSET);
        samples.filter(|&color| palette.wall_likeness(color) > 0.5).count() as f32
            / SAMPLES_PER_SIDE.pow(2) as f32
    };
    let extended = add_margin(layout);
    let [columns, rows] = &extended.axes;
    let shares = Image::from_fn(columns.cell_count(), rows.cell_count(), |x, y| {
        measure_wall_share(&extended, (x, y))
    })?;
    let tiles = shares.map(|share| if share > 1.0 - params.threshold { WALL } else { FLOOR })?;
    let inner = Rect { x: 1..tiles.width - 1, y: 1..tiles.height - 1 };
    let rect = if params.keeps_size { inner.clone() } else { include_outer_wall(&tiles, inner.clone()) };

    let (tiles, shares) = (tiles.crop(&rect)?, shares.crop(&rect)?);
    let uncertain_count = shares.values.iter().filter(|&&share| (share - 0.5).abs() < 0.12).count();
    let noise_score = measure_noise(&tiles, &shares);
    let is_enclosed =
        tiles.bounding_box(|tile| tile == WALL).is_some_and(|bounds| has_outer_wall(&tiles, &bounds));
    let repeated_fraction = measure_repeated_rows(&tiles).max(measure_repeated_rows(&tiles.transpose()?));
    let interior = Rect { x: 1..tiles.width - 1, y: 1..tiles.height - 1 };
    let wall_fraction = interior.positions().filter(|&tile| tiles[tile] == WALL).count() as f32
        / interior.area().max(1) as f32;

    let room_fraction = measure_rooms(&tiles);
    let [column_edges, row_edges] = [(columns, &rect.x), (rows, &rect.y)]
        .map(|(lines, range)| lines.centers[range.start..=range.end].to_vec());
    let raw_grid =
        RawGrid { tiles, column_edges, row_edges, to_working: Homography::IDENTITY, kind: GridKind::Blocks };
    let to_input = &view.working.to_input;
    let detected = if is_enclosed && !params.keeps_size {
        raw_grid.enclose(to_input)?
    } else {
        raw_grid.finish_uncropped(to_input)?
    };

    // Any two-color picture is a grid without an outer wall, so such a grid needs cleaner tiles.
    let is_maze_like = is_enclosed && detected.connectedness() > 0.95;
    let rejection_score = noise_score * if is_maze_like { 0.3 } else { 1.5 }
        + ramp(uncertain_count as f32 / rect.area() as f32, 0.005, 0.08)
        // Pixel art on a plain background is enclosed too, but it has no corridors.
+ if rect == inner { 0.0 } else { ramp(room_fraction, 0.25, 0.5).min(0.7) }
+ ramp(repeated_fraction, 0.3, 0.45)
        + ramp(wall_fraction, 0.08, 0.02)
        + ramp(detected.connectedness(), 0.85, 0.4)
        + ramp(detected.grid.area() as f32, 60.0, 24.0)
        + ramp(detected.grid.width().min(detected.grid.height()) as f32, 6.0, 3.5)
        // Text also consists of glyphs, but it has no outer wall.
        + if content == TileContent::Glyph && !is_maze_like { 1.0 } else { 0.0 };
    // A saturated color is more often a route or visited tiles, and the background is more often floor.
    let [u, v] = chroma(palette.wall);
    let color_penalty = 0.15 * (u.hypot(v) / 150.0).min(1.0)
        + if palette.is_inverted() || content == TileContent::Glyph { 0.04 } else { 0.0 }
        + if rect == inner { 0.0 } else { 0.07 }
// Without an outer wall, it does not matter how much of the border is open, so that penalty is made constant.
+ if is_enclosed { 0.0 } else { 0.5 * (0.8 - detected.open_fraction) };
    Ok(Classification {
        detected: DetectedGrid { uncertain_count, ..detected },
        is_inverted: palette.is_inverted(),
        evidence: Evidence { rejection_score, color_penalty, ..Evidence::default() },
    })
}

/// Returns the number of 2 × 2 squares of floor for each floor tile. It is 0 if all corridors are one tile wide.
fn measure_rooms(tiles: &Image) -> f32 {
    let floor = || tiles.rect().positions().filter(|&tile| tiles[tile] == FLOOR);
    let is_room = |&tile: &Position| {
        [(1, 0), (0, 1), (1, 1)].into_iter().all(|offset| tiles.neighbor(tile, offset) == Some(FLOOR))
    };
    floor().filter(is_room).count() as f32 / floor().count().max(1) as f32
}

/// Returns `layout` with one more cell on each side.
fn add_margin(layout: &Layout) -> Layout {
    let mut extended = layout.clone();
    for lines in &mut extended.axes {
        let (pitch, last) = (lines.pitch(), lines.centers[lines.cell_count()]);
        lines.centers.insert(0, lines.centers[0] - pitch);
        lines.centers.push(last + pitch);
    }
    extended
}

/// Returns `inner` enlarged by the margins that complete an outer wall. A wall in the color of the
/// background has no outer edge, so it lies just outside the layout.
fn include_outer_wall(tiles: &Image, inner: Rect) -> Rect {
    let is_wall =
        |line: Rect| line.positions().filter(|&tile| tiles[tile] == WALL).count() * 10 >= line.area() * 7;
    let is_wall_row = |y: usize| is_wall(Rect { x: inner.x.clone(), y: y..y + 1 });
    let is_wall_column = |x: usize| is_wall(Rect { x: x..x + 1, y: inner.y.clone() });
    let extend = |range: &Range<usize>, is_wall_line: &dyn Fn(usize) -> bool| {
        let first = [range.start, range.start - 1].into_iter().find(|&line| is_wall_line(line))?;
        let last = [range.end - 1, range.end].into_iter().find(|&line| is_wall_line(line))?;
        Some(first..last + 1)
    };
    match (extend(&inner.x, &is_wall_column), extend(&inner.y, &is_wall_row)) {
        (Some(x), Some(y)) => Rect { x, y },
        _ => inner,
    }
}

/// Returns 0 if the tiles on a boundary have the typical wall share of their class. Shapes that are not
/// aligned with the grid cut through those tiles.
fn measure_noise(tiles: &Image, shares: &Image<f32>) -> f32 {
    let [wall_share, floor_share] = [WALL, FLOOR].map(|class| {
        let members = tiles.rect().positions().filter(|&tile| tiles[tile] == class);
        percentile(&mut members.map(|tile| shares[tile]).collect::<Vec<_>>(), 0.5).unwrap_or(0.5)
    });
    let is_on_boundary = |&tile: &Position| {
        NEIGHBORS_4
            .iter()
            .any(|&offset| tiles.neighbor(tile, offset).is_some_and(|other| other != tiles[tile]))
    };
    let deviation =
        |tile: Position| (shares[tile] - if tiles[tile] == WALL { wall_share } else { floor_share }).abs();
    let deviations: Vec<f32> = tiles.rect().positions().filter(is_on_boundary).map(deviation).collect();
    ramp(deviations.iter().sum::<f32>() / deviations.len().max(1) as f32, 0.015, 0.06)
        + ramp(wall_share - floor_share, 0.75, 0.45)
}
