//! A floating-point image with drawing primitives, and the degradations of printing, cameras and compression.

use std::f32::consts::TAU;

use clew_scan::RgbaImage;
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};

use crate::camera::Camera;
use crate::geometry::{Point2, distance};
use crate::image_io::to_rgba_image;
use crate::rng::TestRng;

pub type Color = [f32; 3];

pub const WHITE: Color = [255.0; 3];
pub const BLACK: Color = [0.0; 3];
pub const GREEN: Color = [30.0, 170.0, 60.0];
pub const RED: Color = [220.0, 40.0, 40.0];

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    colors: Vec<Color>,
}

fn lerp(from: Color, to: Color, fraction: f32) -> Color {
    let channel = |i: usize| from[i] + (to[i] - from[i]) * fraction;
    [channel(0), channel(1), channel(2)]
}

impl Canvas {
    pub fn new(width: usize, height: usize, background: Color) -> Self {
        Self { width, height, colors: vec![background; width * height] }
    }

    /// Replaces each pixel by a function of its center and its color.
    pub fn map_pixels(&mut self, mut map: impl FnMut(Point2, Color) -> Color) {
        for (y, row) in self.colors.chunks_mut(self.width).enumerate() {
            for (x, color) in row.iter_mut().enumerate() {
                *color = map([x as f32 + 0.5, y as f32 + 0.5], *color);
            }
        }
    }

    /// Blends `color` by `coverage` into each pixel within `margin` of the bounding box of `a` and `b`.
    fn blend_shape(
        &mut self,
        [a, b]: [Point2; 2],
        margin: f32,
        color: Color,
        coverage: impl Fn(Point2) -> f32,
    ) {
        let range = |i: usize, size: usize| {
            (a[i].min(b[i]) - margin) as usize..size.min((a[i].max(b[i]) + margin) as usize + 1)
        };
        for y in range(1, self.height) {
            for x in range(0, self.width) {
                let pixel = &mut self.colors[y * self.width + x];
                *pixel = lerp(*pixel, color, coverage([x as f32 + 0.5, y as f32 + 0.5]));
            }
        }
    }

    /// Draws a line with round caps, which is a dot if `a` equals `b`.
    pub fn draw_line(&mut self, [a, b]: [Point2; 2], width: f32, color: Color) {
        let ([dx, dy], length) = ([b[0] - a[0], b[1] - a[1]], distance(a, b).max(1e-3));
        self.blend_shape([a, b], width / 2.0 + 1.0, color, |point| {
            let fraction =
                (((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (length * length)).clamp(0.0, 1.0);
            (width / 2.0 + 0.5 - distance(point, [a[0] + dx * fraction, a[1] + dy * fraction]))
                .clamp(0.0, 1.0)
        });
    }

    /// Fills the bounding box of `a` and `b`, enlarged by `margin`.
    pub fn fill_rect(&mut self, [a, b]: [Point2; 2], margin: f32, color: Color) {
        self.blend_shape([a, b], margin + 1.0, color, |point| {
            let overlap = |i: usize| {
                (a[i].max(b[i]) + margin).min(point[i] + 0.5) - (a[i].min(b[i]) - margin).max(point[i] - 0.5)
            };
            overlap(0).max(0.0) * overlap(1).max(0.0)
        });
    }

    pub fn draw_arrow(&mut self, tail: Point2, tip: Point2, color: Color) {
        let ([dx, dy], width) = ([tail[0] - tip[0], tail[1] - tip[1]], (distance(tail, tip) / 12.0).max(1.2));
        self.draw_line([tail, tip], width, color);
        for offset in (-5..=5).map(|step| step as f32 * 0.045) {
            let head_base = [tip[0] + dx * 0.45 - dy * offset, tip[1] + dy * 0.45 + dx * offset];
            self.draw_line([tip, head_base], width, color);
        }
    }

    /// Draws capital letters around `center`. Each glyph is a polyline on a 3 × 5 grid.
    pub fn draw_text(&mut self, text: &str, center: Point2, height: f32, color: Color) {
        for (index, letter) in text.chars().enumerate() {
            let glyph = match letter {
                'A' => "04 10 24 13 03",
                'D' => "00 10 21 23 14 04 00",
                'E' => "20 00 02 12 02 04 24",
                'G' => "20 00 04 24 22 12",
                'M' => "04 00 12 20 24",
                'N' => "04 00 24 20",
                'O' => "00 20 24 04 00",
                'R' => "04 00 20 22 02 24",
                'S' => "20 00 02 22 24 04",
                'T' => "00 20 10 14",
                'Z' => "00 20 04 24",
                _ => "",
            };
            let center_x = center[0] + (index as f32 - (text.len() - 1) as f32 / 2.0) * height * 0.85;
            let parse_point = |digits: &[u8]| {
                let (x, y) = (f32::from(digits[0] - b'0'), f32::from(digits[1] - b'0'));
                [center_x + (x - 1.0) * height * 0.27, center[1] + (y - 2.0) * height / 4.0]
            };
            let points: Vec<Point2> = glyph.as_bytes().chunks(3).map(parse_point).collect();
            points
                .array_windows()
                .for_each(|&segment| self.draw_line(segment, (height / 8.0).max(1.0), color));
        }
    }

    fn sample_bilinear(&self, [x, y]: Point2) -> Option<Color> {
        if !((0.0..=self.width as f32).contains(&x) && (0.0..=self.height as f32).contains(&y)) {
            return None;
        }
        let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
        let (column, row) = (x as usize, y as usize);
        let pixel =
            |x: usize, y: usize| self.colors[y.min(self.height - 1) * self.width + x.min(self.width - 1)];
        let sample_row = |y| lerp(pixel(column, y), pixel(column + 1, y), x - column as f32);
        Some(lerp(sample_row(row), sample_row(row + 1), y - row as f32))
    }

    /// Returns the view of `camera`. Around the canvas is a wood texture of `table_color`, or else `background`.
    pub fn photograph(&self, camera: &Camera, table_color: Option<Color>, background: Color) -> Self {
        let mut photo = Self::new(camera.photo_size[0] as usize, camera.photo_size[1] as usize, background);
        let sample_offsets: &[Point2] = if camera.zoom < 1.0 {
            &[[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]]
        } else {
            &[[0.0; 2]]
        };
        photo.map_pixels(|[x, y], _| {
            let add_texture =
                |channel: f32| channel * (1.0 + 0.12 * (y * 0.3 + 4.0 * (x * 0.013).sin()).sin());
            let surroundings = || table_color.map_or(background, |color| color.map(add_texture));
            let samples = sample_offsets.iter().map(|[dx, dy]| {
                self.sample_bilinear(camera.photo_to_canvas([x + dx, y + dy])).unwrap_or_else(surroundings)
            });
            samples.zip(1..).fold(BLACK, |mean, (color, count)| lerp(mean, color, 1.0 / count as f32))
        });
        photo
    }

    /// Each pass approximates a Gaussian with a standard deviation of 0.7 pixels.
    pub fn blur(&mut self, pass_count: usize) {
        for stride in [1, self.width].repeat(pass_count) {
            let source = self.colors.clone();
            for i in (stride..source.len() - stride).filter(|i| stride > 1 || (i + 1) % self.width > 1) {
                self.colors[i] = lerp(source[i], lerp(source[i - stride], source[i + stride], 0.5), 0.5);
            }
        }
    }

    /// Applies a warm tint, a gradient, a vignette, and a sharp shadow that removes `shadow_strength` of the light.
    pub fn apply_lighting(&mut self, rng: &mut TestRng, shadow_strength: f32) {
        let size = [self.width as f32, self.height as f32];
        let [gradient, shadow_normal] = [(); 2].map(|()| rng.uniform(0.0, TAU).sin_cos());
        let (falloff, tint) = (rng.uniform(0.1, 0.4), rng.uniform(0.0, 0.12));
        self.map_pixels(|point, [red, green, blue]| {
            let (x, y) = (point[0] / size[0] - 0.5, point[1] / size[1] - 0.5);
            let shadow =
                ((x * shadow_normal.0 + y * shadow_normal.1 - 0.15) * 60.0).clamp(0.0, 1.0) * shadow_strength;
            let light = (1.0 - falloff * (0.7 + x * gradient.0 + y * gradient.1) - 0.4 * (x * x + y * y))
                * (1.0 - shadow);
            [red * light, green * light * (1.0 - tint / 2.0), blue * light * (1.0 - tint)]
        });
    }

    pub fn add_noise(&mut self, rng: &mut TestRng, amplitude: f32) {
        self.map_pixels(|_, [red, green, blue]| {
            let noise = rng.uniform(-amplitude, amplitude) + rng.uniform(-amplitude, amplitude);
            [red + noise, green + noise, blue + noise]
        });
    }

    /// Returns the canvas in 8 bits, after JPEG compression if `jpeg_quality` is set.
    pub fn to_image(&self, jpeg_quality: Option<u8>) -> RgbaImage {
        let image = RgbImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            Rgb(self.colors[y as usize * self.width + x as usize].map(|channel| (channel + 0.5) as u8))
        });
        let Some(quality) = jpeg_quality else { return to_rgba_image(image.into()) };
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(&image).unwrap();
        to_rgba_image(image::load_from_memory(&jpeg).unwrap())
    }
}
