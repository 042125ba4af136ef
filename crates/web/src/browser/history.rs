//! The address bar and the session history.

use clew_app::codec::{decode_text, encode_text};
use clew_app::{HistoryWrite, OpenCommand};
use gloo_utils::{history, window};
use web_sys::Storage;

use crate::dom::get_property;

/// The key in session storage of a URL, and of the write that should have replaced it before a reload.
const FORWARDING_KEY: &str = "clew.forwarding";

fn get_url() -> String {
    window().location().href().unwrap_or_default()
}

/// Returns this page's URL without its parameters.
pub fn get_page_url() -> String {
    get_url().split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// Returns the command that follows the current history entry.
pub fn read_entry() -> OpenCommand {
    let state = history().state().ok().and_then(|state| decode_text(&state.as_string()?));
    OpenCommand::Navigate { url: get_url(), state }
}

/// A sandboxed frame refuses history writes, and then has no address bar to update.
pub fn write_entry(write: &HistoryWrite) {
    let (state, url) = (encode_text(&write.state).into(), write.url.as_deref());
    let _ = match write.is_push {
        true => history().push_state_with_url(&state, "", url),
        false => history().replace_state_with_url(&state, "", url),
    };
}

/// Makes `write` while the page is closing. A reload has already taken the old URL, so it is left for the next load.
pub fn write_entry_on_unload(write: &HistoryWrite) {
    let forwarding = encode_text(&(get_url(), write));
    let _ = get_session_storage().map(|storage| storage.set_item(FORWARDING_KEY, &forwarding));
    write_entry(write);
}

/// After a reload, repeats the write that the previous page made too late.
pub fn apply_forwarding() -> Option<()> {
    let storage = get_session_storage()?;
    let forwarding = storage.get_item(FORWARDING_KEY).ok()??;
    let _ = storage.remove_item(FORWARDING_KEY);
    let (old_url, write): (String, HistoryWrite) = decode_text(&forwarding)?;
    let navigation = window().performance()?.get_entries_by_type("navigation").get(0);
    (old_url == get_url() && get_property(&navigation, "type") == "reload")
        .then(|| write_entry(&HistoryWrite { is_push: false, ..write }))
}

fn get_session_storage() -> Option<Storage> {
    window().session_storage().ok()?
}
