//! Mazes of equal blocks, each entirely wall or floor, whose edges are blurred or compressed.

use clew::Result;
use clew::maze::{FLOOR, WALL};

use crate::GridKind;
use crate::binarize::FOREGROUND;
use crate::image::{Image, Rect, find_runs};
use crate::line_detection::{self, Accumulator, pixel_range};
use crate::raw_grid::RawGrid;
use crate::rectify::RectifiedImage;
use crate::stroke_widths::StrokeWidths;

/// The smallest block. Every image fits a grid of one-pixel blocks.
const MIN_BLOCK_PX: f32 = 1.9;
/// The smallest block when a wall or a corridor is several blocks wide.
const MIN_SUBDIVIDED_BLOCK_PX: f32 = 4.0;

/// Returns the blocks of `rectified`, or `None` if it does not consist of blocks.
pub fn detect_blocks(rectified: &RectifiedImage) -> Result<Option<RawGrid>> {
    let binary = &rectified.binary;
    let Some(widths) = StrokeWidths::measure(binary, &binary.rect())? else { return Ok(None) };
    let (narrow, wide) = (widths.wall.min(widths.corridor), widths.wall.max(widths.corridor));
    let (x_votes, y_votes) = (accumulate_edges(binary), accumulate_edges(&binary.transpose()?));
    // If walls and corridors are similar, their mean cancels the bias of the threshold.
    let estimate = if wide < 1.7 * narrow { widths.pitch() / 2.0 } else { narrow };
    for block_size in [estimate, estimate / 2.0, estimate / 3.0] {
        let min_size = if block_size == estimate && wide < 2.5 * narrow {
            MIN_BLOCK_PX
        } else {
            MIN_SUBDIVIDED_BLOCK_PX
        };
        let edges = find_block_edges(&x_votes, block_size, binary.width).zip(find_block_edges(
            &y_votes,
            block_size,
            binary.height,
        ));
        let Some((column_edges, row_edges)) = edges.filter(|_| block_size >= min_size) else { continue };
        if let Some(tiles) = classify_blocks(binary, &column_edges, &row_edges)? {
            let to_working = rectified.to_working;
            return Ok(Some(RawGrid { tiles, column_edges, row_edges, to_working, kind: GridKind::Blocks }));
        }
    }
    Ok(None)
}

/// Returns each block as wall or floor, or `None` if more than about 1% of them are mixed.
fn classify_blocks(binary: &Image, column_edges: &[f32], row_edges: &[f32]) -> Result<Option<Image>> {
    let interior = |edges: &[f32], index: usize, inset_fraction: f32, pixel_count| {
        let inset = (edges[index + 1] - edges[index]) * inset_fraction;
        pixel_range(edges[index] + inset, edges[index + 1] - inset, pixel_count)
    };
    let mut mixed_count = 0;
    let tiles = Image::from_fn(column_edges.len() - 1, row_edges.len() - 1, |x, y| {
        let coverage = |inset| {
            let block = Rect {
                x: interior(column_edges, x, inset, binary.width),
                y: interior(row_edges, y, inset, binary.height),
            };
            block.positions().filter(|&position| binary[position] == FOREGROUND).count() as f32
                / block.area() as f32
        };
        let center_coverage = coverage(0.25);
        mixed_count += usize::from((0.2..0.8).contains(&center_coverage));
        // A dot also covers the center of a block, but little of the rest.
        if center_coverage >= 0.6 && coverage(0.0) > 0.5 { WALL } else { FLOOR }
    })?;
    Ok((mixed_count <= tiles.values.len() / 100 + 2).then_some(tiles))
}

/// Both ends of every horizontal foreground run vote for their x coordinates.
fn accumulate_edges(binary: &Image) -> Accumulator {
    let mut accumulator = Accumulator::new(binary.width);
    for run in (0..binary.height).flat_map(|y| find_runs(binary.row(y), FOREGROUND)) {
        accumulator.add_vote(run.start as f32, 1.0);
        accumulator.add_vote(run.end as f32, 1.0);
    }
    accumulator
}

/// Returns the block edges along one axis, if `votes` are periodic with a period near `block_size`.
fn find_block_edges(votes: &Accumulator, block_size: f32, pixel_count: usize) -> Option<Vec<f32>> {
    // A blurred edge can produce two peaks, so widen the suppression.
    let mut edges = votes.find_peaks(block_size * 1.15, block_size * 0.3);
    let block_size = line_detection::refine_pitch(&edges, block_size);
    let gaps_in_blocks = edges.array_windows().map(|[from, to]| (to - from) / block_size);
    let irregular_count = gaps_in_blocks.filter(|gap| (gap - gap.round()).abs() > 0.3).count();
    if edges.len() < 4
        || block_size < MIN_BLOCK_PX
        || irregular_count * 10 > edges.len()
        || votes.inlier_fraction(&edges, (block_size * 0.25).max(0.7)) < 0.9
    {
        return None;
    }
    // Keep one block beyond the outermost walls. `RawGrid::enclose` decides whether it is a margin.
    let (first, last) = (*edges.first()?, *edges.last()?);
    if first > block_size * 0.7 {
        edges.insert(0, first - block_size);
    }
    if pixel_count as f32 - last > block_size * 0.7 {
        edges.push(last + block_size);
    }
    Some(line_detection::interpolate_missing_lines(&edges, block_size))
}
