//! One stroke, from press to release. The maze changes as it goes, and counts as edited only once it commits.

use clew::maze::{Direction, FLOOR, MAX_COST, Point, WALL};
use clew_render::{ShapePreview, View};

use super::patch::Patch;
use super::raster::{find_fill_span, trace_line, trace_rectangle};
use super::{Shape, Tool, ToolKind};
use crate::options::Options;
use crate::{Model, Notice};

enum StrokeState {
    Brush {
        last: Point,
    },
    Shape(ShapePreview),
    Fill {
        replaced_value: u8,
        seeds: Vec<Point>,
    },
    DragStart,
    DragExit {
        index: usize,
        /// Whether releasing now would remove it: the Exit tool has pressed it, and it has not been dragged.
        is_click: bool,
    },
}

/// What a stroke changes beside the maze, for [`Stroke::cancel`].
struct Checkpoint {
    options: Options,
    notices: Vec<Notice>,
    target_tick: u32,
}

/// The value that a stroke writes, and where it may.
#[derive(Clone, Copy)]
struct Paint {
    value: u8,
    /// Whether it draws between cells, and so leaves posts and cells as they are.
    is_on_lattice: bool,
}

impl Paint {
    /// Returns `true` if it changes the tile at `position`, which holds `current`. Among cells, terrain skips walls.
    fn changes(self, position: Point, current: u8) -> bool {
        let (is_cell, is_post) = (position.x & position.y & 1 == 1, (position.x | position.y) & 1 == 0);
        let suits_lattice =
            if self.value == WALL { !is_cell } else { !is_post && (self.value == FLOOR || current != WALL) };
        current != self.value && (!self.is_on_lattice || suits_lattice)
    }

    /// Returns the tile that `screen_point` selects. Among cells, wall runs between posts, and floor between cells.
    fn snap(self, model: &Model, view: &View, screen_point: kurbo::Point) -> Point {
        let (grid, tile_point) = (model.document.maze().grid(), view.screen_to_tile(screen_point));
        let snap = |coordinate: f64, side: u32| match (self.is_on_lattice, self.value) {
            (false, _) => (coordinate as u32).min(side - 1),
            (true, WALL) => ((coordinate + 0.5) as u32).min(side - 1) & !1,
            (true, _) => ((coordinate - 0.5) as u32).min(side - 2) | 1,
        };
        Point::new(snap(tile_point.x, grid.width()), snap(tile_point.y, grid.height()))
    }

    fn stride(self) -> u32 {
        1 + u32::from(self.is_on_lattice)
    }
}

pub(super) struct Stroke {
    state: StrokeState,
    paint: Paint,
    patch: Patch,
    checkpoint: Checkpoint,
}

impl Stroke {
    /// Begins a stroke of `tool` at `screen_point`, which may be on `endpoint`.
    /// Returns `None` outside the maze, and for the Move tool away from the endpoints.
    pub fn begin(
        tool: Tool,
        model: &mut Model,
        view: &View,
        screen_point: kurbo::Point,
        endpoint: Option<Point>,
    ) -> Option<Self> {
        let position = endpoint.or(view.tile_at(screen_point).filter(|_| tool.kind != ToolKind::Move))?;
        let (maze, is_on_lattice) = (model.document.maze(), model.has_thin_walls());
        let draws_thin_wall = is_on_lattice && tool.kind == ToolKind::Wall;
        let pressed =
            if draws_thin_wall { find_nearest_wall_slot(view, screen_point, position) } else { position };
        let value = match tool.kind {
            _ if endpoint.is_some() => FLOOR,
            ToolKind::Wall if tool.shape != Shape::Brush || maze.grid().get(pressed) != WALL => WALL,
            ToolKind::Terrain => tool.cost.clamp(FLOOR, MAX_COST),
            _ => FLOOR,
        };
        let paint = Paint { value, is_on_lattice };
        let (snapped, start, mut exits) =
            (paint.snap(model, view, screen_point), maze.start(), maze.exits().to_vec());
        let exit_index = exits.iter().position(|&exit| Some(exit) == endpoint);
        let is_click = tool.kind == ToolKind::Exit && exits.len() > 1;
        let state = match (exit_index, tool.kind, tool.shape) {
            (Some(index), ..) if is_click || endpoint != Some(start) => {
                StrokeState::DragExit { index, is_click }
            }
            _ if endpoint.is_some() => StrokeState::DragStart,
            (_, ToolKind::Start, _) => StrokeState::DragStart,
            (_, ToolKind::Exit, _) => {
                let index = exits.iter().position(|&exit| exit == snapped).unwrap_or(exits.len());
                StrokeState::DragExit { index, is_click: false }
            }
            (.., Shape::Brush) => StrokeState::Brush { last: snapped },
            (.., Shape::Line) => StrokeState::Shape(ShapePreview::Line(snapped, snapped)),
            (.., Shape::Rectangle) => StrokeState::Shape(ShapePreview::Rectangle(snapped, snapped)),
            (.., Shape::Fill) => {
                StrokeState::Fill { replaced_value: maze.grid().get(position), seeds: vec![position] }
            }
        };
        let checkpoint = Checkpoint {
            options: model.options.clone(),
            notices: model.notices.clone(),
            target_tick: model.playback.target_tick,
        };
        let mut stroke = Self { state, paint, patch: Patch::new(&model.document), checkpoint };
        match stroke.state {
            _ if endpoint.is_some() => {}
            StrokeState::DragStart => stroke.set_endpoints(model, snapped, exits),
            StrokeState::DragExit { .. } => {
                exits.push(snapped);
                stroke.set_endpoints(model, start, exits);
            }
            StrokeState::Brush { .. } => stroke.paint_tiles(model, &mut [pressed].into_iter()),
            StrokeState::Shape(_) | StrokeState::Fill { .. } => {}
        }
        Some(stroke)
    }

    pub fn shape_preview(&self) -> Option<ShapePreview> {
        if let StrokeState::Shape(preview) = self.state { Some(preview) } else { None }
    }

    pub fn is_filling(&self) -> bool {
        matches!(self.state, StrokeState::Fill { .. })
    }

    pub fn move_to(&mut self, model: &mut Model, view: &View, screen_point: kurbo::Point) {
        let (to, maze) = (self.paint.snap(model, view, screen_point), model.document.maze());
        // A dragged endpoint waits at a wall, and does not carve through it.
        let is_free = maze.grid().get(to) != WALL && !maze.is_endpoint(to);
        match &mut self.state {
            StrokeState::Brush { last } if *last != to => {
                let from = std::mem::replace(last, to);
                self.paint_tiles(model, &mut trace_line(from, to, self.paint.stride()));
            }
            StrokeState::Shape(ShapePreview::Line(_, end) | ShapePreview::Rectangle(_, end)) => *end = to,
            StrokeState::DragStart if is_free => self.set_endpoints(model, to, maze.exits().to_vec()),
            StrokeState::DragExit { index, is_click } => {
                let (start, mut exits) = (maze.start(), maze.exits().to_vec());
                *is_click &= to == self.paint.snap(model, view, view.tile_center(exits[*index]));
                if is_free && !*is_click {
                    exits[*index] = to;
                    self.set_endpoints(model, start, exits);
                }
            }
            _ => {}
        }
    }

    /// Does what waits for the pointer's release.
    pub fn release(&mut self, model: &mut Model) {
        match self.state {
            StrokeState::Shape(ShapePreview::Line(from, to)) => {
                self.paint_tiles(model, &mut trace_line(from, to, self.paint.stride()));
            }
            StrokeState::Shape(ShapePreview::Rectangle(from, to)) => {
                let is_hollow = self.paint.is_on_lattice && self.paint.value == WALL;
                self.paint_tiles(model, &mut trace_rectangle(from, to, is_hollow));
            }
            StrokeState::DragExit { index, is_click: true } => {
                let (start, mut exits) =
                    (model.document.maze().start(), model.document.maze().exits().to_vec());
                exits.remove(index);
                self.set_endpoints(model, start, exits);
            }
            _ => {}
        }
    }

    /// Does about `budget` units of a flood fill, and returns `true` once it is complete.
    pub fn advance_fill(&mut self, model: &mut Model, budget: u32) -> bool {
        let (paint, mut spent) = (self.paint, 0);
        while spent < budget {
            let StrokeState::Fill { replaced_value, seeds } = &mut self.state else { return true };
            let Some(seed) = seeds.pop() else { return true };
            let maze = model.document.maze();
            let span = find_fill_span(seed, seeds, |position| {
                maze.grid().contains(position)
                    && maze.grid().get(position) == *replaced_value
                    && paint.changes(position, *replaced_value)
                    && !(paint.value == WALL && maze.is_endpoint(position))
            });
            spent += 4 * span.len() as u32 + 16;
            self.paint_tiles(model, &mut span.map(|x| Point::new(x, seed.y)));
        }
        false
    }

    /// Marks the document as edited, and returns the patch that undoes the stroke, if it changed anything.
    pub fn commit(self, model: &mut Model) -> Option<Patch> {
        let document = &mut model.document;
        self.patch.differs_from(document.maze()).then(|| {
            document.is_lattice = self.paint.is_on_lattice || document.maze().grid().is_lattice();
            document.mark_edited();
            self.patch
        })
    }

    /// Restores the state from before the stroke.
    pub fn cancel(self, model: &mut Model) {
        if self.patch.differs_from(model.document.maze()) {
            self.patch.revert(model);
            (model.options, model.notices) = (self.checkpoint.options, self.checkpoint.notices);
            model.sync_runs();
            model.seek(self.checkpoint.target_tick);
        }
    }

    fn paint_tiles(&mut self, model: &mut Model, positions: &mut dyn Iterator<Item = Point>) {
        let (paint, mut positions) = (self.paint, positions.peekable());
        let grid = model.document.maze().grid();
        // The runs restart only if a tile changes.
        while positions.next_if(|&position| !paint.changes(position, grid.get(position))).is_some() {}
        if positions.peek().is_none() {
            return;
        }
        let maze = model.edit_maze();
        for position in positions {
            if paint.changes(position, maze.grid().get(position)) {
                self.patch.set_tile(maze, position, paint.value);
            }
        }
        model.finish_edit();
    }

    fn set_endpoints(&mut self, model: &mut Model, start: Point, exits: Vec<Point>) {
        self.patch.set_endpoints(model.edit_maze(), start, exits);
        model.finish_edit();
    }
}

/// Returns the tile between two cells that is nearest to a press at `screen_point` on the tile `position`.
fn find_nearest_wall_slot(view: &View, screen_point: kurbo::Point, position: Point) -> Point {
    if (position.x ^ position.y) & 1 == 1 {
        return position;
    }
    let neighbors = Direction::STRAIGHT.map(|direction| position.offset_by(direction));
    let inside =
        neighbors.into_iter().filter(|&neighbor| view.tile_at(view.tile_center(neighbor)) == Some(neighbor));
    inside
        .min_by_key(|&neighbor| (view.tile_center(neighbor).distance(screen_point) * 16.0) as u64)
        .unwrap_or(position)
}
