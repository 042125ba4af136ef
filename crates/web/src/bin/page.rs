//! The page's WebAssembly module. Natively there is nothing to run.

fn main() {
    #[cfg(target_arch = "wasm32")]
    clew_web::start_page();
}
