//! Turns the events that belong to no one panel into commands.

mod focus;
mod keyboard;
mod pointer;
mod transfer;

use clew_app::{Command, PlaybackCommand};
use gloo_utils::window;

use crate::dispatcher::Dispatcher;
use crate::dom::matches_media;

/// The controls that have their own use for every key and for the clipboard.
const TEXT_FIELDS: &str = "textarea, input:not([type=range], [type=radio], [type=checkbox], [type=file])";
const REDUCED_MOTION_QUERY: &str = "(prefers-reduced-motion: reduce)";

pub fn listen_to_document(dispatcher: &Dispatcher) {
    focus::blur_after_pointer();
    keyboard::listen(dispatcher);
    pointer::listen(dispatcher);
    transfer::listen(dispatcher);
    if let Ok(Some(query)) = window().match_media(REDUCED_MOTION_QUERY) {
        dispatcher.on_event(&query, "change", |_| Some(Ok(read_motion_preference()))).forget();
    }
}

pub fn read_motion_preference() -> Command {
    Command::Playback(PlaybackCommand::SetReducedMotion(matches_media(REDUCED_MOTION_QUERY)))
}
