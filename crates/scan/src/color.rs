//! Colors, chroma and hue.

use serde::{Deserialize, Serialize};

use crate::statistics::percentile;

pub type Rgb = [u8; 3];

/// Returns the position of a color in the chromaticity plane: gray is (0, 0), and red is (255, 0).
#[inline(always)]
pub fn chroma([red, green, blue]: Rgb) -> [f32; 2] {
    let (red, green, blue) = (f32::from(red), f32::from(green), f32::from(blue));
    [red - (green + blue) / 2.0, (green - blue) * 0.866]
}

/// Returns the Euclidean distance between two colors, from 0 to 442.
#[inline(always)]
pub fn color_distance(a: Rgb, b: Rgb) -> f32 {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    ((square(0) + square(1) + square(2)) as f32).sqrt()
}

/// Returns the distance from `color` to the nearest blend of `from` and `to`.
pub fn distance_to_blend(color: Rgb, from: Rgb, to: Rgb) -> f32 {
    let [a, b, length] = [(color, from), (color, to), (from, to)].map(|(a, b)| color_distance(a, b));
    let along = (a * a - b * b + length * length) / (2.0 * length).max(1e-3);
    if (0.0..length).contains(&along) { (a * a - along * along).max(0.0).sqrt() } else { a.min(b) }
}

/// Returns the perceived brightness of a color, from 0 to 255.
pub fn luma([red, green, blue]: Rgb) -> f32 {
    0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
}

/// Returns the median of each channel, or black if `colors` is empty.
pub fn median_color(colors: &[Rgb]) -> Rgb {
    [0, 1, 2].map(|channel| {
        percentile(&mut colors.iter().map(|color| color[channel]).collect::<Vec<_>>(), 0.5).unwrap_or(0)
    })
}

/// Returns the mean of each channel, or black if `colors` is empty.
pub fn mean_color(colors: impl IntoIterator<Item = Rgb>) -> Rgb {
    let (mut sums, mut count) = ([0_u32; 3], 0);
    for [red, green, blue] in colors {
        sums = [sums[0] + u32::from(red), sums[1] + u32::from(green), sums[2] + u32::from(blue)];
        count += 1;
    }
    sums.map(|sum| (sum / count.max(1)) as u8)
}

/// The hue of an endpoint marker, in order of preference for the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Hue {
    /// From 72° to 175°.
    Green,
    /// From 175° to 203°.
    Cyan,
    /// From 25° to 72°.
    Yellow,
    /// From 325° to 25°.
    Red,
    /// From 262° to 325°.
    Purple,
    /// From 203° to 262°.
    Blue,
}

impl Hue {
    pub(crate) fn from_rgb(color: Rgb) -> Self {
        let [u, v] = chroma(color);
        match v.atan2(u).to_degrees().rem_euclid(360.0) as u32 {
            25..72 => Self::Yellow,
            72..175 => Self::Green,
            175..203 => Self::Cyan,
            203..262 => Self::Blue,
            262..325 => Self::Purple,
            _ => Self::Red,
        }
    }
}
