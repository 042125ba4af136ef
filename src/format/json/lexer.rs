//! A pass before the JSON5 parser. It tracks strings and comments, and repairs the changes that URLs and word
//! processors make to JSON.

use std::borrow::Cow;
use std::ops::Range;

use crate::{Result, limits};

/// U+2028, a line break that JSON5 allows inside a string.
pub const LINE_SEPARATOR: &str = "\u{2028}";

/// Returns the byte offset after the `}` that matches the `{` at the start of `text`, or `None` if there is
/// no such pair. Braces in strings and comments are ignored.
///
/// ```
/// assert_eq!(clew::format::json::find_object_end("{map: '}&#'}&tick=3"), Some(12));
/// ```
pub fn find_object_end(text: &str) -> Option<usize> {
    if !text.starts_with('{') {
        return None;
    }
    let mut depth = 0_usize;
    let closing_brace = Lexer::new(text).find(|(_, token)| {
        match token {
            Token::Open('{') => depth += 1,
            Token::Close('}') => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    closing_brace.map(|(span, _)| span.end)
}

/// Returns `text` as strict JSON5, preserving line and column numbers.
/// Fails if the nesting exceeds [`limits::NESTING`], which protects the recursive parser's stack.
pub fn normalize(text: &str) -> Result<Cow<'_, str>> {
    let (mut normalized, mut copied_len) = (String::new(), 0);
    let (mut depth, mut max_depth) = (0_u64, 0);
    for (span, token) in Lexer::new(text) {
        match token {
            Token::Open(_) => depth += 1,
            Token::Close(_) => depth = depth.saturating_sub(1),
            Token::Replacement(replacement) => {
                normalized.try_reserve(text.len() - copied_len + replacement.len())?;
                normalized.push_str(&text[copied_len..span.start]);
                normalized.push_str(replacement);
                copied_len = span.end;
            }
        }
        max_depth = max_depth.max(depth);
    }
    limits::NESTING.check(max_depth)?;
    Ok(if copied_len == 0 { text.into() } else { (normalized + &text[copied_len..]).into() })
}

enum Token {
    Open(char),
    Close(char),
    /// The replacement for a span that is invalid in JSON5.
    Replacement(&'static str),
}

/// An iterator over the brackets and invalid spans of a text.
struct Lexer<'t> {
    text: &'t str,
    offset: usize,
    /// The quote that opened the current string.
    open_quote: Option<char>,
}

impl<'t> Lexer<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, offset: 0, open_quote: None }
    }

    fn next_char(&mut self) -> Option<char> {
        let character = self.text[self.offset..].chars().next()?;
        self.offset += character.len_utf8();
        Some(character)
    }

    fn consume_if(&mut self, expected: char) -> bool {
        self.text[self.offset..].starts_with(expected) && self.next_char().is_some()
    }

    fn scan_in_string(&mut self, character: char, open_quote: char) -> Option<Token> {
        let is_closing_quote = match open_quote {
            '"' | '\'' | '`' => character == open_quote,
            curly_quote => to_json_quote(character) == to_json_quote(curly_quote),
        };
        match character {
            _ if is_closing_quote => {
                self.open_quote = None;
                return replace_quote(character);
            }
            '\n' | '\r' => {
                let _ = character == '\r' && self.consume_if('\n');
                return Some(Token::Replacement(LINE_SEPARATOR));
            }
            '"' if open_quote == '`' => return Some(Token::Replacement("\\\"")),
            '\\' => _ = self.next_char() == Some('\r') && self.consume_if('\n'),
            _ => {}
        }
        // Fast path: `map` can be millions of these bytes.
        let is_ordinary = |byte: &u8| matches!(byte, b' ' | b'!' | b'#'..=b'&' | b'('..=b'[');
        self.offset +=
            self.text.as_bytes()[self.offset..].iter().take_while(|byte| is_ordinary(byte)).count();
        None
    }

    fn scan_outside_string(&mut self, character: char) -> Option<Token> {
        match character {
            '{' | '[' => return Some(Token::Open(character)),
            '}' | ']' => return Some(Token::Close(character)),
            // Form encoding writes a space as `+`, which is otherwise only the sign of an exponent.
            '+' if !matches!(self.text.as_bytes()[..self.offset], [.., b'0'..=b'9', b'e' | b'E', _]) => {
                return Some(Token::Replacement(" "));
            }
            '/' if self.consume_if('/') => {
                while !matches!(self.next_char()?, '\n' | '\r' | '\u{2028}' | '\u{2029}') {}
            }
            '/' if self.consume_if('*') => while !(self.next_char()? == '*' && self.consume_if('/')) {},
            _ if to_json_quote(character).is_some() => {
                self.open_quote = Some(character);
                return replace_quote(character);
            }
            _ => {}
        }
        None
    }
}

impl Iterator for Lexer<'_> {
    type Item = (Range<usize>, Token);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.offset;
            let character = self.next_char()?;
            let token = match self.open_quote {
                Some(open_quote) => self.scan_in_string(character, open_quote),
                None => self.scan_outside_string(character),
            };
            if let Some(token) = token {
                return Some((start..self.offset, token));
            }
        }
    }
}

/// Returns the JSON5 quote that corresponds to `character`, or `None` if it is not a quote.
fn to_json_quote(character: char) -> Option<&'static str> {
    match character {
        '"' | '“' | '”' | '„' | '`' => Some("\""),
        '\'' | '‘' | '’' | '‚' => Some("'"),
        _ => None,
    }
}

/// Returns `None` if `quote` is already valid in JSON5.
fn replace_quote(quote: char) -> Option<Token> {
    to_json_quote(quote).filter(|json_quote| !json_quote.starts_with(quote)).map(Token::Replacement)
}
