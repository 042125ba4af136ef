//! The state of one attempt to read a file: the caller's options, and what the parsers report.

use super::symbol_grid::SymbolGrid;
use super::{CoordinateOrder, ImportOptions, LineRange, SourceExcerpt};
use crate::Result;
use crate::format::{ParseError, ParseWarning, RoleOverride, SymbolRole};

/// A reading that the caller can select instead of the best one.
pub struct Alternative {
    pub label: String,
    pub options: ImportOptions,
}

/// One maze, sheet or layer of a file.
pub struct Part {
    pub name: String,
    /// The part with the highest score is the default. A score of 0 means that it is unlikely to be the maze.
    pub score: usize,
    /// The part's lines, if it is part of a text.
    pub lines: Option<LineRange>,
}

pub struct Context<'o> {
    pub options: &'o ImportOptions,
    /// Decisions that leave the reading exact.
    pub warnings: Vec<ParseWarning>,
    /// Decisions that make the reading ambiguous.
    pub ambiguities: Vec<ParseWarning>,
    pub alternatives: Vec<Alternative>,
    pub parts: Vec<String>,
    pub part_index: usize,
    /// Whether `part_index` has selected a sheet, so that it cannot also select a maze on the sheet.
    pub has_chosen_sheet: bool,
    pub coordinate_order: Option<CoordinateOrder>,
    pub excerpt: SourceExcerpt,
    pub used_lines: Option<LineRange>,
}

impl<'o> Context<'o> {
    pub fn new(options: &'o ImportOptions) -> Self {
        Self {
            options,
            warnings: Vec::new(),
            ambiguities: Vec::new(),
            alternatives: Vec::new(),
            parts: Vec::new(),
            part_index: 0,
            has_chosen_sheet: false,
            coordinate_order: None,
            excerpt: SourceExcerpt::default(),
            used_lines: None,
        }
    }

    /// Records `cause` as an ambiguity, or as a plain warning if an option has settled it.
    pub fn report(&mut self, cause: ParseWarning, is_ambiguous: bool) {
        if is_ambiguous { &mut self.ambiguities } else { &mut self.warnings }.push(cause);
    }

    /// Adds the alternative that results from applying `edit` to the current options.
    pub fn add_alternative(&mut self, label: impl Into<String>, edit: impl FnOnce(&mut ImportOptions)) {
        let mut options = self.options.clone();
        edit(&mut options);
        self.alternatives.push(Alternative { label: label.into(), options });
    }

    pub fn add_role_alternative<'s>(
        &mut self,
        label: impl Into<String>,
        roles: impl IntoIterator<Item = (&'s str, SymbolRole)>,
    ) {
        let overrides = roles.into_iter().map(|(symbol, role)| RoleOverride { symbol: symbol.into(), role });
        self.add_alternative(label, |options| options.roles.extend(overrides));
    }

    pub fn add_lines_alternative(&mut self, lines: LineRange) {
        self.add_alternative(format!("Lines {} to {}", lines.first, lines.last), |it| it.lines = Some(lines));
    }

    pub fn add_order_alternative(&mut self, order: CoordinateOrder) {
        let label = if order == CoordinateOrder::XY { "As (x, y)" } else { "As (row, column)" };
        self.add_alternative(label, |options| options.coordinate_order = Some(order));
    }

    /// Returns `true` if the options determine the role of `symbol`.
    pub fn has_role(&self, symbol: &str) -> bool {
        self.options.wall.is_some() || self.options.roles.iter().any(|it| it.symbol == symbol)
    }

    /// Adds what a parser has reported to `other`.
    pub fn append(&mut self, other: Context) {
        self.warnings.extend(other.warnings);
        self.ambiguities.extend(other.ambiguities);
        self.alternatives.extend(other.alternatives);
        self.coordinate_order = self.coordinate_order.or(other.coordinate_order);
    }

    /// Renders binary input as one line for each of `rows`.
    pub fn set_excerpt_from_rows(
        &mut self,
        rows: std::slice::Chunks<u8>,
        format_entry: impl Fn(u8) -> String,
    ) {
        let format_row = |row: &[u8]| {
            row.iter()
                .take(SourceExcerpt::MAX_LINE_CHARS)
                .map(|&it| format_entry(it))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let line_count = rows.len();
        let lines: Vec<String> = rows.take(SourceExcerpt::MAX_LINES).map(format_row).collect();
        self.excerpt = SourceExcerpt { line_count, ..SourceExcerpt::new(lines.iter().map(String::as_str)) };
    }

    pub fn set_excerpt_from_grid(&mut self, symbol_grid: &SymbolGrid) {
        let rows = symbol_grid.tiles.chunks(symbol_grid.width);
        self.set_excerpt_from_rows(rows, |index| symbol_grid.symbols[usize::from(index)].text.clone());
    }

    /// Returns the index of the part that the options select, or else of the first with the highest score.
    /// The reading is ambiguous if another part has a nonzero score.
    pub fn choose_part(&mut self, parts: Vec<Part>) -> Result<usize> {
        let mut ranking: Vec<usize> = (0..parts.len()).collect();
        ranking.sort_by_key(|&index| std::cmp::Reverse(parts[index].score));
        let best_index = *ranking.first().ok_or(ParseError::NoMaze)?;
        let is_text = parts[0].lines.is_some();
        let is_selected_by_lines =
            is_text && (self.has_chosen_sheet || self.options.lines.is_some() && parts.len() == 1);
        if !is_selected_by_lines {
            self.has_chosen_sheet = !is_text;
            self.part_index = self.options.part_index.unwrap_or(best_index);
            self.parts = parts.iter().filter(|_| parts.len() > 1).map(|part| part.name.clone()).collect();
            match self.options.part_index {
                Some(part_index) if part_index < parts.len() => return Ok(part_index),
                Some(part_index) => {
                    return Err(ParseError::NoSuchPart { part_index, part_count: parts.len() }.into());
                }
                None => {}
            }
        }
        ranking.retain(|&index| index != best_index && parts[index].score > 0);
        if !ranking.is_empty() {
            let name = parts[best_index].name.clone();
            self.ambiguities.push(ParseWarning::SeveralParts { part_count: ranking.len() + 1, name });
        }
        for &index in ranking.iter().take(3) {
            match parts[index].lines.filter(|_| is_selected_by_lines) {
                Some(lines) => self.add_lines_alternative(lines),
                None => self.add_alternative(&parts[index].name, |options| options.part_index = Some(index)),
            }
        }
        Ok(best_index)
    }
}
