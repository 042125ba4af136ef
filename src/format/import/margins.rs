//! Accounts for the text before and after a maze: a size, endpoints, or lines that could have been rows.

use super::classify::is_endpoint_name;
use super::code::strip_comments;
use super::context::Context;
use super::declarations::{find_declared_wall, parse_named_endpoints};
use super::layout::{count_metadata_integers, is_blank, is_column_header, is_record_like};
use super::source_text::parse_integers;
use super::symbol_grid::{DeclaredEndpoints, LayoutKind, SymbolGrid};
use super::{CoordinateOrder, LineRange};
use crate::format::ParseWarning;

/// The number of lines on each side of the maze that are searched for rows that were left out.
const MAX_ROW_DISTANCE: usize = 6;

pub struct Margins<'t> {
    pub before: &'t str,
    pub after: &'t str,
    pub is_code: bool,
    /// Whether the text has other mazes.
    pub has_several: bool,
}

impl Margins<'_> {
    /// Adds the declarations to `symbol_grid`, whose text is `span`, and reports what was left out.
    pub fn apply(&self, span: &str, symbol_grid: &mut SymbolGrid, context: &mut Context) {
        symbol_grid.declared_wall = [self.before, self.after].into_iter().find_map(find_declared_wall);
        let is_wall_list = symbol_grid.kind == LayoutKind::Assigned;
        let mut declared = self.find_named_endpoints(context.coordinate_order.filter(|_| is_wall_list));

        // The rest of the first and last row's own lines is brackets, labels or a comment.
        let above = self.before.rsplit_once(['\n', '\r']).map_or("", |(lines, _)| lines);
        let below = self.after.trim_prefix('\r').split_once(['\n', '\r']).map_or("", |(_, lines)| lines);
        let width = symbol_grid.width;
        let is_numeric = |line: &&str| {
            count_metadata_integers(line)
                .is_some_and(|count| !(is_column_header(line) && count.abs_diff(width) <= 1))
        };
        let [leading, trailing] = [above, below].map(|text| {
            list_lines(text).filter(is_numeric).flat_map(parse_integers).take(7).collect::<Vec<u32>>()
        });
        let are_integers_used = apply_integers(&leading, &trailing, &mut declared, symbol_grid, context);
        if symbol_grid.kind != LayoutKind::Micromouse {
            symbol_grid.declared_endpoints = declared;
        }

        let is_punctuation = |line: &str| line.bytes().all(|byte| b"[]{}(),;`\"' \t".contains(&byte));
        let is_ignored = |line: &str| !(are_integers_used && is_numeric(&line) || is_punctuation(line));
        if let (Some(used), None) = (context.used_lines, context.options.lines)
            && list_lines(above).chain(list_lines(below)).any(is_ignored)
        {
            let is_candidate = |line: &str| !self.is_code && is_ignored(line) && !is_column_header(line);
            let finder = RowFinder { span, symbol_grid, is_candidate: &is_candidate };
            let lines = LineRange {
                first: used.first.saturating_sub(finder.find_distance(above.lines().rev(), false)),
                last: used.last + finder.find_distance(below.lines(), true),
            };
            let warning =
                ParseWarning::SurroundingTextIgnored { first_line: used.first, last_line: used.last };
            context.report(warning, lines != used);
            if lines != used {
                context.add_lines_alternative(lines);
            }
        }
    }

    fn find_named_endpoints(&self, known_order: Option<CoordinateOrder>) -> DeclaredEndpoints {
        let order = known_order.unwrap_or(if self.is_code {
            CoordinateOrder::RowColumn
        } else {
            CoordinateOrder::XY
        });
        let mut declared = DeclaredEndpoints { order, ..DeclaredEndpoints::default() };
        let mut margins = [self.before, self.after];
        // In a program with several mazes, each is usually followed by its own endpoints.
        if self.has_several && self.is_code {
            margins.reverse();
        }
        for margin in margins {
            match self.is_code {
                true => parse_named_endpoints(&strip_comments(margin), &mut declared),
                false => parse_named_endpoints(margin, &mut declared),
            }
        }
        declared
    }
}

/// Searches the lines near a maze for one that could be its row.
struct RowFinder<'a> {
    span: &'a str,
    symbol_grid: &'a SymbolGrid,
    is_candidate: &'a dyn Fn(&str) -> bool,
}

impl RowFinder<'_> {
    /// Returns the 1-based position in `lines`, which lead away from the maze, of the first possible row, or 0.
    fn find_distance<'t>(&self, lines: impl Iterator<Item = &'t str>, is_below: bool) -> usize {
        let first_row = self.span.split(['\n', '\r']).next().unwrap_or_default();
        let is_table = self.symbol_grid.kind == LayoutKind::Table;
        // A short number above a grid of digits is a count, unless the maze has no outer wall.
        let allows_short_row = is_below || is_table && !self.symbol_grid.has_solid_border();
        let mut is_adjacent = true;
        for (distance, line) in (1..=MAX_ROW_DISTANCE).zip(lines).filter(|(_, line)| !is_blank(line)) {
            let has_row_length = line.len() == first_row.len()
                || is_adjacent && (allows_short_row || 2 * line.len() > first_row.len());
            let could_be_row = has_row_length && has_same_alphabet(line, self.span)
                || is_adjacent && is_table && is_endpoint_name(line.trim())
                || is_record_like(line, first_row) && count_metadata_integers(line).is_none();
            if could_be_row && (self.is_candidate)(line) {
                return distance;
            }
            is_adjacent = false;
        }
        0
    }
}

fn list_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !is_blank(line))
}

/// Returns `true` if every character at the start of `line` occurs at the start of `span`.
fn has_same_alphabet(line: &str, span: &str) -> bool {
    let sample = &span[..span.floor_char_boundary(20_000)];
    line.chars().take(200).all(|character| character == ' ' || sample.contains(character))
}

/// Interprets the integers before and after the maze as a size, endpoints or both.
/// Returns `true` if that accounts for all of them.
fn apply_integers(
    leading: &[u32],
    trailing: &[u32],
    declared: &mut DeclaredEndpoints,
    symbol_grid: &mut SymbolGrid,
    context: &mut Context,
) -> bool {
    let (width, height) = (symbol_grid.width as u32, symbol_grid.height as u32);
    // A declared side may count tiles or cells.
    let matches_side =
        |tile_count: u32, side: u32| side == tile_count || 2 * u64::from(side) + 1 == u64::from(tile_count);
    let matches_size = |first, second| matches_side(width, first) && matches_side(height, second);
    let integers = [leading, trailing].concat();
    let size_len = match (leading, integers.len()) {
        (&[first, second, ..], _) if matches_size(first, second) || matches_size(second, first) => 2,
        ([_, _, ..], 2 | 6) => 2,
        ([_, ..], 1 | 5) => 1,
        _ => 0,
    };
    let (size, coordinates) = integers.split_at(size_len);
    let has_coordinates = match coordinates.as_chunks() {
        (pairs @ ([_] | [_, _]), [])
            if declared.start.is_none()
                && (pairs.len() == 2 || declared.order == CoordinateOrder::RowColumn) =>
        {
            if size == [height, width] && width != height {
                declared.order = CoordinateOrder::RowColumn;
            }
            (declared.start, declared.exits) = (Some(pairs[0]), pairs[1..].to_vec());
            true
        }
        _ => false,
    };
    let is_size_correct = match *size {
        [side] => matches_side(height, side),
        [first, second] => matches_size(first, second) || matches_size(second, first),
        _ => return has_coordinates || coordinates.is_empty(),
    };
    symbol_grid.is_complete |= is_size_correct && (size == [width, height] || size == [height, width]);
    let (first_side, second_side) = (size[0], size[size_len - 1]);
    let has_matching_side = size.iter().any(|&side| matches_side(width, side) || matches_side(height, side));
    if !is_size_correct && (size_len == 2 || first_side == width) {
        let warning = ParseWarning::DeclaredSizeMismatch { first_side, second_side, width, height };
        context.report(warning, has_matching_side && context.options.lines.is_none());
    }
    is_size_correct && (has_coordinates || coordinates.is_empty())
}
