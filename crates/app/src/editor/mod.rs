//! Drawing tools, strokes, resizing, corrections of a scan, and undo.

mod corrector;
mod history;
mod patch;
mod raster;
pub(crate) mod resize;
mod stroke;
mod tool;

use clew::maze::{Direction, Point};
use clew_render::{ShapePreview, View, WallStyle};
use clew_scan::Scan;
use corrector::ScanCorrector;
use history::{Change, UndoHistory};
use stroke::Stroke;
pub use tool::{Shape, Tool, ToolKind};

use crate::effect::RequestId;
use crate::store::Status;
use crate::{Document, LAST_TICK, Model, Result, SizeForm};

/// How near a press must be to grab an endpoint whose marker is larger than its tile.
const ENDPOINT_HIT_RADIUS_CSS_PX: f64 = 11.0;
const MIN_ENDPOINT_HIT_RADIUS_CSS_PX: f64 = 7.0;
/// The radius with the Move tool, which cannot draw by mistake: about a finger's width.
const MOVE_HIT_RADIUS_CSS_PX: f64 = 22.0;

/// A command of the drawing tools.
#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    /// Starts drawing with the Wall tool, or stops drawing.
    ToggleDrawing,
    /// Selects a tool, and starts drawing.
    SetTool(Tool),
    /// Uses the tool on the inspected tile. A line or a rectangle takes two presses.
    PressCursor,
    /// Reverts the last edit, or else reopens the previous maze.
    Undo,
    /// Reverts the last undo.
    Redo,
    /// Renames and resizes the open maze, keeping what is drawn.
    Resize(SizeForm),
    /// Scans the image again with this threshold, from 0 to 1.
    SetThreshold(f32),
    /// Scans the image again with light walls, or with dark ones.
    SetInverted(bool),
    /// Moves the scan's corner with this index, clockwise from the top left, and scans again.
    NudgeCorner(usize, Direction),
    /// Stops correcting the scan, and plays.
    AcceptScan,
}

#[derive(Default)]
pub(crate) struct Editor {
    /// The last selected tool, which is remembered while the user is not drawing.
    pub tool: Tool,
    pub is_active: bool,
    pub corrector: ScanCorrector,
    pub history: UndoHistory,
    stroke: Option<Stroke>,
}

impl Editor {
    pub fn has_stroke(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn is_filling(&self) -> bool {
        self.stroke.as_ref().is_some_and(Stroke::is_filling)
    }

    pub fn shape_preview(&self) -> Option<ShapePreview> {
        self.stroke.as_ref()?.shape_preview()
    }

    /// Starts drawing with a tool of this `kind`. The playhead goes to the end, where the route follows each edit.
    pub fn activate(&mut self, kind: ToolKind, model: &mut Model) {
        self.commit_stroke(model);
        if !std::mem::replace(&mut self.is_active, true) {
            model.seek(LAST_TICK);
        }
        self.tool.kind = kind;
    }

    pub fn deactivate(&mut self, model: &mut Model) {
        self.commit_stroke(model);
        self.is_active = false;
    }

    /// Returns the corners of the scanned region in image pixels, while they can be dragged.
    pub fn crop_corners(&self, model: &Model, view: &View) -> Option<[kurbo::Point; 4]> {
        self.corrector.corners(&model.document).filter(|_| self.is_active && view.background().is_some())
    }

    /// Returns the endpoint that a press at `screen_point` would grab.
    pub fn find_endpoint(&self, model: &Model, view: &View, screen_point: kurbo::Point) -> Option<Point> {
        let maze = model.document.maze();
        let get_distance = |endpoint: &Point| view.tile_center(*endpoint).distance(screen_point);
        let endpoints = maze.exits().iter().copied().chain([maze.start()]);
        let nearest = endpoints.min_by_key(|endpoint| get_distance(endpoint) as u64);
        let radius = match self.tool.kind {
            ToolKind::Move => view.css_to_device(MOVE_HIT_RADIUS_CSS_PX),
            _ => (view.css_to_device(ENDPOINT_HIT_RADIUS_CSS_PX).min(view.tile_size() * 0.5))
                .max(view.css_to_device(MIN_ENDPOINT_HIT_RADIUS_CSS_PX)),
        };
        nearest.filter(|endpoint| {
            view.tile_at(screen_point) == Some(*endpoint) || get_distance(endpoint) < radius
        })
    }

    /// Returns the index of the corner that a press at `screen_point` would grab. A nearer endpoint has priority.
    pub fn find_corner(&self, model: &Model, view: &View, screen_point: kurbo::Point) -> Option<usize> {
        let corners = self.crop_corners(model, view).filter(|_| self.tool.kind == ToolKind::Move)?;
        let endpoint = self.find_endpoint(model, view, screen_point);
        let endpoint_distance =
            endpoint.map_or(f64::INFINITY, |tile| view.tile_center(tile).distance(screen_point));
        let radius = view.css_to_device(MOVE_HIT_RADIUS_CSS_PX).min(endpoint_distance);
        view.crop_handles(corners).iter().position(|handle| handle.distance(screen_point) < radius)
    }

    /// Begins a stroke at `screen_point`, which may be on `endpoint`. Returns `false` if the tool has no use for it.
    pub fn begin_stroke(
        &mut self,
        model: &mut Model,
        view: &View,
        screen_point: kurbo::Point,
        endpoint: Option<Point>,
    ) -> bool {
        self.commit_stroke(model);
        if self.is_active {
            self.stroke = Stroke::begin(self.tool, model, view, screen_point, endpoint);
        }
        self.has_stroke()
    }

    pub fn continue_stroke(&mut self, model: &mut Model, view: &View, screen_point: kurbo::Point) {
        self.stroke.iter_mut().for_each(|stroke| stroke.move_to(model, view, screen_point));
    }

    /// Ends the stroke because the pointer was released. A fill continues as a job.
    pub fn release_stroke(&mut self, model: &mut Model) {
        self.stroke.iter_mut().for_each(|stroke| stroke.release(model));
        if !self.is_filling() {
            self.commit_stroke(model);
        }
    }

    /// Makes what the stroke has changed so far an edit, and one step of undo.
    pub fn commit_stroke(&mut self, model: &mut Model) {
        if let Some(patch) = self.stroke.take().and_then(|stroke| stroke.commit(model)) {
            self.history.push(Change::Patch(patch));
        }
    }

    /// Reverts everything that the stroke has changed. It never counted as an edit.
    pub fn cancel_stroke(&mut self, model: &mut Model) {
        self.stroke.take().into_iter().for_each(|stroke| stroke.cancel(model));
    }

    /// Does about `budget` units of a flood fill, and returns `true` if one was in progress.
    pub fn advance_fill(&mut self, model: &mut Model, budget: u32) -> bool {
        let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.is_filling()) else { return false };
        if stroke.advance_fill(model, budget) {
            self.commit_stroke(model);
        }
        true
    }

    pub fn press_cursor(&mut self, model: &mut Model, view: &View, cursor: Point) {
        let endpoint = Some(cursor).filter(|&cursor| model.document.maze().is_endpoint(cursor));
        if self.shape_preview().is_some()
            || self.begin_stroke(model, view, view.tile_center(cursor), endpoint)
                && self.shape_preview().is_none()
        {
            self.release_stroke(model);
        }
    }

    pub fn undo(&mut self, model: &mut Model) {
        // The state before a series of undos stays restorable after a reload has lost the redo stack.
        model.document.identity.needs_checkpoint |= !self.history.can_redo();
        if let Some(change) = self.history.pop_undo() {
            let inverse = self.revert(change, model);
            self.history.push_redo(inverse);
        }
    }

    pub fn redo(&mut self, model: &mut Model) {
        if let Some(change) = self.history.pop_redo() {
            let inverse = self.revert(change, model);
            self.history.push_undo(inverse);
        }
    }

    /// Reverts `change`, and returns the change that repeats it.
    fn revert(&mut self, change: Change, model: &mut Model) -> Change {
        self.corrector.reset();
        match change {
            Change::Patch(patch) => {
                let inverse = patch.revert(model);
                model.document.mark_edited();
                Change::Patch(inverse)
            }
            Change::Content(content) => Change::Content(Box::new(replace_content(model, *content))),
            Change::Document(document) => {
                let replaced = model.restore_document(*document);
                if self.is_active {
                    model.seek(LAST_TICK);
                }
                Change::Document(Box::new(replaced))
            }
        }
    }

    /// Applies `form` to the open maze. Fails if its size exceeds a limit.
    pub fn resize(&mut self, model: &mut Model, form: &SizeForm) -> Result<()> {
        let grid = model.document.maze().grid();
        if (grid.width(), grid.height()) != (form.width, form.height) {
            let resized = resize::resize_document(&model.document, form, model.has_thin_walls())?;
            let notices = resized.notices.clone();
            self.corrector.reset();
            self.history.push(Change::Content(Box::new(replace_content(model, resized))));
            model.document.mark_edited();
            (model.document.notices, model.options.display.wall_style) = (notices, WallStyle::Auto);
        }
        model.document.rename(&form.title);
        Ok(())
    }

    /// Takes the result of the scan `id`, and repeats the user's edits on it. Fails if the scan did.
    pub fn complete_scan(&mut self, id: RequestId, scan: Result<Scan>, model: &mut Model) -> Result<()> {
        self.commit_stroke(model);
        let Some(rescan) = self.corrector.complete(id, scan, &model.document)? else { return Ok(()) };
        let mut document = rescan.document;
        document.copy_edits_from(&model.document);
        let previous = replace_content(model, document);
        // One drag of the threshold slider is many scans, and one step of undo.
        if rescan.continues_slide && self.history.ends_with_content() {
            model.document.identity.needs_checkpoint = false;
        } else {
            self.history.push(Change::Content(Box::new(previous)));
        }
        Ok(())
    }
}

/// Gives the open document `content`'s maze, and returns its previous state.
fn replace_content(model: &mut Model, content: Document) -> Document {
    let previous = model.document.replace_content(content);
    let identity = &mut model.document.identity;
    identity.is_dirty = identity.status.is_some();
    identity.needs_checkpoint = true;
    if identity.status == Some(Status::Saved) {
        model.document.origin = crate::Origin::Inline;
    }
    model.document.request_cache_if_needed();
    model.finish_edit();
    previous
}
