//! The exterior of a maze of any shape, and the openings between it and the floor.

use std::cmp::Reverse;

use clew::Result;
use clew::maze::{FLOOR, WALL};

use crate::binarize::{BACKGROUND, FOREGROUND};
use crate::components::{Component, ConnectedComponents, Connectivity};
use crate::filters::{DISTANCE_UNIT, distance_transform};
use crate::image::{Image, NEIGHBORS_4, Position};
use crate::polygon::{Point2, contains_point, convex_hull, distance, lerp, pixel_center};
use crate::stroke_widths::StrokeWidths;

/// A fourth pixel value, after those of [`crate::binarize`].
const EXTERIOR: u8 = 3;
const MAX_CANDIDATE_OPENINGS: usize = 100;

/// Labels the pixels of `binary` that a disc of `radius` covers as it moves around the outside of the maze.
pub fn label_exterior(binary: &mut Image, radius: f32) -> Result<()> {
    let padding = radius as usize + 3;
    let disc_radius = (radius * f32::from(DISTANCE_UNIT)) as u16;
    let mut padded = Image::new(binary.width + 2 * padding, binary.height + 2 * padding, BACKGROUND)?;
    for y in 0..binary.height {
        padded.row_mut(y + padding)[padding..padding + binary.width].copy_from_slice(binary.row(y));
    }
    let mut disc_centers =
        distance_transform(&padded, FOREGROUND)?.map(|clearance| u8::from(clearance > disc_radius))?;
    let components = ConnectedComponents::find(&disc_centers, 1, Connectivity::Four)?;
    // The first component contains the top left corner. The others are rooms inside the maze.
    components.list.iter().skip(1).for_each(|room| components.fill(room, &mut disc_centers, 0));
    let center_distances = distance_transform(&disc_centers, 1)?;
    // Two more passes, which cannot cross a wall, add the slivers that the disc leaves along a ragged edge.
    for slack in [0, DISTANCE_UNIT, 2 * DISTANCE_UNIT] {
        for position @ (x, y) in binary.rect().positions() {
            if center_distances[(x + padding, y + padding)] <= disc_radius.saturating_add(slack)
                && binary[position] != FOREGROUND
                && binary[position] != EXTERIOR
                && (slack == 0 || touches_exterior(binary, position))
            {
                binary[position] = EXTERIOR;
            }
        }
    }
    Ok(())
}

fn touches_exterior(binary: &Image, position: Position) -> bool {
    NEIGHBORS_4.iter().any(|&offset| binary.neighbor(position, offset).is_none_or(|value| value == EXTERIOR))
}

/// A component of the boundary between the floor and the exterior.
struct Gap<'a> {
    component: &'a Component,
    /// Whether a wide corridor leads in from it. A notch that only a crack connects to the maze has none.
    leads_inside: bool,
    clearance: u16,
}

/// Finds where `floor` touches the exterior of `binary`, and fills the notches in the outline with wall.
/// A corridor has at least `min_clearance`. Returns the center of each opening, and the open fraction of the outline.
pub fn find_openings(
    binary: &Image,
    floor: &mut Image,
    clearance: &Image<u16>,
    min_clearance: u16,
    widths: StrokeWidths,
) -> Result<(Vec<Point2>, f32)> {
    let mut boundary = Image::from_fn(binary.width, binary.height, |x, y| {
        u8::from(floor[(x, y)] == FLOOR && binary[(x, y)] == BACKGROUND && touches_exterior(binary, (x, y)))
    })?;
    let floor_components = ConnectedComponents::find(floor, FLOOR, Connectivity::Four)?;
    let max_notch_area = floor_components.total_area() / 10;
    for component in floor_components.list.iter().filter(|component| component.area < max_notch_area) {
        let is_tiny = (component.area as f32) < widths.corridor.powi(2);
        if is_tiny || floor_components.positions(component).any(|position| boundary[position] == 1) {
            floor_components.fill(component, floor, WALL);
            floor_components.fill(component, &mut boundary, 0);
        }
    }

    let wide_floor = Image::from_fn(binary.width, binary.height, |x, y| {
        floor[(x, y)] & u8::from(clearance[(x, y)] >= min_clearance)
    })?;
    let corridors = ConnectedComponents::find(&wide_floor, 1, Connectivity::Four)?;
    let min_corridor_area = (4.0 * widths.corridor.powi(2)).min(corridors.total_area() as f32 / 10.0);
    let is_in_corridor = |position| {
        corridors
            .label_at(position)
            .is_some_and(|label| corridors.list[label].area as f32 >= min_corridor_area)
    };
    let boundaries = ConnectedComponents::find(&boundary, 1, Connectivity::Eight)?;
    let mut gaps: Vec<Gap> = Vec::new();
    for component in &boundaries.list {
        let best = boundaries
            .positions(component)
            .map(|position| (is_in_corridor(position), clearance[position]))
            .max();
        gaps.extend(best.map(|(leads_inside, clearance)| Gap { component, leads_inside, clearance }));
    }
    gaps.sort_by_key(|gap| Reverse((gap.leads_inside, gap.clearance)));
    let best_clearance = gaps.first().map_or(0, |gap| gap.clearance.max(min_clearance));
    let mut openings: Vec<Point2> = Vec::new();
    for gap in gaps.into_iter().take(MAX_CANDIDATE_OPENINGS) {
        let is_likely = gap.leads_inside || openings.len() < 2 && gap.clearance >= best_clearance / 2;
        let center = gap.component.bounds.center();
        if is_likely && openings.iter().all(|&other| distance(center, other) > 1.5 * widths.pitch()) {
            openings.push(restore_opening(&boundaries, gap.component, binary, floor));
        }
    }
    Ok((openings, boundaries.total_area() as f32 / (2 * (binary.width + binary.height)) as f32))
}

/// Restores the floor that the disc covered where it dipped into `gap`. Returns the center of the opening.
fn restore_opening(
    boundaries: &ConnectedComponents,
    gap: &Component,
    binary: &Image,
    floor: &mut Image,
) -> Point2 {
    let hull = convex_hull(boundaries.positions(gap).map(pixel_center).collect());
    for position in gap.bounds.positions() {
        if binary[position] == EXTERIOR && contains_point(&hull, pixel_center(position), 0.0) {
            floor[position] = FLOOR;
        }
    }
    let farthest_vertex = |from: Point2| {
        hull.iter().copied().max_by(|&a, &b| distance(from, a).total_cmp(&distance(from, b))).unwrap_or(from)
    };
    let first_end = farthest_vertex(gap.bounds.center());
    lerp(first_end, farthest_vertex(first_end), 0.5)
}
