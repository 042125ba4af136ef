//! Passes a text to the parser for its format.

use std::cmp::Reverse;

use super::candidate::{self, Candidate, MAX_CANDIDATES};
use super::context::Context;
use super::source_text::SourceText;
use super::symbol_grid::SymbolGrid;
use super::{Content, SourceExcerpt, cell_list, classify, code, layout, moving_ai, plain, tiled};
use crate::Result;
use crate::format::{ParseWarning, ParsedMaze, json};

pub fn read(text: &str, context: &mut Context) -> Result<Content> {
    let source = SourceText::new(text)?;
    context.excerpt = SourceExcerpt::new(source.lines());
    if let Some(symbol_grid) = tiled::parse(source.text, context)? {
        return classify::build_maze(symbol_grid, context).map(Content::Maze);
    }
    let source = context.options.lines.map_or(Ok(source), |lines| source.select_lines(lines))?;
    let unfenced = source.strip_fence();
    if let Some(scenario) = moving_ai::parse_scenario(unfenced)? {
        return Ok(Content::Scenario(scenario));
    }
    let parsed = match json::find_object(unfenced.text) {
        Some(object) if json::has_map_key(object) && context.options.wall.is_none() => {
            // An object with neither `*` nor `start` is probably another program's JSON.
            let is_maze_json = object.contains('*') || object.contains("start");
            match read_maze_json(object, context) {
                Err(error) if !is_maze_json => read_grid(source, false, context).or(Err(error)),
                result => result,
            }
        }
        Some(object) => {
            let has_multiline_string = object.contains('`') || object.contains("\"\"\"");
            let result = read_grid(source, !has_multiline_string && context.options.lines.is_none(), context);
            // Without any candidate, the error of the maze JSON parser is more specific.
            result.or_else(|error| {
                if context.used_lines.is_some() { Err(error) } else { read_maze_json(object, context) }
            })
        }
        None => read_grid(source, false, context),
    };
    parsed.map(Content::Maze)
}

fn read_maze_json(object: &str, context: &mut Context) -> Result<ParsedMaze> {
    let mut parsed = json::read(object)?;
    let options = context.options;
    let exits = if options.exits.is_empty() { parsed.maze.exits() } else { &options.exits };
    parsed.maze = parsed.maze.with_endpoints(options.start.unwrap_or(parsed.maze.start()), exits.to_vec())?;
    for warning in std::mem::take(&mut parsed.warnings) {
        if let ParseWarning::UnsupportedWallSymbol { symbol: Some(symbol) } = warning {
            context
                .add_alternative(format!("“{symbol}” is wall"), |it| it.wall = Some(vec![symbol.into()]));
        }
        let is_ambiguous = matches!(warning, ParseWarning::UnsupportedWallSymbol { .. });
        context.report(warning, is_ambiguous);
    }
    Ok(parsed)
}

/// If `is_object`, the text is JSON or the like, and only its literals are searched.
fn read_grid(source: SourceText, is_object: bool, context: &mut Context) -> Result<ParsedMaze> {
    let symbol_grid = parse_grid(source, is_object, context)?;
    classify::build_maze(symbol_grid, context)
}

fn parse_grid(source: SourceText, is_object: bool, context: &mut Context) -> Result<SymbolGrid> {
    let unfenced = source.strip_fence();
    if let Some(symbol_grid) = moving_ai::parse_map(unfenced)? {
        return Ok(symbol_grid);
    }
    let whole_text_grid = match plain::parse(source)? {
        None => cell_list::parse(unfenced, context)?,
        plain => plain,
    };
    if let Some(symbol_grid) = whole_text_grid {
        context.used_lines = source.find_line_ranges([source.text.trim()].into_iter()).pop();
        return Ok(symbol_grid);
    }
    let mut candidates =
        if context.has_chosen_sheet { Vec::new() } else { code::find_candidates(source, context.options)? };
    if is_object {
        return candidate::choose(source, candidates, context);
    }
    candidates.sort_by_key(|literal| source.text_before(literal.span).len());
    let mut line_candidates = Vec::new();
    let mut blocks = layout::find_blocks(source, context.options.lines.is_some())?;
    blocks.sort_by_key(|rows| Reverse(source.join(rows[0], rows[rows.len() - 1]).len()));
    for rows in blocks.into_iter().take(MAX_CANDIDATES) {
        let span = source.join(rows[0], rows[rows.len() - 1]);
        // Lines that are mostly a literal have been read as code.
        let start = source.text_before(span).len();
        let first_literal =
            candidates.partition_point(|it| source.text_before(it.span).len() + it.span.len() <= start);
        let overlapping = candidates[first_literal..]
            .iter()
            .take_while(|it| source.text_before(it.span).len() < start + span.len());
        if 3 * overlapping.map(|literal| literal.span.len()).sum::<usize>() < span.len() {
            let candidate =
                Candidate::new("", span, context.options, |it| layout::parse_rows(source, rows, it));
            // Beside a literal, lines that cannot be parsed are the rest of the program.
            line_candidates.extend((candidate.result.is_ok() || candidates.is_empty()).then_some(candidate));
        }
    }
    // Other mazes do not count as a surrounding document.
    let mazes_len: usize =
        line_candidates.iter().filter(|it| it.result.is_ok()).map(|it| it.span.len()).sum();
    candidates.extend(
        line_candidates.into_iter().filter_map(|it| it.filter_plausible(source.text.len() - mazes_len)),
    );
    candidate::choose(source, candidates, context)
}
