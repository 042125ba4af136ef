//! PNG export of any size.
//!
//! Browsers limit a canvas to 16.7 million pixels (Safari) or 32,767 pixels on a side (Firefox). So the
//! image is rendered in pieces, and each horizontal strip of pieces is streamed into the encoder.

use std::io::{self, Write};

use kurbo::Rect;

use super::ExportError;
use crate::{PixelSize, View};

/// The largest width and height of a piece that [`render_png`] requests.
pub const MAX_PIECE_SIDE: u32 = 4096;
/// The border that is rendered around each piece and then discarded. It is wider than anything that a
/// tile draws outside itself, so neither culling nor a canvas edge affects the pixels that are kept.
const BLEED_PX: u32 = 32;
const MAX_KEPT_SIDE: u32 = MAX_PIECE_SIDE - 2 * BLEED_PX;
/// The largest strip in pixels. It bounds the memory that a very wide image needs.
const MAX_STRIP_AREA: u32 = 1 << 24;
const RGB_BYTES: usize = 3;

/// Returns the image of `view`, which must come from [`View::for_export`], as a PNG file on white.
///
/// `render_piece` is called with views of parts of the image, at most [`MAX_PIECE_SIDE`] pixels on each
/// side. It draws each like a frame on the screen: background image, rasterizer pixels, overlay. It returns
/// the viewport as RGBA bytes with straight alpha. The piece's offset is already in its `origin`.
///
/// # Errors
///
/// Returns the first error of `render_piece`, or an [`ExportError`] if a piece has the wrong length or
/// memory runs out.
pub fn render_png<E: From<ExportError>>(
    view: &View,
    mut render_piece: impl FnMut(&View) -> Result<Vec<u8>, E>,
) -> Result<Vec<u8>, E> {
    let PixelSize { width, height } = view.viewport.pixel_size();
    let image_bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let strip_height = (MAX_STRIP_AREA / width).clamp(1, MAX_KEPT_SIDE).min(height);
    let strip_stride = RGB_BYTES * width as usize;
    let mut strip = Vec::new();
    strip.try_reserve_exact(strip_stride * strip_height as usize).map_err(ExportError::from)?;

    write_png::<E>(view.viewport.pixel_size(), |output| {
        for top in (0..height).step_by(strip_height as usize) {
            let bottom = (top + strip_height).min(height);
            strip.resize(strip_stride * (bottom - top) as usize, 0);
            for left in (0..width).step_by(MAX_KEPT_SIDE as usize) {
                let right = (left + MAX_KEPT_SIDE).min(width);
                let kept = Rect::new(left.into(), top.into(), right.into(), bottom.into());
                let rendered = kept.inflate(BLEED_PX.into(), BLEED_PX.into()).intersect(image_bounds);
                let piece = view.cropped(rendered);
                let rgba = render_piece(&piece)?;
                let pixels = to_pixels(&rgba, piece.viewport.pixel_size())?;

                let skipped = kept.origin() - rendered.origin();
                let piece_rows = pixels.chunks_exact(rendered.width() as usize).skip(skipped.y as usize);
                for (strip_row, piece_row) in strip.chunks_exact_mut(strip_stride).zip(piece_rows) {
                    let targets = &mut strip_row.as_chunks_mut().0[left as usize..right as usize];
                    for (target, &pixel) in targets.iter_mut().zip(&piece_row[skipped.x as usize..]) {
                        *target = composite_on_white(pixel);
                    }
                }
            }
            output.write_all(&strip).map_err(to_export_error)?;
        }
        Ok(())
    })
}

/// Returns `rgba`, an image of `size`, as a PNG file on white.
pub(crate) fn encode_png(size: PixelSize, rgba: &[u8]) -> Result<Vec<u8>, ExportError> {
    let rgb: Vec<u8> = to_pixels(rgba, size)?.iter().copied().flat_map(composite_on_white).collect();
    write_png(size, |output| output.write_all(&rgb).map_err(to_export_error))
}

/// Returns a PNG file of `size` whose RGB rows `write_rows` supplies.
fn write_png<E: From<ExportError>>(
    size: PixelSize,
    write_rows: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<Vec<u8>, E> {
    let mut file = FallibleBuffer(Vec::new());
    let mut encoder = png::Encoder::new(&mut file, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(to_export_error)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(to_export_error)?;
    write_rows(&mut stream)?;
    stream.finish().map_err(to_export_error)?;
    writer.finish().map_err(to_export_error)?;
    Ok(file.0)
}

fn to_pixels(rgba: &[u8], size: PixelSize) -> Result<&[[u8; 4]], ExportError> {
    let (expected, actual) = (4 * size.area(), rgba.len());
    if actual == expected {
        Ok(rgba.as_chunks().0)
    } else {
        Err(ExportError::BufferLength { expected, actual })
    }
}

#[inline]
fn composite_on_white([red, green, blue, alpha]: [u8; 4]) -> [u8; RGB_BYTES] {
    if alpha == u8::MAX {
        return [red, green, blue];
    }
    [red, green, blue].map(|channel| 255 - ((u32::from(255 - channel) * u32::from(alpha) + 127) / 255) as u8)
}

fn to_export_error(error: impl Into<png::EncodingError>) -> ExportError {
    match error.into() {
        png::EncodingError::IoError(error) if error.kind() == io::ErrorKind::OutOfMemory => {
            ExportError::Core(clew::Error::OutOfMemory)
        }
        error => ExportError::Encoding { message: error.to_string() },
    }
}

/// A byte buffer that reports a failed allocation as an I/O error, where a `Vec` would abort.
struct FallibleBuffer(Vec<u8>);

impl Write for FallibleBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
