//! A route from the start to an exit, and its reconstruction from parent pointers.

use std::task::{Poll, ready};

use super::DiagonalCost;
use crate::maze::{Direction, Grid, Point, Tile};
use crate::memory::AllocError;

/// A path from the start to an exit.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    /// Every tile on the path, from the start to the exit inclusive.
    pub points: Vec<Point>,
    /// The sum of the moves' costs. It uses the exact √2, not a search's integer approximation.
    pub cost: f64,
}

impl Route {
    /// Returns the number of moves.
    pub fn move_count(&self) -> u32 {
        self.points.len().saturating_sub(1) as u32
    }

    /// Returns the direction of the move to `points[index]`, or `None` if `index` is 0 or out of bounds.
    pub fn arrival_direction(&self, index: usize) -> Option<Direction> {
        Direction::between(*self.points.get(index.checked_sub(1)?)?, *self.points.get(index)?)
    }

    /// Returns the number of changes of direction.
    pub fn turn_count(&self) -> u32 {
        let is_turn =
            |[from, via, to]: &&[Point; 3]| from.x + to.x != 2 * via.x || from.y + to.y != 2 * via.y;
        self.points.array_windows().filter(is_turn).count() as u32
    }
}

/// Builds a route incrementally, since it may have millions of points.
#[derive(Default)]
pub(super) struct RouteBuilder {
    points: Vec<Point>,
    is_reversed: bool,
}

impl RouteBuilder {
    /// The maximum number of points that one call appends.
    const MAX_CHUNK_LEN: usize = 1 << 18;
    /// Points are collected in a stack buffer of this length, which keeps allocation out of the inner loop.
    const BUFFER_LEN: usize = 128;

    /// Appends points by following `next_direction` from the last point, or from `origin` if there is none.
    /// Returns `Poll::Ready` on reaching a tile for which `next_direction` returns `None`.
    #[inline(always)]
    pub fn follow(
        &mut self,
        grid: &Grid,
        origin: Point,
        mut next_direction: impl FnMut(Tile) -> Option<Direction>,
    ) -> Poll<Result<(), AllocError>> {
        let mut point = self.points.pop().unwrap_or(origin);
        let mut tile = grid.tile(point);
        let offsets = Direction::ALL.map(|direction| grid.neighbor(Tile(0), direction).0);
        let mut buffer = [point; Self::BUFFER_LEN];
        for _ in 0..Self::MAX_CHUNK_LEN / Self::BUFFER_LEN {
            let (mut len, mut is_complete) = (0, false);
            while len < Self::BUFFER_LEN && !is_complete {
                buffer[len] = point;
                len += 1;
                match next_direction(tile) {
                    Some(direction) => {
                        point = point.offset_by(direction);
                        tile = Tile(tile.0.wrapping_add(offsets[direction as usize]));
                    }
                    None => is_complete = true,
                }
            }
            self.points.try_reserve(len + 1)?;
            self.points.extend_from_slice(&buffer[..len]);
            if is_complete {
                return Poll::Ready(Ok(()));
            }
        }
        self.points.push(point);
        Poll::Pending
    }

    /// Like [`follow`](Self::follow), for parent pointers that lead from `end` to the start. On reaching the
    /// start, it reverses the points, so that `end` is last. Later calls do nothing.
    #[inline(always)]
    pub fn follow_parents(
        &mut self,
        grid: &Grid,
        end: Point,
        parent_direction: impl FnMut(Tile) -> Option<Direction>,
    ) -> Poll<Result<(), AllocError>> {
        if !self.is_reversed {
            ready!(self.follow(grid, end, parent_direction))?;
            self.points.reverse();
            self.is_reversed = true;
        }
        Poll::Ready(Ok(()))
    }

    /// Returns the route, with its cost on `grid`.
    pub fn build(self, grid: &Grid, diagonal_cost: DiagonalCost) -> Route {
        let (mut straight_sum, mut diagonal_sum) = (0_u32, 0_u32);
        let uniform_cost = grid.is_uniform().then(|| grid.max_cost());
        for &[from, to] in self.points.array_windows() {
            let is_diagonal = (from.x != to.x) & (from.y != to.y);
            let terrain_cost = u32::from(uniform_cost.unwrap_or_else(|| grid.cost(grid.tile(to))));
            diagonal_sum += terrain_cost * u32::from(is_diagonal);
            straight_sum += terrain_cost * u32::from(!is_diagonal);
        }
        let cost = match diagonal_cost {
            // A single division rounds correctly: 3 × 1.4 is 4.2, not 4.199….
            DiagonalCost::Rounded => (f64::from(straight_sum) * 5.0 + f64::from(diagonal_sum) * 7.0) / 5.0,
            _ => f64::from(straight_sum) + f64::from(diagonal_sum) * diagonal_cost.value(),
        };
        Route { points: self.points, cost }
    }
}
