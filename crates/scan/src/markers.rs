//! Endpoint markers: dots, boxes, letters and arrows. They are removed from the foreground.

use clew::Result;

use crate::binarize::{BACKGROUND, FOREGROUND, OCCLUDED};
use crate::color::{Hue, Rgb};
use crate::components::{Component, ConnectedComponents, Connectivity};
use crate::homography::Homography;
use crate::image::{Image, NEIGHBORS_4, Position, Rect};
use crate::image_stats::ImageStats;
use crate::polygon::{Point2, distance};
use crate::statistics::percentile;
use crate::stroke_widths::StrokeWidths;

/// The smallest [`ImageStats::chroma_distance`] of a marker. Tinted light and JPEG artifacts stay below it.
pub const MIN_MARKER_CHROMA: f32 = 42.0;
/// The side of a JPEG chroma block.
const JPEG_BLOCK_PX: f32 = 16.0;
/// With more markers than this, all are treated as decoration.
const MAX_MARKER_COUNT: usize = 200;

#[derive(Clone, Debug)]
pub struct Marker {
    /// The center of the bounding box.
    pub center: Point2,
    /// The longer side of the bounding box.
    pub size: f32,
    /// `None` for a marker in the color of the walls.
    pub hue: Option<Hue>,
    /// The center of mass. In an arrow it is offset towards the head.
    pub centroid: Point2,
}

impl Marker {
    pub fn from_component(components: &ConnectedComponents, component: &Component, hue: Option<Hue>) -> Self {
        let bounds = &component.bounds;
        Self {
            center: bounds.center(),
            size: bounds.max_side(),
            hue,
            centroid: components.centroid(component),
        }
    }

    /// Returns a marker that has no direction.
    pub fn symmetric(center: Point2, size: f32, hue: Option<Hue>) -> Self {
        Self { center, size, hue, centroid: center }
    }

    pub fn transform(&self, homography: &Homography) -> Self {
        let center = homography.apply_f32(self.center);
        let size = distance(center, homography.apply_f32([self.center[0] + self.size, self.center[1]]));
        Self { center, size, hue: self.hue, centroid: homography.apply_f32(self.centroid) }
    }
}

/// Merges markers of the same hue that are about as close as their size, such as the letters of a word.
pub fn merge_nearby_markers(markers: Vec<Marker>) -> Vec<Marker> {
    if markers.len() > MAX_MARKER_COUNT {
        return Vec::new();
    }
    let mut clusters: Vec<Vec<Marker>> = Vec::new();
    for marker in markers {
        let is_near = |other: &Marker| {
            other.hue == marker.hue
                && distance(other.center, marker.center) < 1.4 * other.size.max(marker.size)
        };
        let mut cluster: Vec<Marker> =
            clusters.extract_if(.., |cluster| cluster.iter().any(is_near)).flatten().collect();
        cluster.push(marker);
        clusters.push(cluster);
    }
    let merge = |cluster: Vec<Marker>| {
        if let [only] = &cluster[..] {
            return only.clone();
        }
        let center = [0, 1]
            .map(|axis| cluster.iter().map(|marker| marker.center[axis]).sum::<f32>() / cluster.len() as f32);
        let size = cluster
            .iter()
            .map(|marker| 2.0 * distance(marker.center, center) + marker.size)
            .fold(0.0, f32::max);
        Marker::symmetric(center, size, cluster[0].hue)
    };
    clusters.into_iter().map(merge).collect()
}

/// Three representations of the working image.
pub struct Layers<'a> {
    pub colors: &'a Image<Rgb>,
    /// Walls are dark.
    pub intensities: &'a Image,
    pub binary: &'a mut Image,
}

/// Returns the colored markers, and erases them from `layers.binary` along with any route drawn in color.
pub fn extract_colored_markers(
    mut layers: Layers,
    stats: &ImageStats,
    maze_bounds: &Rect,
    widths: StrokeWidths,
) -> Result<Vec<Marker>> {
    let is_gray = |[r, g, b]: Rgb| f32::from(r.max(g).max(b) - r.min(g).min(b)) < MIN_MARKER_CHROMA;
    let mask = layers
        .colors
        .map(|color| u8::from(!is_gray(color) && stats.chroma_distance(color) > MIN_MARKER_CHROMA))?;
    let colored = ConnectedComponents::find(&mask, 1, Connectivity::Eight)?;
    let max_marker_size = (3.0 * widths.pitch()).max(maze_bounds.max_side() / 10.0);
    let (small, large): (Vec<&Component>, Vec<&Component>) =
        colored.list.iter().partition(|component| component.bounds.max_side() <= max_marker_size);

    // The count of edge pixels measures the length of strokes, whatever their thickness.
    let is_edge = |&(x, y): &Position| {
        layers.binary[(x, y)] == FOREGROUND
            && [(-1, 0), (0, -1)]
                .into_iter()
                .any(|offset| layers.binary.neighbor((x, y), offset) != Some(FOREGROUND))
            && maze_bounds.x.contains(&x)
            && maze_bounds.y.contains(&y)
    };
    let colored_length: usize =
        large.iter().map(|component| colored.positions(component).filter(is_edge).count()).sum();
    if colored_length > 0 && colored_length * 5 > 2 * maze_bounds.positions().filter(is_edge).count() {
        // The walls themselves are multicolored.
        return Ok(Vec::new());
    }
    let routes: Vec<_> = large
        .into_iter()
        .filter(|component| is_detached(&colored, component, layers.binary, widths))
        .collect();
    for route in routes {
        erase_component(&colored, route, &mut layers, stats, BACKGROUND);
    }
    let mut markers = Vec::new();
    for component in small {
        if component.bounds.max_side() >= widths.corridor / 8.0 && component.area >= 3 {
            let color = erase_component(&colored, component, &mut layers, stats, OCCLUDED);
            let marker = Marker::from_component(&colored, component, Some(Hue::from_rgb(color)));
            markers.push((stats.chroma_distance(color), marker));
        }
    }
    Ok(remove_jpeg_artifacts(markers))
}

/// Sorts markers by decreasing chroma, and drops the weak ones that compression leaves beside the two strongest.
fn remove_jpeg_artifacts(mut markers: Vec<(f32, Marker)>) -> Vec<Marker> {
    markers.sort_by(|a, b| b.0.total_cmp(&a.0));
    let min_chroma = markers.get(1).map_or(0.0, |(chroma, _)| chroma * 0.6);
    let is_artifact = |(chroma, marker): &(f32, Marker)| {
        *chroma < min_chroma
            && markers
                .iter()
                .take(2)
                .any(|(_, strong)| distance(strong.center, marker.center) < strong.size + JPEG_BLOCK_PX)
    };
    markers.iter().filter(|entry| !is_artifact(entry)).map(|(_, marker)| marker.clone()).collect()
}

/// Returns `true` if almost no other foreground touches `component`. A wall touches other walls, and a route does not.
fn is_detached(
    colored: &ConnectedComponents,
    component: &Component,
    binary: &Image,
    widths: StrokeWidths,
) -> bool {
    let offset = if widths.corridor > 8.0 { 2 } else { 1 };
    let is_other_foreground = |(x, y): Position, dx: isize| {
        binary.neighbor((x, y), (dx, 0)) == Some(FOREGROUND)
            && colored.label_at((x.wrapping_add_signed(dx), y)).is_none()
    };
    let touching_runs = colored.runs(component).filter(|run| {
        is_other_foreground((run.x().start, run.y()), -offset)
            || is_other_foreground((run.x().end - 1, run.y()), offset)
    });
    touching_runs.count() * 200 < colored.runs(component).count()
}

/// Sets `component` and its blurred border to `replacement`, except where a darker wall shows through.
/// Returns its median color.
fn erase_component(
    colored: &ConnectedComponents,
    component: &Component,
    layers: &mut Layers,
    stats: &ImageStats,
    replacement: u8,
) -> Rgb {
    let Layers { colors, intensities, binary } = layers;
    let sampled_positions = colored.positions(component).step_by(component.area / 500 + 1);
    let mut samples: Vec<_> =
        sampled_positions.map(|position| (intensities[position], colors[position])).collect();
    let (median_intensity, median_color) = percentile(&mut samples, 0.5).unwrap_or_default();
    let min_intensity = median_intensity.saturating_sub(stats.contrast() / 6);
    for position in colored.positions(component) {
        let is_colored = |offset| {
            colors
                .neighbor(position, offset)
                .is_some_and(|color| stats.chroma_distance(color) > MIN_MARKER_CHROMA)
        };
        if NEIGHBORS_4.into_iter().all(is_colored) {
            if intensities[position] >= min_intensity {
                binary[position] = replacement;
            }
            continue;
        }
        // On the border, replace only the pixels that were classified as foreground.
        for neighbor in Rect::from_position(position).inflate(1, binary).positions() {
            if binary[neighbor] == FOREGROUND
                && intensities[neighbor] >= min_intensity
                && stats.chroma_distance(colors[neighbor]) > MIN_MARKER_CHROMA / 2.0
            {
                binary[neighbor] = replacement;
            }
        }
    }
    median_color
}
