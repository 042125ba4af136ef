//! Finds mazes among the array and string literals of source code and JSON.

mod cells;
mod lexer;
mod syntax;

use self::cells::CellLiteral;
use self::lexer::{Token, tokenize};
use self::syntax::{Node, Value, get_scalar};
use super::ImportOptions;
use super::candidate::{Candidate, MAX_CANDIDATES};
use super::context::Context;
use super::layout::{self, is_prose};
use super::source_text::SourceText;
use super::symbol_grid::SymbolGrid;
use super::table::{self, DeclaredSize, TableBuilder};
use crate::Result;
use crate::format::{ParseError, ParseWarning, SyntaxErrorKind};

/// The minimum length of an array without nested rows that could be a maze.
const MIN_FLAT_LEN: usize = 9;

/// Returns a candidate for each literal in `source` that could be a maze.
pub fn find_candidates<'t, 'o>(
    source: SourceText<'t>,
    options: &'o ImportOptions,
) -> Result<Vec<Candidate<'t, 'o>>> {
    let mut finder = Finder { source, options, candidates: Vec::new(), attempt_count: 0 };
    if "[({\"'".chars().any(|opener| source.text.contains(opener)) {
        let root = syntax::parse(source.text)?;
        finder.visit(&root, "", DeclaredSize::default());
        // A document that is one literal, such as JSON, is truncated even if the maze in it is whole.
        if let Value::List { items, .. } = &root.value
            && let [node @ Node { is_closed: false, key: "", .. }] = &items[..]
            && (!finder.candidates.is_empty() || source.text.trim_start().starts_with("[["))
        {
            finder.check_closed(node)?;
        }
    }
    Ok(finder.candidates)
}

/// Returns `text` with a space in place of each comment.
pub fn strip_comments(text: &str) -> String {
    let mut stripped = String::new();
    let mut remainder = text;
    for (_, comment) in tokenize(text).filter(|(token, _)| *token == Token::Comment) {
        let range = remainder.substr_range(comment).unwrap_or_default();
        stripped.extend([&remainder[..range.start], " "]);
        remainder = &remainder[range.end..];
    }
    stripped + remainder
}

struct Finder<'t, 'o> {
    source: SourceText<'t>,
    options: &'o ImportOptions,
    candidates: Vec<Candidate<'t, 'o>>,
    attempt_count: usize,
}

impl<'t> Finder<'t, '_> {
    /// Adds the candidates in `node`. `name` and `declared` are inherited from the enclosing nodes.
    fn visit(&mut self, node: &Node<'t>, name: &'t str, declared: DeclaredSize) {
        let Value::List { items, is_data } = &node.value else { return };
        let name = if node.key.is_empty() { name } else { node.key };
        let declared = find_declared_size(items, declared);
        if self.add_cells(node, items, name, declared) {
            return;
        }
        for run in items.chunk_by(is_next_row) {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            let name = if first.key.is_empty() { name } else { first.key };
            let is_whole_list = *is_data && 2 * run.len() >= items.len();
            let span = if is_whole_list { node.text } else { self.source.join(first.text, last.text) };
            let parse: fn(&Self, &[Node<'t>], DeclaredSize, &mut Context) -> Result<SymbolGrid> =
                match first.value {
                    // Pairs outside a list are endpoints.
                    Value::Row { len } if run.len() > 1 && (len > 2 || *is_data) => Self::parse_rows,
                    Value::Row { len }
                        if len >= MIN_FLAT_LEN && (first.is_closed || !first.text.starts_with('(')) =>
                    {
                        Self::parse_flat_array
                    }
                    Value::String if run.len() > 1 || first.text.contains("\\n") => Self::parse_strings,
                    // The input ends after the first row.
                    Value::String if !first.is_closed && !is_prose(first.text) => Self::reject_unclosed,
                    _ => {
                        self.visit(first, name, declared);
                        continue;
                    }
                };
            if !self.should_attempt(span) {
                continue;
            }
            let mut candidate = Candidate::new(name, span, self.options, |context| {
                let result = parse(self, run, declared, context);
                if !matches!((&first.value, &result), (Value::String, Err(_))) {
                    run.iter().chain(is_data.then_some(node)).try_for_each(|node| self.check_closed(node))?;
                }
                if is_whole_list && run.len() < items.len() {
                    context.report(ParseWarning::PartialRowIgnored, self.options.lines.is_none());
                }
                result
            });
            candidate.is_code = true;
            if let Ok(symbol_grid) = &mut candidate.result {
                symbol_grid.is_complete |= *is_data || run.len() == 1;
            }
            self.candidates.extend(candidate.filter_plausible(0));
        }
    }

    /// Adds a candidate and returns `true` if `items` are cells with wall flags, or objects for tiles.
    fn add_cells(
        &mut self,
        node: &Node<'t>,
        items: &[Node<'t>],
        name: &'t str,
        declared: DeclaredSize,
    ) -> bool {
        let is_wall_list =
            || ["wall", "obstacle", "block"].iter().any(|word| name.to_lowercase().contains(word));
        let parse_wall_list = || cells::parse_points(items).filter(|_| is_wall_list());
        let Some(literal) = cells::parse(items, declared.width)
            .or_else(parse_wall_list)
            .filter(|_| self.should_attempt(node.text))
        else {
            return false;
        };
        let mut candidate = Candidate::new(name, node.text, self.options, |context| {
            self.check_closed(node)?;
            let mut symbol_grid = match literal {
                CellLiteral::LabeledFlags(flags) => flags.build_labeled(context)?,
                CellLiteral::UnlabeledFlags(flags) => {
                    flags.build_unlabeled(context)?.ok_or(ParseError::NoMaze)?
                }
                CellLiteral::Tiles { symbols, width } => {
                    let mut builder = TableBuilder::new()?;
                    for row in symbols.chunks(width) {
                        for symbol in row {
                            builder
                                .push_field(symbol)
                                .or_else(|_| builder.push_symbol(symbol))
                                .or(Err(ParseError::NoMaze))?;
                        }
                        builder.end_row()?;
                    }
                    table::apply_layout(builder.finish()?.symbol_grid, declared, context)?
                }
            };
            symbol_grid.is_complete = true;
            Ok(symbol_grid)
        });
        candidate.is_code = true;
        candidate.filter_plausible(0).map(|candidate| self.candidates.push(candidate)).is_some()
    }

    /// Bounds the number of candidates: after many attempts, only long literals are parsed.
    fn should_attempt(&mut self, span: &str) -> bool {
        self.attempt_count += 1;
        self.attempt_count <= MAX_CANDIDATES || span.len() >= self.source.text.len() / MAX_CANDIDATES
    }

    fn check_closed(&self, node: &Node) -> Result<()> {
        match node.is_closed || self.options.lines.is_some() {
            true => Ok(()),
            false => Err(self.source.error_at(node.text, SyntaxErrorKind::UnclosedBracket)),
        }
    }

    fn reject_unclosed(&self, run: &[Node<'t>], _: DeclaredSize, _: &mut Context) -> Result<SymbolGrid> {
        self.check_closed(&run[0])?;
        Err(ParseError::NoMaze.into())
    }

    fn parse_rows(
        &self,
        rows: &[Node<'t>],
        declared: DeclaredSize,
        context: &mut Context,
    ) -> Result<SymbolGrid> {
        let mut builder = TableBuilder::new()?;
        for row in rows {
            tokenize(row.text).try_for_each(|(token, slice)| self.push_token(token, slice, &mut builder))?;
            builder.end_row()?;
        }
        let symbol_grid = builder.finish()?.pad_rows(|y| self.source.line_number(rows[y].text), context)?;
        table::apply_layout(symbol_grid, declared, context)
    }

    /// Parses an array whose rows end at semicolons or line breaks, as in MATLAB, or are not marked.
    fn parse_flat_array(
        &self,
        run: &[Node<'t>],
        declared: DeclaredSize,
        context: &mut Context,
    ) -> Result<SymbolGrid> {
        let (mut builder, mut lengths) = (TableBuilder::new()?, vec![0]);
        for (token, slice) in tokenize(run[0].text) {
            self.push_token(token, slice, &mut builder)?;
            match (token, lengths.last_mut()) {
                (Token::Semicolon | Token::LineBreak, Some(1..)) => lengths.push(0),
                (_, Some(length)) if get_scalar(token, slice).is_some() => *length += 1,
                _ => {}
            }
        }
        lengths.pop_if(|length| *length == 0);
        let is_rectangular =
            lengths.len() > 1 && lengths[0] > 1 && lengths.iter().all(|&it| it == lengths[0]);
        let mut symbol_grid = builder.finish_unwrapped().symbol_grid;
        table::wrap_single_row(
            &mut symbol_grid,
            if is_rectangular { Some(lengths[0]) } else { declared.width },
            context,
        )?;
        table::apply_layout(symbol_grid, declared, context)
    }

    fn parse_strings(
        &self,
        strings: &[Node<'t>],
        _: DeclaredSize,
        context: &mut Context,
    ) -> Result<SymbolGrid> {
        let rows: Vec<&str> =
            strings.iter().flat_map(|it| it.text.split("\\n")).filter(|row| !row.is_empty()).collect();
        if rows.len() < 2 || 2 * rows.iter().filter(|row| is_prose(row)).count() >= rows.len() {
            return Err(ParseError::NoMaze.into());
        }
        layout::parse_rows(self.source, rows, context)
    }

    /// Appends `token` to the current row if it is a scalar. A name, such as a constant, is a symbol.
    #[inline]
    fn push_token(&self, token: Token, slice: &str, builder: &mut TableBuilder) -> Result<()> {
        let Some(field) = get_scalar(token, slice) else { return Ok(()) };
        let result = match builder.push_field(field) {
            Err(SyntaxErrorKind::InvalidField { .. }) if token != Token::Number => builder.push_symbol(field),
            result => result,
        };
        result.map_err(|kind| match kind {
            SyntaxErrorKind::Abbreviated => self.source.error_at(slice, kind),
            _ => ParseError::NoMaze.into(),
        })
    }
}

/// Returns `true` if `next` is the row after `row`: an item of the same kind, with no other name.
fn is_next_row(row: &Node, next: &Node) -> bool {
    let get_stem = |node: &Node| node.key.trim_end_matches(|it: char| it.is_ascii_digit()).to_owned();
    let is_similar = match (&row.value, &next.value) {
        (Value::Row { len }, Value::Row { len: next_len }) => {
            2 * len.min(next_len) >= *len.max(next_len) || !next.is_closed
        }
        (Value::String, Value::String) => true,
        _ => false,
    };
    is_similar && (next.key.is_empty() || get_stem(row) == get_stem(next))
}

/// Returns the size that keys such as `width` and `rows` declare among `items`, or else `inherited`.
fn find_declared_size(items: &[Node], inherited: DeclaredSize) -> DeclaredSize {
    let find_value = |names: &[&str]| {
        let mut matching =
            items.iter().filter(|item| names.iter().any(|name| name.eq_ignore_ascii_case(item.key)));
        matching.find_map(|item| item.text.parse().ok())
    };
    DeclaredSize {
        width: find_value(&["width", "w", "cols", "columns"]).or(inherited.width),
        height: find_value(&["height", "h", "rows"]).or(inherited.height),
    }
}
