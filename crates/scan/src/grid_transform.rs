//! The position of a maze's tiles in its image.

use clew::maze::{Grid, Point as GridPoint, WALL};
use kurbo::{Point, Vec2};
use serde::{Deserialize, Serialize};

use crate::homography::Homography;

/// The map between tile coordinates and image pixels. Both are continuous: the tile or pixel (3, 4)
/// spans 3..4 × 4..5.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridTransform {
    /// The x coordinate of each column's left edge, and of the last one's right edge, in the rectified image.
    column_edges: Vec<f32>,
    row_edges: Vec<f32>,
    rectified_to_image: Homography,
    image_to_rectified: Homography,
    /// Whether odd rows and columns are cells, and even ones the walls between them.
    is_lattice: bool,
}

impl GridTransform {
    pub(crate) fn new(
        column_edges: Vec<f32>,
        row_edges: Vec<f32>,
        rectified_to_image: Homography,
        is_lattice: bool,
    ) -> Self {
        let image_to_rectified = rectified_to_image.inverse();
        Self { column_edges, row_edges, rectified_to_image, image_to_rectified, is_lattice }
    }

    /// Returns the image position of `tile_point`.
    pub fn tile_to_image(&self, tile_point: Point) -> Point {
        let x = tile_to_rectified(&self.column_edges, tile_point.x);
        self.rectified_to_image.apply(Point::new(x, tile_to_rectified(&self.row_edges, tile_point.y)))
    }

    /// Returns the tile coordinates of `image_point`, which may lie outside the grid.
    pub fn image_to_tile(&self, image_point: Point) -> Point {
        let Point { x, y } = self.image_to_rectified.apply(image_point);
        Point::new(rectified_to_tile(&self.column_edges, x), rectified_to_tile(&self.row_edges, y))
    }

    /// Returns the image position of the center of the tile at `position`.
    pub fn tile_center(&self, position: GridPoint) -> Point {
        self.tile_to_image(Point::new(f64::from(position.x) + 0.5, f64::from(position.y) + 0.5))
    }

    /// Returns the floor tile of `grid` nearest to `image_point`, or on a lattice the cell that contains it.
    /// Returns `None` if `grid` has no floor or the point is not finite.
    pub fn nearest_floor(&self, grid: &Grid, image_point: Point) -> Option<GridPoint> {
        // The offset makes a whole coordinate select the pixel that starts there, despite rounding errors.
        let image_point = image_point + Vec2::splat(1e-3);
        let Point { x, y } = self.image_to_tile(image_point);
        if !(x + y).is_finite() {
            return None;
        }
        let is_floor = |position: GridPoint| grid.get(position) != WALL;
        let clamped = GridPoint::new((x as u32).min(grid.width() - 1), (y as u32).min(grid.height() - 1));
        let cell = GridPoint::new(nearest_cell(x, clamped.x), nearest_cell(y, clamped.y));
        let is_inside = x >= 0.0 && y >= 0.0 && grid.contains(GridPoint::new(x as u32, y as u32));
        if self.is_lattice && is_inside && is_floor(cell) {
            return Some(cell);
        }
        if is_floor(clamped) {
            return Some(clamped);
        }

        let distance = |position: GridPoint| {
            let offset = self.tile_center(position) - image_point;
            offset.x.hypot(offset.y)
        };
        let max_radius = grid.width().max(grid.height());
        let first_radius =
            (1..max_radius).find(|&radius| square_ring(grid, clamped, radius).any(is_floor))?;
        // Tiles need not be square in the image, so a later ring can contain a nearer tile.
        (first_radius..=2 * first_radius + 1)
            .flat_map(|radius| square_ring(grid, clamped, radius))
            .filter(|&position| is_floor(position))
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }
}

/// Returns the odd index of the lattice cell at `coordinate`, which lies in `tile`. The first half of an
/// inner wall belongs to the cell before it.
fn nearest_cell(coordinate: f64, tile: u32) -> u32 {
    let is_in_first_half = tile >= 2 && tile.is_multiple_of(2) && coordinate - f64::from(tile) < 0.51;
    (coordinate as u32 | 1) - if is_in_first_half { 2 } else { 0 }
}

/// Returns the tiles of `grid` at Chebyshev distance `radius` from `center`.
fn square_ring(grid: &Grid, center: GridPoint, radius: u32) -> impl Iterator<Item = GridPoint> {
    let span = move |middle: u32, size: u32| middle.saturating_sub(radius)..(middle + radius + 1).min(size);
    let sides = move |middle: u32, size: u32| {
        [middle.wrapping_sub(radius), middle + radius].into_iter().filter(move |&side| side < size)
    };
    let (width, height) = (grid.width(), grid.height());
    let horizontal = sides(center.y, height).flat_map(move |y| span(center.x, width).map(move |x| (x, y)));
    let vertical = sides(center.x, width).flat_map(move |x| span(center.y, height).map(move |y| (x, y)));
    horizontal.chain(vertical).map(|(x, y)| GridPoint::new(x, y))
}

/// The evenly spaced approximation of a list of edges, which extrapolates beyond the grid.
struct UniformAxis {
    first_edge: f64,
    length: f64,
    tile_count: f64,
}

impl UniformAxis {
    fn new(edges: &[f32]) -> Self {
        match *edges {
            [first, .., last] => Self {
                first_edge: first.into(),
                length: f64::from(last) - f64::from(first),
                tile_count: (edges.len() - 1) as f64,
            },
            _ => Self { first_edge: 0.0, length: 1.0, tile_count: 1.0 },
        }
    }
}

fn tile_to_rectified(edges: &[f32], tile: f64) -> f64 {
    match edges.get(tile as usize..) {
        Some(&[start, end, ..]) if tile >= 0.0 => f64::from(start) + f64::from(end - start) * tile.fract(),
        _ => {
            let axis = UniformAxis::new(edges);
            axis.first_edge + axis.length * tile / axis.tile_count
        }
    }
}

fn rectified_to_tile(edges: &[f32], coordinate: f64) -> f64 {
    let axis = UniformAxis::new(edges);
    let estimate = (coordinate - axis.first_edge) / axis.length * axis.tile_count;
    let interpolate_in = |tile: usize| match edges.get(tile..) {
        Some(&[start, end, ..]) if (f64::from(start)..f64::from(end)).contains(&coordinate) => {
            Some(tile as f64 + (coordinate - f64::from(start)) / f64::from(end - start))
        }
        _ => None,
    };
    // The estimate is usually in the right tile, which saves the binary search.
    interpolate_in(estimate as usize)
        .or_else(|| {
            interpolate_in(edges.partition_point(|&edge| f64::from(edge) <= coordinate).wrapping_sub(1))
        })
        .unwrap_or(estimate)
}
