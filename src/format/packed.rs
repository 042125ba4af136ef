//! A compact encoding of a maze: URL-safe text for links, or bytes for storage.
//!
//! The text is the version character `1`, then the payload in unpadded base64url. The bytes are the version
//! byte 1, then the payload. The payload is:
//!
//! | Size | Content |
//! |---|---|
//! | 4 × `u16` | Width, height, bits per tile (1 or 4), stride (1 or 2) |
//! | `u32` | Number of exits |
//! | 2 × `u16` each | x and y of the start, then of each exit |
//! | The rest | The tiles, as a zlib stream. Bytes after the stream are ignored. |
//!
//! Integers are little-endian. Markdown autolinks exclude a trailing `_`, so [`pack`] appends a zero byte to
//! a payload whose text would end in one.
//!
//! ```
//! use clew::{format::packed, generate::Recipe};
//!
//! let maze = Recipe::default().generate()?.maze;
//! assert_eq!(packed::unpack(&packed::pack(&maze))?, maze);
//! assert_eq!(packed::unpack_bytes(&packed::pack_bytes(&maze))?, maze);
//! # Ok::<(), clew::Error>(())
//! ```

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use super::buffer::allocate_zeroed;
use crate::maze::{FLOOR, Grid, MAX_COST, Maze, Point};
use crate::{Error, Result, limits};

const VERSION: u8 = 1;
const HEADER_LEN: usize = 12;
const POINT_LEN: usize = 4;
/// The theoretical maximum for deflate.
const MAX_COMPRESSION_RATIO: usize = 1032;
/// Tile data longer than this is too long for a link, so it is compressed for speed instead of size.
const FAST_COMPRESSION_THRESHOLD: usize = 1 << 19;

/// Why a packed maze could not be decoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackedError {
    /// The input is truncated or invalid, or its checksum does not match.
    #[error("The packed maze is damaged or cut short. Check that the whole link was copied.")]
    Corrupt,
    /// The input has a later version than this release supports.
    #[error("This maze was packed by a newer version of Clew.")]
    UnsupportedVersion {
        /// The version of the input.
        version: u8,
    },
}

/// Returns `maze` as ASCII letters, digits, `-` and `_`. The last character is never `_`.
pub fn pack(maze: &Maze) -> String {
    let mut text = String::from(char::from(b'0' + VERSION));
    URL_SAFE_NO_PAD.encode_string(&pack_bytes(maze)[1..], &mut text);
    // `_` is six 1 bits, so it can only be last in a complete group of four. "AA" then encodes one zero byte.
    if text.ends_with('_') {
        text.push_str("AA");
    }
    text
}

/// Returns `maze` as bytes: the same payload as [`pack`], without base64.
pub fn pack_bytes(maze: &Maze) -> Vec<u8> {
    let layout = BitLayout::for_grid(maze.grid());
    let tile_bytes = layout.encode_tiles(maze.grid());
    let mut bytes = vec![VERSION];
    for field in [layout.width, layout.height, layout.bits_per_tile, layout.stride] {
        bytes.extend((field as u16).to_le_bytes());
    }
    bytes.extend((maze.exits().len() as u32).to_le_bytes());
    for endpoint in [maze.start()].iter().chain(maze.exits()) {
        bytes.extend((endpoint.x | endpoint.y << 16).to_le_bytes());
    }
    let compression_level = if tile_bytes.len() > FAST_COMPRESSION_THRESHOLD { 1 } else { 6 };
    bytes.extend(compress_to_vec_zlib(&tile_bytes, compression_level));
    bytes
}

/// Returns the maze that [`pack`] encoded as `text`, even if a Markdown autolink removed trailing `_` from it.
///
/// # Errors
/// [`PackedError`] if `text` is corrupt or has a later version. Also fails if an endpoint is invalid, a
/// [limit](crate::limits) is exceeded, or allocation fails.
pub fn unpack(text: &str) -> Result<Maze> {
    limits::TEXT_BYTES.check(text.len() as u64)?;
    let [digit @ b'0'..=b'9', base64 @ ..] = text.as_bytes() else { return Err(PackedError::Corrupt.into()) };
    check_version(digit - b'0')?;
    // The restored characters are at most 12 bits of the 32-bit checksum, so they cannot change a tile.
    match (decode_base64(base64), base64.len() % 4) {
        (Err(Error::Packed(PackedError::Corrupt)), 3) => decode_base64(&[base64, b"_"].concat()),
        (Err(Error::Packed(PackedError::Corrupt)), 2) => decode_base64(&[base64, b"__"].concat()),
        (result, _) => result,
    }
}

/// Returns the maze that [`pack_bytes`] encoded as `bytes`.
///
/// # Errors
/// The same as [`unpack`].
pub fn unpack_bytes(bytes: &[u8]) -> Result<Maze> {
    let (&version, payload) = bytes.split_first().ok_or(PackedError::Corrupt)?;
    check_version(version)?;
    decode_payload(payload)
}

fn check_version(version: u8) -> Result<()> {
    match version {
        0 => Err(PackedError::Corrupt.into()),
        VERSION => Ok(()),
        _ => Err(PackedError::UnsupportedVersion { version }.into()),
    }
}

fn decode_base64(base64: &[u8]) -> Result<Maze> {
    decode_payload(&URL_SAFE_NO_PAD.decode(base64).map_err(|_| PackedError::Corrupt)?)
}

/// Never inflates more bytes than a legal maze of the declared size needs.
fn decode_payload(payload: &[u8]) -> Result<Maze> {
    let read_u16 = |bytes: &[u8], index: usize| u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);

    let (header, body) = payload.split_at_checked(HEADER_LEN).ok_or(PackedError::Corrupt)?;
    let [width, height, bits_per_tile, stride, exit_count_low, exit_count_high] =
        std::array::from_fn(|index| usize::from(read_u16(header, index)));
    Grid::check_size(width as u64, height as u64)?;
    let layout = BitLayout { width, height, bits_per_tile, stride };
    let endpoints_len = (exit_count_low | exit_count_high << 16).saturating_add(1).saturating_mul(POINT_LEN);
    let (endpoint_bytes, stream) = body.split_at_checked(endpoints_len).ok_or(PackedError::Corrupt)?;
    if !matches!((bits_per_tile, stride), (1 | 4, 1 | 2))
        || layout.byte_count() / MAX_COMPRESSION_RATIO > stream.len()
    {
        return Err(PackedError::Corrupt.into());
    }

    let mut tile_bytes = allocate_zeroed(layout.byte_count())?;
    let inflated_len = decompress_slice_iter_to_slice(&mut tile_bytes, [stream].into_iter(), true, false);
    if inflated_len != Ok(tile_bytes.len())
        || bits_per_tile == 4 && tile_bytes.iter().any(|pair| (pair & 15).max(pair >> 4) > MAX_COST)
    {
        return Err(PackedError::Corrupt.into());
    }
    let read_point = |bytes: &[u8]| Point::new(read_u16(bytes, 0).into(), read_u16(bytes, 1).into());
    let exits = endpoint_bytes.chunks(POINT_LEN).skip(1).map(read_point).collect();
    Ok(Maze::new(layout.decode_tiles(&tile_bytes)?, read_point(endpoint_bytes), exits)?)
}

/// The position of each tile's bits in the uncompressed data.
///
/// With a stride of 2, the posts, horizontal walls, vertical walls and cells are four separate planes. The
/// planes of posts and cells are nearly constant, so they compress to almost nothing.
struct BitLayout {
    width: usize,
    height: usize,
    bits_per_tile: usize,
    stride: usize,
}

impl BitLayout {
    fn for_grid(grid: &Grid) -> Self {
        Self {
            width: grid.width() as usize,
            height: grid.height() as usize,
            bits_per_tile: if grid.max_cost() > FLOOR { 4 } else { 1 },
            stride: if grid.is_lattice() { 2 } else { 1 },
        }
    }

    fn encode_tiles(&self, grid: &Grid) -> Vec<u8> {
        let mut tile_bytes = vec![0; self.byte_count()];
        for (y, row) in grid.rows().enumerate() {
            for first_x in 0..self.stride {
                let (values, output) = (&row[first_x..], &mut tile_bytes[self.bit_offset(first_x, y) / 8..]);
                match (self.bits_per_tile, self.stride) {
                    (1, 1) => pack_bits::<1, 8>(values, output),
                    (1, _) => pack_bits::<1, 16>(values, output),
                    (_, 1) => pack_bits::<4, 2>(values, output),
                    _ => pack_bits::<4, 4>(values, output),
                }
            }
        }
        tile_bytes
    }

    fn decode_tiles(&self, tile_bytes: &[u8]) -> Result<Grid> {
        Grid::from_rows(self.width as u32, self.height as u32, |y, row| {
            for first_x in 0..self.stride {
                let mut bit_offset = self.bit_offset(first_x, y as usize);
                for value in row.iter_mut().skip(first_x).step_by(self.stride) {
                    *value = tile_bytes[bit_offset / 8] >> (bit_offset % 8) & ((1 << self.bits_per_tile) - 1);
                    bit_offset += self.bits_per_tile;
                }
            }
        })
    }

    /// Returns the offset of tile (`first_x`, `y`), where `first_x` is less than the stride.
    fn bit_offset(&self, first_x: usize, y: usize) -> usize {
        let plane = y % self.stride * self.stride + first_x;
        8 * self.bytes_per_row() * (plane * self.height.div_ceil(self.stride) + y / self.stride)
    }

    /// Rows are byte-aligned, so that deflate can match repeated rows.
    fn bytes_per_row(&self) -> usize {
        (self.width.div_ceil(self.stride) * self.bits_per_tile).div_ceil(8)
    }

    fn byte_count(&self) -> usize {
        self.bytes_per_row() * self.height.div_ceil(self.stride) * self.stride * self.stride
    }
}

/// Writes one byte of `output` for every `CHUNK_LEN` items of `values`, from `8 / BITS` evenly spaced items.
/// The sizes are constants so that the inner loop unrolls.
fn pack_bits<const BITS: usize, const CHUNK_LEN: usize>(values: &[u8], output: &mut [u8]) {
    let (chunks, remainder) = values.as_chunks::<CHUNK_LEN>();
    let padded_remainder =
        (!remainder.is_empty()).then(|| std::array::from_fn(|index| *remainder.get(index).unwrap_or(&0)));
    for (byte, chunk) in output.iter_mut().zip(chunks.iter().chain(&padded_remainder)) {
        *byte =
            (0..8 / BITS).fold(0, |byte, slot| byte | chunk[slot * CHUNK_LEN * BITS / 8] << (slot * BITS));
    }
}
