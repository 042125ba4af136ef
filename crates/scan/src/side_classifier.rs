//! Reads a lattice on a periodic layout, by comparing the sides of its cells with each other.
//!
//! A side's *strength* is the area of the ridge in the mean color profile across it. Solid, dashed, doubled
//! and hollow walls all form a ridge. A route that crosses the side, or a change of floor color, does not.
//! A guide line adds the same strength to every side, so a threshold between two modes ignores it.

use clew::Result;
use clew::maze::{FLOOR, WALL};

use crate::GridKind;
use crate::color::{Rgb, color_distance, distance_to_blend, mean_color, median_color};
use crate::components::{ConnectedComponents, Connectivity};
use crate::homography::Homography;
use crate::hypothesis::Evidence;
use crate::image::{Image, NEIGHBORS_4, Position};
use crate::lattice::add_posts;
use crate::line_detection::pixel_range;
use crate::palette::{WallColors, find_clusters};
use crate::period::{Layout, Lines};
use crate::plausibility::ramp;
use crate::raw_grid::{DetectedGrid, RawGrid};
use crate::statistics::{percentile, stratified_samples};
use crate::tile_classifier::{Classification, ClassifierParams, sample_cell};
use crate::view::View;

/// How far into each corridor a wall may stray, relative to the corridor width.
const BAND_FRACTION: f32 = 0.27;
const CRISP_BAND_FRACTION: f32 = 0.08;
/// A wall has less contrast with a colored cell than with the floor, and this factor compensates for it.
const CELL_CONTRAST_GAIN: f32 = 1.8;
/// With fewer crossed cells, the strokes are walls that missed their line.
const MIN_ROUTE_CELL_COUNT: usize = 4;
/// The half-width of the uncertain interval around the threshold, relative to the distance between the modes.
const UNCERTAIN_FRACTION: f32 = 0.13;

#[derive(Clone, Copy, Default)]
struct Side {
    /// The square root of the ridge's area, which makes the two modes about equally wide.
    strength: f32,
    /// The color at the top of the ridge.
    color: Rgb,
}

/// Returns the lattice of `view` on `layout`.
pub fn classify_sides(view: &View, layout: &Layout, params: ClassifierParams) -> Result<Classification> {
    let (colors, [columns, rows]) = (&view.working.colors, &layout.axes);
    let cell_colors = Image::from_fn(columns.cell_count(), rows.cell_count(), |x, y| {
        median_color(&sample_cell(colors, layout, (x, y), 3, 0.1).collect::<Vec<_>>())
    })?;
    let sampled_cells: Vec<Rgb> = stratified_samples(0..cell_colors.values.len(), 1000)
        .map(|index| cell_colors.values[index])
        .collect();
    let floor = find_clusters(&sampled_cells).first().map_or([u8::MAX; 3], |cluster| cluster.color);
    let sides = measure_sides(colors, layout, floor)?;

    let is_side = |&(x, y): &Position| (x + y) % 2 == 1;
    let is_inner = |&(x, y): &Position| x > 0 && y > 0 && x + 1 < sides.width && y + 1 < sides.height;
    let inner_sides =
        || sides.rect().positions().filter(is_side).filter(is_inner).map(|position| sides[position]);
    let [open, wall] = find_modes(inner_sides().map(|side| side.strength).collect());
    let threshold = open + (wall - open) * (1.0 - params.threshold);
    let wall_colors: Vec<Rgb> =
        inner_sides().filter(|side| side.strength > threshold).map(|side| side.color).collect();
    let inner_count = inner_sides().count().max(1) as f32;
    // A maze has walls in both directions, whereas lines of text have one.
    let measure_wall_fraction = |parity: usize| {
        let positions =
            sides.rect().positions().filter(is_side).filter(is_inner).filter(|(x, _)| x % 2 == parity);
        2.0 * positions.filter(|&position| sides[position].strength > threshold).count() as f32 / inner_count
    };
    let wall_fraction = measure_wall_fraction(0).min(measure_wall_fraction(1));
    let palette = WallColors { wall: median_color(&wall_colors), floor };

    let mut tiles = sides.map(|side| if side.strength > threshold { WALL } else { FLOOR })?;
    let filled_count = fill_solid_cells(&mut tiles, &cell_colors, palette);
    add_posts(&mut tiles);
    if !params.keeps_size {
        remove_outlying_walls(&mut tiles)?;
    }
    let is_beside_solid_cell = |(x, y): Position| {
        let (dx, dy) = (1 - x % 2, 1 - y % 2);
        [(x.wrapping_sub(dx), y.wrapping_sub(dy)), (x + dx, y + dy)]
            .iter()
            .any(|&cell| tiles.get(cell) == Some(WALL))
    };
    let is_uncertain = |&position: &Position| {
        !is_beside_solid_cell(position)
            && (sides[position].strength - threshold).abs() < UNCERTAIN_FRACTION * (wall - open)
    };
    let uncertain_sides = || sides.rect().positions().filter(is_side).filter(is_uncertain);
    let (uncertain_count, uncertain_outer_count) =
        (uncertain_sides().count(), uncertain_sides().filter(|side| !is_inner(side)).count());

    let crossed_count = count_crossed_cells(colors, layout, &cell_colors, palette);
    let deviation = |side: Side| (side.strength - open).max(0.0).min((side.strength - wall).abs());
    let spread = inner_sides().map(deviation).sum::<f32>() / inner_count / (wall - open).max(1e-3);
    let cell_count = cell_colors.values.len() as f32;
    let noise_score = ramp(uncertain_count as f32 / (2.0 * cell_count), 0.01, 0.15)
        + ramp(spread, 0.06, 0.2)
        + ramp(crossed_count as f32 / cell_count, 0.0, 0.6);
    let rejection_score = ramp(open / wall.max(1e-3), 0.65, 0.9)
        + ramp(wall, 5.0, 3.0)
        + ramp(wall_fraction, 0.17, 0.05)
        + ramp(filled_count as f32 / cell_count, 0.12, 0.3);
    let [column_edges, row_edges] = layout.axes.each_ref().map(compute_tile_edges);
    let raw_grid =
        RawGrid { tiles, column_edges, row_edges, to_working: Homography::IDENTITY, kind: GridKind::Cells };
    let to_input = &view.working.to_input;
    let detected =
        if params.keeps_size { raw_grid.finish_uncropped(to_input)? } else { raw_grid.enclose(to_input)? };
    // Random sides do not form a large enclosed tree, so such a tree tolerates more noise.
    let disorder = 2.0 * detected.loops_per_cell()
        + 5.0 * (1.0 - detected.connectedness())
        + 0.3 * detected.openings.len().saturating_sub(2) as f32
        + 5.0 * (detected.open_fraction - 0.06).max(0.0)
        + 10.0 / cell_count;
    let rejection_score = rejection_score
        + noise_score * (0.2 + 2.0 * disorder)
        + ramp(detected.connectedness(), 0.9, 0.45)
        + ramp(detected.open_fraction, 0.25, 0.6)
        + ramp(detected.grid.area() as f32, 70.0, 40.0);
    // One wrong inner wall would spoil a perfect maze, and the strokes in its cells are a route.
    let is_perfect = detected.loops_per_cell() == 0.0
        && detected.connectedness() == 1.0
        && !(1..MIN_ROUTE_CELL_COUNT).contains(&crossed_count);
    let uncertain_count = if is_perfect { uncertain_outer_count } else { uncertain_count + crossed_count };
    Ok(Classification {
        detected: DetectedGrid { uncertain_count, ..detected },
        is_inverted: palette.is_inverted(),
        evidence: Evidence { rejection_score, ..Evidence::default() },
    })
}

/// Returns a [`Side`] for each tile of the lattice. Those of cells and posts have no strength.
fn measure_sides(colors: &Image<Rgb>, layout: &Layout, floor: Rgb) -> Result<Image<Side>> {
    let [columns, rows] = &layout.axes;
    let mut sides = Image::new(2 * columns.cell_count() + 1, 2 * rows.cell_count() + 1, Side::default())?;
    let sizes = [colors.width, colors.height];
    for axis in 0..2 {
        let orient = |along: usize, across: usize| if axis == 0 { (along, across) } else { (across, along) };
        let (lines, strips) = (&layout.axes[axis], &layout.axes[1 - axis]);
        for strip in 0..strips.cell_count() {
            let [from, to] = [0.2, 0.8].map(|fraction| strips.interior_position(strip, fraction));
            let scanlines: Vec<usize> =
                stratified_samples(pixel_range(from, to, sizes[1 - axis]), 16).collect();
            let profile: Vec<Rgb> = (0..sizes[axis])
                .map(|index| mean_color(scanlines.iter().map(|&scanline| colors[orient(index, scanline)])))
                .collect();
            for line in 0..=lines.cell_count() {
                sides[orient(2 * line, 2 * strip + 1)] = measure_ridge(&profile, lines, line, floor);
            }
        }
    }
    Ok(sides)
}

/// Measures how much `profile` differs at `line` from the corridors on both sides, and from `floor`.
fn measure_ridge(profile: &[Rgb], lines: &Lines, line: usize, floor: Rgb) -> Side {
    let center = lines.centers[line];
    let (fraction, min_radius) =
        if lines.is_crisp { (CRISP_BAND_FRACTION, 2.0) } else { (BAND_FRACTION, 1.0) };
    let radius =
        |cell: usize| lines.line_width / 2.0 + (fraction * lines.corridor_width(cell)).max(min_radius);
    let (start, end) = (center - radius(line.saturating_sub(1)), center + radius(line));
    let band = pixel_range(start, end, profile.len());
    // At the border of the image, the corridor on the other side is the only reference.
    let (before, after) = (profile.get(band.start.wrapping_sub(1)), profile.get(band.end));
    let [before, after] = [before.or(after), after.or(before)].map(|color| color.copied().unwrap_or(floor));
    let integrate = |from: f32, to: f32, [left, right]: [Rgb; 2]| {
        let (mut area, mut blend_area, mut max_height, mut top_color) = (0.0, 0.0, 0.0, floor);
        for &color in &profile[pixel_range(from, to, profile.len())] {
            let height = (CELL_CONTRAST_GAIN * color_distance(color, left).min(color_distance(color, right)))
                .min(color_distance(color, floor));
            area += height;
            blend_area += (height - CELL_CONTRAST_GAIN * distance_to_blend(color, left, right)).max(0.0);
            if height > max_height {
                (max_height, top_color) = (height, color);
            }
        }
        // A blurred step between two colors has about one pixel of their blend, which is no wall.
        (area - blend_area.min(0.7 * CELL_CONTRAST_GAIN * color_distance(left, right)), top_color)
    };
    let (area, color) = integrate(start, end, [before, after]);
    // The exterior may be cropped or have the wall's color, so the inner half of an outer wall is enough.
    let inner_half_area = match line {
        0 => integrate(center - 0.5, end, [after; 2]).0,
        _ if line == lines.cell_count() => integrate(start, center + 0.5, [before; 2]).0,
        _ => 0.0,
    };
    Side { strength: area.max(1.7 * inner_half_area).max(0.0).sqrt(), color }
}

/// Returns the number of cells that a stroke in the wall's color crosses. It may be a wall between two lines.
fn count_crossed_cells(
    colors: &Image<Rgb>,
    layout: &Layout,
    cell_colors: &Image<Rgb>,
    palette: WallColors,
) -> usize {
    let sizes = [colors.width, colors.height];
    // The wall color is a mean, so the pixels of a thin or dashed wall lie beyond it.
    let is_stroke = |color: Rgb| {
        color_distance(color, palette.floor) > 0.7 * palette.contrast() && palette.is_on_axis(color)
    };
    let is_crossed_along = |cell: [usize; 2], axis: usize| {
        let [from, to] = [BAND_FRACTION, 1.0 - BAND_FRACTION]
            .map(|fraction| layout.axes[axis].interior_position(cell[axis], fraction));
        [0.15, 0.5, 0.85].into_iter().all(|fraction| {
            let scanline = (layout.axes[1 - axis].interior_position(cell[1 - axis], fraction) as usize)
                .min(sizes[1 - axis] - 1);
            pixel_range(from, to, sizes[axis])
                .any(|index| is_stroke(colors[if axis == 0 { (index, scanline) } else { (scanline, index) }]))
        })
    };
    let is_crossed = |&(x, y): &Position| {
        color_distance(cell_colors[(x, y)], palette.floor) < 0.5 * palette.contrast()
            && (0..2).any(|axis| is_crossed_along([x, y], axis))
    };
    cell_colors.rect().positions().filter(is_crossed).count()
}

/// Returns the medians of the lower and the upper class of `values`, which Otsu's method separates.
fn find_modes(mut values: Vec<f32>) -> [f32; 2] {
    values.sort_by(f32::total_cmp);
    let total: f64 = values.iter().map(|&value| f64::from(value)).sum();
    let (mut lower_sum, mut best_variance, mut split) = (0.0, 0.0, 0);
    for lower_count in 1..values.len() {
        lower_sum += f64::from(values[lower_count - 1]);
        let (lower, upper) = (lower_count as f64, (values.len() - lower_count) as f64);
        let variance = lower * upper * ((total - lower_sum) / upper - lower_sum / lower).powi(2);
        if variance > best_variance {
            (best_variance, split) = (variance, lower_count);
        }
    }
    let (lower, upper) = values.split_at_mut(split);
    let upper = percentile(upper, 0.5).unwrap_or(0.0);
    [percentile(lower, 0.5).unwrap_or(upper), upper]
}

/// Sets each solid cell and its sides to wall, and returns their count. A solid cell has the wall's color,
/// or is enclosed and differs from the floor. One or two cells of the wall's color are markers instead.
fn fill_solid_cells(tiles: &mut Image, cell_colors: &Image<Rgb>, palette: WallColors) -> usize {
    let to_tile = |(x, y): Position| (2 * x + 1, 2 * y + 1);
    let has_wall_color = |&cell: &Position| palette.wall_likeness(cell_colors[cell]) > 0.75;
    let are_markers = cell_colors.rect().positions().filter(has_wall_color).count() <= 2;
    let is_solid = |cell: &Position| {
        let is_enclosed =
            NEIGHBORS_4.iter().all(|&offset| tiles.neighbor(to_tile(*cell), offset) == Some(WALL));
        has_wall_color(cell) && !are_markers
            || is_enclosed && color_distance(cell_colors[*cell], palette.floor) > 0.5 * palette.contrast()
    };
    let solid_tiles: Vec<Position> = cell_colors.rect().positions().filter(is_solid).map(to_tile).collect();
    // If most cells seem solid, the colors are wrong. The count then rejects the grid, which keeps its floor.
    for &(x, y) in solid_tiles.iter().filter(|_| 2 * solid_tiles.len() <= cell_colors.values.len()) {
        (y - 1..=y + 1).for_each(|y| tiles.row_mut(y)[x - 1..=x + 1].fill(WALL));
    }
    solid_tiles.len()
}

/// Removes the walls that a caption or an arrow produced outside the bounds of the long walls.
fn remove_outlying_walls(tiles: &mut Image) -> Result<()> {
    let walls = ConnectedComponents::find(tiles, WALL, Connectivity::Four)?;
    let Some(largest) = walls.largest_label().map(|label| &walls.list[label]) else { return Ok(()) };
    let long_walls = walls.list.iter().filter(|wall| wall.area * 6 >= largest.area);
    let bounds = long_walls.fold(largest.bounds.clone(), |bounds, wall| bounds.union(&wall.bounds));
    for wall in walls.list.iter().filter(|wall| wall.bounds.overlap_area(&bounds) == 0) {
        walls.fill(wall, tiles, FLOOR);
    }
    Ok(())
}

fn compute_tile_edges(lines: &Lines) -> Vec<f32> {
    let half_width = lines.line_width.max(0.06 * lines.pitch()) / 2.0;
    lines.centers.iter().flat_map(|center| [center - half_width, center + half_width]).collect()
}
