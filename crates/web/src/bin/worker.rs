//! The worker's WebAssembly module, which www/start-worker.js loads. Natively there is nothing to run.

fn main() {
    #[cfg(target_arch = "wasm32")]
    console_error_panic_hook::set_once();
}

/// Runs the task in `message`, and posts its result. It is exported here so that the page does not link it.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(js_name = handleMessage)]
pub fn handle_message(message: &js_sys::Array) {
    clew_web::worker::handle_message(message);
}
