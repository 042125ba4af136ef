//! Proposes the parts of an image that may hold a maze: clusters of connected edges.

use std::cmp::Reverse;

use clew::Result;

use crate::binarize::{BACKGROUND, FOREGROUND};
use crate::components::{Component, ConnectedComponents, Connectivity};
use crate::image::{Image, Rect};
use crate::polygon::{self, Point2, convex_hull, distance, pixel_center};
use crate::preprocess::WorkingImage;
use crate::rectify::find_skewed_corners;
use crate::segment::{stroke_hull, touches_border};
use crate::statistics::{percentile, stratified_samples};
use crate::stroke_widths::StrokeWidths;

const MAX_REGION_COUNT: usize = 6;
/// The number of components that start a cluster, for each edge threshold.
const SEED_COUNT: usize = 4;
/// The number of components that may join a cluster.
const MAX_COMPONENT_COUNT: usize = 60;
/// The smallest channel difference at an edge.
const MIN_EDGE_STRENGTH: u8 = 16;
const MIN_DASH_PX: f32 = 5.0;
const MIN_REGION_SIDE_PX: usize = 24;

/// Coordinates are input pixels.
#[derive(Default)]
pub struct Regions {
    /// Quadrilaterals, the most likely first.
    pub quads: Vec<[Point2; 4]>,
    /// A sample of the strong edges of the whole image.
    pub edge_points: Vec<Point2>,
}

/// Returns the regions of `working`.
pub fn find_regions(working: &WorkingImage) -> Result<Regions> {
    let colors = &working.colors;
    let gradients = Image::from_fn(colors.width, colors.height, |x, y| {
        let difference = |a, b| {
            let ([r1, g1, b1], [r2, g2, b2]): ([u8; 3], [u8; 3]) = (colors[a], colors[b]);
            r1.abs_diff(r2).max(g1.abs_diff(g2)).max(b1.abs_diff(b2))
        };
        let (left, top) = ((x.saturating_sub(1), y), (x, y.saturating_sub(1)));
        let (right, bottom) = (((x + 1).min(colors.width - 1), y), (x, (y + 1).min(colors.height - 1)));
        difference(left, right)
            .max(difference(top, bottom))
            .max(difference((x, y), right))
            .max(difference((x, y), bottom))
    })?;
    let indices = stratified_samples(0..gradients.values.len(), 30_000);
    let mut samples: Vec<u8> = indices.clone().map(|index| gradients.values[index]).collect();
    let faint = percentile(&mut samples, 0.3).unwrap_or(0).saturating_mul(4).max(MIN_EDGE_STRENGTH);
    let strong = (percentile(&mut samples, 0.99).unwrap_or(0) / 5 * 2).max(faint);

    let mut quads: Vec<[Point2; 4]> = Vec::new();
    let mut by_threshold = vec![cluster_edges(&gradients.map(|gradient| u8::from(gradient >= faint))?)?];
    if strong - faint > faint / 4 {
        by_threshold.push(cluster_edges(&gradients.map(|gradient| u8::from(gradient >= strong))?)?);
    }
    // Interleave the lists, so that the best regions of each threshold are kept.
    for &quad in
        (0..3 * SEED_COUNT).flat_map(|rank| by_threshold.iter().filter_map(move |list| list.get(rank)))
    {
        if quads.len() < MAX_REGION_COUNT && !quads.iter().any(|&other| is_same_region(quad, other)) {
            quads.push(quad);
        }
    }
    let to_input = |point| working.to_input.apply_f32(point);
    let edge_points = indices
        .filter(|&index| gradients.values[index] >= strong)
        .map(|index| to_input(pixel_center((index % colors.width, index / colors.width))));
    Ok(Regions {
        quads: quads.into_iter().map(|quad| quad.map(to_input)).collect(),
        edge_points: edge_points.collect(),
    })
}

/// Returns `true` if each corner of `a` is within 2% of the diagonal of the same corner of `b`.
pub fn is_same_region(a: [Point2; 4], b: [Point2; 4]) -> bool {
    a.iter().zip(b).all(|(&corner, other)| distance(corner, other) < 0.02 * distance(a[0], a[2]) + 2.0)
}

/// Returns the outlines of the largest clusters in `edges`. Openings and freehand gaps split the walls
/// into several components, so each seed yields two clusters: with the components that overlap it, and
/// also with those nearby.
fn cluster_edges(edges: &Image) -> Result<Vec<[Point2; 4]>> {
    let components = ConnectedComponents::find(edges, FOREGROUND, Connectivity::Eight)?;
    let is_large = |component: &&Component| component.bounds.max_side() >= MIN_REGION_SIDE_PX as f32;
    let mut ranked: Vec<&Component> = components.list.iter().filter(is_large).collect();
    ranked.sort_by_key(|component| {
        Reverse(component.perimeter * if touches_border(component, edges) { 1 } else { 2 })
    });
    ranked.truncate(MAX_COMPONENT_COUNT);

    let (mut quads, mut is_clustered) = (Vec::new(), vec![false; ranked.len()]);
    for _ in 0..SEED_COUNT {
        let Some(seed) = is_clustered.iter().position(|&is_clustered| !is_clustered) else { break };
        let mut members = vec![seed];
        let mut bounds = ranked[seed].bounds.clone();
        for max_gap_fraction in [0.02, 0.2] {
            let previous_count = members.len();
            while let Some(index) = (0..ranked.len()).find(|index| {
                !members.contains(index) && can_join(&bounds, &ranked[*index].bounds, max_gap_fraction, edges)
            }) {
                members.push(index);
                bounds = bounds.union(&ranked[index].bounds);
            }
            if max_gap_fraction < 0.1 {
                members.iter().for_each(|&index| is_clustered[index] = true);
            } else if members.len() == previous_count {
                break;
            }
            if bounds.x.len().min(bounds.y.len()) >= MIN_REGION_SIDE_PX {
                let cluster: Vec<&Component> = members.iter().map(|&index| ranked[index]).collect();
                quads.push(fit_outline(&components, &cluster, &bounds, edges)?);
            }
        }
    }
    // The dashes of a dashed wall are not connected, so the bounds of all edges are a region too.
    let strokes = components.list.iter().filter(|component| component.bounds.max_side() >= MIN_DASH_PX);
    if let Some(bounds) = strokes.map(|component| component.bounds.clone()).reduce(|a, b| a.union(&b)) {
        quads.insert(quads.len().min(2), bounds.corners());
    }
    Ok(quads)
}

/// Returns `true` if `other` is large, is near `cluster`, and is neither a frame around it nor inside it.
fn can_join(cluster: &Rect, other: &Rect, max_gap_fraction: f32, image: &Image) -> bool {
    let overlap_area = cluster.overlap_area(other);
    let is_frame = overlap_area == cluster.area() && other.area() * 10 > cluster.area() * 11;
    let is_inside = other.inflate(4, image).overlap_area(cluster) == other.inflate(4, image).area();
    let max_gap = (cluster.max_side() * max_gap_fraction) as usize;
    !is_frame
        && !is_inside
        && other.max_side() > 0.2 * cluster.max_side()
        && cluster.inflate(max_gap, image).overlap_area(other) > 0
}

/// Returns the quadrilateral around `cluster`, which is `bounds` unless it is clearly skewed.
fn fit_outline(
    components: &ConnectedComponents,
    cluster: &[&Component],
    bounds: &Rect,
    edges: &Image,
) -> Result<[Point2; 4]> {
    let mut mask = Image::new(edges.width, edges.height, BACKGROUND)?;
    cluster.iter().for_each(|component| components.fill(component, &mut mask, FOREGROUND));
    let hull = convex_hull(cluster.iter().flat_map(|component| stroke_hull(components, component)).collect());
    let widths = StrokeWidths { wall: 2.0, corridor: bounds.max_side() / 25.0 };
    // A wall on the border of the image has no outer edge, so a line that is fitted to it may slant slightly.
    let is_on_border = bounds.inflate(widths.corridor as usize, edges) == edges.rect();
    let min_skew = if is_on_border { widths.corridor } else { 2.0 };
    let skewed =
        find_skewed_corners(&mask, &hull, widths).filter(|&corners| polygon::max_skew(corners) > min_skew);
    Ok(skewed.unwrap_or_else(|| bounds.corners()))
}
