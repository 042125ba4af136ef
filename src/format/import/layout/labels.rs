//! Removes text at the edges of a maze that is not prose: sizes, underlines, column headers and row numbers.

use super::delimited::{find_common_delimiter, is_record_like};
use super::prose::{count_metadata_integers, is_blank};
use crate::format::import::field::is_tile_word;
use crate::format::import::source_text::parse_integers;

const GENERIC_COLUMN_NAMES: [&str; 9] = ["c", "col", "column", "row", "index", "v", "var", "x", "y"];

pub fn remove_labels(rows: &mut Vec<&str>) {
    // The first pass trims the top and the second the bottom, which also restores the order.
    for _ in 0..2 {
        rows.reverse();
        while let [inner_rows @ .., edge_row] = &rows[..]
            && is_label(edge_row, inner_rows)
        {
            rows.pop();
        }
    }
    remove_numbering(rows);
}

/// Removes a header that numbers the columns, and the numbers of the rows.
pub fn remove_numbering(rows: &mut Vec<&str>) {
    if rows.len() > 2 && is_column_header(rows[0]) {
        rows.remove(0);
    }
    // A Markdown table requires a header row, so its first row may belong to the maze.
    if let [first, separator, body @ ..] = &rows[..]
        && first.starts_with("| ")
        && is_markdown_separator(separator)
        && !body.iter().any(|row| row.contains("--"))
    {
        rows.remove(1);
    }
    if rows.len() > 2 {
        strip_row_numbers(rows);
    }
}

/// Returns `true` if `edge_row` is not part of the maze. It is adjacent to the last of `inner_rows`.
fn is_label(edge_row: &str, inner_rows: &[&str]) -> bool {
    let adjacent_row = inner_rows.last().copied().unwrap_or_default();
    if is_blank(edge_row) {
        let is_floor = !edge_row.is_empty()
            && edge_row.len() == adjacent_row.len()
            && edge_row.bytes().all(|it| it == b' ');
        let is_empty_record = find_common_delimiter(edge_row, adjacent_row).is_some_and(|it| it != ' ');
        return !(is_floor || is_empty_record);
    }
    let last_non_blank = |row_count: usize| inner_rows.iter().take(row_count).rfind(|row| !is_blank(row));
    let Some(&nearest_row) = last_non_blank(inner_rows.len()) else { return false };
    // In a small maze the middle row can be another label, so the longest of three samples is used.
    let samples = (1..4).filter_map(|quarter| last_non_blank(inner_rows.len() * quarter / 4 + 1));
    let typical_row = *samples.clone().max_by_key(|row| row.trim_end().len()).unwrap_or(&nearest_row);

    let count_chars = |row: &str| row.trim_end().chars().count();
    let has_same_length =
        count_chars(edge_row) == count_chars(typical_row) || edge_row.len() == typical_row.len();
    let is_maze_char = |it: char| nearest_row.contains(it) || samples.clone().any(|row| row.contains(it));
    let edge_chars = || edge_row.chars().filter(|it| !it.is_whitespace()).take(200);
    let starts_with_size = edge_row.split_once('x').is_some_and(|(height, rest)| {
        height.parse::<u16>().is_ok_and(|it| it > 1)
            && rest.starts_with(|it: char| it.is_ascii_digit())
            && !typical_row.contains('x')
    });
    if is_column_header(edge_row)
        || starts_with_size
        || is_markdown_separator(edge_row) && typical_row.contains("| ") && !typical_row.contains("  ")
    {
        return true;
    }
    let is_hex = |row: &str| row.trim().bytes().all(|byte| byte.is_ascii_hexdigit());
    if has_same_length && is_hex(edge_row) && is_hex(typical_row) {
        return false;
    }
    // In a table, a line with the same fields is a row. A size that a spreadsheet has padded is not.
    if find_common_delimiter(edge_row, nearest_row).is_some_and(|it| it != ' ') {
        let has_empty_fields = |row: &str| [",,", ";;", "\t\t"].iter().any(|it| row.contains(it));
        let is_padded = has_empty_fields(edge_row) && !samples.clone().any(|row| has_empty_fields(row));
        let mut leading_fields = edge_row.split([',', ';', '\t']).map(|field| field.parse::<usize>().ok());
        let field_count = leading_fields.clone().count();
        let size = [leading_fields.next(), leading_fields.next()].map(Option::flatten);
        if count_metadata_integers(edge_row) == Some(2)
            && size.iter().all(|&it| it > Some(2))
            && size.contains(&Some(field_count))
        {
            return true;
        }
        if !(is_padded && count_metadata_integers(edge_row).is_some()) {
            return !is_record_like(edge_row, nearest_row);
        }
    }
    let Some(integer_count) = count_metadata_integers(edge_row) else {
        let is_table = parse_integers(typical_row).nth(2).is_some() || typical_row.contains([',', ';']);
        return (!has_same_length || adjacent_row.is_empty() || is_table) && !edge_chars().any(is_maze_char);
    };
    // The rows of a narrow maze of digits also look like sizes or coordinates.
    let count_delimiters = |row: &str| row.matches([',', ';', '\t']).count();
    let has_same_width = has_same_length
        || count_delimiters(edge_row) > 1 && count_delimiters(edge_row) == count_delimiters(typical_row);
    let typical_count = parse_integers(typical_row).count();
    let has_same_count = typical_count == integer_count && (integer_count > 1 || has_same_length);
    let is_truncated_row = integer_count > 2 && integer_count != 4 && 2 * integer_count > typical_count;
    !(has_same_count
        || (has_same_width || is_truncated_row)
            && edge_chars().all(is_maze_char)
            && (typical_row.contains(' ') || !edge_row.trim().contains(' ')))
}

fn is_markdown_separator(row: &str) -> bool {
    row.contains("---") && row.bytes().all(|byte| b"|-: ".contains(&byte))
}

/// Returns `true` if `row` numbers the columns: `0123456789012`, `,0,1,2`, `V1 V2 V3` or `A;B;C`.
/// A name for the column of row numbers may come first.
pub fn is_column_header(row: &str) -> bool {
    let after_name =
        row.split_once([',', ';', '\t']).filter(|(name, _)| name.len() > 1 && !is_tile_word(name));
    is_sequence_of_labels(row)
        || after_name
            .is_some_and(|(name, labels)| name.contains(char::is_alphabetic) && is_sequence_of_labels(labels))
}

fn is_sequence_of_labels(row: &str) -> bool {
    let is_sequence = |values: &mut dyn Iterator<Item = u32>, min_count: u32, modulus: u32| {
        let Some(first @ 0..=1) = values.next() else { return false };
        let mut matches = (first + 1..).zip(values).map(|(expected, value)| value == expected % modulus);
        matches.try_fold(1, |count, is_match| is_match.then_some(count + 1)) >= Some(min_count)
    };
    // `0,1,2` alone could also be a row with an exit.
    let min_count = if row.starts_with(|first: char| first.is_ascii_digit()) { 4 } else { 3 };
    let labels = row.bytes().filter(|byte| !b" \t,;|\"".contains(byte));
    // Numbered names, such as `q1`, are data unless they are a generic name for a column.
    let mut words = row.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    let has_generic_names =
        words.all(|word| GENERIC_COLUMN_NAMES.iter().any(|it| it.eq_ignore_ascii_case(word)));
    is_sequence(&mut parse_integers(row), min_count, u32::MAX)
        && !row.contains(['#', '.', '*'])
        && has_generic_names
        || is_sequence(&mut labels.clone().map(|digit| digit.wrapping_sub(b'0').into()), 4, 10)
        || is_sequence(&mut labels.take(26).map(|letter| (letter | 32).wrapping_sub(b'a').into()), 3, 26)
}

/// Removes a leading integer from each row if the integers count up from 0 or 1.
fn strip_row_numbers(rows: &mut [&str]) {
    let split_number = |row| -> Option<(usize, &str)> {
        let row = str::trim_start_matches(row, [' ', '"', '|']);
        let remainder = row.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let number = row[..row.len() - remainder.len()].parse().ok()?;
        Some((number, remainder.trim_start_matches('"').strip_prefix([',', ';', '\t', ' ', ':', '|'])?))
    };
    let Some((first @ 0..=1, _)) = split_number(rows[0]) else { return };
    let non_blank_rows = rows.iter().filter(|row| !is_blank(row));
    let is_sequence = (non_blank_rows.clone().zip(first..))
        .all(|(row, expected)| split_number(row).is_some_and(|(number, _)| number == expected));
    if is_sequence && non_blank_rows.count() > 2 {
        rows.iter_mut().for_each(|row| *row = split_number(row).map_or(row, |(_, remainder)| remainder));
    }
}
