//! Parses a table with delimiters between its tiles: CSV, TSV and their variants. An empty field is a tile.

use super::block::Block;
use super::labels::is_column_header;
use super::prose::is_blank;
use crate::Result;
use crate::format::import::context::Context;
use crate::format::import::field::{canonicalize_field, is_ellipsis, trim_field};
use crate::format::import::symbol_grid::{BLANK, SymbolGrid};
use crate::format::import::table::{Table, TableBuilder};
use crate::format::{ParseError, ParseWarning};

/// In order of preference. `]` delimits `[#][ ][#]`.
const DELIMITERS: [char; 6] = ['\t', ';', ',', '|', ']', ' '];
/// The number of rows, and of fields per row, that are examined to detect the delimiter.
const SAMPLE_LEN: usize = 40;

/// Returns `None` if no delimiter fits the rows of `block`.
pub fn parse(block: &Block, context: &mut Context) -> Result<Option<SymbolGrid>> {
    let content_rows: Vec<&str> = block.rows.iter().copied().filter(|row| !is_blank(row)).collect();
    let sample: Vec<&str> =
        content_rows.iter().copied().step_by(content_rows.len() / SAMPLE_LEN + 1).collect();
    let Some(delimiter) = DELIMITERS.into_iter().find(|&it| is_delimited_by(it, &sample)) else {
        return Ok(None);
    };
    // If empty fields are floor, a row of only delimiters is a row of floor.
    let list_filled_columns = |row: &&str| {
        let fields = split_fields(row, delimiter).enumerate();
        fields.filter(|(_, field)| !field.is_empty()).map(|(x, _)| x).collect::<Vec<usize>>()
    };
    let first_columns = list_filled_columns(&sample[0]);
    let is_sparse = first_columns.array_windows().any(|[left, right]| left + 1 != *right)
        || sample.iter().any(|row| list_filled_columns(row) != first_columns);
    let mut rows = block.rows.clone();
    rows.retain(|row| !is_blank(row) || is_sparse && delimiter != ' ' && row.contains(delimiter));

    let mut table = parse_records(block, &rows, delimiter)?;
    let first_row = crop_margin(&mut table, context);
    let symbol_grid = table.pad_rows(|y| block.source.line_number(rows[first_row + y]), context)?;
    check_column_names(block, delimiter, &symbol_grid, context)?;
    Ok(Some(symbol_grid))
}

fn parse_records(block: &Block, rows: &[&str], delimiter: char) -> Result<Table> {
    let mut builder = TableBuilder::new()?;
    let mut push_record = |row: &str, fields: &mut dyn Iterator<Item = &str>| {
        for field in fields {
            let field = if field.len() == 1 && field != "]" { field } else { trim_field(field) };
            builder
                .push_field(field)
                .map_err(|kind| block.source.error_at(&row[row.find(field).unwrap_or(0)..], kind))?;
        }
        builder.end_row()
    };
    if matches!(delimiter, '|' | ']' | ' ') {
        rows.iter().try_for_each(|row| push_record(row, &mut split_fields(row, delimiter)))?;
    } else {
        let text = rows.join("\n");
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        for row in rows {
            if !reader.read_record(&mut record).unwrap_or(false) {
                return Err(ParseError::NoMaze.into());
            }
            push_record(row, &mut record.iter())?;
        }
    }
    builder.finish()
}

/// Removes the blank rows and columns around the content, unless they are floor. They are if the content has
/// blanks and no outer wall. Returns the number of rows that were removed from the top.
fn crop_margin(table: &mut Table, context: &mut Context) -> usize {
    let Some(content) = table.symbol_grid.crop_blanks() else { return 0 };
    let has_blanks = content.symbol_grid.tiles.contains(&BLANK);
    let is_margin_floor = has_blanks && !content.symbol_grid.has_solid_border();
    if context.options.is_margin_floor.unwrap_or(is_margin_floor) {
        return 0;
    }
    let (left, top) = (content.origin.x as usize, content.origin.y as usize);
    let SymbolGrid { width, height, .. } = content.symbol_grid;
    if has_blanks {
        // A small maze can have a solid border by chance.
        context.report(
            ParseWarning::MarginRemoved,
            width.min(height) < 5 && context.options.is_margin_floor.is_none(),
        );
        context.add_alternative("Blank margin is floor", |options| options.is_margin_floor = Some(true));
    }
    table.row_lengths =
        table.row_lengths[top..top + height].iter().map(|len| len.saturating_sub(left).min(width)).collect();
    table.symbol_grid = content.symbol_grid;
    top
}

/// A header with a name for each column indicates data. With few symbols it could still be a maze.
fn check_column_names(
    block: &Block,
    delimiter: char,
    symbol_grid: &SymbolGrid,
    context: &mut Context,
) -> Result<()> {
    let mut lines_above = block.source.text_before(block.rows[0]).rsplit('\n');
    let header = lines_above.nth(1).filter(|_| delimiter != ' ').unwrap_or_default().trim_end_matches('\r');
    let name_count = split_fields(header, delimiter).filter(|it| it.contains(char::is_alphabetic)).count();
    let column_count = split_fields(block.rows[0], delimiter).count();
    if context.options.lines.is_some()
        || name_count < 3
        || name_count < column_count
        || is_column_header(header)
    {
        return Ok(());
    }
    let line = block.source.line_number(header);
    if symbol_grid.symbols.iter().filter(|symbol| symbol.is_in_text()).count() > 4 {
        return Err(ParseError::NamedColumns { line }.into());
    }
    context.ambiguities.push(ParseWarning::NamedColumns { line });
    Ok(())
}

fn is_tile(field: &str) -> bool {
    field.len() <= 1 || is_ellipsis(field) || canonicalize_field(field).is_some()
}

fn is_delimited_by(delimiter: char, rows: &[&str]) -> bool {
    let has_delimiter = |row: &&&str| row.trim_matches(' ').contains(delimiter);
    let is_valid_row = |row: &&&str| has_delimiter(row) && sample_fields(row, delimiter).all(is_tile);
    let valid_row_count = rows.iter().filter(is_valid_row).count();
    // A majority is enough, so that one invalid field is reported instead of changing the layout.
    if delimiter != ' ' {
        let is_indent = delimiter == '\t'
            && rows
                .iter()
                .all(|row| row.trim().len() > 1 && !row.trim().contains('\t') && !is_tile(row.trim()));
        return 2 * valid_row_count >= rows.len().max(1)
            && 4 * rows.iter().filter(has_delimiter).count() >= 3 * rows.len().saturating_sub(2).max(1)
            && !is_indent;
    }
    // If spaces are floor instead, rows have different field counts or fields of several characters.
    let count_fields = |row: &str| split_fields(row, delimiter).count();
    let is_numeric_row = |row: &&&str| {
        !row.trim().contains("   ")
            && sample_fields(row, delimiter).all(|it| it.parse::<f64>().is_ok() || is_ellipsis(it))
    };
    let width = rows.first().map_or(0, |row| count_fields(row));
    let numeric_row_count = rows.iter().filter(is_numeric_row).count();
    // Single characters are tiles between delimiters only if they line up.
    let list_columns = |row: &str| row.chars().take(SAMPLE_LEN).map(|it| it == ' ').collect::<Vec<bool>>();
    let is_aligned = |row: &str| list_columns(row.trim_end()) == list_columns(rows[0].trim_end());
    let has_words = rows.iter().any(|row| row.split(' ').any(|it| it.chars().nth(1).is_some()));
    let is_rectangular = rows.iter().all(|row| count_fields(row) == width && (has_words || is_aligned(row)));
    valid_row_count == rows.len().max(1) && (numeric_row_count == rows.len() || is_rectangular)
        || valid_row_count + 1 == rows.len()
            && valid_row_count > 1
            && rows
                .iter()
                .filter(is_valid_row)
                .all(|it| is_numeric_row(&it) && count_fields(it) == count_fields(rows[1]))
}

/// Returns the delimiter that splits `row` and `other` into the same number of fields, which is at least two.
pub fn find_common_delimiter(row: &str, other: &str) -> Option<char> {
    let count_fields = |row, delimiter| split_fields(row, delimiter).count();
    let is_common = |&delimiter: &char| {
        row.contains(delimiter)
            && count_fields(row, delimiter) == count_fields(other, delimiter).max(2)
            && (delimiter != ' '
                || sample_fields(other, delimiter).all(|it| it.parse::<f64>().is_ok() && is_tile(it)))
            && other.contains(delimiter)
    };
    let is_indented = |row: &str| row.starts_with('\t') && !row.trim().contains('\t') && !is_tile(row.trim());
    ['\t', ';', ',', ' '].into_iter().skip(usize::from(is_indented(other))).find(is_common)
}

/// Returns `true` if `row` has as many fields as `neighbor`, and most of the non-empty ones are tiles.
pub fn is_record_like(row: &str, neighbor: &str) -> bool {
    find_common_delimiter(row, neighbor).is_some_and(|delimiter| {
        let fields = || sample_fields(row, delimiter).filter(|field| !field.is_empty());
        2 * fields().filter(|field| is_tile(field)).count() > fields().count() && !row.contains([':', '='])
    })
}

fn sample_fields(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    split_fields(row, delimiter).take(SAMPLE_LEN)
}

/// Splits `row` without regard to CSV quoting. `|` and `]` also end a row, and a run of spaces is one delimiter.
fn split_fields(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let row = match delimiter {
        '|' | ']' => row.trim().trim_prefix('|').trim_suffix(delimiter),
        ' ' => row.trim_end_matches([' ', ',', ';']),
        _ => row,
    };
    // A quoted space is split into two quotes, of which the second is dropped.
    let mut is_quote_open = false;
    let is_field = move |field: &&str| {
        let is_quote = matches!(*field, "'" | "\"");
        is_quote_open ^= is_quote;
        delimiter != ' ' || !(matches!(*field, "" | "[" | "]") || is_quote && !is_quote_open)
    };
    row.split(delimiter).filter(is_field).map(trim_field)
}
