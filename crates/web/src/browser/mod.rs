//! The browser APIs behind the application's effects.

pub mod clipboard;
pub mod database;
pub mod files;
pub mod history;
pub mod image_decoder;
pub mod journal;
pub mod print;
pub mod worker_pool;

use std::rc::Rc;

use clew_app::{Completion, RequestId};

/// Receives the result of an effect.
pub type CompletionSink = Rc<dyn Fn(RequestId, Completion)>;
