//! A maze: a grid of tiles, a start, exits, and the legal moves between tiles.

pub(crate) mod bits;
mod error;
mod grid;
mod moves;
#[cfg(feature = "serde")]
mod serialization;

use std::sync::Arc;

pub use error::{EndpointError, MazeError};
pub(crate) use grid::RevisionId;
pub use grid::{FLOOR, Grid, MAX_COST, Point, Tile, WALL};
pub use moves::{Diagonals, Direction, Neighbor};

/// A grid with a start and at least one exit, all of which are floor tiles.
///
/// The grid is reference-counted, so cloning a maze or changing its endpoints does not copy the tiles.
///
/// ```
/// use clew::maze::{FLOOR, Grid, Maze, Point};
///
/// let grid = Grid::filled(5, 3, FLOOR)?;
/// let maze = Maze::new(grid, Point::new(0, 0), vec![Point::new(4, 2)])?;
/// assert!(maze.with_endpoints(Point::new(9, 0), maze.exits().to_vec()).is_err());
/// # Ok::<(), clew::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    grid: Arc<Grid>,
    start: Point,
    exits: Vec<Point>,
    /// The exits' tiles, sorted for binary search.
    exit_tiles: Vec<Tile>,
    /// The first of `exit_tiles`, and the offset from it to the last. One comparison rejects most tiles.
    exit_span: (Tile, u32),
}

impl Maze {
    /// Returns a maze on `grid` from `start` to any of `exits`. Duplicate exits are removed.
    ///
    /// # Errors
    /// Returns [`MazeError`] if `exits` is empty, or if an endpoint is a wall or outside `grid`.
    pub fn new(grid: impl Into<Arc<Grid>>, start: Point, exits: Vec<Point>) -> Result<Self, MazeError> {
        Self::from_shared_grid(grid.into(), start, exits)
    }

    fn from_shared_grid(grid: Arc<Grid>, start: Point, mut exits: Vec<Point>) -> Result<Self, MazeError> {
        validate_endpoints(&grid, start, &exits)?;
        let mut exit_tiles: Vec<Tile> = exits.iter().map(|&exit| grid.tile(exit)).collect();
        exit_tiles.sort_unstable();
        exit_tiles.dedup();
        let mut is_seen = vec![false; exit_tiles.len()];
        exits.retain(|&exit| {
            let index = exit_tiles.partition_point(|&tile| tile < grid.tile(exit));
            !std::mem::replace(&mut is_seen[index], true)
        });
        let exit_span = (exit_tiles[0], exit_tiles[exit_tiles.len() - 1].0 - exit_tiles[0].0);
        Ok(Self { grid, start, exits, exit_tiles, exit_span })
    }

    /// Returns a maze on the same grid, from `start` to any of `exits`.
    ///
    /// # Errors
    /// The same as [`new`](Self::new).
    pub fn with_endpoints(&self, start: Point, exits: Vec<Point>) -> Result<Self, MazeError> {
        Self::from_shared_grid(self.grid.clone(), start, exits)
    }

    /// Returns the grid.
    #[inline(always)]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the start.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Returns the exits, in the order given. A route may end at any of them.
    pub fn exits(&self) -> &[Point] {
        &self.exits
    }

    /// Returns `true` if `tile` is an exit.
    #[inline(always)]
    pub fn is_exit(&self, tile: Tile) -> bool {
        let (first, max_offset) = self.exit_span;
        tile.0.wrapping_sub(first.0) <= max_offset
            && self.exit_tiles.binary_search_by(|exit| exit.0.cmp(&tile.0)).is_ok()
    }

    /// Returns `true` if `point`, which must be inside the grid, is the start or an exit.
    pub fn is_endpoint(&self, point: Point) -> bool {
        point == self.start || self.is_exit(self.grid.tile(point))
    }

    /// Sets the tile at `point` to `value`, copying the grid first if it is shared. Does nothing if `point`
    /// is outside the grid, or if an endpoint would become a wall.
    ///
    /// # Panics
    /// Panics if `value` exceeds [`MAX_COST`].
    pub fn set_tile(&mut self, point: Point, value: u8) {
        if self.grid.contains(point) && !(value == WALL && self.is_endpoint(point)) {
            Arc::make_mut(&mut self.grid).set(point, value);
        }
    }
}

fn validate_endpoints(grid: &Grid, start: Point, exits: &[Point]) -> Result<(), MazeError> {
    if exits.is_empty() {
        return Err(MazeError::NoExits);
    }
    match (validate_endpoint(grid, start), exits.iter().try_for_each(|&exit| validate_endpoint(grid, exit))) {
        (Ok(()), Ok(())) => Ok(()),
        (Err(start), Ok(())) => Err(MazeError::InvalidStart(start)),
        (Ok(()), Err(exit)) => Err(MazeError::InvalidExit(exit)),
        (Err(start), Err(exit)) => Err(MazeError::InvalidStartAndExit { start, exit }),
    }
}

fn validate_endpoint(grid: &Grid, point: Point) -> Result<(), EndpointError> {
    if !grid.contains(point) {
        return Err(EndpointError::OutOfBounds { point, width: grid.width(), height: grid.height() });
    }
    if grid.get(point) == WALL { Err(EndpointError::Wall { point }) } else { Ok(()) }
}
