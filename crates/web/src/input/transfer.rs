//! Files and text that are dropped or pasted anywhere on the page.

use clew_app::{Command, OpenCommand};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event};

use super::TEXT_FIELDS;
use crate::browser::files::build_open_command;
use crate::dispatcher::Dispatcher;
use crate::dom::ElementHandle;

pub fn listen(dispatcher: &Dispatcher) {
    for event_type in ["paste", "dragover", "dragleave", "drop"] {
        let reader = dispatcher.clone();
        let parse = move |event: &Event| {
            let command = if event_type == "paste" { parse_paste(event) } else { parse_drag(event) };
            // In a frame, the maze is the author's choice.
            command.filter(|_| !reader.read(|app| app.model().options().display.is_embedded)).map(Ok)
        };
        dispatcher.on_event(&gloo_utils::document(), event_type, parse).forget();
    }
}

fn parse_paste(event: &Event) -> Option<Command> {
    let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
    // A spreadsheet offers its cells both as text and as an image, and the text is exact.
    let has_lines = data.get_data("text/plain").is_ok_and(|text| text.trim().contains('\n'));
    let is_typing =
        ElementHandle::from_event(event).is_some_and(|target| target.closest(TEXT_FIELDS).is_some());
    let command =
        parse_files(&data).filter(|_| !has_lines).or_else(|| parse_text(&data).filter(|_| !is_typing))?;
    event.prevent_default();
    Some(command)
}

fn parse_drag(event: &Event) -> Option<Command> {
    event.prevent_default();
    ElementHandle::body().set_class("is-drop-target", event.type_() == "dragover");
    let data = event.unchecked_ref::<DragEvent>().data_transfer().filter(|_| event.type_() == "drop")?;
    parse_files(&data).or_else(|| parse_text(&data))
}

fn parse_files(data: &DataTransfer) -> Option<Command> {
    build_open_command(&data.files()?)
}

fn parse_text(data: &DataTransfer) -> Option<Command> {
    let text = data.get_data("text/plain").ok().filter(|text| !text.trim().is_empty())?;
    Some(Command::Open(OpenCommand::Paste(text)))
}
