//! Parses PBM and PGM, in which robots store occupancy maps. Each pixel is one tile.

use crate::Result;
use crate::format::import::context::Context;
use crate::format::import::symbol_grid::{LayoutKind, SymbolGrid};
use crate::format::{ParseError, ParseWarning, SymbolRole};

/// The thresholds of ROS's map server, as gray levels from 0 to 255. The levels in between are unknown space.
const MAX_OCCUPIED_LEVEL: u32 = 89;
const MIN_FREE_LEVEL: u32 = 206;

/// The unparsed remainder of a file.
struct Cursor<'b>(&'b [u8]);

impl Cursor<'_> {
    /// Skips whitespace and comments, and parses an integer of at most `max_digits` digits.
    fn parse_integer(&mut self, max_digits: usize) -> Option<u32> {
        while let comment @ [b'#', ..] = self.0.trim_ascii_start() {
            self.0 = &comment[comment.iter().position(|&byte| byte == b'\n')?..];
        }
        let bytes = self.0.trim_ascii_start();
        let digit_count = bytes.iter().take(max_digits).take_while(|byte| byte.is_ascii_digit()).count();
        self.0 = &bytes[digit_count..];
        str::from_utf8(&bytes[..digit_count]).ok()?.parse().ok()
    }
}

/// Returns `true` if the magic number is followed by a width and a height.
pub fn has_header(bytes: &[u8]) -> bool {
    let mut cursor = Cursor(&bytes[2..]);
    cursor.parse_integer(10).and(cursor.parse_integer(10)).is_some()
}

pub fn parse(bytes: &[u8], context: &mut Context) -> Result<SymbolGrid> {
    let truncated = || ParseError::Damaged { format: "PGM", detail: "it ends before its last pixel".into() };
    let (variant, mut cursor) = (bytes[1], Cursor(&bytes[2..]));
    let mut parse_field = || cursor.parse_integer(10).ok_or_else(truncated);
    let (width, height) = (parse_field()? as usize, parse_field()? as usize);
    let max_value = if matches!(variant, b'1' | b'4') { 1 } else { parse_field()?.clamp(1, 65_535) };
    let mut symbol_grid = SymbolGrid::new(LayoutKind::Assigned, width, height)?;

    let raster = cursor.0.get(1..).unwrap_or_default();
    let mut read_value = |index: usize| match variant {
        b'1' => cursor.parse_integer(1).map(|bit| u32::from(bit == 0)),
        b'2' => cursor.parse_integer(10),
        b'4' => {
            let (x, y) = (index % width, index / width);
            raster.get(y * width.div_ceil(8) + x / 8).map(|byte| u32::from(byte << (x % 8) < 128))
        }
        _ if max_value < 256 => raster.get(index).map(|&value| value.into()),
        _ => raster.as_chunks().0.get(index).map(|&pair| u16::from_be_bytes(pair).into()),
    };
    let [black, gray, white] =
        ["black", "gray", "white"].map(|name| symbol_grid.intern_symbol(name).unwrap_or(0));
    for (index, tile) in symbol_grid.tiles.iter_mut().enumerate() {
        *tile = match read_value(index).ok_or_else(truncated)?.min(max_value) * 255 / max_value {
            ..=MAX_OCCUPIED_LEVEL => black,
            MIN_FREE_LEVEL.. => white,
            _ => gray,
        };
    }
    symbol_grid.update_tile_counts();
    for wall in [black, gray] {
        symbol_grid.symbols[usize::from(wall)].role = SymbolRole::Wall;
    }
    if symbol_grid.symbols[usize::from(gray)].tile_count > 0 && !context.has_role("gray") {
        context
            .ambiguities
            .push(ParseWarning::UncertainRole { symbols: vec!["gray".into()], role: SymbolRole::Wall });
        context.add_role_alternative("“gray” is floor", [("gray", SymbolRole::Floor)]);
    }
    context.set_excerpt_from_grid(&symbol_grid);
    Ok(symbol_grid)
}
