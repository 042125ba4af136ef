//! Draws a scene on a 2D canvas.

use clew_app::{Error, Result};
use clew_render::{Color, Painter, Palette, PixelSize, Rasterizer, Scene, View, paint_overlay};
use kurbo::Point;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, ImageData};

/// Lines narrower than this, in device pixels, get square caps: round ones double the cost of a crowded frame.
const MAX_SQUARE_CAP_WIDTH: f64 = 2.5;
/// Lines narrower than this are thinned to one pixel, which browsers draw much faster.
const MAX_HAIRLINE_WIDTH: f64 = 1.5;
/// From this scale on, an image's pixels are drawn as squares.
const MIN_PIXELATED_SCALE: f64 = 4.0;

/// A canvas call with valid arguments fails only for lack of memory.
pub fn to_error(_: JsValue) -> Error {
    clew::Error::OutOfMemory.into()
}

/// Gives `canvas` this `size`, and returns its context.
pub fn get_context(canvas: &HtmlCanvasElement, size: PixelSize) -> Result<CanvasRenderingContext2d> {
    if (canvas.width(), canvas.height()) != (size.width, size.height) {
        canvas.set_width(size.width);
        canvas.set_height(size.height);
    }
    Ok(canvas.get_context("2d").ok().flatten().ok_or(clew::Error::OutOfMemory)?.unchecked_into())
}

/// Replaces the pixels of `context` with `rgba`, which has rows of `width` pixels.
pub fn put_pixels(context: &CanvasRenderingContext2d, rgba: &[u8], width: u32) -> Result<()> {
    let pixels = ImageData::new_with_u8_clamped_array(Clamped(rgba), width).map_err(to_error)?;
    context.put_image_data(&pixels, 0.0, 0.0).map_err(to_error)
}

/// Draws `scene` in `view`, over `image` if the view has a background. `maze_revision` keys the rasterizer's cache.
pub fn paint_scene(
    context: &CanvasRenderingContext2d,
    rasterizer: &mut Rasterizer,
    scene: &Scene,
    view: &View,
    image: Option<&ImageBitmap>,
    maze_revision: u32,
) -> Result<()> {
    put_pixels(context, rasterizer.rasterize(scene, view, maze_revision)?, view.viewport.pixel_size().width)?;
    if let Some((background, image)) = view.background().zip(image) {
        let (origin, size) = (view.origin, background.size * view.scale);
        context.set_image_smoothing_enabled(view.scale < MIN_PIXELATED_SCALE);
        let _ = context.set_global_composite_operation("destination-over");
        let _ = context.draw_image_with_image_bitmap_and_dw_and_dh(
            image,
            origin.x,
            origin.y,
            size.width,
            size.height,
        );
        let _ = context.set_global_composite_operation("source-over");
    }
    context.set_text_align("center");
    context.set_text_baseline("middle");
    context.begin_path();
    paint_overlay(scene, view, &mut CanvasPainter { context, font: None });
    Ok(())
}

struct CanvasPainter<'a> {
    context: &'a CanvasRenderingContext2d,
    /// The size and color of the last text, because setting a font is slow.
    font: Option<(u32, Color)>,
}

impl Painter for CanvasPainter<'_> {
    fn add_polyline(&mut self, points: &[Point]) {
        for (index, &Point { x, y }) in points.iter().enumerate() {
            if index == 0 { self.context.move_to(x, y) } else { self.context.line_to(x, y) }
        }
    }

    fn add_circle(&mut self, Point { x, y }: Point, radius: f64) {
        self.context.move_to(x + radius, y);
        let _ = self.context.arc(x, y, radius, 0.0, std::f64::consts::TAU);
    }

    fn stroke_path(&mut self, color: Color, width: f64) {
        let (cap, join) = if width < MAX_SQUARE_CAP_WIDTH { ("square", "bevel") } else { ("round", "round") };
        self.context.set_stroke_style_str(&color.to_string());
        self.context.set_line_cap(cap);
        self.context.set_line_join(join);
        self.context.set_line_width(if width < MAX_HAIRLINE_WIDTH { width.min(1.0) } else { width });
        self.context.stroke();
        self.context.begin_path();
    }

    fn fill_path(&mut self, color: Color) {
        self.font = None;
        self.context.set_fill_style_str(&color.to_string());
        self.context.fill();
        self.context.begin_path();
    }

    fn draw_text(&mut self, text: &str, center: Point, font_size: f64, color: Color) {
        let font_size = font_size.round() as u32;
        if self.font.replace((font_size, color)) != Some((font_size, color)) {
            self.context.set_font(&format!("500 {font_size}px system-ui, sans-serif"));
            self.context.set_fill_style_str(&color.to_string());
        }
        let _ = self.context.fill_text(text, center.x, center.y);
    }
}

/// The media query that selects [`Palette::DARK`].
pub const DARK_SCHEME_QUERY: &str = "(prefers-color-scheme: dark)";

/// Returns the palette for the user's color scheme.
pub fn get_palette() -> &'static Palette {
    if crate::dom::matches_media(DARK_SCHEME_QUERY) { &Palette::DARK } else { &Palette::LIGHT }
}
