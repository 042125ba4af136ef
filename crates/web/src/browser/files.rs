//! Passes files and images to the application as opaque handles, and downloads files.

use std::rc::Rc;

use clew_app::{Command, File, Handle, OpenCommand};
use gloo_file::ObjectUrl;
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileList, HtmlElement, ImageBitmap};

use crate::dom::{self, ElementHandle};

/// How long a download's URL stays valid. Some browsers read it only after asking the user.
const DOWNLOAD_URL_LIFETIME_MS: u32 = 60_000;

/// A `Blob` or an `ImageBitmap`. A bitmap's pixels are released with the last handle.
struct BrowserObject(JsValue);

impl Drop for BrowserObject {
    fn drop(&mut self) {
        self.0.dyn_ref().into_iter().for_each(ImageBitmap::close);
    }
}

pub fn to_handle(object: JsValue) -> Handle {
    Handle(Rc::new(BrowserObject(object)))
}

pub fn from_handle<T: JsCast>(handle: &Handle) -> &T {
    handle.0.downcast_ref::<BrowserObject>().expect_throw("handles come from to_handle").0.unchecked_ref()
}

pub fn to_file(blob: &Blob) -> File {
    File {
        handle: to_handle(blob.into()),
        name: dom::get_property(blob, "name").as_string().unwrap_or("Opened maze".into()),
        has_image_type: blob.type_().starts_with("image/"),
    }
}

/// Returns the command that opens the files in `list`, or `None` if it is empty.
pub fn build_open_command(list: &FileList) -> Option<Command> {
    let files: Vec<_> =
        (0..list.length()).filter_map(|index| list.get(index)).map(|file| to_file(&file)).collect();
    (!files.is_empty()).then_some(Command::Open(OpenCommand::Files(files)))
}

/// Saves `bytes` on the user's device, with the suggested file `name`.
pub fn download(name: &str, bytes: &[u8]) {
    let url = ObjectUrl::from(gloo_file::Blob::new(bytes));
    ElementHandle::new("a")
        .set_attribute("href", &url)
        .set_attribute("download", name)
        .cast::<HtmlElement>()
        .click();
    Timeout::new(DOWNLOAD_URL_LIFETIME_MS, move || drop(url)).forget();
}
