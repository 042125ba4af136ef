//! Grayscale morphology and the distance transform.

use clew::Result;

use crate::image::{Image, try_filled_vec};

/// The length of one horizontal or vertical pixel step in a [`distance_transform`].
pub const DISTANCE_UNIT: u16 = 5;
const DIAGONAL_DISTANCE: u16 = 7;

/// Returns the maximum of `image` over a square window of `radius` around each pixel.
pub fn dilate(image: &Image, radius: usize) -> Result<Image> {
    let transposed = dilate_columns(image, radius)?.transpose()?;
    dilate_columns(&transposed, radius)?.transpose()
}

/// Returns the morphological closing of `image`, which removes dark features narrower than the window.
pub fn morphological_closing(image: &Image, radius: usize) -> Result<Image> {
    let inverted = dilate(image, radius)?.map(|value| !value)?;
    dilate(&inverted, radius)?.map(|value| !value)
}

/// Van Herk's algorithm. With blocks as long as the window, each window is a suffix of one block
/// and a prefix of the next, so the cost does not depend on `radius`.
fn dilate_columns(image: &Image, radius: usize) -> Result<Image> {
    let radius = radius.min(image.height);
    let window = 2 * radius + 1;
    let mut result = Image::new(image.width, image.height, 0)?;
    let mut running_max = try_filled_vec(image.width, 0)?;
    let max_assign = |row: &mut [u8], other: &[u8]| {
        row.iter_mut().zip(other).for_each(|(value, &other)| *value = other.max(*value));
    };
    // The window of row `y` is `y..y + window` in an image that is padded with `radius` rows at the top.
    let source_row = |padded_y: usize| padded_y.checked_sub(radius).filter(|&y| y < image.height);
    for block_start in (0..image.height).step_by(window) {
        running_max.fill(0);
        for y in (block_start..block_start + window).rev() {
            source_row(y).inspect(|&y| max_assign(&mut running_max, image.row(y)));
            if y < image.height {
                result.row_mut(y).copy_from_slice(&running_max);
            }
        }
        running_max.fill(0);
        for y in block_start + 1..(block_start + window).min(image.height) {
            source_row(y + window - 1).inspect(|&y| max_assign(&mut running_max, image.row(y)));
            max_assign(result.row_mut(y), &running_max);
        }
    }
    Ok(result)
}

/// Returns the 5-7 chamfer distance from each pixel to the nearest one that equals `target`.
pub fn distance_transform(image: &Image, target: u8) -> Result<Image<u16>> {
    let width = image.width;
    let mut distances = image.map(|value| if value == target { 0 } else { u16::MAX - DIAGONAL_DISTANCE })?;
    // Reversing the values rotates the image by 180°, so one loop serves as both passes.
    for _ in 0..2 {
        for y in 1..image.height {
            let (above, row) = distances.values[(y - 1) * width..].split_at_mut(width);
            let (mut left, mut above_left) = (row[0], above[0]);
            for x in 0..width {
                let diagonal = above_left.min(above[(x + 1).min(width - 1)]);
                left = row[x].min(left.min(above[x]) + DISTANCE_UNIT).min(diagonal + DIAGONAL_DISTANCE);
                (row[x], above_left) = (left, above[x]);
            }
        }
        distances.values.reverse();
    }
    Ok(distances)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::image::Rect;

    #[test]
    fn dilate_matches_naive_implementation() {
        let image = Image::from_fn(23, 17, |x, y| ((x * 131 + y * y * 71) % 251) as u8).unwrap();
        for radius in [0, 1, 2, 5, 8, 40] {
            let dilated = dilate(&image, radius).unwrap();
            for position in image.rect().positions() {
                let window = Rect::from_position(position).inflate(radius, &image);
                assert_eq!(Some(dilated[position]), window.positions().map(|neighbor| image[neighbor]).max());
            }
        }
    }
}
