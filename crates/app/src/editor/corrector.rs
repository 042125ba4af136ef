//! Scans the open image again after each correction. The controls may run ahead of the scan that is shown.

use clew::maze::Direction;
use clew_scan::{Hints, Scan};
use kurbo::{Point, Vec2};

use crate::effect::{Effect, Outbox, RequestId};
use crate::task::Task;
use crate::{Document, Result};

/// How far a key moves a corner, as a fraction of the image's longer side.
const NUDGE_FRACTION: f64 = 0.01;

/// A finished correction.
pub(super) struct Rescan {
    pub document: Document,
    /// Whether only the threshold differs from the previous correction.
    pub continues_slide: bool,
}

#[derive(Default)]
pub(crate) struct ScanCorrector {
    /// The hints that the controls show, while they differ from those of the document's scan.
    requested: Option<Hints>,
    /// The corners while one is being dragged.
    dragged_corners: Option<[Point; 4]>,
    /// The running scan and its hints.
    task: Option<(RequestId, Hints)>,
    pub progress: Option<f32>,
}

impl ScanCorrector {
    /// Returns the hints that the controls show.
    pub fn hints<'a>(&'a self, document: &'a Document) -> Option<&'a Hints> {
        Some(self.requested.as_ref().unwrap_or(&document.scan.as_ref()?.hints))
    }

    pub fn corners(&self, document: &Document) -> Option<[Point; 4]> {
        Some(
            self.dragged_corners.or(self.hints(document)?.corners).unwrap_or(document.scan.as_ref()?.corners),
        )
    }

    /// Applies `change` to the hints, and requests a scan with them.
    pub fn correct(&mut self, document: &Document, change: impl FnOnce(&mut Hints)) {
        self.requested = self.hints(document).cloned();
        self.requested.as_mut().map(change);
    }

    /// Moves the corner with this `index` by `offset` image pixels.
    pub fn move_corner(&mut self, document: &Document, index: usize, offset: Vec2) {
        let (Some(mut corners), Some(image)) = (self.corners(document), document.image()) else { return };
        let Point { x, y } = corners[index % 4] + offset;
        corners[index % 4] = Point::new(x.clamp(0.0, image.size.width), y.clamp(0.0, image.size.height));
        self.dragged_corners = Some(corners);
    }

    pub fn release_corner(&mut self, document: &Document) {
        if let Some(corners) = self.dragged_corners.take() {
            self.correct(document, |hints| hints.corners = Some(corners));
        }
    }

    pub fn nudge_corner(&mut self, document: &Document, index: usize, direction: Direction) {
        let ((dx, dy), side) =
            (direction.delta(), document.image().map_or(0.0, |image| image.size.max_side()));
        self.move_corner(document, index, Vec2::new(dx.into(), dy.into()) * NUDGE_FRACTION * side);
        self.release_corner(document);
    }

    /// Drops every correction that is not shown yet.
    pub fn reset(&mut self) {
        (self.requested, self.dragged_corners) = (None, None);
    }

    pub fn is_scanning(&self) -> bool {
        self.requested.is_some()
    }

    pub fn is_awaiting(&self, id: RequestId) -> bool {
        self.task.as_ref().is_some_and(|(own, _)| *own == id)
    }

    /// Starts the requested scan once the previous one has ended, or cancels one that is no longer needed.
    pub fn poll(&mut self, document: &Document, outbox: &mut Outbox) {
        match (&self.task, self.requested.as_ref().zip(document.image())) {
            (None, Some((hints, image))) => {
                let hints = pin_moved_endpoints(hints, document);
                let id = outbox.start_task(Task::Scan(hints.clone()), vec![image.handle.clone()]);
                (self.task, self.progress) = (Some((id, hints)), None);
            }
            (&Some((id, _)), None) => {
                outbox.push(Effect::CancelTask(id));
                self.task = None;
            }
            _ => {}
        }
    }

    /// Takes the result of the scan `id`. Returns `None` if it is obsolete. Fails if the latest scan failed.
    pub(super) fn complete(
        &mut self,
        id: RequestId,
        scan: Result<Scan>,
        document: &Document,
    ) -> Result<Option<Rescan>> {
        let task = self.task.take_if(|(own, _)| *own == id);
        let (Some((_, hints)), Some(requested), Some(shown)) = (task, &self.requested, &document.scan) else {
            return Ok(None);
        };
        let requested = pin_moved_endpoints(requested, document);
        if requested == hints {
            self.requested = None;
        } else if scan.is_err() || (requested.start, requested.end) != (hints.start, hints.end) {
            return Ok(None);
        }
        let continues_slide = shown.hints.threshold.is_some()
            && Hints { threshold: hints.threshold, ..shown.hints.clone() } == hints;
        let document = Document::from_scan(scan?, shown.image.clone(), hints, "", document.identity.clone());
        Ok(Some(Rescan { document, continues_slide }))
    }
}

/// Returns `hints` with the endpoints of `document`, if the user has moved them.
fn pin_moved_endpoints(hints: &Hints, document: &Document) -> Hints {
    let (maze, mut hints) = (document.maze(), hints.clone());
    if let Some(scan) = &document.scan {
        let has_moved =
            (maze.start(), maze.exits()) != (scan.scanned_maze.start(), scan.scanned_maze.exits());
        (hints.start, hints.end) = match has_moved {
            true => (
                Some(scan.geometry.get_tile_center(maze.start())),
                Some(scan.geometry.get_tile_center(maze.exits()[0])),
            ),
            false => (scan.hints.start, scan.hints.end),
        };
    }
    hints
}
