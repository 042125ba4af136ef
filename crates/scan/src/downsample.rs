//! Traces a maze of any shape with the largest tiles that preserve the topology of its floor mask.

use clew::Result;
use clew::maze::{FLOOR, WALL};

use crate::GridKind;
use crate::components::{ConnectedComponents, Connectivity};
use crate::floor_mask::{self, FloorMask};
use crate::homography::Homography;
use crate::image::{Image, NEIGHBORS_8, Position, Rect, try_filled_vec};
use crate::markers::Marker;
use crate::polygon::{Point2, distance, pixel_center};
use crate::raw_grid::{DetectedGrid, Openings, RawGrid};
use crate::segment::MazeForeground;

/// The smallest tile count along the longer side. With fewer, a maze of a few wide rooms loses its shape.
const MIN_TILES_PER_SIDE: f32 = 48.0;

/// Returns the traced grid of `foreground`, and the blobs that touched its walls. The blobs and
/// `given_endpoints` are in working image coordinates.
pub fn trace_grid(
    foreground: &MazeForeground,
    given_endpoints: &[Point2],
    working_to_input: &Homography,
) -> Result<(DetectedGrid, Vec<Marker>)> {
    let FloorMask { mask, to_working, blobs, openings, open_fraction } =
        floor_mask::build_floor_mask(foreground, given_endpoints)?;
    let corridor_width = foreground.widths.corridor;
    let fine = Segmentation::new(&mask)?;
    let min_component_area = (corridor_width * corridor_width / 2.0) as usize;

    let mut tile_size =
        ((corridor_width / 2.5).min(foreground.bounds.max_side() / MIN_TILES_PER_SIDE) as usize).max(1);
    let mut tiles = loop {
        let mut tiles = downsample_mask(&mask, tile_size)?;
        let coarse = Segmentation::new(&tiles)?;
        if tile_size == 1 || preserves_topology(&fine, &coarse, tile_size, min_component_area) {
            // Fill tiny floor components, so that a nearby endpoint snaps to the corridor instead.
            for component in &coarse.floor.list {
                if component.area * tile_size * tile_size < min_component_area {
                    coarse.floor.fill(component, &mut tiles, WALL);
                }
            }
            break tiles;
        }
        tile_size = (tile_size * 5 / 6).max(1);
    };
    close_diagonal_gaps(&mut tiles);

    let find_nearest_floor = |point: &Point2| {
        let point = point.map(|coordinate| coordinate / tile_size as f32);
        let radius = corridor_width as usize / tile_size + 1;
        let window = Rect::from_position((point[0] as usize, point[1] as usize)).inflate(radius, &tiles);
        let distance_to = |&tile: &Position| distance(point, pixel_center(tile));
        window
            .positions()
            .filter(|&tile| tiles[tile] == FLOOR)
            .min_by(|a, b| distance_to(a).total_cmp(&distance_to(b)))
    };
    let openings =
        Openings { tiles: openings.iter().filter_map(find_nearest_floor).collect(), open_fraction };
    let edges = |tile_count: usize| (0..=tile_count).map(|index| (index * tile_size) as f32).collect();
    let (column_edges, row_edges) = (edges(tiles.width), edges(tiles.height));

    let raw_grid = RawGrid { tiles, column_edges, row_edges, to_working, kind: GridKind::Traced };
    let pitch = foreground.widths.pitch() / tile_size as f32;
    Ok((raw_grid.into_detected_grid(working_to_input, openings, pitch)?, blobs))
}

/// A tile is floor only if all its pixels are, so that even a hairline wall survives.
fn downsample_mask(mask: &Image, tile_size: usize) -> Result<Image> {
    Image::from_fn(mask.width.div_ceil(tile_size), mask.height.div_ceil(tile_size), |x, y| {
        let columns = x * tile_size..((x + 1) * tile_size).min(mask.width);
        let mut rows = y * tile_size..((y + 1) * tile_size).min(mask.height);
        if rows.any(|y| mask.row(y)[columns.clone()].contains(&WALL)) { WALL } else { FLOOR }
    })
}

struct Segmentation {
    floor: ConnectedComponents,
    walls: ConnectedComponents,
}

impl Segmentation {
    fn new(image: &Image) -> Result<Self> {
        let floor = ConnectedComponents::find(image, FLOOR, Connectivity::Four)?;
        Ok(Self { floor, walls: ConnectedComponents::find(image, WALL, Connectivity::Eight)? })
    }
}

/// Returns `true` if downsampling closed no corridor. Closing one either splits a floor component or,
/// on a cycle, merges two wall components. Components below `min_area` pixels are ignored.
fn preserves_topology(fine: &Segmentation, coarse: &Segmentation, tile_size: usize, min_area: usize) -> bool {
    let are_distinct = |labels: &mut dyn Iterator<Item = usize>, label_count: usize| {
        try_filled_vec(label_count, false).is_ok_and(|mut is_seen| {
            labels.filter(|&label| std::mem::replace(&mut is_seen[label], true)).count() == 0
        })
    };
    let coarse_floors =
        coarse.floor.list.iter().filter(|component| component.area * tile_size * tile_size >= min_area);
    let mut fine_floor_labels = coarse_floors.filter_map(|component| {
        let (x, y) = coarse.floor.first_position(component);
        fine.floor.label_at((x * tile_size, y * tile_size))
    });
    let fine_walls =
        fine.walls.list.iter().filter(|component| component.bounds.max_side().powi(2) >= min_area as f32);
    let mut coarse_wall_labels = fine_walls.filter_map(|component| {
        let (x, y) = fine.walls.first_position(component);
        coarse.walls.label_at((x / tile_size, y / tile_size))
    });
    are_distinct(&mut fine_floor_labels, fine.floor.list.len())
        && are_distinct(&mut coarse_wall_labels, coarse.walls.list.len())
}

/// Thickens walls that touch only at a corner, so that no diagonal move crosses them. It never disconnects the floor.
fn close_diagonal_gaps(tiles: &mut Image) {
    for position in tiles.rect().positions() {
        if tiles[position] == WALL {
            continue;
        }
        let is_floor = NEIGHBORS_8.map(|offset| tiles.neighbor(position, offset) == Some(FLOOR));
        let has_diagonal_gap =
            [1, 3, 5, 7].into_iter().any(|i| is_floor[i] && !is_floor[i - 1] && !is_floor[(i + 1) % 8]);
        let floor_arcs =
            [0, 2, 4, 6].into_iter().filter(|&i| is_floor[i] && !(is_floor[i + 1] && is_floor[(i + 2) % 8]));
        if has_diagonal_gap && floor_arcs.count() == 1 {
            tiles[position] = WALL;
        }
    }
}
