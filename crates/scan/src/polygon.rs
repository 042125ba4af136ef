//! Single-precision points and convex polygons. The y axis points down, and vertices run clockwise.

/// A continuous position. The stages compute in `f32`, and index it by axis.
pub type Point2 = [f32; 2];

#[inline(always)]
pub fn from_kurbo(point: kurbo::Point) -> Point2 {
    [point.x as f32, point.y as f32]
}

#[inline(always)]
pub fn to_kurbo([x, y]: Point2) -> kurbo::Point {
    kurbo::Point::new(x.into(), y.into())
}

pub fn pixel_center((x, y): (usize, usize)) -> Point2 {
    [x as f32 + 0.5, y as f32 + 0.5]
}

pub fn distance(a: Point2, b: Point2) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

pub fn lerp(a: Point2, b: Point2, fraction: f32) -> Point2 {
    [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction]
}

/// Returns (b − a) × (c − a): twice the area of the triangle, positive if it runs clockwise.
pub fn cross_product(a: Point2, b: Point2, c: Point2) -> f32 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Returns the intersection of two lines, which is not finite if they are parallel.
pub fn intersect_lines([a, b]: [Point2; 2], [c, d]: [Point2; 2]) -> Point2 {
    let (offset_a, offset_b) = (cross_product(c, d, a), cross_product(c, d, b));
    lerp(a, b, offset_a / (offset_a - offset_b))
}

pub fn edges(polygon: &[Point2]) -> impl Iterator<Item = [Point2; 2]> {
    (0..polygon.len()).map(|i| [polygon[i], polygon[(i + 1) % polygon.len()]])
}

pub fn area(polygon: &[Point2]) -> f32 {
    edges(polygon).map(|[a, b]| cross_product(polygon[0], a, b) / 2.0).sum()
}

/// Returns `true` if `point` is at least `inset` inside every edge. A negative `inset` enlarges the polygon.
pub fn contains_point(polygon: &[Point2], point: Point2, inset: f32) -> bool {
    edges(polygon).all(|[a, b]| cross_product(a, b, point) >= inset * distance(a, b))
}

/// Returns `true` if `corners` form a convex quadrilateral in clockwise order.
pub fn is_convex(corners: &[Point2; 4]) -> bool {
    (0..4).all(|i| cross_product(corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]) > 1.0)
}

/// Returns the largest deviation in pixels of a quadrilateral's edge from its axis.
pub fn max_skew([a, b, c, d]: [Point2; 4]) -> f32 {
    [a[1] - b[1], b[0] - c[0], c[1] - d[1], d[0] - a[0]].map(f32::abs).into_iter().fold(0.0, f32::max)
}

/// Returns the lengths of a quadrilateral's longer horizontal edge and longer vertical edge.
pub fn quad_size([a, b, c, d]: [Point2; 4]) -> [f32; 2] {
    [distance(a, b).max(distance(d, c)), distance(a, d).max(distance(b, c))]
}

/// Returns the convex hull of `points`, by Andrew's monotone chain algorithm.
pub fn convex_hull(mut points: Vec<Point2>) -> Vec<Point2> {
    points.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let mut hull: Vec<Point2> = Vec::new();
    for _ in 0..2 {
        let chain_start = hull.len();
        for &point in &points {
            while matches!(hull[chain_start..], [.., a, b] if cross_product(a, b, point) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// Returns a quadrilateral that encloses `hull`, starting at its top left corner.
///
/// It repeatedly removes the edge whose two neighbors, extended until they meet, add the least area.
/// This also restores a corner that is missing from the hull.
pub fn enclosing_quad(hull: &[Point2]) -> Option<[Point2; 4]> {
    let mut corners = hull.to_vec();
    while corners.len() > 4 {
        let count = corners.len();
        let try_remove_edge = |i: usize| {
            let [a, b, c, d] = [count - 1, 0, 1, 2].map(|offset| corners[(i + offset) % count]);
            let apex = intersect_lines([a, b], [c, d]);
            let added_area = cross_product(b, apex, c);
            (added_area.is_finite() && added_area > -1.0).then_some((i, apex, added_area))
        };
        let (i, apex, _) = (0..count).filter_map(try_remove_edge).min_by(|a, b| a.2.total_cmp(&b.2))?;
        corners[i] = apex;
        corners.remove((i + 1) % count);
    }
    let mut corners: [Point2; 4] = corners.try_into().ok()?;
    let x_alignment = |i: usize| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|offset| corners[(i + offset) % 4]);
        (b[0] - a[0]) / distance(a, b) + (c[0] - d[0]) / distance(c, d)
    };
    let top_left = (0..4).max_by(|&a, &b| x_alignment(a).total_cmp(&x_alignment(b)))?;
    corners.rotate_left(top_left);
    Some(corners)
}
