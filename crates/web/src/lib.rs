//! The page and its worker. This is the only crate that uses browser APIs.
//!
//! `web_app` owns the [`App`](clew_app::App). `input` and `panels` send it commands through a `Dispatcher`,
//! `panels` render its view models, and `browser` runs its effects.

#![cfg(target_arch = "wasm32")]

mod browser;
mod canvas;
mod dispatcher;
mod dom;
mod input;
mod panels;
mod promises;
mod protocol;
mod script_api;
mod web_app;
pub mod worker;

/// Starts the page: opens the address bar's maze, and then sets `window.clew`.
pub fn start_page() {
    // www/fatal.js shows the trap that follows a panic.
    console_error_panic_hook::set_once();
    let web_app = web_app::WebApp::new();
    wasm_bindgen_futures::spawn_local(async move {
        // An invalid link is shown on the page, and the script API is offered regardless.
        let _ = wasm_bindgen_futures::JsFuture::from(web_app.follow_url()).await;
        script_api::install(&web_app);
    });
}
