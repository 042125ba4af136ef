//! Single-precision points.

pub type Point2 = [f32; 2];

pub fn distance(a: Point2, b: Point2) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

pub fn to_kurbo([x, y]: Point2) -> kurbo::Point {
    kurbo::Point::new(x.into(), y.into())
}

pub fn segments_intersect([a, b]: [Point2; 2], [c, d]: [Point2; 2]) -> bool {
    let is_clockwise =
        |a: Point2, b: Point2, c: Point2| (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
    is_clockwise(a, b, c) != is_clockwise(a, b, d) && is_clockwise(c, d, a) != is_clockwise(c, d, b)
}
