//! The parts of a text that could be the maze, and the choice among them.

use super::context::{Context, Part};
use super::source_text::SourceText;
use super::symbol_grid::{BLANK, LayoutKind, STRUCTURAL_WALL, SymbolGrid};
use super::{ImportOptions, margins};
use crate::format::{ParseError, Symbol, SyntaxErrorKind};
use crate::{Error, Result};

/// The maximum number of candidates that are parsed and offered. The longest are kept.
pub const MAX_CANDIDATES: usize = 500;
/// Symbols that are common in mazes.
const COMMON_SYMBOLS: [&str; 11] = ["#", "█", "%", "*", "X", "x", "0", "1", ".", "wall", "true"];

/// A block of lines or a literal, with the result of parsing it.
pub struct Candidate<'t, 'o> {
    /// The name of the variable or key. Empty if there is none.
    name: &'t str,
    pub span: &'t str,
    pub is_code: bool,
    pub result: Result<SymbolGrid>,
    /// What the parser reported.
    context: Context<'o>,
}

impl<'t, 'o> Candidate<'t, 'o> {
    pub fn new(
        name: &'t str,
        span: &'t str,
        options: &'o ImportOptions,
        parse: impl FnOnce(&mut Context) -> Result<SymbolGrid>,
    ) -> Self {
        let mut context = Context::new(options);
        Self { name, span, is_code: false, result: parse(&mut context), context }
    }

    /// Returns `None` if this is not a maze, nor a damaged one. `margin_len` is the length of the text around it.
    pub fn filter_plausible(self, margin_len: usize) -> Option<Self> {
        let ImportOptions { lines, wall, .. } = self.context.options;
        let is_listed_wall =
            |symbol: &Symbol| wall.iter().flatten().any(|text| *text == symbol.text && symbol.tile_count > 0);
        let is_kept = match &self.result {
            // The caller has identified the maze.
            Ok(symbol_grid)
                if !self.is_code && lines.is_some()
                    || margin_len <= self.span.len() && symbol_grid.symbols.iter().any(is_listed_wall) =>
            {
                true
            }
            Ok(symbol_grid) => symbol_grid.kind != LayoutKind::Table || is_plausible(symbol_grid, margin_len),
            Err(error) => *error != Error::Parse(ParseError::NoMaze),
        };
        is_kept.then_some(self)
    }

    /// Returns `true` if the error shows that the input is incomplete.
    pub fn is_truncated(&self) -> bool {
        use SyntaxErrorKind::{Abbreviated, UnclosedBracket};
        matches!(
            self.result,
            Err(Error::Parse(ParseError::Syntax { kind: Abbreviated | UnclosedBracket, .. }))
        )
    }

    /// Returns 0 for what is usually something else, such as a list of directions, a path or a color table.
    fn compute_score(&self, max_len: usize) -> usize {
        match &self.result {
            Ok(symbol_grid) if symbol_grid.kind == LayoutKind::Assigned => 0,
            Ok(symbol_grid) if symbol_grid.width.min(symbol_grid.height) < 3 => 0,
            Ok(symbol_grid)
                if symbol_grid.tiles.len() < 25
                    && 2 * count_tiles(symbol_grid, |it| it.parse::<f64>().is_ok_and(|it| it > 1.0))
                        > symbol_grid.tiles.len() =>
            {
                0
            }
            Ok(symbol_grid) => symbol_grid.tiles.len(),
            Err(_) if self.is_truncated() || self.span.len() == max_len => self.span.len(),
            Err(_) => 0,
        }
    }
}

/// Returns the grid of the selected or largest of `candidates`, with the endpoints that the text around it declares.
pub fn choose(
    source: SourceText,
    mut candidates: Vec<Candidate>,
    context: &mut Context,
) -> Result<SymbolGrid> {
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.span.len()));
    candidates.truncate(MAX_CANDIDATES);
    let max_len = candidates.first().ok_or(ParseError::NoMaze)?.span.len();
    if candidates.iter().any(|candidate| candidate.compute_score(max_len) > 0) {
        candidates
            .retain(|it| it.compute_score(max_len) > 0 || it.result.is_ok() && it.span.len() == max_len);
    } else {
        // A small table in a long text is something else.
        candidates.truncate(1);
        let is_table =
            matches!(&candidates[0].result, Ok(symbol_grid) if symbol_grid.kind == LayoutKind::Table);
        if is_table && source.text.len() > 2 * max_len + 200 {
            return Err(ParseError::NoMaze.into());
        }
    }
    candidates.sort_by_key(|candidate| source.text_before(candidate.span).len());

    let line_ranges = source.find_line_ranges(candidates.iter().map(|candidate| candidate.span));
    let to_part = |(candidate, lines): (&Candidate, &super::LineRange)| Part {
        name: match candidate.name {
            "" => format!("lines {} to {}", lines.first, lines.last),
            name => format!("{name}, line {}", lines.first),
        },
        score: candidate.compute_score(max_len),
        lines: Some(*lines),
    };
    let index = context.choose_part(candidates.iter().zip(&line_ranges).map(to_part).collect())?;
    context.used_lines = Some(line_ranges[index]);

    // The text around a maze ends at the adjacent mazes.
    let span = candidates[index].span;
    let previous = index.checked_sub(1).map(|index| candidates[index].span);
    let before = previous.map_or(source.text_before(span), |previous| source.text_between(previous, span));
    let after = candidates
        .get(index + 1)
        .map_or(source.text_after(span), |next| source.text_between(span, next.span));
    let has_several = candidates.len() > 1;
    let candidate = candidates.swap_remove(index);
    let mut symbol_grid = candidate.result?;
    symbol_grid.is_complete |= context.has_chosen_sheet;
    context.append(candidate.context);
    let margins = margins::Margins { before, after, is_code: candidate.is_code, has_several };
    margins.apply(span, &mut symbol_grid, context);
    Ok(symbol_grid)
}

fn count_tiles(symbol_grid: &SymbolGrid, predicate: impl Fn(&str) -> bool) -> usize {
    let symbols = symbol_grid.symbols[2..].iter();
    symbols.filter(|symbol| predicate(&symbol.text)).map(|symbol| symbol.tile_count as usize).sum()
}

fn has_common_symbols(symbol_grid: &SymbolGrid) -> bool {
    5 * count_tiles(symbol_grid, |text| COMMON_SYMBOLS.contains(&text)) >= count_tiles(symbol_grid, |_| true)
}

/// Almost any text has a few lines that can be split into tiles. Returns `true` if the symbol frequencies are
/// plausible for a maze. The test is stricter when the `margin_len` bytes around the table outnumber its tiles.
fn is_plausible(symbol_grid: &SymbolGrid, margin_len: usize) -> bool {
    let SymbolGrid { symbols, tiles, width, height, .. } = symbol_grid;
    let mut counts: Vec<usize> = symbols[2..].iter().map(|symbol| symbol.tile_count as usize).collect();
    counts.sort_by_key(|&count| std::cmp::Reverse(count));
    let sum_top = |symbol_count: usize| counts.iter().take(symbol_count).sum::<usize>();
    let (area, content_count, min_side) = (tiles.len(), sum_top(usize::MAX), *width.min(height));
    let digit_count = count_tiles(symbol_grid, |text| text.parse::<u8>().is_ok());

    let is_multi_digit_csv =
        counts.len() > 6 && count_tiles(symbol_grid, |it| it == ",") > 0 && 2 * digit_count >= content_count;
    let is_comment_border =
        *width <= 12 && 10 * count_tiles(symbol_grid, |it| it == "/") >= 3 * content_count;
    if is_multi_digit_csv || is_comment_border || content_count == 0 {
        return false;
    }
    if margin_len <= area + 100 {
        let is_terrain = counts.len() <= 14 && 2 * digit_count >= area;
        let has_few_symbols =
            counts.len() <= 4 || 5 * sum_top(3) >= 3 * content_count || 2 * counts[0] >= area;
        return min_side >= if has_common_symbols(symbol_grid) { 2 } else { 3 }
            && (has_few_symbols || is_terrain);
    }
    // Inside a longer document, wall and floor must each cover 5% of the area, and together 80%.
    let [blank_count, padding_count] =
        [BLANK, STRUCTURAL_WALL].map(|it| symbols[usize::from(it)].tile_count as usize);
    let floor_count = (sum_top(2) - counts[0]).max(blank_count);
    has_common_symbols(symbol_grid)
        && min_side >= 4
        && padding_count == 0
        && counts.len() <= 6
        && 20 * counts[0].min(floor_count) >= area
        && 5 * (counts[0] + floor_count) >= 4 * area
}
