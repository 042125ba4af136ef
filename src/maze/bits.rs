//! The floor as one bit per tile, in row-major and column-major order, so that one read covers 56 tiles.

use super::{Grid, Point};

/// Zero bits before and after the data, so that any window is in bounds.
const PADDING_BITS: usize = 64;

/// A matrix of bits, stored line by line, with a border of zeros. A line is a grid's row or column.
#[derive(Clone, Debug)]
pub(crate) struct BitMatrix {
    bytes: Vec<u8>,
    stride: usize,
}

impl BitMatrix {
    /// The number of valid bits after the first in a [`window`](Self::window).
    pub const LOOKAHEAD_BITS: usize = 56;

    fn zeroed(line_count: u32, line_len: u32) -> Self {
        let stride = (line_len as usize + 2).next_multiple_of(8);
        Self { bytes: vec![0; ((line_count as usize + 2) * stride + 2 * PADDING_BITS) / 8], stride }
    }

    /// Returns the index of the bit at `offset` in `line`.
    #[inline(always)]
    pub fn bit_index(&self, line: u32, offset: u32) -> usize {
        PADDING_BITS + (line as usize + 1) * self.stride + offset as usize + 1
    }

    /// Returns the difference in bit index between consecutive lines.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Returns the bits from index `start` onward, least significant first.
    #[inline(always)]
    pub fn window(&self, start: usize) -> u64 {
        let bytes = self.bytes[start / 8..].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) >> (start % 8)
    }
}

/// A grid's floor bitmap and its transpose.
#[derive(Clone, Debug)]
pub(crate) struct FloorBits {
    /// One line for each row.
    pub rows: BitMatrix,
    /// One line for each column.
    pub columns: BitMatrix,
}

impl FloorBits {
    pub(super) fn new(grid: &Grid) -> Self {
        let mut rows = BitMatrix::zeroed(grid.height(), grid.width());
        let mut columns = BitMatrix::zeroed(grid.width(), grid.height());
        for y in 0..grid.height() {
            let bordered = &grid.bytes()[grid.tile(Point::new(0, y)).index() - 1..][..grid.stride() as usize];
            let start = rows.bit_index(y, 0) / 8;
            let (chunks, remainder) = bordered.as_chunks();
            let mut last_chunk = [0; 8];
            last_chunk[..remainder.len()].copy_from_slice(remainder);
            for (byte, &chunk) in rows.bytes[start..].iter_mut().zip(chunks.iter().chain([&last_chunk])) {
                *byte = pack_floor_bits(chunk);
            }
        }
        let (row_bytes, column_bytes) = (rows.stride / 8, columns.stride / 8);
        for block_y in 0..column_bytes {
            for block_x in 0..row_bytes {
                let byte =
                    |line| rows.bytes.get(PADDING_BITS / 8 + (block_y * 8 + line) * row_bytes + block_x);
                let block = std::array::from_fn(|line| byte(line).copied().unwrap_or(0));
                for (line, byte) in transpose(block).into_iter().enumerate().filter(|(_, byte)| *byte != 0) {
                    columns.bytes[PADDING_BITS / 8 + (block_x * 8 + line) * column_bytes + block_y] = byte;
                }
            }
        }
        Self { rows, columns }
    }
}

/// Returns a byte whose bit `i` is set if `tiles[i]` is floor.
#[inline(always)]
fn pack_floor_bits(tiles: [u8; 8]) -> u8 {
    // Adding 127 sets the high bit of each nonzero byte, and the multiplication gathers those bits.
    let high_bits = (u64::from_le_bytes(tiles) + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
    ((high_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Transposes an 8 × 8 bit matrix, by swapping the off-diagonal quadrants of its 2 × 2, 4 × 4 and 8 × 8 blocks.
#[inline(always)]
fn transpose(block: [u8; 8]) -> [u8; 8] {
    let mut bits = u64::from_le_bytes(block);
    for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let swapped = (bits ^ bits >> shift) & mask;
        bits ^= swapped | swapped << shift;
    }
    bits.to_le_bytes()
}
