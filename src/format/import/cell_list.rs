//! Parses one line per cell, with its coordinates and four flags: the mms simulator's `.num` format, and CSV with
//! a column for each side, as pyamaze writes it.

use super::cell_flags::{CellFlags, NESW};
use super::context::Context;
use super::field::trim_field;
use super::layout::is_blank;
use super::source_text::SourceText;
use super::symbol_grid::{LayoutKind, SymbolGrid};
use crate::format::{ParseError, SyntaxErrorKind};
use crate::maze::Point;
use crate::{Error, Result};

/// The maximum number of lines before the first cell.
const MAX_HEADER_LINES: usize = 10;
const SIDE_NAMES: [&str; 4] = ["north", "east", "south", "west"];

/// The meaning of one number on a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    X,
    Y,
    /// The flag for the side with this index in [`SIDE_NAMES`].
    Side(usize),
    Ignored,
}

const MMS_COLUMNS: [Column; 6] =
    [Column::X, Column::Y, Column::Side(0), Column::Side(1), Column::Side(2), Column::Side(3)];

struct Header {
    columns: Vec<Column>,
    /// Whether there is a column `cell`, with a 1-based row and column.
    is_pyamaze: bool,
}

/// Returns `None` if `source` is not a cell list.
pub fn parse(source: SourceText, context: &mut Context) -> Result<Option<SymbolGrid>> {
    let mut lines = source.non_blank_lines().filter(|line| !is_blank(line)).peekable();
    let mut header = None;
    for line in std::iter::from_fn(|| lines.next_if(|line| parse_numbers(line).nth(4).is_none()))
        .take(MAX_HEADER_LINES)
    {
        header = header.map_or_else(|| parse_header(source, line), |header| Ok(Some(header)))?;
    }
    let columns = header.as_ref().map_or(&MMS_COLUMNS[..], |header| &header.columns);
    // Sequential coordinates distinguish a cell list from a matrix with six columns.
    let mut positions = lines.clone().map(|line| parse_entry(line, columns).map(|(it, _)| (it.x, it.y)));
    let is_sequential = matches!(
        [positions.next(), positions.next(), positions.next()].map(Option::flatten),
        [Some((0, 0)), Some((0, 1)), Some((0, 2))] | [Some((0, 0)), Some((1, 0)), Some((2, 0))]
    );
    // Without conclusive evidence, an invalid list is left to the other parsers.
    let is_conclusive = header.is_some() || is_sequential;
    let reject = |error: Error| if is_conclusive { Err(error) } else { Ok(None) };

    let (mut cell_count, mut min, mut max) = (0, u32::MAX, Point::default());
    for line in lines.clone() {
        let Some((Point { x, y }, _)) = parse_entry(line, columns) else {
            return reject(source.error_at(line, SyntaxErrorKind::InvalidCell));
        };
        (cell_count, min, max) = (cell_count + 1, min.min(x).min(y), Point::new(max.x.max(x), max.y.max(y)));
    }
    let origin = u32::from(header.is_some() && min > 0);
    let [column_count, row_count] = [max.x, max.y].map(|max| max.saturating_add(1) - origin);
    if cell_count != u64::from(column_count) * u64::from(row_count)
        || cell_count == 0
        || cell_count < 4 && !is_conclusive
    {
        return reject(ParseError::CellCountMismatch { cell_count, column_count, row_count }.into());
    }

    let mut masks = vec![u8::MAX; cell_count as usize];
    for (line, (position, mask)) in lines.filter_map(|line| Some((line, parse_entry(line, columns)?))) {
        let index = (position.y - origin) as usize * column_count as usize + (position.x - origin) as usize;
        if std::mem::replace(&mut masks[index], mask) != u8::MAX {
            return reject(source.error_at(line, SyntaxErrorKind::DuplicateCell));
        }
    }
    let (cell_flags, mut attempt) =
        (CellFlags::new(column_count as usize, masks), Context::new(context.options));
    let symbol_grid = match header {
        Some(Header { is_pyamaze: true, .. }) => {
            cell_flags.build(NESW, false, LayoutKind::Pyamaze, &mut attempt)?
        }
        Some(_) => cell_flags.build_labeled(&mut attempt)?,
        None => cell_flags.flipped().build(NESW, true, LayoutKind::Micromouse, &mut attempt)?,
    };
    if !(is_conclusive || attempt.ambiguities.is_empty()) {
        return Ok(None);
    }
    context.append(attempt);
    Ok(Some(symbol_grid))
}

/// Returns `None` unless `line` names coordinates and at least two sides, as `cell,E,W,N,S` does.
fn parse_header(source: SourceText, line: &str) -> Result<Option<Header>> {
    let mut header = Header { columns: Vec::new(), is_pyamaze: false };
    for name in line.split([',', ';', '\t', '|']).take(32).map(|field| trim_field(field).to_ascii_lowercase())
    {
        let side_index = SIDE_NAMES.iter().position(|side| name == *side || name == side[..1]);
        header.is_pyamaze |= name == "cell";
        header.columns.extend_from_slice(match (&*name, side_index) {
            ("cell", _) => &[Column::Y, Column::X],
            ("x" | "col" | "column", _) => &[Column::X],
            ("y" | "row", _) => &[Column::Y],
            (_, Some(index)) => &MMS_COLUMNS[2 + index..][..1],
            _ => &[Column::Ignored],
        });
    }
    let is_present = MMS_COLUMNS.map(|column| header.columns.contains(&column));
    match is_present.iter().position(|is_present| !is_present) {
        None => Ok(Some(header)),
        Some(index)
            if is_present.iter().filter(|&&it| it).count() >= 4
                && (header.is_pyamaze || !is_present[2..].contains(&false)) =>
        {
            let name = if index < 2 { "cell" } else { SIDE_NAMES[index - 2] };
            Err(source.error_at(line, SyntaxErrorKind::MissingColumn { name }))
        }
        Some(_) => Ok(None),
    }
}

/// Returns the value of each number or Boolean on `line`, or `None` for one that is not a whole number.
fn parse_numbers(line: &str) -> impl Iterator<Item = Option<u32>> {
    let fields = line.split(|it: char| !(it.is_ascii_alphanumeric() || matches!(it, '.' | '-' | '+')));
    fields.filter_map(|field| match field {
        "true" | "True" | "TRUE" => Some(Some(1)),
        "false" | "False" | "FALSE" => Some(Some(0)),
        _ => {
            field.parse::<f64>().ok().map(|number| Some(number as u32).filter(|&it| f64::from(it) == number))
        }
    })
}

/// Returns a cell's position and mask. Columns that the header does not name must be absent or all numeric.
fn parse_entry(line: &str, columns: &[Column]) -> Option<(Point, u8)> {
    let numbers: Vec<Option<u32>> = parse_numbers(line).take(columns.len() + 1).collect();
    let columns: Vec<_> =
        columns.iter().filter(|&&it| it != Column::Ignored || numbers.len() == columns.len()).collect();
    let (mut position, mut mask) = (Point::default(), 0);
    for (column, &number) in columns.iter().zip(&numbers) {
        match column {
            Column::X => position.x = number?,
            Column::Y => position.y = number?,
            Column::Side(index) => mask |= (number.filter(|&flag| flag <= 1)? as u8) << index,
            Column::Ignored => {}
        }
    }
    (numbers.len() == columns.len()).then_some((position, mask))
}
