//! Interprets pointers: one draws, drags or pans, and two always pan and zoom.

use clew_render::Camera;
use kurbo::Point;

use crate::Model;
use crate::editor::Editor;
use crate::view_state::ViewState;

/// A press that moves less than this is a tap.
const MAX_TAP_CSS_PX: f64 = 5.0;

/// An event of a mouse, a pen or a finger. Positions are in CSS pixels from the pane's top left corner.
#[derive(Clone, Copy, Debug)]
pub enum PointerEvent {
    /// A pointer was pressed.
    Down {
        /// The pointer's id.
        id: i32,
        /// Its position.
        position: Point,
        /// Whether it is a finger, a pen or the primary button. Any other button pans.
        is_primary: bool,
    },
    /// The pointer with this id moved, pressed or not.
    Move(i32, Point),
    /// The pointer with this id was released.
    Up(i32),
    /// The browser took over the pointer with this id, as for scrolling.
    Cancel(i32),
    /// The pointer left the pane.
    Leave,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum GestureState {
    #[default]
    Idle,
    /// Pressed at this position, and not yet moved.
    Tapping(Point),
    Panning,
    Drawing,
    DraggingCorner {
        index: usize,
        has_moved: bool,
    },
}

#[derive(Default)]
pub(crate) struct Gesture {
    pressed: Vec<(i32, Point)>,
    state: GestureState,
    /// The camera from before the press, while only one pointer has been down.
    initial_camera: Option<Camera>,
}

/// What a gesture can act on.
pub(crate) struct GestureTarget<'a> {
    pub model: &'a mut Model,
    pub view_state: &'a mut ViewState,
    pub editor: &'a mut Editor,
}

impl Gesture {
    pub fn handle_event(&mut self, event: PointerEvent, target: GestureTarget) {
        match event {
            PointerEvent::Down { id, position, is_primary } => self.press(id, position, is_primary, target),
            PointerEvent::Move(id, position) => self.drag(id, position, target),
            PointerEvent::Up(id) => self.release(id, target),
            PointerEvent::Cancel(id) => {
                if matches!(self.state, GestureState::Tapping(_) | GestureState::Panning)
                    && self.pressed.len() == 1
                {
                    self.state = GestureState::Idle;
                    target.view_state.camera = self.initial_camera.unwrap_or(target.view_state.camera);
                }
                self.release(id, target);
            }
            PointerEvent::Leave => target.view_state.hovered = None,
        }
    }

    fn press(&mut self, id: i32, position: Point, is_primary: bool, target: GestureTarget) {
        let GestureTarget { model, view_state, editor } = target;
        self.pressed.retain(|(other, _)| *other != id);
        self.pressed.push((id, position));
        self.initial_camera = (self.pressed.len() == 1).then_some(view_state.camera);
        let (view, screen_point) = (view_state.build_view(model), view_state.css_to_device(position));
        let endpoint = editor.find_endpoint(model, &view, screen_point);
        self.state = if self.pressed.len() > 1 || !is_primary {
            // The first finger of a pinch was not meant to draw.
            editor.cancel_stroke(model);
            GestureState::Panning
        } else if let Some(index) = editor.find_corner(model, &view, screen_point) {
            GestureState::DraggingCorner { index, has_moved: false }
        } else if editor.begin_stroke(model, &view, screen_point, endpoint) {
            GestureState::Drawing
        } else {
            GestureState::Tapping(position)
        };
    }

    fn drag(&mut self, id: i32, to: Point, target: GestureTarget) {
        let GestureTarget { model, view_state, editor } = target;
        let (view, screen_point) = (view_state.build_view(model), view_state.css_to_device(to));
        let Some((_, position)) = self.pressed.iter_mut().find(|(other, _)| *other == id) else {
            return view_state.hovered = view.tile_at(screen_point);
        };
        if matches!(self.state, GestureState::Tapping(start) if start.distance(to) < MAX_TAP_CSS_PX) {
            return;
        }
        let from = std::mem::replace(position, to);
        match &mut self.state {
            GestureState::Drawing => {
                view_state.hovered = view.tile_at(screen_point);
                editor.continue_stroke(model, &view, screen_point);
            }
            GestureState::DraggingCorner { index, has_moved } => {
                *has_moved |= from != to;
                let offset =
                    view.screen_to_world(screen_point) - view.screen_to_world(view_state.css_to_device(from));
                editor.corrector.move_corner(&model.document, *index, offset);
            }
            _ => {
                self.state = GestureState::Panning;
                view_state.camera = match self.pressed.iter().find(|(other, _)| *other != id) {
                    Some(&(_, other)) => {
                        let factor = to.distance(other).max(1.0) / from.distance(other).max(1.0);
                        view.zoom_and_pan(from.midpoint(other), factor, (to - from) / 2.0)
                    }
                    None => view.zoom_and_pan(from, 1.0, to - from),
                };
            }
        }
    }

    fn release(&mut self, id: i32, target: GestureTarget) {
        let GestureTarget { model, view_state, editor } = target;
        self.pressed.retain(|(other, _)| *other != id);
        if !self.pressed.is_empty() {
            return;
        }
        match std::mem::take(&mut self.state) {
            GestureState::Tapping(position) => {
                let tapped = view_state.build_view(model).tile_at(view_state.css_to_device(position));
                (view_state.pinned, view_state.hovered) =
                    (tapped.filter(|_| tapped != view_state.pinned), None);
            }
            GestureState::Drawing => editor.release_stroke(model),
            GestureState::DraggingCorner { has_moved: true, .. } => {
                editor.corrector.release_corner(&model.document)
            }
            _ => {}
        }
    }
}
