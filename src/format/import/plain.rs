//! Parses Clew's own text format. It uses no heuristics, so written text always round-trips.

use super::CoordinateOrder;
use super::source_text::{SourceText, parse_integers};
use super::symbol_grid::{DeclaredEndpoints, LayoutKind, SymbolGrid};
use crate::Result;
use crate::format::SymbolRole;
use crate::format::writer::could_be_square;

/// Returns `None` unless `source` is a rectangle of `#`, `.` and costs, with its endpoints either marked or
/// declared in two header lines.
pub fn parse(source: SourceText) -> Result<Option<SymbolGrid>> {
    let mut rows = source.lines().filter(|row| !row.is_empty()).peekable();
    let header_lines = ["start x=", "end x="].map(|prefix| rows.next_if(|line| line.starts_with(prefix)));
    let width = rows.peek().map_or(0, |row| row.len());
    let is_valid_row = |row: &str| {
        row.len() == width && row.bytes().all(|byte| matches!(byte, b'#' | b'.' | b'S' | b'E' | b'2'..=b'9'))
    };
    let has_markers = || {
        source.text.matches('S').take(2).count() == 1
            && source.text.contains('E')
            && !(rows.clone().nth(1).is_none() && could_be_square(width))
    };
    // A blank line between rows could separate two mazes.
    let has_gap = || {
        source
            .lines()
            .skip_while(|row| row.is_empty())
            .skip_while(|row| !row.is_empty())
            .any(|row| !row.is_empty())
    };
    if !(rows.clone().all(is_valid_row) && !has_gap() && (!header_lines.contains(&None) || has_markers())) {
        return Ok(None);
    }

    let mut symbol_grid = SymbolGrid::new(LayoutKind::Plain, width, rows.clone().count())?;
    rows.enumerate().for_each(|(y, row)| _ = symbol_grid.set_ascii_row(y, row));
    symbol_grid.update_tile_counts();
    for symbol in &mut symbol_grid.symbols {
        symbol.role = match symbol.text.as_bytes() {
            b"#" => SymbolRole::Wall,
            b"S" => SymbolRole::Start,
            b"E" => SymbolRole::Exit,
            [b'2'..=b'9'] => SymbolRole::Cost,
            _ => symbol.role,
        };
    }
    let [starts, exits] = header_lines.map(|line| parse_pairs(line.unwrap_or_default()));
    symbol_grid.declared_endpoints =
        DeclaredEndpoints { start: starts.first().copied(), exits, order: CoordinateOrder::XY };
    Ok(Some(symbol_grid))
}

fn parse_pairs(line: &str) -> Vec<[u32; 2]> {
    let mut integers = parse_integers(line);
    std::iter::from_fn(|| Some([integers.next()?, integers.next()?])).collect()
}
