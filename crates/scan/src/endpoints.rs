//! Chooses the start and the exit. In order of precedence: hints, colored markers, openings,
//! wall-colored markers, default positions.

use clew::maze::Point as GridPoint;

use crate::markers::{Marker, merge_nearby_markers};
use crate::polygon::{Point2, distance, from_kurbo, to_kurbo};
use crate::raw_grid::DetectedGrid;
use crate::{DefaultPosition, EndpointSource, GridKind, Hints, Hue, MazeSide, ScanWarning};

/// The number of openings among which every pair is scored.
const MAX_CANDIDATE_OPENINGS: usize = 40;

pub struct Endpoints {
    pub start: GridPoint,
    pub end: GridPoint,
    pub warnings: Vec<ScanWarning>,
    /// Whether the image itself shows two endpoints.
    pub are_both_shown: bool,
}

#[derive(Clone, Copy)]
struct Candidate {
    position: GridPoint,
    source: EndpointSource,
}

#[derive(Clone, Copy)]
struct Opening<'a> {
    position: GridPoint,
    /// The arrow or text beside it.
    label: Option<&'a Marker>,
}

/// Returns the endpoints of `detected`, or `None` if it has no floor. `markers` are in input pixels.
pub fn choose_endpoints(detected: &DetectedGrid, markers: &[Marker], hints: &Hints) -> Option<Endpoints> {
    let mut candidates = find_shown_endpoints(detected, markers);
    let are_both_shown = candidates.len() >= 2;
    candidates.extend(default_endpoints(detected, candidates.first().map(|shown| shown.position)));
    let (&first, &second) = (candidates.first()?, candidates.get(1).or(candidates.first())?);

    let [given_start, given_end] =
        [hints.start, hints.end].map(|hint| nearest_floor(detected, from_kurbo(hint?)));
    // If one endpoint is given, the other is the candidate that is farther from it.
    let farther_from = |given: GridPoint| {
        if tile_distance(given, first.position) > tile_distance(given, second.position) {
            first
        } else {
            second
        }
    };
    let mut warnings = Vec::new();
    let mut accept = |candidate: Candidate, to_warning: fn(EndpointSource) -> ScanWarning| {
        warnings.push(to_warning(candidate.source));
        candidate.position
    };
    let start = given_start
        .unwrap_or_else(|| accept(given_end.map_or(first, farther_from), ScanWarning::StartDetected));
    let end = given_end
        .unwrap_or_else(|| accept(given_start.map_or(second, farther_from), ScanWarning::EndDetected));
    if floor_label(detected, start) != floor_label(detected, end) {
        warnings.push(ScanWarning::NoRoute);
    }
    Some(Endpoints { start, end, warnings, are_both_shown })
}

/// Returns up to two endpoints that the image shows, with the start first.
fn find_shown_endpoints(detected: &DetectedGrid, markers: &[Marker]) -> Vec<Candidate> {
    let (colored, uncolored) = markers.iter().cloned().partition(|marker| marker.hue.is_some());
    let (colored, uncolored) = (merge_nearby_markers(colored), merge_nearby_markers(uncolored));
    let mut shown = select_colored_markers(detected, &colored);
    let blobs: Vec<&Marker> = uncolored.iter().filter(|marker| is_on_floor(detected, marker)).collect();
    let blob_candidates = blobs.iter().filter(|_| blobs.len() <= 2).filter_map(|blob| {
        Some(Candidate {
            position: nearest_floor(detected, blob.center)?,
            source: EndpointSource::InnerMarker,
        })
    });
    for candidate in select_openings(detected, &uncolored).into_iter().chain(blob_candidates) {
        let is_distinct =
            |other: &Candidate| tile_distance(other.position, candidate.position) > 1.2 * detected.pitch;
        if shown.len() < 2 && shown.iter().all(is_distinct) {
            shown.push(candidate);
        }
    }
    // A single colored marker is the exit, unless it is green.
    if colored.len() == 1 && colored[0].hue != Some(Hue::Green) {
        shown.reverse();
    }
    shown
}

/// Returns up to two endpoints at the colored `markers`, with the start first.
fn select_colored_markers(detected: &DetectedGrid, markers: &[Marker]) -> Vec<Candidate> {
    let max_tiles =
        (4.0 * detected.pitch).max(detected.grid.width().max(detected.grid.height()) as f32 / 8.0);
    let locate = |marker: &Marker| {
        if is_on_floor(detected, marker) {
            nearest_floor(detected, marker.center).filter(|_| size_in_tiles(detected, marker) <= max_tiles)
        } else {
            adjacent_opening(detected, marker)
        }
    };
    let mut located: Vec<(&Marker, GridPoint)> =
        markers.iter().filter_map(|marker| Some((marker, locate(marker)?))).collect();
    let max_size = located.iter().map(|(marker, _)| marker.size).fold(0.0, f32::max);
    located.retain(|(marker, _)| marker.size * 5.0 > max_size);
    if located.len() > 2 {
        // Among many markers, such as coins or stars, the endpoints are those with a unique hue.
        let hues: Vec<_> = located.iter().map(|(marker, _)| marker.hue).collect();
        located.retain(|(marker, _)| hues.iter().filter(|&&hue| hue == marker.hue).count() == 1);
        located.sort_by_key(|(marker, _)| !matches!(marker.hue, Some(Hue::Green | Hue::Red)));
        located.truncate(2);
    }
    located.sort_by_key(|(marker, position)| {
        (marker.hue, -arrow_direction(detected, marker), position.y, position.x)
    });
    // Two markers beside one opening are one endpoint.
    located.dedup_by_key(|(_, position)| *position);
    let to_candidate = |(marker, position): (&Marker, GridPoint)| {
        Some(Candidate { position, source: EndpointSource::ColoredMarker(marker.hue?) })
    };
    located.into_iter().filter_map(to_candidate).collect()
}

/// Returns the best pair of openings, with the entrance first. `labels` are the wall-colored markers.
fn select_openings(detected: &DetectedGrid, labels: &[Marker]) -> Vec<Candidate> {
    let largest_label = detected.floor.largest_label();
    let to_opening = |&position: &GridPoint| Opening {
        position,
        label: labels.iter().find(|label| adjacent_opening(detected, label) == Some(position)),
    };
    let openings: Vec<Opening> =
        detected.openings.iter().take(MAX_CANDIDATE_OPENINGS).map(to_opening).collect();
    let score_pair = |pair @ [a, b]: &[Opening; 2]| {
        let connected_count =
            pair.iter().filter(|opening| floor_label(detected, opening.position) == largest_label).count();
        let labeled_count = pair.iter().filter(|opening| opening.label.is_some()).count();
        (connected_count, labeled_count, tile_distance(a.position, b.position) as u32)
    };
    let pairs =
        openings.iter().enumerate().flat_map(|(index, &a)| openings[..index].iter().map(move |&b| [a, b]));
    let mut selected = pairs.max_by_key(score_pair).map_or(openings.clone(), Vec::from);

    selected.sort_by_key(|&Opening { position, label }| {
        let direction = label.map_or(0, |label| arrow_direction(detected, label));
        (-direction, nearest_side(detected, position), position.y, position.x)
    });
    let to_candidate = |Opening { position, .. }| Candidate {
        position,
        source: EndpointSource::Opening(nearest_side(detected, position)),
    };
    selected.into_iter().map(to_candidate).collect()
}

/// Returns the conventional endpoints for an image that shows none, or only `shown`.
fn default_endpoints(detected: &DetectedGrid, shown: Option<GridPoint>) -> Vec<Candidate> {
    let (grid, floor) = (&detected.grid, &detected.floor);
    let Some(largest_label) = floor.largest_label() else { return Vec::new() };
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let inset = u32::from(detected.kind == GridKind::Cells);
    let center = GridPoint::new((right / 2) | inset, (bottom / 2) | inset);
    let defaults: &[DefaultPosition] = match shown {
        None => &[DefaultPosition::TopLeft, DefaultPosition::BottomRight],
        Some(shown) if tile_distance(shown, center) > right.min(bottom) as f32 / 4.0 => {
            &[DefaultPosition::Center]
        }
        Some(_) => &[DefaultPosition::TopLeft],
    };
    let to_candidate = |&default: &DefaultPosition| {
        let target = match default {
            DefaultPosition::TopLeft => GridPoint::new(inset, inset),
            DefaultPosition::BottomRight => {
                GridPoint::new(right.saturating_sub(inset), bottom.saturating_sub(inset))
            }
            DefaultPosition::Center => center,
        };
        let nearest_in_runs = floor.runs(&floor.list[largest_label]).map(|run| {
            GridPoint::new((target.x as usize).clamp(run.x().start, run.x().end - 1) as u32, run.y() as u32)
        });
        let position =
            nearest_in_runs.min_by(|&a, &b| tile_distance(a, target).total_cmp(&tile_distance(b, target)))?;
        Some(Candidate { position, source: EndpointSource::Default(default) })
    };
    defaults.iter().filter_map(to_candidate).collect()
}

/// Returns `true` if `marker` is inside the grid, and on or near the floor.
fn is_on_floor(detected: &DetectedGrid, marker: &Marker) -> bool {
    let [x, y] = image_to_tile(detected, marker.center);
    (0.0..detected.grid.width() as f32).contains(&x)
        && (0.0..detected.grid.height() as f32).contains(&y)
        && nearest_floor(detected, marker.center)
            .is_some_and(|floor| marker_distance(detected, marker, floor) < detected.pitch * 0.8)
}

/// Returns the opening that `marker` is next to.
fn adjacent_opening(detected: &DetectedGrid, marker: &Marker) -> Option<GridPoint> {
    let distance_to = |&opening: &GridPoint| marker_distance(detected, marker, opening);
    let nearest =
        detected.openings.iter().copied().min_by(|a, b| distance_to(a).total_cmp(&distance_to(b)))?;
    let max_distance = 1.5 * detected.pitch + size_in_tiles(detected, marker).min(8.0 * detected.pitch) / 2.0;
    (distance_to(&nearest) < max_distance).then_some(nearest)
}

/// Returns 1 for an arrow that points into the maze, −1 for one that points out, and 0 for any other marker.
fn arrow_direction(detected: &DetectedGrid, marker: &Marker) -> i32 {
    let center_tile = GridPoint::new(detected.grid.width() / 2, detected.grid.height() / 2);
    let maze_center = from_kurbo(detected.transform.tile_center(center_tile));
    let inward_offset =
        (distance(marker.center, maze_center) - distance(marker.centroid, maze_center)) / marker.size;
    i32::from(inward_offset > 0.03) - i32::from(inward_offset < -0.03)
}

fn nearest_side(detected: &DetectedGrid, GridPoint { x, y }: GridPoint) -> MazeSide {
    let (to_right, to_bottom) = (detected.grid.width() - 1 - x, detected.grid.height() - 1 - y);
    (y, MazeSide::Top)
        .min((x, MazeSide::Left))
        .min((to_right, MazeSide::Right))
        .min((to_bottom, MazeSide::Bottom))
        .1
}

fn nearest_floor(detected: &DetectedGrid, image_point: Point2) -> Option<GridPoint> {
    detected.transform.nearest_floor(&detected.grid, to_kurbo(image_point))
}

fn floor_label(detected: &DetectedGrid, position: GridPoint) -> Option<usize> {
    detected.floor.label_at((position.x as usize, position.y as usize))
}

fn image_to_tile(detected: &DetectedGrid, image_point: Point2) -> Point2 {
    from_kurbo(detected.transform.image_to_tile(to_kurbo(image_point)))
}

/// Returns the distance in tiles from `marker` to the center of the tile at `position`.
fn marker_distance(detected: &DetectedGrid, marker: &Marker, position: GridPoint) -> f32 {
    distance(image_to_tile(detected, marker.center), [position.x as f32 + 0.5, position.y as f32 + 0.5])
}

fn size_in_tiles(detected: &DetectedGrid, marker: &Marker) -> f32 {
    let [x, y] = marker.center;
    distance(image_to_tile(detected, marker.center), image_to_tile(detected, [x + marker.size, y]))
}

fn tile_distance(a: GridPoint, b: GridPoint) -> f32 {
    distance([a.x as f32, a.y as f32], [b.x as f32, b.y as f32])
}
