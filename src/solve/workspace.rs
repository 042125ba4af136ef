//! Scratch buffers that the caller owns and reuses between solves.

use std::fmt;

use super::search::NodeTable;
use super::walk::TileMarks;
use crate::maze::Grid;
use crate::memory::{AllocError, TileBuffer};

/// A bidirectional search uses two node tables.
const MAX_NODE_TABLES: usize = 2;

/// Reusable scratch buffers for [`solve_with`](super::solve_with), [`SolverDriver`](super::SolverDriver) and
/// [`Run`](crate::run::Run).
///
/// A search needs 4 bytes per tile (8 if bidirectional), and a walker 1. Initializing them takes time
/// proportional to the grid's area, but a reused buffer on an unchanged grid needs no initialization.
/// Results never depend on the workspace. Drop it or call [`clear`](Self::clear) to free the memory.
///
/// ```
/// use clew::maze::{FLOOR, Grid, Maze, Point};
/// use clew::solve::{Algorithm, Settings, Workspace, solve_with};
///
/// let maze = Maze::new(Grid::filled(100, 100, FLOOR)?, Point::new(0, 0), vec![Point::new(1, 0)])?;
/// let mut workspace = Workspace::new();
/// for x in 0..100 {
///     let query = maze.with_endpoints(maze.start(), vec![Point::new(x, 0)])?;
///     let solution = solve_with(&query, &Settings::of(Algorithm::AStar), &mut workspace)?;
///     assert_eq!(solution.route.map(|route| route.move_count()), Some(x));
/// }
/// # Ok::<(), clew::Error>(())
/// ```
#[derive(Default)]
pub struct Workspace {
    /// Ordered from least to most recently released.
    node_tables: Vec<NodeTable>,
    marks: Option<TileBuffer<TileMarks>>,
}

impl Workspace {
    /// Returns an empty workspace, without allocating.
    pub const fn new() -> Self {
        Self { node_tables: Vec::new(), marks: None }
    }

    /// Returns the size of the buffers that the workspace holds, excluding those that a solver is using.
    pub fn allocated_bytes(&self) -> usize {
        self.node_tables.iter().map(NodeTable::allocated_bytes).sum::<usize>()
            + self.marks.as_ref().map_or(0, TileBuffer::allocated_bytes)
    }

    /// Frees all buffers.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Returns a node table for `grid` in which every tile is unvisited.
    pub(super) fn take_node_table(&mut self, grid: &Grid) -> Result<NodeTable, AllocError> {
        self.evict_mismatched(grid);
        let mut table = self.node_tables.pop().unwrap_or_default();
        table.reset_for_grid(grid)?;
        Ok(table)
    }

    pub(super) fn put_node_table(&mut self, table: NodeTable) {
        if self.node_tables.len() == MAX_NODE_TABLES {
            self.node_tables.remove(0);
        }
        self.node_tables.push(table);
    }

    /// Returns a buffer for `grid` in which no tile is marked.
    pub(super) fn take_marks(&mut self, grid: &Grid) -> Result<TileBuffer<TileMarks>, AllocError> {
        self.evict_mismatched(grid);
        let Some(mut marks) = self.marks.take() else { return TileBuffer::new(grid.bytes().len()) };
        marks.clear();
        Ok(marks)
    }

    pub(super) fn put_marks(&mut self, marks: TileBuffer<TileMarks>) {
        self.marks = Some(marks);
    }

    /// Frees the buffers that are too small for `grid`, or at least twice as large as necessary. Slightly
    /// larger ones are reused, because reallocating fragments WebAssembly's heap, which never shrinks.
    fn evict_mismatched(&mut self, grid: &Grid) {
        let tile_count = grid.bytes().len();
        let capacities = tile_count..2 * tile_count;
        self.node_tables.retain(|table| capacities.contains(&table.capacity()));
        self.marks.take_if(|marks| !capacities.contains(&marks.capacity()));
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").field("allocated_bytes", &self.allocated_bytes()).finish()
    }
}
