//! The tiles that an edit changed. Its size is proportional to the edit, and not to the maze.

use clew::maze::{FLOOR, Maze, Point};

use crate::{Document, Model};

/// Consecutive tiles of one row that had the same value.
#[derive(Clone, Copy)]
struct Span {
    /// The first tile, as [`Point::pack`] gives it.
    first: u32,
    len: u16,
    value: u8,
}

/// The state of a maze before an edit, wherever it differs.
pub(crate) struct Patch {
    spans: Vec<Span>,
    start: Point,
    exits: Vec<Point>,
    is_lattice: bool,
}

impl Patch {
    /// Returns an empty patch for the current state of `document`.
    pub fn new(document: &Document) -> Self {
        let maze = document.maze();
        Self {
            spans: Vec::new(),
            start: maze.start(),
            exits: maze.exits().to_vec(),
            is_lattice: document.is_lattice,
        }
    }

    pub fn differs_from(&self, maze: &Maze) -> bool {
        !self.spans.is_empty() || (self.start, &self.exits[..]) != (maze.start(), maze.exits())
    }

    pub fn byte_len(&self) -> usize {
        size_of_val(&self.spans[..])
    }

    /// Sets the tile at `position` to `value`, and records its previous value.
    pub fn set_tile(&mut self, maze: &mut Maze, position: Point, value: u8) {
        let previous = maze.grid().get(position);
        if previous != value {
            maze.set_tile(position, value);
        }
        match self.spans.last_mut() {
            _ if maze.grid().get(position) == previous => {}
            Some(span) if span.value == previous && span.first + u32::from(span.len) == position.pack() => {
                span.len += 1
            }
            _ => self.spans.push(Span { first: position.pack(), len: 1, value: previous }),
        }
    }

    /// Moves the endpoints, and turns any wall under them into floor.
    pub fn set_endpoints(&mut self, maze: &mut Maze, start: Point, exits: Vec<Point>) {
        for &endpoint in exits.iter().chain([&start]) {
            self.set_tile(maze, endpoint, maze.grid().get(endpoint).max(FLOOR));
        }
        if let Ok(moved) = maze.with_endpoints(start, exits) {
            *maze = moved;
        }
    }

    /// Restores the recorded state in `model`, and returns the patch that undoes that.
    pub fn revert(self, model: &mut Model) -> Self {
        let mut inverse = Self::new(&model.document);
        let maze = model.edit_maze();
        // The endpoints move first, because no wall can be restored under one.
        inverse.set_endpoints(maze, self.start, self.exits);
        for span in self.spans.iter().rev() {
            for packed in (span.first..).take(span.len.into()) {
                inverse.set_tile(maze, Point::unpack(packed), span.value);
            }
        }
        model.document.is_lattice = self.is_lattice;
        model.finish_edit();
        inverse
    }
}
