//! The entry point: validates the input, runs the search, and assembles the result.

use clew::limits;
use clew::maze::Maze;
use kurbo::Point;

use crate::confidence::{self, Candidate};
use crate::hypothesis::Hypothesis;
use crate::polygon::to_kurbo;
use crate::raw_grid::DetectedGrid;
use crate::{
    Ambiguity, CellCount, GridKind, Hints, NoMazeReason, RgbaImage, Rival, Samples, Scan, ScanError,
    ScanWarning, search,
};

const MIN_SIDE_PX: u32 = 3;
const MAX_SIDE_PX: u32 = 1 << 17;
const MAX_RIVAL_COUNT: usize = 3;
/// The largest rival. A thumbnail cannot show more, and each rival is copied with the scan.
const MAX_RIVAL_TILES: u32 = 1 << 20;

/// Returns the maze in `image`, with the corrections in `hints`. It calls `on_progress` with
/// nondecreasing fractions from 0 to 1.
///
/// If `hints` has corners or a threshold, any result with walls and floor is accepted. A tile size, samples
/// or a cell count always yields a result. Check [`Scan::is_ambiguous`] before relying on it.
///
/// # Errors
///
/// Returns [`ScanError::NoMaze`] if the image shows no maze, and another [`ScanError`] for an invalid
/// buffer, invalid corners, an invalid tile size, more than 100 megapixels, or a failed allocation.
///
/// ```
/// use clew_scan::{Hints, RgbaImage, scan_image};
/// use kurbo::Point;
///
/// let rows = ["*.*****", "*.*...*", "*.*.*.*", "*...*.*", "*****.*"];
/// let to_pixel = |tile| if tile == b'*' { [0, 0, 0, 255] } else { [255; 4] };
/// let image = RgbaImage { width: 7, height: 5, rgba: rows.concat().bytes().flat_map(to_pixel).collect() };
///
/// let scan = scan_image(&image, &Hints::default(), &mut |_| {})?;
/// assert_eq!(scan.maze.start().to_string(), "(1, 0)");
/// assert_eq!(scan.transform.tile_center(scan.maze.start()), Point::new(1.5, 0.5));
/// # Ok::<(), clew_scan::ScanError>(())
/// ```
pub fn scan_image(
    image: &RgbaImage,
    hints: &Hints,
    on_progress: &mut dyn FnMut(f32),
) -> Result<Scan, ScanError> {
    validate_image(image)?;
    if let Some(tile_size) = hints.tile_size.filter(|size| !(1.0..f64::INFINITY).contains(size)) {
        return Err(ScanError::InvalidTileSize(tile_size));
    }
    // A method is compared with the samples that it came from, so they must not be NaN.
    let replace_nan = |point: Point| if point.is_nan() { Point::ZERO } else { point };
    let samples = hints
        .samples
        .map(|Samples { wall, floor }| Samples { wall: replace_nan(wall), floor: replace_nan(floor) });
    let hints = &Hints { samples, ..hints.clone() };
    on_progress(0.0);
    let mut candidates = search::find_candidates(image, hints, on_progress)?;
    on_progress(1.0);

    let ambiguity = confidence::find_ambiguity(&candidates, hints);
    let best = candidates.remove(0);
    let rivals = candidates
        .into_iter()
        .filter(|rival| {
            rival.is_worth_offering(&best) && rival.hypothesis.detected.grid.area() <= MAX_RIVAL_TILES
        })
        .take(MAX_RIVAL_COUNT)
        .map(|rival| build_rival(rival, hints))
        .collect::<Result<_, _>>()?;
    build_scan(best.hypothesis, ambiguity, rivals, hints)
}

fn validate_image(&RgbaImage { width, height, ref rgba }: &RgbaImage) -> Result<(), ScanError> {
    let pixel_count = u64::from(width) * u64::from(height);
    limits::PIXELS.check(pixel_count).map_err(clew::Error::from)?;
    let (expected, actual) = (4 * pixel_count, rgba.len() as u64);
    if actual != expected {
        return Err(ScanError::BufferLength { width, height, expected, actual });
    }
    if width.min(height) < MIN_SIDE_PX || width.max(height) > MAX_SIDE_PX {
        return Err(NoMazeReason::TooNarrow { width, height }.into());
    }
    Ok(())
}

fn build_rival(Candidate { hypothesis, method, .. }: Candidate, hints: &Hints) -> Result<Rival, ScanError> {
    let Hypothesis { detected, endpoints, is_inverted, .. } = hypothesis;
    let CellCount { columns, rows } = detected.cell_count();
    let unit = match detected.kind {
        GridKind::Cells => "cells",
        GridKind::Blocks => "blocks",
        GridKind::Traced => "traced tiles",
    };
    Ok(Rival {
        label: format!("{columns} × {rows} {unit}, {} walls", if is_inverted { "light" } else { "dark" }),
        maze: Maze::new(detected.grid, endpoints.start, vec![endpoints.end]).map_err(clew::Error::from)?,
        kind: detected.kind,
        hints: Hints { method: Some(Box::new(method)), threshold: None, ..hints.clone() },
    })
}

fn build_scan(
    Hypothesis { detected, endpoints, is_inverted, .. }: Hypothesis,
    ambiguity: Option<Ambiguity>,
    rivals: Vec<Rival>,
    hints: &Hints,
) -> Result<Scan, ScanError> {
    let corners = hints.corners.unwrap_or_else(|| detected.corners().map(to_kurbo));
    let CellCount { columns: width, rows: height } = detected.cell_count();
    let DetectedGrid { grid, transform, kind, .. } = detected;

    let mut warnings = Vec::from_iter(ambiguity.map(ScanWarning::Ambiguous));
    warnings.push(match kind {
        GridKind::Cells => ScanWarning::ReadAsCells { width, height },
        GridKind::Blocks => ScanWarning::ReadAsBlocks { width, height },
        GridKind::Traced => ScanWarning::Traced { width, height },
    });
    if is_inverted && hints.invert.is_none() && hints.samples.is_none() {
        warnings.push(ScanWarning::Inverted);
    }
    warnings.extend(endpoints.warnings);
    let maze = Maze::new(grid, endpoints.start, vec![endpoints.end]).map_err(clew::Error::from)?;
    Ok(Scan { maze, transform, kind, corners, is_inverted, warnings, rivals })
}
