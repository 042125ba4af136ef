//! The input text. Parsers pass slices of it around, and a slice's address gives its line and column.

use super::LineRange;
use crate::format::{ParseError, SyntaxErrorKind};
use crate::{Error, Result, limits};

/// A region of the input. Every `&str` argument of a method must be a slice of the input.
#[derive(Clone, Copy)]
pub struct SourceText<'t> {
    /// The region being parsed.
    pub text: &'t str,
    full_text: &'t str,
    line_break: char,
}

impl<'t> SourceText<'t> {
    /// Fails if `text` is too long, is blank, or contains a control character.
    pub fn new(text: &'t str) -> Result<Self> {
        limits::TEXT_BYTES.check(text.len() as u64)?;
        // U+001A is the DOS end-of-file marker.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
        let source =
            Self { text, full_text: text, line_break: if text.contains('\n') { '\n' } else { '\r' } };
        if text.trim().is_empty() {
            return Err(ParseError::EmptyText.into());
        }
        match text.bytes().position(|byte| byte < b' ' && !byte.is_ascii_whitespace()) {
            Some(offset) => Err(source.error_at(&text[offset..], SyntaxErrorKind::ControlCharacter)),
            None => Ok(source),
        }
    }

    /// Returns the region in `range`. Fails if it is blank.
    pub fn select_lines(self, range: LineRange) -> Result<Self> {
        let mut lines = self.lines().take(range.last).skip(range.first.saturating_sub(1));
        let text = lines.next().map_or("", |first| self.join(first, lines.last().unwrap_or(first)));
        if text.trim().is_empty() {
            return Err(ParseError::EmptyLineRange { first_line: range.first, last_line: range.last }.into());
        }
        Ok(Self { text, ..self })
    }

    /// Returns the content of the only fenced Markdown block, or else `self`.
    pub fn strip_fence(self) -> Self {
        let mut parts = self.text.split("```").skip(1);
        match [parts.next(), parts.next(), parts.next()] {
            [Some(block), Some(_), None] => {
                Self { text: block.split_once(self.line_break).map_or(block, |it| it.1), ..self }
            }
            _ => self,
        }
    }

    /// Returns the input from the start of `first` to the end of `last`.
    pub fn join(self, first: &str, last: &str) -> &'t str {
        &self.full_text[self.offset_of(first)..self.offset_of(last) + last.len()]
    }

    /// Returns the lines of each of `spans`, which must be sorted by their start.
    pub fn find_line_ranges<'s>(self, spans: impl Iterator<Item = &'s str>) -> Vec<LineRange> {
        let (mut offset, mut first) = (0, 1);
        let find_range = |span: &str| {
            let start = self.offset_of(span);
            first +=
                self.full_text[std::mem::replace(&mut offset, start)..start].matches(self.line_break).count();
            LineRange { first, last: first + span.matches(self.line_break).count() }
        };
        spans.map(find_range).collect()
    }

    /// Returns the lines, without line breaks.
    pub fn lines(self) -> impl Iterator<Item = &'t str> + Clone {
        self.text.split(self.line_break).map(|line| line.trim_end_matches('\r'))
    }

    /// Returns the non-blank lines, trimmed.
    pub fn non_blank_lines(self) -> impl Iterator<Item = &'t str> + Clone {
        self.lines().map(str::trim).filter(|line| !line.is_empty())
    }

    /// Returns all the input before `slice`.
    pub fn text_before(self, slice: &str) -> &'t str {
        &self.full_text[..self.offset_of(slice)]
    }

    /// Returns all the input after `slice`.
    pub fn text_after(self, slice: &str) -> &'t str {
        &self.full_text[self.offset_of(slice) + slice.len()..]
    }

    /// Returns the input after `first` and before `second`.
    pub fn text_between(self, first: &str, second: &str) -> &'t str {
        self.full_text.get(self.offset_of(first) + first.len()..self.offset_of(second)).unwrap_or_default()
    }

    /// Returns the 1-based number of the line on which `slice` starts.
    pub fn line_number(self, slice: &str) -> usize {
        self.text_before(slice).bytes().filter(|&byte| byte == self.line_break as u8).count() + 1
    }

    /// Returns a syntax error of `kind` at the start of `slice`.
    pub fn error_at(self, slice: &str, kind: SyntaxErrorKind) -> Error {
        let line_prefix = self.text_before(slice).rsplit(self.line_break).next().unwrap_or_default();
        ParseError::Syntax { line: self.line_number(slice), column: line_prefix.chars().count() + 1, kind }
            .into()
    }

    fn offset_of(self, slice: &str) -> usize {
        self.full_text.substr_range(slice).expect("`slice` is not a slice of the input").start
    }
}

/// Returns the value of each run of digits in `text`, saturating at `u32::MAX`.
pub fn parse_integers(text: &str) -> impl Iterator<Item = u32> {
    let runs = text.split(|character: char| !character.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().unwrap_or(u32::MAX))
}
