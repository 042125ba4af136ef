//! Splits the value of `map` or `costs` into rows. The rows may be array items, lines of a string, or
//! concatenated with or without padding.

use std::borrow::Cow;
use std::ops::Range;

use super::JsonError;
use super::lexer::LINE_SEPARATOR;
use super::value::Value;
use crate::maze::Grid;
use crate::{Error, Result, limits};

/// The maximum length of a run of blanks that can replace a line break and its indent.
const MAX_GAP_LEN: usize = 128;

/// The byte that replaces any non-ASCII character.
const NON_ASCII_PLACEHOLDER: u8 = 0x7f;

/// The object's `width` and `height`. Each is positive and within the limits.
#[derive(Clone, Copy)]
pub struct DeclaredSize {
    pub width: Option<usize>,
    pub height: Option<usize>,
}

/// A rectangle of one-byte characters, within the size limits of a grid.
pub struct CharGrid<'t> {
    bytes: Cow<'t, [u8]>,
    rows: RowLayout,
}

/// The byte offset of each row, and their common width.
struct RowLayout {
    offsets: Vec<usize>,
    width: usize,
}

impl<'t> CharGrid<'t> {
    /// Parses the `value` of `key`. The result may have fewer rows than `size` declares.
    pub fn parse(key: &'static str, value: &'t Value, size: DeclaredSize) -> Result<Self> {
        let char_grid = match value {
            Value::String(text) => Self::from_string(key, to_single_bytes(text)?, size)?,
            Value::Array(rows) => Self::from_array(key, rows, size)?,
            other => return Err(invalid_rows_error(key, other)),
        };
        let (width, row_count) = (char_grid.width(), char_grid.height());
        Grid::check_size(width as u64, row_count as u64)?;
        match size.height {
            Some(height) if row_count > height => {
                Err(JsonError::LengthMismatch { key, char_count: width * row_count, width, height }.into())
            }
            _ => Ok(char_grid),
        }
    }

    pub fn width(&self) -> usize {
        self.rows.width
    }

    pub fn height(&self) -> usize {
        self.rows.offsets.len()
    }

    pub fn row(&self, y: u32) -> &[u8] {
        &self.bytes[self.rows.offsets[y as usize]..][..self.width()]
    }

    pub fn contains(&self, symbol: u8) -> bool {
        self.bytes.contains(&symbol)
    }

    /// Returns `#` if present, or else the first symbol that is not conventionally floor.
    pub fn find_wall_like_symbol(&self) -> Option<u8> {
        if self.contains(b'#') {
            return Some(b'#');
        }
        (0..self.height() as u32).flat_map(|y| self.row(y)).copied().find(|symbol| !b". 0".contains(symbol))
    }

    fn from_array(key: &'static str, rows: &[Value], size: DeclaredSize) -> Result<Self> {
        limits::SIDE.check(rows.len() as u64)?;
        let (mut bytes, mut offsets, mut width) = (Vec::new(), Vec::new(), size.width);
        for (y, row) in rows.iter().enumerate() {
            let row = match row {
                Value::String(text) => to_single_bytes(text)?,
                Value::Array(tiles) => {
                    tiles.iter().map(|tile| parse_tile(key, tile)).collect::<Result<_>>()?
                }
                other => return Err(invalid_rows_error(key, other)),
            };
            let width = *width.get_or_insert(row.len());
            if row.len() != width {
                return Err(JsonError::RowLengthMismatch { key, y, char_count: row.len(), width }.into());
            }
            offsets.push(bytes.len());
            bytes.try_reserve(width)?;
            bytes.extend_from_slice(&row);
        }
        Ok(Self { bytes: bytes.into(), rows: RowLayout { offsets, width: width.unwrap_or(0) } })
    }

    fn from_string(key: &'static str, bytes: Cow<'t, [u8]>, size: DeclaredSize) -> Result<Self> {
        if bytes.contains(&b'\n') {
            return Self::from_multiline_string(key, bytes, size);
        }
        let char_count = bytes.len();
        let width = match (size.width, size.height) {
            (Some(width), _) => width,
            (None, Some(height)) if char_count >= height && char_count.is_multiple_of(height) => {
                char_count / height
            }
            _ => return Err(JsonError::MissingWidth { key }.into()),
        };
        let height = size.height.unwrap_or(char_count.div_ceil(width).max(1));
        let rows = split_concatenated_rows(&bytes, width, height, size.height.is_some())?;
        Ok(Self { bytes, rows: rows.ok_or(JsonError::LengthMismatch { key, char_count, width, height })? })
    }

    fn from_multiline_string(
        key: &'static str,
        mut bytes: Cow<'t, [u8]>,
        size: DeclaredSize,
    ) -> Result<Self> {
        let per_line_error = match split_lines(key, &bytes, size) {
            Ok(rows) => return Ok(Self { bytes, rows }),
            Err(error) if size.width.is_none() => return Err(error),
            Err(error) => error,
        };
        // An email client may have wrapped the string at any column.
        bytes.to_mut().retain(|&byte| byte != b'\n');
        match Self::from_string(key, bytes, size) {
            Ok(joined) if size.height.is_none_or(|height| height == joined.height()) => Ok(joined),
            Ok(_) => Err(per_line_error),
            Err(error) => {
                Err(JsonError::InvalidMultilineRows { joined: error.into(), per_line: per_line_error.into() }
                    .into())
            }
        }
    }
}

fn invalid_rows_error(key: &'static str, value: &Value) -> Error {
    JsonError::InvalidRows { key, found: value.describe() }.into()
}

/// Parses an item of a row that is an array: a one-character string, or a number in `costs`.
fn parse_tile(key: &'static str, tile: &Value) -> Result<u8> {
    match tile {
        Value::String(text) if text.chars().count() == 1 => Ok(text.as_bytes()[0]),
        Value::Number(cost @ 0.0..=9.0) if key == "costs" => Ok(b'0' + *cost as u8),
        other => Err(invalid_rows_error(key, other)),
    }
}

/// Returns one byte per character of `text`, with every line break as `\n`.
fn to_single_bytes(text: &str) -> Result<Cow<'_, [u8]>> {
    if text.is_ascii() && !text.as_bytes().contains(&b'\r') {
        return Ok(text.as_bytes().into());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(text.len())?;
    let mut previous = ' ';
    for character in text.chars() {
        match character {
            '\n' if previous == '\r' => {}
            // The emoji variation selector is part of the previous character.
            '\u{fe0f}' => {}
            '\r' => bytes.push(b'\n'),
            '\u{a0}' => bytes.push(b' '),
            _ if character.is_ascii() => bytes.push(character as u8),
            _ => {
                bytes.push(if LINE_SEPARATOR.starts_with(character) { b'\n' } else { NON_ASCII_PLACEHOLDER })
            }
        }
        previous = character;
    }
    Ok(bytes.into())
}

/// Form encoding writes a space as `+`.
fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'+')
}

/// Returns the range of `bytes` without leading and trailing blanks, or `bytes.len()..0` if all are blank.
fn find_content_range(bytes: &[u8]) -> Range<usize> {
    let start = bytes.iter().position(|byte| !is_blank(byte)).unwrap_or(bytes.len());
    start..bytes.iter().rposition(|byte| !is_blank(byte)).map_or(0, |last| last + 1)
}

/// Splits `bytes` into one row per line. A space can be floor or indentation, and only the width tells which.
fn split_lines(key: &'static str, bytes: &[u8], size: DeclaredSize) -> Result<RowLayout> {
    let (mut lines, mut offset) = (Vec::new(), 0);
    for line in bytes.split(|&byte| byte == b'\n') {
        if !line.is_empty() {
            limits::SIDE.check(lines.len() as u64)?;
            lines.push((offset, line));
        }
        offset += line.len() + 1;
    }
    // A blank line next to a quote is a row only if it has a row's length and the height allows it.
    let is_margin = |lines: &[(usize, &[u8])], outer_index: usize, inner_index: usize| {
        let (outer, inner) = (lines[outer_index].1, lines[inner_index].1);
        let exceeds_height = size.height.is_some_and(|height| lines.len() > height);
        let is_indent = size.height.is_none() && find_content_range(inner).start >= outer.len();
        let has_other_length = outer.len() != size.width.unwrap_or(inner.len());
        find_content_range(outer).end == 0 && (exceeds_height || is_indent || has_other_length)
    };
    if lines.len() > 1 && !bytes.ends_with(b"\n") && is_margin(&lines, lines.len() - 1, lines.len() - 2) {
        lines.pop();
    }
    if lines.len() > 1 && lines[0].0 == 0 && is_margin(&lines, 0, 1) {
        lines.remove(0);
    }

    // A row directly after the opening quote has no indent.
    let indented_lines = lines.iter().filter(|(offset, _)| *offset > 0);
    let excess_len = |line: &[u8]| line.len().saturating_sub(size.width.unwrap_or(0));
    let indent = indented_lines
        .map(|(_, line)| find_content_range(line).start.min(excess_len(line)))
        .min()
        .unwrap_or(0);
    let indent_at = |offset: usize| if offset == 0 { 0 } else { indent };
    let width =
        size.width.or(lines.first().map(|(offset, line)| line.len() - indent_at(*offset))).unwrap_or(0);

    let offsets = lines.iter().enumerate().map(|(y, &(offset, line))| {
        let content = find_content_range(line);
        let skipped_len = indent_at(offset).max(content.end.saturating_sub(width)).min(content.start);
        let skipped_len = skipped_len.min(line.len().saturating_sub(width));
        if line.len() < width || content.end > skipped_len + width {
            return Err(
                JsonError::RowLengthMismatch { key, y, char_count: line.len() - skipped_len, width }.into()
            );
        }
        Ok(offset + skipped_len)
    });
    Ok(RowLayout { offsets: offsets.collect::<Result<_>>()?, width })
}

/// Evenly spaced rows on one line.
#[derive(Clone, Copy)]
struct RowSpacing {
    first_offset: usize,
    gap_len: usize,
    row_count: usize,
}

/// Splits one line into rows. An address bar may have replaced each line break with the same run of blanks.
/// Returns `None` if no spacing fits.
fn split_concatenated_rows(
    bytes: &[u8],
    width: usize,
    height: usize,
    is_height_declared: bool,
) -> Result<Option<RowLayout>> {
    Grid::check_size(width as u64, height as u64)?;
    let content = find_content_range(bytes);
    let try_spacing = |first_offset: usize, gap_len: usize| {
        let pitch = width + gap_len;
        let row_count = height.min((bytes.len().checked_sub(first_offset)? + gap_len) / pitch);
        let end = (first_offset + row_count * pitch).checked_sub(gap_len)?;
        let has_gap_before =
            |y: usize| bytes[first_offset + y * pitch - gap_len..][..gap_len].iter().all(is_blank);
        let has_enough_rows = row_count == height || gap_len > 0 && row_count > 1;
        let covers_content = first_offset <= content.start && end >= content.end;
        (has_enough_rows && covers_content && (1..row_count).all(has_gap_before)).then_some(RowSpacing {
            first_offset,
            gap_len,
            row_count,
        })
    };
    let mut padded: Option<RowSpacing> = None;
    for gap_len in (0..=MAX_GAP_LEN).rev() {
        let align_to_end = |end: usize| (end + gap_len).saturating_sub(height * (width + gap_len));
        for first_offset in [0, gap_len, align_to_end(bytes.len()), content.start, align_to_end(content.end)]
        {
            let candidate = try_spacing(first_offset, gap_len)
                .filter(|candidate| padded.is_none_or(|best| candidate.row_count > best.row_count));
            // Without a declared height, only gaps between rows are evidence that blanks are not floor.
            padded = candidate
                .filter(|_| gap_len > 0 || is_height_declared && bytes.len() > width * height)
                .or(padded);
        }
    }
    // Padding can have exactly the length of the missing rows. It is detected when no row contains a blank.
    let are_all_blanks_padding = |row_count: usize| {
        width > 2 && row_count > 2 && bytes.iter().filter(|byte| !is_blank(byte)).count() == row_count * width
    };
    let fits_unpadded = bytes.len().is_multiple_of(width) && (1..=height).contains(&(bytes.len() / width));
    let spacing = match padded {
        Some(spacing) if !fits_unpadded || are_all_blanks_padding(spacing.row_count) => Some(spacing),
        _ => fits_unpadded.then_some(RowSpacing {
            first_offset: 0,
            gap_len: 0,
            row_count: bytes.len() / width,
        }),
    };
    Ok(spacing.map(|RowSpacing { first_offset, gap_len, row_count }| RowLayout {
        offsets: (0..row_count).map(|y| first_offset + y * (width + gap_len)).collect(),
        width,
    }))
}
