//! Lets the browser decide whether a file is an image, whatever its name or type.

use clew::limits;
use clew_app::{Error, Handle, Image, Result, gallery};
use clew_render::PixelSize;
use gloo_file::ObjectUrl;
use gloo_utils::window;
use js_sys::Promise;
use kurbo::Size;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlCanvasElement, HtmlImageElement, ImageBitmap, Response};

use super::files::{from_handle, to_handle};
use crate::canvas;
use crate::dom::ElementHandle;

/// An SVG whose longer side is below this is rasterized at [`ENLARGED_SVG_SIDE`], or its walls would blur together.
const MIN_SVG_SIDE: f64 = 301.0;
const ENLARGED_SVG_SIDE: f64 = 1600.0;
/// How much of a file is searched for an `<svg` tag.
const SVG_SNIFF_BYTES: i32 = 1 << 16;

/// Decodes `file`, or with `None` the gallery's image. Returns `None` if the file is not an image.
pub async fn decode_image(file: Option<Handle>) -> Result<Option<Image>> {
    let blob = match &file {
        Some(file) => from_handle::<Blob>(file).clone(),
        None => fetch_blob(gallery::IMAGE_PATH).await.map_err(|_| Error::GalleryImageUnavailable)?,
    };
    let undecodable = |_| Error::UndecodableImage;
    // Browsers recognize every other format by its first bytes, but SVG only by its MIME type.
    let head = blob.slice_with_i32_and_i32(0, SVG_SNIFF_BYTES).map_err(undecodable)?;
    let is_svg = gloo_file::futures::read_as_text(&head.into())
        .await
        .map_err(|_| Error::UnreadableFile)?
        .contains("<svg");
    let mime_type = if is_svg { "image/svg+xml" } else { "image/png" };
    let blob =
        blob.slice_with_f64_and_f64_and_content_type(0.0, blob.size(), mime_type).map_err(undecodable)?;

    let (element, url) = (HtmlImageElement::new().map_err(undecodable)?, ObjectUrl::from(blob.clone()));
    let loaded = Promise::new(&mut |resolve, reject| {
        element.set_onload(Some(&resolve));
        element.set_onerror(Some(&reject));
    });
    element.set_src(&url);
    if JsFuture::from(loaded).await.is_err() {
        return Ok(None);
    }
    // Loading has decoded only the header, so nothing large has been allocated yet.
    limits::PIXELS.check(u64::from(element.natural_width()) * u64::from(element.natural_height()))?;
    let bitmap = match is_svg {
        true => window().create_image_bitmap_with_html_canvas_element(&rasterize_svg(&element)?),
        false => window().create_image_bitmap_with_blob(&blob),
    };
    let bitmap: ImageBitmap =
        JsFuture::from(bitmap.map_err(undecodable)?).await.map_err(undecodable)?.unchecked_into();
    Ok(Some(Image {
        size: Size::new(bitmap.width().into(), bitmap.height().into()),
        handle: to_handle(bitmap.into()),
    }))
}

async fn fetch_blob(path: &str) -> std::result::Result<Blob, JsValue> {
    let response: Response = JsFuture::from(window().fetch_with_str(path)).await?.unchecked_into();
    Ok(JsFuture::from(response.blob()?).await?.unchecked_into())
}

fn rasterize_svg(element: &HtmlImageElement) -> Result<HtmlCanvasElement> {
    let size = Size::new(element.natural_width().max(1).into(), element.natural_height().max(1).into());
    let Size { width, height } = if size.max_side() < MIN_SVG_SIDE {
        (size * (ENLARGED_SVG_SIDE / size.max_side())).round()
    } else {
        size
    };
    let target: HtmlCanvasElement = ElementHandle::new("canvas").0.unchecked_into();
    canvas::get_context(&target, PixelSize { width: width as u32, height: height as u32 })?
        .draw_image_with_html_image_element_and_dw_and_dh(element, 0.0, 0.0, width, height)
        .map_err(|_| Error::UndecodableImage)?;
    Ok(target)
}
