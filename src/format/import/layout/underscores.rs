//! Parses thin walls with one line per row of cells: `_` is a cell's south wall, and `|` is a side wall.

use super::ascii_art::intern_marker;
use super::block::Block;
use super::post_lattice::gcd;
use crate::Result;
use crate::format::SyntaxErrorKind;
use crate::format::import::symbol_grid::{BLANK, LayoutKind, SymbolGrid};

/// Returns `None` if `block` is not an underscore drawing.
pub fn parse(block: &Block) -> Result<Option<SymbolGrid>> {
    let lines = block.content_rows();
    let is_top_wall = |line: &str| line.contains('_') && line.bytes().all(|byte| b"_ .,SE".contains(&byte));
    if lines.len() < 2 || !is_top_wall(lines[0]) || !lines[1].contains('|') {
        return Ok(None);
    }
    let wall_columns =
        |line| str::chars(line).enumerate().filter(|&(_, it)| it == '|').map(|(column, _)| column);
    let left = lines.iter().filter_map(|line| wall_columns(line).next()).min().unwrap_or(0);
    let (mut span, mut column_pitch) = (0, 0);
    for column in lines.iter().flat_map(|line| wall_columns(line)) {
        (span, column_pitch) = (span.max(column - left), gcd(column - left, column_pitch));
    }
    if column_pitch < 2 {
        return Err(block.source.error_at(lines[1], SyntaxErrorKind::MisalignedVerticalWalls));
    }
    // The greatest common divisor is a multiple of the pitch if all side walls are several cells apart.
    if column_pitch % 2 == 0 && (column_pitch > 4 || !lines.iter().any(|line| line.contains("__"))) {
        column_pitch = 2;
    }

    let mut symbol_grid = SymbolGrid::new_lattice(LayoutKind::Drawing, span / column_pitch, lines.len() - 1)?;
    let mut characters = Vec::new();
    for (line_index, line) in lines.iter().enumerate() {
        characters.clear();
        characters.extend(line.chars().skip(left).chain(std::iter::repeat(' ')).take(span + 1));
        for (column, segment) in characters.chunks_mut(column_pitch).enumerate() {
            let (x, south_y) = (2 * column, 2 * line_index);
            if line_index > 0 && segment[0] != '|' {
                symbol_grid.set_tile(x, south_y - 1, BLANK);
            }
            let cell = &mut segment[1..];
            if cell.is_empty() {
                continue;
            }
            let has_south_wall = cell.contains(&'_');
            cell.iter_mut().filter(|it| **it == '_').for_each(|it| *it = ' ');
            let marker = intern_marker(cell, &mut symbol_grid)
                .ok_or_else(|| block.source.error_at(line, SyntaxErrorKind::TooManySymbols))?;
            // A marker on the last line replaces the `_` of the outer wall, which is still there.
            if !(has_south_wall || marker != BLANK && line_index + 1 == lines.len()) {
                symbol_grid.set_tile(x + 1, south_y, BLANK);
            }
            if marker != BLANK {
                symbol_grid.set_tile(x + 1, south_y.saturating_sub(1), marker);
            }
        }
    }
    Ok(Some(symbol_grid))
}
