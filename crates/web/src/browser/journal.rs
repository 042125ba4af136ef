//! The journal of uncommitted saves, in local storage.

use clew_app::store::journal::{Entry, is_journal_key};
use web_sys::Storage;

fn get_storage() -> Option<Storage> {
    gloo_utils::window().local_storage().ok()?
}

pub fn read_entries() -> Vec<Entry> {
    let Some(storage) = get_storage() else { return Vec::new() };
    // Listing the keys at once is linear. `Storage::key` is not, in every browser.
    let keys = js_sys::Object::keys(&storage);
    let keys = keys.iter().filter_map(|key| key.as_string()).filter(|key| is_journal_key(key));
    keys.filter_map(|key| Some(Entry { value: storage.get_item(&key).ok()??, key })).collect()
}

/// Stores `entry`, and returns `false` if local storage is full or blocked.
pub fn write_entry(entry: &Entry) -> bool {
    get_storage().is_some_and(|storage| storage.set_item(&entry.key, &entry.value).is_ok())
}

/// Removes `entry`, unless a later save has replaced its value.
pub fn remove_entry(entry: &Entry) {
    let is_unchanged =
        |storage: &Storage| storage.get_item(&entry.key).ok().flatten().as_ref() == Some(&entry.value);
    let _ = get_storage().filter(is_unchanged).map(|storage| storage.remove_item(&entry.key));
}
