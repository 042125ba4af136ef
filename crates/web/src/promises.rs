//! The promises of script calls that the application has not yet answered.

use std::cell::RefCell;

use clew_app::{Error, Reply, RequestId, Result};
use js_sys::{Function, Promise};
use wasm_bindgen::JsValue;

/// Converts a reply to the value that a promise resolves to.
pub type ReplyConverter = fn(Reply) -> JsValue;

struct PendingPromise {
    id: RequestId,
    convert: ReplyConverter,
    resolve: Function,
    reject: Function,
}

#[derive(Default)]
pub struct PendingPromises(RefCell<Vec<PendingPromise>>);

impl PendingPromises {
    pub fn create(&self, id: RequestId, convert: ReplyConverter) -> Promise {
        Promise::new(&mut |resolve, reject| {
            self.0.borrow_mut().push(PendingPromise { id, convert, resolve, reject })
        })
    }

    /// Settles the promise of the request `id`, if it has one.
    pub fn settle(&self, id: RequestId, reply: Result<Reply>) {
        let Some(promise) = self.0.borrow_mut().extract_if(.., |promise| promise.id == id).next() else {
            return;
        };
        let _ = match reply {
            Ok(reply) => promise.resolve.call1(&JsValue::NULL, &(promise.convert)(reply)),
            Err(error) => promise.reject.call1(&JsValue::NULL, &error_to_js(error)),
        };
    }
}

pub fn error_to_js(error: Error) -> JsValue {
    js_sys::Error::new(&error.to_string()).into()
}
