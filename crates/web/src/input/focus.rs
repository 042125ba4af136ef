//! Keeps a control that was clicked from holding the focus. Otherwise Space would press it again, and not play.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::document;
use web_sys::HtmlElement;

use super::TEXT_FIELDS;
use crate::dom::ElementHandle;

pub fn blur_after_pointer() {
    let is_last_input_pointer = Rc::new(Cell::new(false));
    for (event_type, is_pointer) in [("pointerdown", true), ("keydown", false)] {
        let flag = is_last_input_pointer.clone();
        EventListener::new(&document(), event_type, move |_| flag.set(is_pointer)).forget();
    }
    for (event_type, selector) in [("click", "button"), ("change", "input, select")] {
        let flag = is_last_input_pointer.clone();
        let blur = move |event: &_| {
            let control = ElementHandle::from_event(event).and_then(|target| target.closest(selector));
            let keeps_focus =
                |control: &ElementHandle| control.closest(&format!("dialog, {TEXT_FIELDS}")).is_some();
            if let Some(control) = control.filter(|control| flag.get() && !keeps_focus(control)) {
                let _ = control.cast::<HtmlElement>().blur();
            }
        };
        // It runs before the control's command, so a dialog that opens does not return the focus to it.
        EventListener::new_with_options(
            &document(),
            event_type,
            EventListenerOptions::run_in_capture_phase(),
            blur,
        )
        .forget();
    }
}
