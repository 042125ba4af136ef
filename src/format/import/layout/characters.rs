//! Parses a grid with one character per tile, or two: `██` and `# ` make tiles square in a terminal.

use super::block::Block;
use crate::Result;
use crate::format::import::TableLayout;
use crate::format::import::context::Context;
use crate::format::import::field::split_tiles;
use crate::format::import::symbol_grid::{BLANK, SymbolGrid};
use crate::format::import::table::{Table, TableBuilder};
use crate::format::{ParseWarning, SyntaxErrorKind};

pub fn parse(block: &Block, context: &mut Context) -> Result<SymbolGrid> {
    let mut rows = block.content_rows();
    let is_margin_floor = context.options.is_margin_floor == Some(true);
    let has_trailing_spaces = rows.iter().all(|row| row.ends_with(' '));
    let indent = if is_margin_floor { 0 } else { remove_common_indent(&mut rows) };
    let merges_spaces = has_double_width_spaces(&rows);
    let count_tiles = |row: &str| {
        if row.is_ascii() && !merges_spaces { row.len() } else { split_tiles(row, merges_spaces).count() }
    };
    let width = rows
        .iter()
        .map(|row| count_tiles(if is_margin_floor { row } else { row.trim_end() }))
        .max()
        .unwrap_or(0);

    let mut builder = TableBuilder::new()?;
    for row in &rows {
        if let Some(offset) = row.trim_end().find('\t') {
            return Err(block.source.error_at(&row[offset..], SyntaxErrorKind::TabInRow));
        }
        if row.is_ascii() && !merges_spaces {
            builder.push_ascii(&row[..width.min(row.len())]);
        } else {
            for tile in split_tiles(row, merges_spaces).take(width) {
                builder.push_symbol(tile).map_err(|kind| block.source.error_at(tile, kind))?;
            }
        }
        builder.end_row()?;
    }
    let mut table = if rows.len() == 1 { builder.finish_unwrapped() } else { builder.finish()? };
    if context.options.layout != Some(TableLayout::Tiles) && merge_column_pairs(&mut table) {
        // In a sparse maze, every other column can be blank by chance.
        context.report(ParseWarning::DoubleWidthTiles, !table.symbol_grid.has_solid_border());
        context
            .add_alternative("One character per tile", |options| options.layout = Some(TableLayout::Tiles));
    }
    let symbol_grid = table.pad_rows(|y| block.source.line_number(rows[y]), context)?;

    // Without an outer wall, blank columns at the sides could be floor.
    let is_ambiguous = (indent > 0 || has_trailing_spaces)
        && context.options.is_margin_floor.is_none()
        && symbol_grid.symbols[usize::from(BLANK)].tile_count > 0
        && !symbol_grid.has_solid_border();
    if indent > 0 {
        context.report(ParseWarning::IndentRemoved { char_count: indent }, is_ambiguous);
    } else if is_ambiguous {
        context.ambiguities.push(ParseWarning::MarginRemoved);
    }
    if is_ambiguous {
        context.add_alternative("Blank margin is floor", |options| options.is_margin_floor = Some(true));
    }
    Ok(symbol_grid)
}

/// Returns the length of the removed indent.
fn remove_common_indent(rows: &mut [&str]) -> usize {
    let measure_indent = |row: &str| row.bytes().position(|byte| byte != b' ' && byte != b'\t');
    let indent = rows.iter().filter_map(|row| measure_indent(row)).min().unwrap_or(0);
    rows.iter_mut().for_each(|row| *row = &row[indent.min(row.len())..]);
    indent
}

/// Returns `true` if the grid starts with a double-width character, such as an emoji, and all spaces are paired.
fn has_double_width_spaces(rows: &[&str]) -> bool {
    let is_wide = rows
        .first()
        .unwrap_or(&"")
        .trim_start()
        .starts_with(|first| matches!(first, '⬛' | '⬜' | '\u{3000}'..));
    is_wide && rows.iter().all(|row| row.trim_end().split("  ").all(|part| !part.contains(' ')))
}

/// Merges each pair of columns if that loses no information. Returns `true` if it did.
fn merge_column_pairs(Table { symbol_grid, row_lengths }: &mut Table) -> bool {
    let width = symbol_grid.width;
    let pairs = || symbol_grid.tiles.chunks(width).flat_map(|row| row.chunks(2));
    let is_spaced = width >= 3 && pairs().all(|pair| pair[1..].iter().all(|&second| second == BLANK));
    // In a doubled grid, an endpoint marker may be one letter and one space.
    let mut unequal_pairs = pairs().filter(|pair| pair.len() == 1 || pair[0] != pair[1]);
    let is_unique_marker = |pair: &[u8]| {
        let marker = pair.iter().max().copied().unwrap_or(BLANK);
        pair.contains(&BLANK) && symbol_grid.tiles.iter().filter(|&&tile| tile == marker).nth(1).is_none()
    };
    let has_digits =
        symbol_grid.symbols.iter().any(|it| it.text.starts_with(|first: char| first.is_ascii_digit()));
    let is_doubled = width >= 6 && !has_digits && unequal_pairs.all(is_unique_marker);
    if !(is_spaced || is_doubled) {
        return false;
    }
    symbol_grid.tiles = pairs().map(|pair| pair[0].max(pair[pair.len() - 1])).collect();
    symbol_grid.width = width.div_ceil(2);
    row_lengths.iter_mut().for_each(|length| *length = length.div_ceil(2));
    true
}
