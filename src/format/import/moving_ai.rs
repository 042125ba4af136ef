//! Parses the Moving AI Lab's benchmark files: `.map` grids and `.scen` scenarios.

use super::source_text::SourceText;
use super::symbol_grid::{LayoutKind, SymbolGrid};
use crate::Result;
use crate::format::{ParseError, Scenario, ScenarioEntry, SymbolRole, SyntaxErrorKind};
use crate::maze::Point;

/// The maximum number of header lines in a map, including the line `map`.
const MAX_HEADER_LINES: usize = 8;

/// Returns `None` if `source` is not a scenario.
pub fn parse_scenario(source: SourceText) -> Result<Option<Scenario>> {
    let mut rows = source.non_blank_lines().peekable();
    let has_version = rows.next_if(|line| parse_header_field("version", line).is_some()).is_some();
    let is_scenario = match rows.peek() {
        Some(row) if has_version => row.contains(".map") || parse_entry(row).is_some(),
        Some(row) => row.contains(".map") && parse_entry(row).is_some(),
        None => has_version,
    };
    if !is_scenario {
        return Ok(None);
    }
    let mut entries = Vec::new();
    for row in rows {
        entries.try_reserve(1)?;
        entries.push(
            parse_entry(row).ok_or_else(|| source.error_at(row, SyntaxErrorKind::InvalidScenarioEntry))?,
        );
    }
    if entries.is_empty() {
        return Err(ParseError::EmptyScenario.into());
    }
    Ok(Some(Scenario { entries }))
}

/// A row is a bucket, the map's path, six integers and the length. The path may contain spaces, so the
/// numeric fields are taken from the right.
fn parse_entry(row: &str) -> Option<ScenarioEntry> {
    let (_bucket, mut remainder) = row.split_once([' ', '\t'])?;
    let mut pop_field = || {
        let (preceding, field) = remainder.trim_end().rsplit_once([' ', '\t'])?;
        remainder = preceding;
        Some(field)
    };
    let optimal_length = pop_field()?.parse().ok().filter(|length: &f64| length.is_finite())?;
    let mut integers = [0; 6];
    for integer in integers.iter_mut().rev() {
        *integer = pop_field()?.parse().ok()?;
    }
    let [map_width, map_height, start_x, start_y, goal_x, goal_y] = integers;
    Some(ScenarioEntry {
        map_name: remainder.trim().rsplit(['/', '\\']).next()?.into(),
        map_width,
        map_height,
        start: Point::new(start_x, start_y),
        goal: Point::new(goal_x, goal_y),
        optimal_length,
    })
}

/// Returns `None` if `source` is not a map.
pub fn parse_map(source: SourceText) -> Result<Option<SymbolGrid>> {
    let lines = source.non_blank_lines();
    let Some(field_count) =
        lines.clone().take(MAX_HEADER_LINES).position(|line| line.eq_ignore_ascii_case("map"))
    else {
        return Ok(None);
    };
    let find_field = |name| lines.clone().take(field_count).find_map(|line| parse_header_field(name, line));
    let (Some(height_text), Some(width_text)) = (find_field("height"), find_field("width")) else {
        return Ok(None);
    };
    if let Some(map_type) = find_field("type").filter(|name| !name.eq_ignore_ascii_case("octile")) {
        return Err(
            source.error_at(map_type, SyntaxErrorKind::UnsupportedMapType { map_type: map_type.into() })
        );
    }
    let parse_side =
        |text: &str| text.parse::<u32>().map_err(|_| source.error_at(text, SyntaxErrorKind::InvalidMapSize));
    let (width, height) = (parse_side(width_text)? as usize, parse_side(height_text)? as usize);
    let mut symbol_grid = SymbolGrid::new(LayoutKind::MovingAi, width, height)?;

    let rows = lines.skip(field_count + 1);
    let row_count = rows.clone().count();
    if row_count != height {
        return Err(source.error_at(height_text, SyntaxErrorKind::MapHeightMismatch { height, row_count }));
    }
    for (y, row) in rows.enumerate() {
        if let Some(x) =
            row.bytes().position(|byte| !matches!(byte, b'.' | b'G' | b'S' | b'@' | b'O' | b'T' | b'W'))
        {
            return Err(source.error_at(&row[x..], SyntaxErrorKind::InvalidMapSymbol));
        }
        if row.len() != width {
            return Err(
                source.error_at(row, SyntaxErrorKind::MapWidthMismatch { width, tile_count: row.len() })
            );
        }
        symbol_grid.set_ascii_row(y, row);
    }
    symbol_grid.update_tile_counts();
    symbol_grid.is_complete = true;
    for symbol in symbol_grid.symbols.iter_mut().filter(|symbol| "@OTW".contains(&symbol.text)) {
        symbol.role = SymbolRole::Wall;
    }
    Ok(Some(symbol_grid))
}

/// Returns the value of `line` if its key is `name`, ignoring case.
fn parse_header_field<'t>(name: &str, line: &'t str) -> Option<&'t str> {
    let (key, value) = line.split_once([' ', '\t'])?;
    key.eq_ignore_ascii_case(name).then(|| value.trim())
}
