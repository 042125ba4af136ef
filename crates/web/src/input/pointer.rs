//! Pointers and the wheel on the panes' canvases.

use std::cell::Cell;
use std::rc::Rc;

use clew_app::view_model::build_toolbar;
use clew_app::{Command, PointerEvent, ViewCommand};
use gloo_events::EventListener;
use kurbo::{Point, Vec2};
use wasm_bindgen::JsCast;
use web_sys::{Event, WheelEvent};

use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, element_by_id, get_property};

/// The pixels that one line or page of scrolling counts as.
const PIXELS_PER_LINE: f64 = 30.0;
/// The longest time and distance between the two presses of a double click or a double tap.
const DOUBLE_CLICK_MS: f64 = 500.0;
const DOUBLE_CLICK_CSS_PX: f64 = 16.0;

pub fn listen(dispatcher: &Dispatcher) {
    let panes = element_by_id("panes").0;
    let dialog_press = track_dialog_presses();
    for event_type in ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"] {
        let dialog_press = dialog_press.clone();
        let parse = move |event: &Event| {
            // The first press of a double click may have closed a dialog. The second must not draw behind it.
            let is_repeat = |(time, position): (f64, Point)| {
                event.time_stamp() - time < DOUBLE_CLICK_MS
                    && position.distance(get_client_position(event)) < DOUBLE_CLICK_CSS_PX
            };
            let is_ignored = event_type == "pointerdown" && dialog_press.get().is_some_and(is_repeat);
            (!is_ignored).then(|| Ok(Command::Pointer(parse_pointer(event))))
        };
        dispatcher.on_event(&panes, event_type, parse).forget();
    }
    let reader = dispatcher.clone();
    let parse = move |event: &Event| {
        parse_wheel(event.unchecked_ref(), reader.read(|app| app.model().options().display.is_embedded))
            .map(Ok)
    };
    dispatcher.on_event(&panes, "wheel", parse).forget();
    let reader = dispatcher.clone();
    let suppress_menu = move |event: &Event| {
        // While drawing, the right button pans.
        if reader.read(build_toolbar).is_some() {
            event.prevent_default();
        }
    };
    crate::dispatcher::listen(&panes, "contextmenu", Box::new(suppress_menu)).forget();
}

/// Returns a cell that holds the time and the position of the last press inside a dialog.
fn track_dialog_presses() -> Rc<Cell<Option<(f64, Point)>>> {
    let last_press = Rc::new(Cell::new(None));
    let cell = last_press.clone();
    let record = move |event: &Event| {
        if ElementHandle::from_event(event).and_then(|target| target.closest("dialog")).is_some() {
            cell.set(Some((event.time_stamp(), get_client_position(event))));
        }
    };
    EventListener::new(&gloo_utils::document(), "pointerdown", record).forget();
    last_press
}

fn get_client_position(event: &Event) -> Point {
    // Pointer coordinates have fractions, which web-sys would truncate.
    let get_coordinate = |name| get_property(event, name).as_f64().unwrap_or(0.0);
    Point::new(get_coordinate("clientX"), get_coordinate("clientY"))
}

fn find_canvas(event: &Event) -> Option<ElementHandle> {
    ElementHandle::from_event(event)?.closest("canvas")
}

/// Returns the position of a mouse `event` in `canvas`, in CSS pixels.
fn get_position(event: &Event, canvas: &ElementHandle) -> Point {
    let bounds = canvas.0.get_bounding_client_rect();
    get_client_position(event) - Vec2::new(bounds.left(), bounds.top())
}

fn parse_pointer(event: &Event) -> PointerEvent {
    let pointer: &web_sys::PointerEvent = event.unchecked_ref();
    let id = pointer.pointer_id();
    match (event.type_().as_str(), find_canvas(event)) {
        ("pointerdown", Some(canvas)) => {
            // With capture, a stroke ends wherever the pointer is released.
            let _ = canvas.0.set_pointer_capture(id);
            PointerEvent::Down {
                id,
                position: get_position(event, &canvas),
                is_primary: pointer.button() == 0,
            }
        }
        ("pointermove", Some(canvas)) => PointerEvent::Move(id, get_position(event, &canvas)),
        ("pointerup", _) => PointerEvent::Up(id),
        ("pointercancel", _) => PointerEvent::Cancel(id),
        _ => PointerEvent::Leave,
    }
}

fn parse_wheel(event: &WheelEvent, is_embedded: bool) -> Option<Command> {
    // In a frame, plain scrolling belongs to the host page.
    let canvas = find_canvas(event).filter(|_| !is_embedded || event.ctrl_key() || event.meta_key())?;
    event.prevent_default();
    let pixels = event.delta_y()
        * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { PIXELS_PER_LINE };
    // A pinch on a trackpad arrives as small steps with Ctrl held.
    let exponent =
        if event.ctrl_key() { (pixels * 0.01).clamp(-0.3, 0.3) } else { (pixels * 0.002).clamp(-3.0, 3.0) };
    Some(Command::View(ViewCommand::Zoom(js_sys::Math::exp(-exponent), Some(get_position(event, &canvas)))))
}
