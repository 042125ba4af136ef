//! The floor pixels of a maze of any shape, without the exterior, the markers, or cracks in the walls.

use std::collections::VecDeque;

use clew::Result;
use clew::maze::{FLOOR, WALL};

use crate::binarize::{BACKGROUND, FOREGROUND, OCCLUDED};
use crate::components::{ConnectedComponents, Connectivity};
use crate::exterior;
use crate::filters::{DISTANCE_UNIT, distance_transform};
use crate::homography::Homography;
use crate::image::{Image, NEIGHBORS_8, Position, Rect};
use crate::markers::Marker;
use crate::polygon::{Point2, distance, pixel_center};
use crate::segment::{MazeForeground, is_island};
use crate::stroke_widths::StrokeWidths;
use crate::union_find::UnionFind;

/// The radius of the disc that defines the exterior, in corridor widths. It must not fit through an opening.
const EXTERIOR_DISC_RADIUS: f32 = 3.0;
/// The widest gap that may be a crack, in corridor widths.
const MAX_CRACK_WIDTH: f32 = 0.4;

pub struct FloorMask {
    /// `FLOOR` or `WALL` for each pixel.
    pub mask: Image,
    pub to_working: Homography,
    /// The blobs that were separated from walls, in working image coordinates.
    pub blobs: Vec<Marker>,
    /// The center of each gap in the outer wall, in the coordinates of `mask`.
    pub openings: Vec<Point2>,
    /// The fraction of the outline that has no wall.
    pub open_fraction: f32,
}

/// Returns the floor of `foreground`. `given_endpoints` are in working image coordinates.
pub fn build_floor_mask(foreground: &MazeForeground, given_endpoints: &[Point2]) -> Result<FloorMask> {
    let (widths, bounds) = (foreground.widths, &foreground.bounds);
    let mut binary = foreground.binary.crop(bounds)?;
    let (left, top) = (bounds.x.start as f32, bounds.y.start as f32);
    let to_working = Homography::translate(left.into(), top.into());
    occlude_islands(&mut binary, widths)?;
    let endpoints: Vec<Point2> = given_endpoints.iter().map(|[x, y]| [x - left, y - top]).collect();
    let blobs = extract_blobs(&mut binary, &endpoints, widths)?
        .iter()
        .map(|blob| blob.transform(&to_working))
        .collect();
    exterior::label_exterior(
        &mut binary,
        (widths.corridor * EXTERIOR_DISC_RADIUS).min(bounds.max_side() / 2.0),
    )?;

    let clearance = distance_transform(&binary, FOREGROUND)?;
    let min_clearance = ((widths.corridor * MAX_CRACK_WIDTH / 2.0 + 0.5) * f32::from(DISTANCE_UNIT)) as u16;
    let seeds = Image::from_fn(binary.width, binary.height, |x, y| {
        u8::from(binary[(x, y)] == BACKGROUND && clearance[(x, y)] >= min_clearance)
    })?;
    let mut mask = grow_floor(&binary, &clearance, &seeds)?;
    let (openings, open_fraction) =
        exterior::find_openings(&binary, &mut mask, &clearance, min_clearance, widths)?;
    Ok(FloorMask { mask, to_working, blobs, openings, open_fraction })
}

/// Marks islands as occluded rather than as background, because one may be a fragment of a faint wall.
fn occlude_islands(binary: &mut Image, widths: StrokeWidths) -> Result<()> {
    let strokes = ConnectedComponents::find(binary, FOREGROUND, Connectivity::Eight)?;
    for stroke in strokes.list.iter().filter(|stroke| is_island(stroke, widths)) {
        strokes.fill(stroke, binary, OCCLUDED);
    }
    Ok(())
}

/// Erases and returns the blobs that touch a wall: much thicker than a wall, and no wider than a corridor.
/// If there are more than two, only those under one of `endpoints` count.
fn extract_blobs(binary: &mut Image, endpoints: &[Point2], widths: StrokeWidths) -> Result<Vec<Marker>> {
    let min_depth_px = (widths.wall * 0.9 + 1.0).max(widths.corridor * 0.2);
    let min_depth = (min_depth_px * f32::from(DISTANCE_UNIT)) as u16;
    let is_foreground = binary.map(|value| u8::from(value == FOREGROUND))?;
    let eroded = distance_transform(&is_foreground, 0)?.map(|depth| u8::from(depth > min_depth))?;
    let cores = ConnectedComponents::find(&eroded, 1, Connectivity::Eight)?;
    let mut blobs = Vec::new();
    for core in &cores.list {
        let (center, radius) = (core.bounds.center(), core.bounds.max_side() / 2.0 + min_depth_px + 1.5);
        let is_dot =
            cores.list.len() <= 2 && radius < 0.5 * widths.pitch() + 1.5 && radius > 1.5 * widths.wall + 1.5;
        let is_under_endpoint =
            radius < 1.5 * widths.pitch() && endpoints.iter().any(|&point| distance(point, center) < radius);
        if !is_dot && !is_under_endpoint {
            continue;
        }
        // Only the outer ring of a blob can also be a wall.
        let inner_radius = (0.6 * radius).min(0.3 * widths.corridor);
        for position in core.bounds.inflate(radius as usize + 1, binary).positions() {
            let from_center = distance(pixel_center(position), center);
            if binary[position] == FOREGROUND && from_center < radius {
                binary[position] = if from_center < inner_radius { BACKGROUND } else { OCCLUDED };
            }
        }
        blobs.push(Marker::symmetric(center, 2.0 * radius, None));
    }
    Ok(blobs)
}

/// Grows the floor from `seeds` into narrow and occluded pixels, in order of decreasing `clearance`, without
/// creating a cycle. So a narrow gap stays open only if it is the only connection. Otherwise it is a crack.
fn grow_floor(binary: &Image, clearance: &Image<u16>, seeds: &Image) -> Result<Image> {
    let to_index = |(x, y): Position| y * binary.width + x;
    let mut floor = seeds.map(|is_seed| if is_seed == 1 { FLOOR } else { WALL })?;
    let mut sets = UnionFind::new(binary.values.len())?;
    let seed_components = ConnectedComponents::find(seeds, 1, Connectivity::Four)?;
    for component in &seed_components.list {
        let first = to_index(seed_components.first_position(component));
        seed_components.positions(component).for_each(|position| _ = sets.union(to_index(position), first));
    }

    // Occluded pixels come last. A pixel is queued when the floor reaches one of its four neighbors.
    let priority_at = |position| match binary[position] {
        BACKGROUND => Some(1 + usize::from(clearance[position])),
        OCCLUDED => Some(0),
        _ => None,
    };
    let mut queue = BucketQueue::default();
    let mut is_queued = seeds.map(|is_seed| is_seed == 1)?;
    let neighbors = |(x, y): Position| {
        let candidates = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
        candidates.into_iter().filter(|&(x, y)| x < binary.width && y < binary.height)
    };
    for position in binary.rect().positions().filter(|&position| seeds[position] == 0) {
        if let Some(priority) =
            priority_at(position).filter(|_| neighbors(position).any(|neighbor| seeds[neighbor] == 1))
        {
            is_queued[position] = true;
            queue.push(priority, to_index(position))?;
        }
    }
    while let Some(index) = queue.pop() {
        let position = (index % binary.width, index / binary.width);
        if creates_cycle(&floor, &mut sets, position) {
            // A later neighbor may connect the arcs locally, and then queues this pixel again.
            is_queued[position] = false;
            continue;
        }
        floor[position] = FLOOR;
        for neighbor in neighbors(position).filter(|&neighbor| floor[neighbor] == FLOOR) {
            sets.union(index, to_index(neighbor));
        }
        for candidate in Rect::from_position(position).inflate(1, binary).positions() {
            if !is_queued[candidate]
                && let Some(priority) = priority_at(candidate)
                && neighbors(candidate).any(|neighbor| floor[neighbor] == FLOOR)
            {
                is_queued[candidate] = true;
                queue.push(priority, to_index(candidate))?;
            }
        }
    }
    Ok(floor)
}

/// Returns `true` if two separate arcs of floor around `position` are already in the same set.
fn creates_cycle(floor: &Image, sets: &mut UnionFind, position: Position) -> bool {
    let index = position.1 * floor.width + position.0;
    let is_floor = NEIGHBORS_8.map(|offset| floor.neighbor(position, offset) == Some(FLOOR));
    let starts_arc = |&i: &usize| is_floor[i] && !(is_floor[(i + 7) % 8] && is_floor[(i + 6) % 8]);
    let (mut roots, mut arc_count) = ([0; 4], 0);
    for (dx, dy) in [0, 2, 4, 6].into_iter().filter(starts_arc).map(|i| NEIGHBORS_8[i]) {
        roots[arc_count] = sets.find(index.wrapping_add_signed(dy * floor.width as isize + dx));
        arc_count += 1;
    }
    (1..arc_count).any(|i| roots[..i].contains(&roots[i]))
}

/// A max-priority queue of pixel indices, FIFO among equal priorities.
#[derive(Default)]
struct BucketQueue {
    buckets: Vec<VecDeque<u32>>,
    max_priority: usize,
}

impl BucketQueue {
    fn push(&mut self, priority: usize, index: usize) -> Result<()> {
        if self.buckets.len() <= priority {
            self.buckets.resize(priority + 1, VecDeque::new());
        }
        self.buckets[priority].try_reserve(1)?;
        self.buckets[priority].push_back(index as u32);
        self.max_priority = self.max_priority.max(priority);
        Ok(())
    }

    fn pop(&mut self) -> Option<usize> {
        loop {
            match self.buckets.get_mut(self.max_priority)?.pop_front() {
                Some(index) => return Some(index as usize),
                None => self.max_priority = self.max_priority.checked_sub(1)?,
            }
        }
    }
}
