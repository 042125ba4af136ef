//! The tiles that a line, a rectangle or a flood fill covers.

use std::ops::Range;

use clew::maze::Point;

/// Returns the tiles from `from` to `to`, turning only every `stride` tiles. No step is diagonal, so a wall has
/// no gap and a corridor can be walked.
pub fn trace_line(from: Point, to: Point, stride: u32) -> impl Iterator<Item = Point> {
    let (width, height) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
    let step_towards = |from: u32, to: u32| if from < to { from + 1 } else { from - 1 };
    let stride = u64::from(stride);
    std::iter::successors(Some(from), move |position| {
        let (x, y) = (u64::from(position.x.abs_diff(from.x)), u64::from(position.y.abs_diff(from.y)));
        let is_x_behind = (2 * x + stride) * height < (2 * y + stride) * width;
        if x % stride > 0 || y % stride == 0 && x < width && (y == height || is_x_behind) {
            Some(Point::new(step_towards(position.x, to.x), position.y))
        } else {
            (y < height).then(|| Point::new(position.x, step_towards(position.y, to.y)))
        }
    })
}

/// Returns the tiles of the rectangle with the corners `from` and `to`, or only its outline if `is_hollow`.
pub fn trace_rectangle(from: Point, to: Point, is_hollow: bool) -> impl Iterator<Item = Point> {
    let (columns, rows) = (from.x.min(to.x)..=from.x.max(to.x), from.y.min(to.y)..=from.y.max(to.y));
    rows.flat_map(move |y| columns.clone().map(move |x| Point::new(x, y))).filter(move |position| {
        !is_hollow || [from.x, to.x].contains(&position.x) || [from.y, to.y].contains(&position.y)
    })
}

/// One step of a scanline fill. Returns the columns of the span of `is_fillable` tiles around `seed`, and pushes
/// a seed for each adjacent span in the rows above and below.
pub fn find_fill_span(
    seed: Point,
    seeds: &mut Vec<Point>,
    is_fillable: impl Fn(Point) -> bool,
) -> Range<u32> {
    let is_in_span = |x| is_fillable(Point::new(x, seed.y));
    let Some(left) = (0..=seed.x).rev().take_while(|&x| is_in_span(x)).last() else { return 0..0 };
    let span = left..(seed.x..).find(|&x| !is_in_span(x)).unwrap_or(left);
    for y in [seed.y.wrapping_sub(1), seed.y + 1] {
        let begins_span =
            |&x: &u32| is_fillable(Point::new(x, y)) && (x == left || !is_fillable(Point::new(x - 1, y)));
        seeds.extend(span.clone().filter(begins_span).map(|x| Point::new(x, y)));
    }
    span
}
