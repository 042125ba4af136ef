//! The stroke reader: the sequence of stages that binarizes an image and fits a grid to its foreground.

use clew::Result;

use crate::binarize::{BinarizationParams, binarize};
use crate::homography::Homography;
use crate::hypothesis::{Evidence, Hypothesis};
use crate::image_stats::ImageStats;
use crate::markers::{self, Layers, Marker};
use crate::polygon::{self, Point2, from_kurbo};
use crate::preprocess::WorkingImage;
use crate::raw_grid::{DetectedGrid, RawGrid};
use crate::segment::{self, MazeForeground};
use crate::stroke_filter::StrokeFilter;
use crate::stroke_widths::StrokeWidths;
use crate::{Hints, blocks, downsample, lattice, plausibility, rectify};

/// Runs all stages on `working` with `params` and `filter`. Returns `None` if that finds no walls or no floor.
pub fn build_hypothesis(
    working: &WorkingImage,
    stats: &ImageStats,
    params: BinarizationParams,
    filter: Option<StrokeFilter>,
    hints: &Hints,
) -> Result<Option<Hypothesis>> {
    let intensities = working
        .colors
        .map(|color| if params.is_inverted { !stats.intensity(color) } else { stats.intensity(color) })?;
    let mut binary = binarize(&intensities, stats, params)?;
    if let Some(filter) = filter {
        let Some(filtered) = filter.apply(&binary)? else { return Ok(None) };
        binary = filtered;
    }
    let Some((bounds, widths)) = segment::estimate_bounds(&binary)? else { return Ok(None) };
    let layers = Layers { colors: &working.colors, intensities: &intensities, binary: &mut binary };
    let mut markers = markers::extract_colored_markers(layers, stats, &bounds, widths)?;
    let Some(foreground) = segment::isolate_maze(binary, widths)? else { return Ok(None) };

    let to_working = working.to_input.inverse();
    let given_endpoints: Vec<Point2> = [hints.start, hints.end]
        .into_iter()
        .flatten()
        .map(|point| to_working.apply_f32(from_kurbo(point)))
        .collect();
    let (detected, blobs) = fit_grid(&foreground, &given_endpoints, &working.to_input)?;
    let evidence = Evidence {
        rejection_score: plausibility::compute_rejection_score(&foreground, &intensities, &detected)?,
        stroke_fraction: foreground.length_fraction,
        outline: find_outline(&foreground.hull)
            .map(|quad| quad.map(|corner| working.to_input.apply_f32(corner))),
        ..Evidence::default()
    };
    markers.extend(blobs.into_iter().chain(foreground.labels));
    let markers: Vec<Marker> = markers.iter().map(|marker| marker.transform(&working.to_input)).collect();
    Ok(Hypothesis::new(detected, markers, params.is_inverted, evidence, hints))
}

/// Returns the quadrilateral that approximates `hull`, unless it is a disc, a hexagon or a triangle.
fn find_outline(hull: &[Point2]) -> Option<[Point2; 4]> {
    polygon::enclosing_quad(hull).filter(|quad| {
        let corner_area = |index: usize| polygon::area(&[0, 1, 2].map(|offset| quad[(index + offset) % 4]));
        (0..4).all(|index| corner_area(index) > 0.06 * polygon::area(quad))
            && polygon::area(hull) > 0.85 * polygon::area(quad)
    })
}

/// Returns the simplest grid that fits `foreground`, and the wall-colored markers inside it.
/// `given_endpoints` and the markers are in working image coordinates.
fn fit_grid(
    foreground: &MazeForeground,
    given_endpoints: &[Point2],
    to_input: &Homography,
) -> Result<(DetectedGrid, Vec<Marker>)> {
    let StrokeWidths { wall, corridor } = foreground.widths;
    let has_similar_widths = wall.max(corridor) <= 1.3 * wall.min(corridor);
    let finish_blocks = |raw_grid: RawGrid| {
        let dots = foreground.islands.iter().filter(|island| island.size < 0.85 * wall);
        Ok((raw_grid.enclose(to_input)?, dots.cloned().collect()))
    };
    let warped = rectify::find_skewed_corners(&foreground.binary, &foreground.hull, foreground.widths)
        .map(|corners| rectify::warp_to_rect(foreground, corners));
    let mut ambiguous_lattice = None;
    for rectified in warped.into_iter().chain(std::iter::once_with(|| rectify::crop_to_maze(foreground))) {
        let rectified = rectified?;
        // Blocks that follow no lattice can almost fit one, so try blocks first when both are possible.
        if has_similar_widths && let Some(raw_grid) = blocks::detect_blocks(&rectified)? {
            return finish_blocks(raw_grid);
        }
        match lattice::detect_lattice(&rectified)? {
            Some(lattice) if !lattice.has_crossed_cell => return lattice.enclose(to_input),
            lattice => ambiguous_lattice = ambiguous_lattice.or(lattice),
        }
        if !has_similar_widths && let Some(raw_grid) = blocks::detect_blocks(&rectified)? {
            return finish_blocks(raw_grid);
        }
    }
    let (traced, blobs) = downsample::trace_grid(foreground, given_endpoints, to_input)?;
    // Strokes off the lattice are walls, unless ignoring them leaves the floor better connected.
    if let Some(lattice) = ambiguous_lattice {
        let (cells, markers) = lattice.enclose(to_input)?;
        if cells.connectedness() > traced.connectedness() + 0.02 {
            return Ok((cells, markers));
        }
    }
    Ok((traced, [foreground.islands.clone(), blobs].concat()))
}
