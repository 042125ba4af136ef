//! The messages between the page and a worker.
//!
//! A request is an array: a [`Task`](clew_app::task::Task), and then its input files or image.
//! A response is a [`WorkerResponse`]. Both values are encoded with `postcard`.

use clew_app::task::TaskOutput;
use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Deserialize)]
pub enum WorkerResponse {
    Progress(f32),
    Done {
        /// The task's output, or its error's message.
        result: Result<TaskOutput, String>,
        /// The size of the worker's memory, which never shrinks.
        memory_bytes: u32,
    },
}

pub fn encode(value: &impl Serialize) -> Uint8Array {
    postcard::to_vec(value).ok().expect_throw("every message type is serializable")[..].into()
}

pub fn decode<T: DeserializeOwned>(message: &JsValue) -> Option<T> {
    postcard::from_bytes(&message.dyn_ref::<Uint8Array>()?.to_vec()).ok()
}

/// Returns the size of this module's memory in bytes.
pub fn get_memory_bytes() -> f64 {
    let buffer = wasm_bindgen::memory().unchecked_into::<js_sys::WebAssembly::Memory>().buffer();
    crate::dom::get_property(&buffer, "byteLength").as_f64().unwrap_or_default()
}
