//! A two-dimensional array, and rectangles in it.

use std::ops::{Index, IndexMut, Range};

use clew::Result;

use crate::polygon::Point2;

/// The column and row of a pixel or tile.
pub type Position = (usize, usize);

/// The offsets of the eight neighbors, clockwise from north. Those at even indices share an edge.
pub const NEIGHBORS_8: [(isize, isize); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// The offsets of the four neighbors that share an edge, clockwise from north.
pub const NEIGHBORS_4: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// A rectangle of whole pixels or tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Rect {
    pub x: Range<usize>,
    pub y: Range<usize>,
}

impl Rect {
    pub fn from_position((x, y): Position) -> Self {
        Self { x: x..x + 1, y: y..y + 1 }
    }

    pub fn max_side(&self) -> f32 {
        self.x.len().max(self.y.len()) as f32
    }

    pub fn area(&self) -> usize {
        self.x.len() * self.y.len()
    }

    pub fn center(&self) -> Point2 {
        [&self.x, &self.y].map(|range| (range.start + range.end) as f32 / 2.0)
    }

    /// Returns the positions in row-major order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let columns = self.x.clone();
        self.y.clone().flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// Returns the rectangle enlarged by `margin` on every side, and clipped to `image`.
    pub fn inflate<T>(&self, margin: usize, image: &Image<T>) -> Self {
        let inflate =
            |range: &Range<usize>, size| range.start.saturating_sub(margin)..(range.end + margin).min(size);
        Self { x: inflate(&self.x, image.width), y: inflate(&self.y, image.height) }
    }

    /// Returns the corners, clockwise from the top left.
    pub fn corners(&self) -> [Point2; 4] {
        let Self { x, y } = self;
        [(x.start, y.start), (x.end, y.start), (x.end, y.end), (x.start, y.end)]
            .map(|(x, y)| [x as f32, y as f32])
    }

    /// Returns the number of positions that are in both rectangles.
    pub fn overlap_area(&self, other: &Self) -> usize {
        let overlap =
            |a: &Range<usize>, b: &Range<usize>| a.end.min(b.end).saturating_sub(a.start.max(b.start));
        overlap(&self.x, &other.x) * overlap(&self.y, &other.y)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            x: self.x.start.min(other.x.start)..self.x.end.max(other.x.end),
            y: self.y.start.min(other.y.start)..self.y.end.max(other.y.end),
        }
    }
}

/// Like `vec![value; length]`, but returns an error if the allocation fails.
pub fn try_filled_vec<T: Clone>(length: usize, value: T) -> Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(length)?;
    values.resize(length, value);
    Ok(values)
}

/// Returns the maximal ranges of `row` that equal `value`.
pub fn find_runs(row: &[u8], value: u8) -> impl Iterator<Item = Range<usize>> {
    let mut x = 0;
    std::iter::from_fn(move || {
        while *row.get(x)? != value {
            x += 1;
        }
        let start = x;
        while x < row.len() && row[x] == value {
            x += 1;
        }
        Some(start..x)
    })
}

/// One value for each pixel or tile, in row-major order. Its constructors fail if memory runs out.
pub struct Image<T = u8> {
    pub width: usize,
    pub height: usize,
    pub values: Vec<T>,
}

impl<T: Copy + Default> Image<T> {
    pub fn new(width: usize, height: usize, value: T) -> Result<Self> {
        Ok(Self { width, height, values: try_filled_vec(width.saturating_mul(height), value)? })
    }

    pub fn from_fn(width: usize, height: usize, mut value_at: impl FnMut(usize, usize) -> T) -> Result<Self> {
        let mut image = Self::new(width, height, T::default())?;
        for y in 0..height {
            for (x, value) in image.row_mut(y).iter_mut().enumerate() {
                *value = value_at(x, y);
            }
        }
        Ok(image)
    }

    pub fn map<U: Copy + Default>(&self, mut convert: impl FnMut(T) -> U) -> Result<Image<U>> {
        let mut values = Vec::new();
        values.try_reserve_exact(self.values.len())?;
        values.extend(self.values.iter().map(|&value| convert(value)));
        Ok(Image { width: self.width, height: self.height, values })
    }

    pub fn crop(&self, rect: &Rect) -> Result<Self> {
        let mut cropped = Self::new(rect.x.len(), rect.y.len(), T::default())?;
        for y in rect.y.clone() {
            cropped.row_mut(y - rect.y.start).copy_from_slice(&self.row(y)[rect.x.clone()]);
        }
        Ok(cropped)
    }

    pub fn transpose(&self) -> Result<Self> {
        Self::from_fn(self.height, self.width, |x, y| self[(y, x)])
    }

    /// Returns the rectangle of the whole image.
    pub fn rect(&self) -> Rect {
        Rect { x: 0..self.width, y: 0..self.height }
    }

    /// Returns the bounding box of the values that satisfy `predicate`.
    pub fn bounding_box(&self, predicate: impl Fn(T) -> bool) -> Option<Rect> {
        let row_bounds = |y| {
            let first = self.row(y).iter().position(|&value| predicate(value))?;
            let last = self.row(y).iter().rposition(|&value| predicate(value))?;
            Some(Rect { x: first..last + 1, y: y..y + 1 })
        };
        (0..self.height).filter_map(row_bounds).reduce(|bounds, row| bounds.union(&row))
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[T] {
        &self.values[y * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [T] {
        &mut self.values[y * self.width..][..self.width]
    }

    /// Returns the value at a position, or `None` outside the image.
    #[inline(always)]
    pub fn get(&self, (x, y): Position) -> Option<T> {
        (x < self.width && y < self.height).then(|| self[(x, y)])
    }

    /// Returns the value at an offset from a position, or `None` outside the image.
    #[inline(always)]
    pub fn neighbor(&self, (x, y): Position, (dx, dy): (isize, isize)) -> Option<T> {
        self.get((x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)))
    }

    /// Returns the value of the pixel that contains a point, or `None` outside the image.
    #[inline(always)]
    pub fn sample(&self, [x, y]: Point2) -> Option<T> {
        if x >= 0.0 && y >= 0.0 { self.get((x as usize, y as usize)) } else { None }
    }
}

impl<T> Index<Position> for Image<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, (x, y): Position) -> &T {
        &self.values[y * self.width + x]
    }
}

impl<T> IndexMut<Position> for Image<T> {
    #[inline(always)]
    fn index_mut(&mut self, (x, y): Position) -> &mut T {
        &mut self.values[y * self.width + x]
    }
}
