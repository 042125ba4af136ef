//! Produces the working image: opaque, cropped, warped to a rectangle, downsampled and blurred.

use clew::Result;
use kurbo::Point;

use crate::color::Rgb;
use crate::homography::Homography;
use crate::image::{Image, Rect};
use crate::polygon::{self, Point2};
use crate::statistics::stratified_samples;
use crate::{RgbaImage, ScanError};

/// The pixel count that larger images are downsampled towards.
const TARGET_PIXEL_COUNT: f32 = 1.2e6;
/// The smallest pitch that downsampling towards `TARGET_PIXEL_COUNT` may leave.
const MIN_DOWNSAMPLED_PITCH_PX: f32 = 14.0;
/// The largest working image that fits in memory beside an input of the maximum size.
const MAX_PIXEL_COUNT: f32 = 40e6;
/// The margin around a warped crop, relative to its shorter side. Users drag corners onto the outer wall or just inside it.
const CROP_MARGIN_FRACTION: f64 = 0.015;

/// The part of the input image to scan.
pub struct CroppedImage<'a> {
    image: &'a RgbaImage,
    /// The gray level that translucent pixels are composited on.
    matte: u8,
    pub bounds: Rect,
    /// The corners of the crop, unless it is axis-aligned and so equals `bounds`.
    pub quad: Option<[Point2; 4]>,
}

/// The image that all later stages read.
pub struct WorkingImage {
    pub colors: Image<Rgb>,
    /// Maps its coordinates to those of the input image.
    pub to_input: Homography,
}

impl<'a> CroppedImage<'a> {
    pub fn new(image: &'a RgbaImage, corners: Option<[Point2; 4]>) -> std::result::Result<Self, ScanError> {
        let (width, height) = (image.width as usize, image.height as usize);
        let matte = choose_matte(image);
        let Some(corners) = corners else {
            return Ok(Self { image, matte, bounds: Rect { x: 0..width, y: 0..height }, quad: None });
        };
        let range = |axis: usize, size: usize| {
            let coordinates = corners.map(|corner| (corner[axis].round() as usize).min(size));
            coordinates.into_iter().fold(size, usize::min)..coordinates.into_iter().fold(0, usize::max)
        };
        let bounds = Rect { x: range(0, width), y: range(1, height) };
        let is_near_image =
            corners.as_flattened().iter().all(|value| value.abs() < 3.0 * width.max(height) as f32);
        if !is_near_image || bounds.x.len() < 3 || bounds.y.len() < 3 {
            return Err(ScanError::CornersOutsideImage);
        }
        if !polygon::is_convex(&corners) {
            return Err(ScanError::CornersNotConvex);
        }
        Ok(Self { image, matte, bounds, quad: (polygon::max_skew(corners) >= 0.5).then_some(corners) })
    }

    /// Returns the opaque color of a pixel, in the coordinates of the input image.
    #[inline(always)]
    pub fn color(&self, x: usize, y: usize) -> Rgb {
        let (pixels, _) = self.image.rgba.as_chunks();
        let [red, green, blue, alpha] = pixels[y * self.image.width as usize + x];
        if alpha == u8::MAX {
            return [red, green, blue];
        }
        let (alpha, matte) = (u32::from(alpha), u32::from(self.matte));
        [red, green, blue].map(|channel| ((u32::from(channel) * alpha + matte * (255 - alpha)) / 255) as u8)
    }

    /// Returns the color at `point`, or at the nearest pixel of the input image.
    #[inline(always)]
    pub fn sample(&self, [x, y]: Point2) -> Rgb {
        self.color(
            (x as usize).min(self.image.width as usize - 1),
            (y as usize).min(self.image.height as usize - 1),
        )
    }

    /// Returns the corners of the crop, clockwise from the top left.
    pub fn corners(&self) -> [Point2; 4] {
        self.quad.unwrap_or_else(|| self.bounds.corners())
    }

    /// Returns the working image for a maze whose walls are `pitch` input pixels apart.
    pub fn to_working_image(&self, pitch: f32) -> Result<WorkingImage> {
        let [width, height] =
            self.quad.map_or([self.bounds.x.len() as f32, self.bounds.y.len() as f32], polygon::quad_size);
        let preferred =
            (width * height / TARGET_PIXEL_COUNT).sqrt().round().min(pitch / MIN_DOWNSAMPLED_PITCH_PX);
        let required = (width * height / MAX_PIXEL_COUNT).sqrt().ceil();
        let factor = preferred.max(required).min(width.min(height)).max(1.0) as usize;
        match self.quad {
            Some(quad) => {
                self.warp(quad, (width as usize / factor).max(1), (height as usize / factor).max(1), factor)
            }
            None => self.downsample(factor),
        }
    }

    /// Averages each block of `factor` × `factor` pixels.
    fn downsample(&self, factor: usize) -> Result<WorkingImage> {
        let Rect { x: columns, y: rows } = &self.bounds;
        let colors = Image::from_fn(columns.len().div_ceil(factor), rows.len().div_ceil(factor), |x, y| {
            let (left, top) = (columns.start + x * factor, rows.start + y * factor);
            let mut sum = ColorSum::default();
            for y in top..(top + factor).min(rows.end) {
                for x in left..(left + factor).min(columns.end) {
                    sum.add(self.color(x, y));
                }
            }
            sum.mean()
        })?;
        let to_input =
            Homography::scale_and_translate(factor as f64, columns.start as f64, rows.start as f64);
        Ok(WorkingImage { colors, to_input })
    }

    /// Resamples `quad` to `width` × `height` pixels plus a margin. Each spans about `factor` input pixels.
    fn warp(&self, quad: [Point2; 4], width: usize, height: usize, factor: usize) -> Result<WorkingImage> {
        let margin = (width.min(height) as f64 * CROP_MARGIN_FRACTION).ceil();
        let rect_to_quad = Homography::rect_to_quad(width as f64, height as f64, quad);
        let to_input = Homography::translate(-margin, -margin).then(&rect_to_quad);
        let (max_x, max_y) = (self.image.width as usize - 1, self.image.height as usize - 1);
        // Samples are less than a pixel apart, so that none of the input's hairlines is skipped.
        let samples_per_side = factor + 1;
        let sample_offset = |index: usize| (index as f64 + 0.5) / samples_per_side as f64;
        let colors = Image::from_fn(width + 2 * margin as usize, height + 2 * margin as usize, |x, y| {
            let corner = |dx, dy| to_input.apply(Point::new(x as f64 + dx, y as f64 + dy));
            let origin = corner(0.0, 0.0);
            let (x_step, y_step) = (corner(1.0, 0.0) - origin, corner(0.0, 1.0) - origin);
            let mut sum = ColorSum::default();
            for row in 0..samples_per_side {
                for column in 0..samples_per_side {
                    let point = origin + x_step * sample_offset(column) + y_step * sample_offset(row);
                    sum.add(self.color((point.x as usize).min(max_x), (point.y as usize).min(max_y)));
                }
            }
            sum.mean()
        })?;
        Ok(WorkingImage { colors, to_input })
    }
}

impl WorkingImage {
    /// Applies a 1-2-1 kernel on both axes, which attenuates noise much more than lines.
    pub fn blur(&mut self) -> Result<()> {
        // Each pass blurs the columns and transposes, so two passes cover both axes.
        for _ in 0..2 {
            let source = &self.colors;
            self.colors = Image::from_fn(source.height, source.width, |y, x| {
                let mut sum = ColorSum::default();
                for y in [y.saturating_sub(1), y, y, (y + 1).min(source.height - 1)] {
                    sum.add(source[(x, y)]);
                }
                sum.mean()
            })?;
        }
        Ok(())
    }
}

/// Returns the gray level behind transparent pixels: black if nearly all opaque pixels are light, and otherwise white.
fn choose_matte(image: &RgbaImage) -> u8 {
    let (pixels, _) = image.rgba.as_chunks::<4>();
    let (mut light_count, mut dark_count, mut colored_count) = (0, 0, 0);
    for [red, green, blue, alpha] in stratified_samples(0..pixels.len(), 20_000).map(|index| pixels[index]) {
        match (red.min(green).min(blue), red.max(green).max(blue)) {
            _ if alpha < 64 => {}
            (170.., _) => light_count += 1,
            (min, max) if max - min < 100 => dark_count += 1,
            _ => colored_count += 1,
        }
    }
    if light_count > 50 * dark_count && light_count > 4 * colored_count { 0 } else { u8::MAX }
}

#[derive(Default)]
struct ColorSum {
    sums: [u32; 3],
    count: u32,
}

impl ColorSum {
    #[inline(always)]
    fn add(&mut self, [red, green, blue]: Rgb) {
        self.sums[0] += u32::from(red);
        self.sums[1] += u32::from(green);
        self.sums[2] += u32::from(blue);
        self.count += 1;
    }

    #[inline(always)]
    fn mean(&self) -> Rgb {
        let mean = |channel: usize| (self.sums[channel] / self.count) as u8;
        [mean(0), mean(1), mean(2)]
    }
}
