//! Colors, and pixels packed in a `u32`.

use std::fmt;

/// An sRGB color as `0xRRGGBB`. `Display` writes `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u32);

impl Color {
    /// Returns the linear interpolation from this color, at `weight` 0, to `other`, at `weight` 256.
    #[inline(always)]
    pub fn lerp(self, other: Self, weight: u32) -> Self {
        Self(lerp_channels(self.0, other.0, weight))
    }

    /// Returns the pixel whose bytes in memory are red, green, blue and `alpha`.
    #[inline(always)]
    pub fn to_pixel(self, alpha: u8) -> u32 {
        (self.0 << 8 | u32::from(alpha)).to_be()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// Interpolates each of the four bytes from `from`, at `weight` 0, to `to`, at `weight` 256.
/// One multiplication handles two bytes.
#[inline(always)]
pub(crate) fn lerp_channels(from: u32, to: u32, weight: u32) -> u32 {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    let weighted_sum = |from: u32, to: u32| (from & EVEN_BYTES) * (256 - weight) + (to & EVEN_BYTES) * weight;
    weighted_sum(from, to) >> 8 & EVEN_BYTES | weighted_sum(from >> 8, to >> 8) & !EVEN_BYTES
}
