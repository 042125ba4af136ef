//! Writes to the clipboard.

use wasm_bindgen_futures::{JsFuture, spawn_local};

/// Copies `text`, and calls `on_done` with whether that worked. A page served without HTTPS has no clipboard.
pub fn copy_text(text: &str, on_done: Box<dyn FnOnce(bool)>) {
    let clipboard = gloo_utils::window().navigator().clipboard();
    let write = (!clipboard.is_undefined()).then(|| JsFuture::from(clipboard.write_text(text)));
    spawn_local(async {
        on_done(match write {
            Some(write) => write.await.is_ok(),
            None => false,
        });
    });
}
