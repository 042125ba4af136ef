//! Square lattices: horizontal and vertical lines, with a wall or a gap on each side of each cell.

use clew::Result;
use clew::maze::{FLOOR, WALL};

use crate::GridKind;
use crate::axis::{LatticeAxis, LineSpacing, MAX_WALL_DEVIATION, WallEvidence};
use crate::binarize::{BACKGROUND, FOREGROUND};
use crate::components::{ConnectedComponents, Connectivity};
use crate::homography::Homography;
use crate::image::{Image, NEIGHBORS_4, Position, Rect};
use crate::markers::Marker;
use crate::raw_grid::{DetectedGrid, RawGrid};
use crate::rectify::RectifiedImage;
use crate::union_find::UnionFind;

/// The smallest fraction of a cell's side that a wall covers.
const MIN_WALL_COVERAGE: f32 = 0.55;
/// The fraction of the corridor that is ignored at each end of a side, where other walls join.
const CORNER_INSET: f32 = 0.12;
/// The largest cell count on the shorter axis at which most walls can be two cells apart on both axes.
const MAX_SPARSE_CELL_COUNT: usize = 12;

pub struct Lattice {
    pub raw_grid: RawGrid,
    /// The blobs inside cells, in working image coordinates.
    pub markers: Vec<Marker>,
    /// Whether a stroke crosses some cell. It may be a wall that is not on the lattice.
    pub has_crossed_cell: bool,
    /// The number of sides that are only partly drawn.
    pub ambiguous_count: usize,
}

impl Lattice {
    /// Returns the finished grid, and the markers.
    pub fn enclose(self, working_to_input: &Homography) -> Result<(DetectedGrid, Vec<Marker>)> {
        let detected = self.raw_grid.enclose(working_to_input)?;
        Ok((DetectedGrid { uncertain_count: self.ambiguous_count, ..detected }, self.markers))
    }
}

/// Returns the lattice in `rectified`, or `None` if none fits.
pub fn detect_lattice(rectified: &RectifiedImage) -> Result<Option<Lattice>> {
    let transposed = rectified.binary.transpose()?;
    let (Some(x_spacing), Some(y_spacing)) =
        (LineSpacing::measure(&rectified.binary), LineSpacing::measure(&transposed))
    else {
        return Ok(None);
    };
    // In a sparse maze the measured pitch can be twice the true one, on one axis or on both.
    let min_pitch = x_spacing.pitch.min(y_spacing.pitch);
    for [x_pitch, y_pitch] in [[x_spacing.pitch, y_spacing.pitch], [min_pitch; 2], [min_pitch / 2.0; 2]] {
        let columns = LatticeAxis::detect(&rectified.binary, LineSpacing { pitch: x_pitch, ..x_spacing });
        let rows = LatticeAxis::detect(&transposed, LineSpacing { pitch: y_pitch, ..y_spacing });
        let Some((columns, rows)) = columns.zip(rows) else { continue };
        if x_pitch < min_pitch && columns.cell_count().min(rows.cell_count()) > MAX_SPARSE_CELL_COUNT {
            break;
        }
        if let Some(lattice) = fit_cells(rectified, &columns, &rows)? {
            return Ok(Some(lattice));
        }
    }
    Ok(None)
}

/// Returns the lattice on the lines of `columns` and `rows`, if it explains nearly all the foreground.
fn fit_cells(
    rectified: &RectifiedImage,
    columns: &LatticeAxis,
    rows: &LatticeAxis,
) -> Result<Option<Lattice>> {
    let binary = &rectified.binary;
    let interior = |x, y, inset| Rect { x: columns.cell_interior(x, inset), y: rows.cell_interior(y, inset) };
    let has_blob = Image::from_fn(columns.cell_count(), rows.cell_count(), |x, y| {
        let center = interior(x, y, MAX_WALL_DEVIATION + 0.04);
        center.positions().filter(|&position| binary[position] == FOREGROUND).count() * 12 > center.area()
    })?;
    let cell_count = has_blob.values.len();
    if has_blob.values.iter().filter(|&&has_blob| has_blob).count()
        > (cell_count / 12).max(4).min(cell_count / 4)
    {
        return Ok(None);
    }
    let WallClassification { mut tiles, uncertain_walls, wall_count, ambiguous_count, sloped_count } =
        classify_walls(columns, rows, &has_blob)?;
    // The zigzag walls of a hexagonal maze also fit a lattice, but they are sloped.
    if ambiguous_count > (cell_count / 12).max(2) || sloped_count * 7 > wall_count {
        return Ok(None);
    }
    open_uncertain_walls(&mut tiles, uncertain_walls)?;
    add_posts(&mut tiles);

    let (mut markers, mut has_crossed_cell) = (Vec::new(), false);
    for (x, y) in has_blob.rect().positions().filter(|&cell| has_blob[cell]) {
        let cell = interior(x, y, 0.1);
        if is_crossed(&binary.crop(&cell)?)? {
            has_crossed_cell = true;
        } else {
            markers.push(
                Marker::symmetric(cell.center(), cell.max_side(), None).transform(&rectified.to_working),
            );
        }
    }
    let (column_edges, row_edges) = (columns.tile_edges(), rows.tile_edges());
    let raw_grid =
        RawGrid { tiles, column_edges, row_edges, to_working: rectified.to_working, kind: GridKind::Cells };
    Ok(Some(Lattice { raw_grid, markers, has_crossed_cell, ambiguous_count }))
}

/// Sets each post of a lattice that touches a wall to wall.
pub fn add_posts(tiles: &mut Image) {
    for post in tiles.rect().positions().filter(|(x, y)| x % 2 == 0 && y % 2 == 0) {
        if NEIGHBORS_4.iter().any(|&offset| tiles.neighbor(post, offset) == Some(WALL)) {
            tiles[post] = WALL;
        }
    }
}

/// A side that is occluded or only partly drawn. It is provisionally a wall.
struct UncertainWall {
    tile: Position,
    /// How much it resembles a wall. It is 0 for an occluded side.
    score: f32,
}

/// Every side of every cell as wall or floor, with counts that measure the fit.
struct WallClassification {
    tiles: Image,
    uncertain_walls: Vec<UncertainWall>,
    wall_count: usize,
    ambiguous_count: usize,
    sloped_count: usize,
}

fn classify_walls(
    columns: &LatticeAxis,
    rows: &LatticeAxis,
    has_blob: &Image<bool>,
) -> Result<WallClassification> {
    let mut tiles = Image::new(2 * columns.cell_count() + 1, 2 * rows.cell_count() + 1, FLOOR)?;
    let (mut uncertain_walls, mut wall_count, mut ambiguous_count, mut sloped_count) = (Vec::new(), 0, 0, 0);
    for tile @ (x, y) in tiles.rect().positions().filter(|(x, y)| (x + y) % 2 == 1) {
        let (evidence, previous_cell) = match x % 2 {
            0 => (columns.measure_wall(x / 2, rows.cell_interior(y / 2, CORNER_INSET)), (-1, 0)),
            _ => (rows.measure_wall(y / 2, columns.cell_interior(x / 2, CORNER_INSET)), (0, -1)),
        };
        let is_beside_blob = [(0, 0), previous_cell]
            .into_iter()
            .any(|offset| has_blob.neighbor((x / 2, y / 2), offset) == Some(true));
        let (is_wall, uncertain_score) = match evidence {
            None => (true, Some(0.0)),
            // A blob comes near the lines around it without being a wall.
            Some(WallEvidence { near_coverage, core_coverage, .. }) if is_beside_blob => (
                near_coverage > 0.8 || core_coverage > MIN_WALL_COVERAGE,
                (core_coverage < 0.95).then_some(near_coverage + core_coverage),
            ),
            Some(WallEvidence { near_coverage, max_gap, slope, .. }) => {
                ambiguous_count += usize::from((0.4..0.7).contains(&near_coverage));
                sloped_count += usize::from(near_coverage >= MIN_WALL_COVERAGE && slope > 0.3);
                // A faint wall is binarized as dashes, whereas a stroke that overshoots leaves one long gap.
                let is_dashed = near_coverage > 0.25 && max_gap < 1.0 - MIN_WALL_COVERAGE;
                (
                    near_coverage >= MIN_WALL_COVERAGE || is_dashed,
                    (near_coverage < 0.7).then_some(near_coverage),
                )
            }
        };
        if is_wall {
            tiles[tile] = WALL;
            wall_count += 1;
            uncertain_walls.extend(uncertain_score.map(|score| UncertainWall { tile, score }));
        }
    }
    Ok(WallClassification { tiles, uncertain_walls, wall_count, ambiguous_count, sloped_count })
}

/// Returns `true` if a thin stroke spans `cell`, which a blob or a letter does not.
fn is_crossed(cell: &Image) -> Result<bool> {
    let strokes = ConnectedComponents::find(cell, FOREGROUND, Connectivity::Eight)?;
    let spans_cell = |bounds: &Rect| bounds.x.len() == cell.width || bounds.y.len() == cell.height;
    let background_area = cell.values.iter().filter(|&&value| value == BACKGROUND).count();
    Ok(background_area * 10 > cell.values.len() * 6
        && strokes.list.iter().any(|stroke| spans_cell(&stroke.bounds)))
}

/// Opens the uncertain walls that separate floor components, lowest score first, as in Kruskal's algorithm.
fn open_uncertain_walls(tiles: &mut Image, mut uncertain_walls: Vec<UncertainWall>) -> Result<()> {
    if uncertain_walls.is_empty() {
        return Ok(());
    }
    let with_posts =
        Image::from_fn(tiles.width, tiles.height, |x, y| tiles[(x, y)] & u8::from(x % 2 == 1 || y % 2 == 1))?;
    let floor = ConnectedComponents::find(&with_posts, FLOOR, Connectivity::Four)?;
    let mut sets = UnionFind::new(floor.list.len())?;
    uncertain_walls.sort_by(|a, b| a.score.total_cmp(&b.score));
    for UncertainWall { tile: (x, y), score } in uncertain_walls {
        let (dx, dy) = if x % 2 == 0 { (1, 0) } else { (0, 1) };
        let labels =
            floor.label_at((x.wrapping_sub(dx), y.wrapping_sub(dy))).zip(floor.label_at((x + dx, y + dy)));
        let should_open = match labels {
            Some((a, b)) => sets.union(a, b),
            // A colored marker that occludes the outer wall is in an opening.
            None => score == 0.0,
        };
        if should_open {
            tiles[(x, y)] = FLOOR;
        }
    }
    Ok(())
}
