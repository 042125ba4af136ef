//! A software canvas that stands in for a browser's, and a PNG decoder.

use std::io::Cursor;

use clew_render::{Color, Painter, PixelSize, Rasterizer, Scene, View, paint_overlay};
use kurbo::Point;
use tiny_skia::{ColorU8, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

struct SkiaPainter {
    pixmap: Pixmap,
    path: PathBuilder,
}

fn to_paint(color: Color) -> Paint<'static> {
    let ([_, red, green, blue], mut paint) = (color.0.to_be_bytes(), Paint::default());
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

impl Painter for SkiaPainter {
    fn add_polyline(&mut self, points: &[Point]) {
        for (index, point) in points.iter().enumerate() {
            let (x, y) = (point.x as f32, point.y as f32);
            if index == 0 { self.path.move_to(x, y) } else { self.path.line_to(x, y) }
        }
    }

    fn add_circle(&mut self, center: Point, radius: f64) {
        self.path.push_circle(center.x as f32, center.y as f32, radius as f32);
    }

    fn stroke_path(&mut self, color: Color, width: f64) {
        let stroke = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        // Filling the outline avoids the approximation that tiny-skia uses for hairlines.
        if let Some(outline) =
            std::mem::take(&mut self.path).finish().and_then(|path| path.stroke(&stroke, 1.0))
        {
            self.pixmap.fill_path(&outline, &to_paint(color), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn fill_path(&mut self, color: Color) {
        if let Some(path) = std::mem::take(&mut self.path).finish() {
            self.pixmap.fill_path(&path, &to_paint(color), FillRule::Winding, Transform::identity(), None);
        }
    }

    /// There are no fonts, so a disc represents the text.
    fn draw_text(&mut self, _: &str, center: Point, font_size: f64, color: Color) {
        self.add_circle(center, font_size / 2.0);
        self.fill_path(color);
    }
}

/// Returns the frame of `scene` as RGBA bytes, with `background` in place of a background image.
pub fn render_frame(scene: &Scene, view: &View, background: Option<Color>) -> Vec<u8> {
    let PixelSize { width, height } = view.viewport.pixel_size();
    let (mut pixmap, mut rasterizer) = (Pixmap::new(width, height).unwrap(), Rasterizer::default());
    let tile_layer = rasterizer.rasterize(scene, view, 0).unwrap().as_chunks().0;
    for (pixel, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(tile_layer) {
        *pixel = match background {
            Some(background) => {
                let color = Color(u32::from_be_bytes([0, red, green, blue]));
                let [_, red, green, blue] =
                    background.lerp(color, u32::from(alpha) * 256 / 255).0.to_be_bytes();
                ColorU8::from_rgba(red, green, blue, 255)
            }
            None => ColorU8::from_rgba(red, green, blue, alpha),
        }
        .premultiply();
    }
    let mut painter = SkiaPainter { pixmap, path: PathBuilder::new() };
    paint_overlay(scene, view, &mut painter);
    painter.pixmap.take_demultiplied()
}

/// An opaque image.
pub struct Bitmap {
    pub size: PixelSize,
    pub colors: Vec<Color>,
}

impl Bitmap {
    /// Reads pixels of `channel_count` bytes, and ignores alpha.
    pub fn from_bytes(size: PixelSize, bytes: &[u8], channel_count: usize) -> Self {
        assert_eq!(bytes.len(), size.area() * channel_count);
        let to_color = |pixel: &[u8]| Color(u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]));
        Self { size, colors: bytes.chunks(channel_count).map(to_color).collect() }
    }

    pub fn decode_png(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        Self::from_bytes(
            PixelSize { width: info.width, height: info.height },
            &bytes,
            info.color_type.samples(),
        )
    }

    pub fn color_at(&self, point: Point) -> Color {
        self.colors[point.y as usize * self.size.width as usize + point.x as usize]
    }

    pub fn count_color(&self, color: Color) -> usize {
        self.colors.iter().filter(|&&other| other == color).count()
    }
}
