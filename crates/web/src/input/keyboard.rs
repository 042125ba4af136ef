//! The keyboard shortcuts.

use clew::maze::Direction;
use clew_app::view_model::build_dialog;
use clew_app::{Command, Dialog, DialogCommand, EditCommand, LAST_TICK, PlaybackCommand, ViewCommand};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::TEXT_FIELDS;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, element_by_id, get_property};

/// The keys that scroll a page vertically. An embedded frame leaves them to its host.
/// Space is not among them: it never scrolls the host of a frame.
const SCROLL_KEYS: [&str; 6] = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];

pub fn listen(dispatcher: &Dispatcher) {
    let reader = dispatcher.clone();
    let parse = move |event: &web_sys::Event| {
        let (has_dialog, is_embedded) =
            reader.read(|app| (build_dialog(app).open.is_some(), app.model().options().display.is_embedded));
        let command = parse_key(event.unchecked_ref(), is_embedded).filter(|_| !has_dialog)?;
        event.prevent_default();
        // Enter then draws, and does not press the button that had the focus.
        if matches!(command, Command::View(ViewCommand::MoveCursor(_)))
            && ElementHandle::from_event(event)?.closest("canvas").is_none()
        {
            element_by_id("panes").find("canvas").focus();
        }
        Some(Ok(command))
    };
    dispatcher.on_event(&gloo_utils::document(), "keydown", parse).forget();
}

fn parse_key(event: &KeyboardEvent, is_embedded: bool) -> Option<Command> {
    // A form's autofill sends key events that have no key.
    let (target, key) = (ElementHandle::from_event(event)?, get_property(event, "key").as_string()?);
    let is_within = |selector: &str| target.closest(selector).is_some();
    if is_within(TEXT_FIELDS) || event.alt_key() {
        return None;
    }
    if event.ctrl_key() || event.meta_key() {
        return parse_undo_key(event, &key).filter(|_| !is_embedded).map(Command::Edit);
    }
    let arrow = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"].iter().position(|name| *name == key);
    let direction = arrow.map(|index| Direction::STRAIGHT[index]);
    let corner = element_by_id("scan-corners").find_all("button").iter().position(|button| *button == target);
    let playback = |command| Some(Command::Playback(command));
    match (key.as_str(), direction, corner) {
        (_, Some(direction), Some(corner)) => {
            Some(Command::Edit(EditCommand::NudgeCorner(corner, direction)))
        }
        (_, Some(direction), _) if event.shift_key() => {
            Some(Command::View(ViewCommand::MoveCursor(direction)))
        }
        (key, ..) if is_embedded && SCROLL_KEYS.contains(&key) => None,
        ("+" | "=", ..) => Some(Command::View(ViewCommand::ZOOM_IN)),
        ("-", ..) => Some(Command::View(ViewCommand::ZOOM_OUT)),
        ("0", ..) => Some(Command::View(ViewCommand::Fit)),
        ("?", ..) => Some(Command::Dialog(DialogCommand::Open(Dialog::Help))),
        ("Escape", ..) => Some(Command::View(ViewCommand::ClearCursor)),
        ("Enter", ..) if is_within("canvas") => Some(Command::Edit(EditCommand::PressCursor)),
        (" ", ..) if !is_within("button, summary, select, [type=checkbox], [type=radio]") => {
            playback(PlaybackCommand::Toggle)
        }
        // These controls have their own use for the remaining keys.
        _ if is_within("select, [type=radio], #scan-threshold") => None,
        ("ArrowRight", ..) => playback(PlaybackCommand::Step(1)),
        ("ArrowLeft", ..) => playback(PlaybackCommand::Step(-1)),
        ("Home", ..) => playback(PlaybackCommand::Seek(0)),
        ("End", ..) => playback(PlaybackCommand::Seek(LAST_TICK)),
        _ if is_within("#side-panel, #timeline") => None,
        ("ArrowUp", ..) => playback(PlaybackCommand::Faster),
        ("ArrowDown", ..) => playback(PlaybackCommand::Slower),
        ("PageDown", ..) => playback(PlaybackCommand::NextDecision),
        _ => None,
    }
}

/// A Latin layout goes by the letter, wherever it is. Any other goes by the key's position, as the system does.
fn parse_undo_key(event: &KeyboardEvent, key: &str) -> Option<EditCommand> {
    let letter = if key.is_ascii() { key.to_ascii_uppercase() } else { event.code().replace("Key", "") };
    match letter.as_str() {
        "Z" if !event.shift_key() => Some(EditCommand::Undo),
        "Z" | "Y" => Some(EditCommand::Redo),
        _ => None,
    }
}
