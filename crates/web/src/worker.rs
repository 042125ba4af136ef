//! The worker's side of the protocol, and the browser facilities that its tasks use.

use clew::limits;
use clew_app::task::{Task, TaskHost};
use clew_app::{Error, Result};
use clew_render::{PixelSize, Rasterizer, Scene, View};
use clew_scan::RgbaImage;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, CanvasRenderingContext2d, DedicatedWorkerGlobalScope, FileReaderSync, ImageBitmap, OffscreenCanvas,
};

use crate::protocol::{self, WorkerResponse};
use crate::{canvas, dom};

/// An image is read in strips of about this many pixels, because Safari allows no canvas beyond 16 million.
const STRIP_PIXELS: u32 = 4 << 20;

/// Runs the task in `message`, and posts its result to the page.
pub fn handle_message(message: &Array) {
    let host = WorkerHost { inputs: message.iter().skip(1).collect() };
    let task = protocol::decode::<Task>(&message.get(0)).ok_or(Error::WorkerFailed);
    let result = task.and_then(|task| task.execute(&host)).map_err(|error| error.to_string());
    host.image().into_iter().for_each(ImageBitmap::close);
    post(&WorkerResponse::Done { result, memory_bytes: protocol::get_memory_bytes() as u32 });
}

fn post(response: &WorkerResponse) {
    let bytes = protocol::encode(response);
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    scope.post_message_with_transfer(&bytes, &Array::of1(&bytes.buffer())).unwrap_throw();
}

struct WorkerHost {
    inputs: Vec<JsValue>,
}

impl WorkerHost {
    fn image(&self) -> Option<&ImageBitmap> {
        self.inputs.first()?.dyn_ref()
    }
}

impl TaskHost for WorkerHost {
    /// `FileReader` honors a byte order mark, so it reads UTF-16 too.
    fn read_files(&self) -> Result<Vec<String>> {
        let read = |file: &Blob| {
            limits::TEXT_BYTES.check(file.size() as u64)?;
            FileReaderSync::new()
                .and_then(|reader| reader.read_as_text(file))
                .map_err(|_| Error::UnreadableFile)
        };
        self.inputs.iter().map(|file| read(file.unchecked_ref())).collect()
    }

    fn read_image(&self) -> Result<RgbaImage> {
        let bitmap = self.image().ok_or(Error::UndecodableImage)?;
        let (width, height, mut rgba) = (bitmap.width(), bitmap.height(), Vec::new());
        rgba.try_reserve_exact(4 * width as usize * height as usize)?;
        let strip_height = (STRIP_PIXELS / width).clamp(1, height);
        let context = create_context(PixelSize { width, height: strip_height })?;
        for top in (0..height).step_by(strip_height as usize) {
            context.clear_rect(0.0, 0.0, width.into(), strip_height.into());
            context.draw_image_with_image_bitmap(bitmap, 0.0, -f64::from(top)).map_err(canvas::to_error)?;
            rgba.extend(read_pixels(&context, PixelSize { width, height: strip_height.min(height - top) })?);
        }
        Ok(RgbaImage { width, height, rgba })
    }

    fn render(&self, scene: &Scene, view: &View) -> Result<Vec<u8>> {
        let size = view.viewport.pixel_size();
        let context = create_context(size)?;
        canvas::paint_scene(&context, &mut Rasterizer::default(), scene, view, self.image(), 0)?;
        read_pixels(&context, size)
    }

    fn report_progress(&self, fraction: f32) {
        post(&WorkerResponse::Progress(fraction));
    }
}

/// An offscreen context has every method of an ordinary one that this crate calls.
fn create_context(size: PixelSize) -> Result<CanvasRenderingContext2d> {
    let options = dom::build_object(&[("willReadFrequently", &true.into())]);
    let context = OffscreenCanvas::new(size.width, size.height)
        .and_then(|canvas| canvas.get_context_with_context_options("2d", &options));
    Ok(context.ok().flatten().ok_or(clew::Error::OutOfMemory)?.unchecked_into())
}

fn read_pixels(context: &CanvasRenderingContext2d, size: PixelSize) -> Result<Vec<u8>> {
    Ok(context
        .get_image_data(0.0, 0.0, size.width.into(), size.height.into())
        .map_err(canvas::to_error)?
        .data()
        .0)
}
