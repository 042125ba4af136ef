//! A tokenizer for the syntax that Python, C, Java, JavaScript, JSON and similar languages share.

use logos::{Lexer, Logos};

/// The number of bytes after a possible operator that are searched for a closing bracket.
const MAX_OPERAND_LEN: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\u{a0}]+")]
pub enum Token {
    #[regex(r"[\[({]")]
    Open,
    #[regex(r"[\])}]")]
    Close,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[regex(r"[\r\n]")]
    LineBreak,
    #[regex(r"=|:|:=|=>|<-")]
    Assign,
    #[regex(r"-?[0-9]+(\.[0-9]*)?([eE][+-]?[0-9]+)?[fL]?|0[xX][0-9a-fA-F]+")]
    Number,
    /// A name, or a path such as `Cell.WALL` or `Tile::Wall`.
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*((\.|::)[A-Za-z_][A-Za-z0-9_]*)*!?")]
    Name,
    /// A string on one line, with its quotes. The closing quote may be missing.
    #[regex(r#"["']"#, skip_string)]
    String,
    #[regex(r"\.\.\.|…")]
    Ellipsis,
    #[regex(r"#|//|-- |% ", skip_line_comment)]
    #[token("/*", |lexer| skip_past(lexer, "*/"))]
    Comment,
    /// A string that may span lines. Its rows are lines of text, which need no tokenizer.
    #[token("\"\"\"", |lexer| skip_past(lexer, "\"\"\""))]
    #[token("'''", |lexer| skip_past(lexer, "'''"))]
    MultilineString,
    /// Any other character.
    Operator,
}

/// Returns each token of `text` with its slice.
pub fn tokenize(text: &str) -> impl Iterator<Item = (Token, &str)> {
    let mut lexer = Token::lexer(text);
    std::iter::from_fn(move || Some((lexer.next()?.unwrap_or(Token::Operator), lexer.slice())))
}

/// Returns the content of a [`Token::String`], or `None` if it is not closed.
pub fn unquote(string: &str) -> Option<&str> {
    string[1..].strip_suffix(&string[..1])
}

/// Returns `false` for an operator inside brackets, as in `(n // 2)` or `(i % 2)`.
fn skip_line_comment(lexer: &mut Lexer<Token>) -> bool {
    let follows_operand = lexer.source()[..lexer.span().start]
        .trim_end_matches(' ')
        .ends_with(|it: char| it.is_alphanumeric() || matches!(it, ')' | '_'));
    let mut rest_of_line = lexer.remainder().bytes().take(MAX_OPERAND_LEN).take_while(|&byte| byte != b'\n');
    let closes_bracket =
        rest_of_line.find(|byte| b"()[]".contains(byte)).is_some_and(|byte| matches!(byte, b')' | b']'));
    let is_comment = lexer.slice() == "#" || !(follows_operand && closes_bracket);
    if is_comment {
        skip_while_not(lexer, &['\r', '\n']);
    }
    is_comment
}

fn skip_string(lexer: &mut Lexer<Token>) {
    let quote = char::from(lexer.slice().as_bytes()[0]);
    loop {
        skip_while_not(lexer, &[quote, '\\', '\n']);
        let mut characters = lexer.remainder().chars();
        match characters.next() {
            Some('\\') => lexer.bump(1 + characters.next().map_or(0, char::len_utf8)),
            next => return lexer.bump(usize::from(next == Some(quote))),
        }
    }
}

fn skip_while_not(lexer: &mut Lexer<Token>, terminators: &[char]) {
    lexer.bump(lexer.remainder().find(terminators).unwrap_or(lexer.remainder().len()));
}

fn skip_past(lexer: &mut Lexer<Token>, terminator: &str) {
    let remainder = lexer.remainder();
    lexer.bump(remainder.find(terminator).map_or(remainder.len(), |offset| offset + terminator.len()));
}
