//! The open set, closed set and parent pointers of a search in one direction, and the relaxation step.

use std::task::Poll;

use super::frontier::{Frontier, Node};
use super::node_table::{NodeEntry, NodeTable};
use crate::maze::{Direction, Grid, Point, Tile};
use crate::memory::AllocError;
use crate::solve::Workspace;
use crate::solve::recording::{MAX_CHUNK_RELAXATIONS, Recorder, SearchDirection};

pub struct SearchState<F> {
    pub frontier: F,
    nodes: NodeTable,
}

impl<F: Frontier> SearchState<F> {
    /// The relaxation step. `node` is a successor, in `direction`, of the tile being expanded.
    ///
    /// If `node`'s tile is unvisited, or is open and `node` is a better path to it, this updates its g and
    /// parent, pushes it onto the frontier, and returns `true`. A closed tile is never reopened.
    #[inline(always)]
    pub fn relax(
        &mut self,
        node: Node,
        direction: Direction,
        search_direction: SearchDirection,
        recorder: &mut impl Recorder,
    ) -> bool {
        let entry = self.entry(node.tile);
        if entry.is_closed_or_wall() {
            return false;
        } else if entry.is_unvisited() {
            recorder.record_reached(search_direction, node.tile);
        } else if !self.frontier.is_better(node, entry.g_low_bits()) {
            return false;
        }
        self.nodes.open(node.tile, node.g, Some(direction.opposite()));
        self.frontier.push_successor(node, direction);
        true
    }

    /// Closes and returns the next open node, or returns `None` if the open set is empty.
    #[inline(always)]
    pub fn close_next(
        &mut self,
        grid: &Grid,
        search_direction: SearchDirection,
        recorder: &mut impl Recorder,
    ) -> Option<Node> {
        loop {
            let node = self.frontier.pop(grid)?;
            // Lazy deletion: an improved tile's stale entries stay in the frontier, and are skipped here.
            if self.close(node.tile) {
                recorder.record_closed(search_direction, node.tile, node.g);
                return Some(node);
            }
        }
    }

    /// Opens `point` with g = 0 and no parent. Call [`reserve`](Self::reserve) before each call.
    pub fn push_source(
        &mut self,
        grid: &Grid,
        point: Point,
        search_direction: SearchDirection,
        recorder: &mut impl Recorder,
    ) {
        let tile = grid.tile(point);
        self.mark_open(tile);
        self.frontier.push(Node::new(grid, point, 0));
        recorder.record_reached(search_direction, tile);
        // The number of sources can exceed the capacity of the recorder's buffer.
        recorder.flush();
    }

    /// Marks `tile` as open, with no parent, without pushing it onto the frontier.
    #[inline(always)]
    pub fn mark_open(&mut self, tile: Tile) {
        self.nodes.open(tile, 0, None);
    }

    /// Closes `tile`, which must be open or closed. Returns `true` if it was open.
    #[inline(always)]
    pub fn close(&mut self, tile: Tile) -> bool {
        self.nodes.close(tile)
    }

    #[inline(always)]
    pub fn entry(&self, tile: Tile) -> NodeEntry {
        self.nodes.get(tile)
    }

    /// Returns a state for `grid` with no open or closed tiles. Call [`prepare`](Self::prepare) next.
    pub fn new(grid: &Grid, frontier: F, workspace: &mut Workspace) -> Result<Self, AllocError> {
        Ok(Self { frontier, nodes: workspace.take_node_table(grid)? })
    }

    /// Initializes part of the node table. Call it until it returns `Poll::Ready`, before any other method.
    pub fn prepare(&mut self, grid: &Grid) -> Poll<()> {
        self.nodes.prepare(grid)
    }

    /// Reserves frontier capacity for one chunk of ticks.
    pub fn reserve(&mut self) -> Result<(), AllocError> {
        self.frontier.reserve(MAX_CHUNK_RELAXATIONS, &self.nodes)
    }

    /// Moves the node table to `workspace`.
    pub fn release(self, workspace: &mut Workspace) {
        workspace.put_node_table(self.nodes);
    }
}
