//! Parses source code into a tree of its literals. Everything else about the language is skipped.

use super::lexer::{Token, tokenize, unquote};
use crate::format::import::field::is_tile_word;
use crate::{Result, limits};

/// Deeper brackets are treated as operators, which bounds the recursion.
const MAX_DEPTH: usize = 100;

pub struct Node<'t> {
    /// The name that the value is assigned to, or its key in an object. Empty if there is none.
    pub key: &'t str,
    /// The value's text, including any brackets but not quotes.
    pub text: &'t str,
    pub value: Value<'t>,
    /// `false` if the input ends inside the value.
    pub is_closed: bool,
}

pub enum Value<'t> {
    /// A number, a name, a string that is one tile, or the last of these in an expression.
    Scalar,
    /// A longer string.
    String,
    /// Brackets around `len` scalars and nothing else. They are tokenized again when needed, to save memory.
    Row { len: usize },
    /// Brackets around anything else. `is_data` is `false` if they contain statements or keys.
    List { items: Vec<Node<'t>>, is_data: bool },
}

/// Returns the top-level nodes of `text`.
pub fn parse(text: &str) -> Result<Node<'_>> {
    let mut parser = Parser { text, tokens: tokenize(text), node_count: 0 };
    let (items, _) = parser.parse_items(0)?;
    Ok(Node { key: "", text, value: Value::List { items: items.nodes, is_data: false }, is_closed: true })
}

/// Returns the text of a scalar token, or `None` if `token` is not one.
#[inline]
pub fn get_scalar(token: Token, slice: &str) -> Option<&str> {
    let is_tile = |content: &&str| {
        content.chars().nth(2).is_none()
            || content.len() < 9
                && (is_tile_word(content) || content.ends_with(".0") && content.parse::<f64>().is_ok())
    };
    match token {
        Token::Number | Token::Ellipsis => Some(slice),
        Token::Name => slice.rsplit(['.', ':']).next(),
        Token::String => unquote(slice).filter(is_tile),
        _ => None,
    }
}

struct Parser<'t, I> {
    text: &'t str,
    tokens: I,
    node_count: u64,
}

/// The content of one pair of brackets.
#[derive(Default)]
struct Items<'t> {
    nodes: Vec<Node<'t>>,
    scalar_count: usize,
    has_skipped_scalars: bool,
    has_operators: bool,
    has_keys: bool,
    has_semicolons: bool,
}

/// The tokens since the last separator.
#[derive(Default)]
struct Statement<'t> {
    key: &'t str,
    /// The last scalar, if no literal has followed it.
    scalar: Option<&'t str>,
    /// The index in [`Items::nodes`] of the statement's first node.
    first_node: usize,
    /// Whether the last token was an assignment, after which a line break does not end the statement.
    awaits_value: bool,
}

impl<'t, I: Iterator<Item = (Token, &'t str)>> Parser<'t, I> {
    /// Parses up to the closing bracket, which it returns, or to the end of the input.
    fn parse_items(&mut self, depth: usize) -> Result<(Items<'t>, Option<&'t str>)> {
        let (mut items, mut statement) = (Items::default(), Statement::default());
        while let Some((token, slice)) = self.tokens.next() {
            let awaits_value = std::mem::take(&mut statement.awaits_value);
            if let Some(scalar) = get_scalar(token, slice) {
                items.scalar_count += 1;
                statement.scalar = Some(scalar);
                continue;
            }
            match token {
                Token::Comment | Token::LineBreak if awaits_value => statement.awaits_value = true,
                Token::Comment => {}
                Token::Comma | Token::Semicolon | Token::LineBreak => {
                    items.has_semicolons |= token == Token::Semicolon;
                    self.end_statement(&mut items, &mut statement)?;
                }
                Token::Close if depth > 0 => {
                    self.end_statement(&mut items, &mut statement)?;
                    return Ok((items, Some(slice)));
                }
                Token::Assign => {
                    // A string or a tuple before the assignment is a key, and not a value.
                    let is_key = |node: &mut Node| !matches!(node.value, Value::List { .. });
                    let has_node = items.nodes.len() > statement.first_node;
                    let literal_key =
                        if has_node { items.nodes.pop_if(is_key).map(|it| it.text) } else { None };
                    let key = statement.scalar.take().or(literal_key).unwrap_or_default();
                    statement.key = if statement.key.is_empty() { key } else { statement.key };
                    (statement.awaits_value, items.has_keys) = (true, true);
                }
                Token::Open if depth < MAX_DEPTH => {
                    let node = self.parse_brackets(slice, statement.key, depth + 1)?;
                    // An index, or the size in `new int[3]`, is not a value.
                    if matches!(node.value, Value::Row { len: 0 | 1 }) {
                        items.has_operators = true;
                    } else {
                        self.push_literal(node, &mut items, &mut statement)?;
                    }
                }
                Token::String if let Some(text) = unquote(slice) => {
                    let node = Node { key: statement.key, text, value: Value::String, is_closed: true };
                    self.push_literal(node, &mut items, &mut statement)?;
                }
                _ => items.has_operators = true,
            }
        }
        self.end_statement(&mut items, &mut statement)?;
        Ok((items, None))
    }

    fn parse_brackets(&mut self, open: &'t str, key: &'t str, depth: usize) -> Result<Node<'t>> {
        let (mut items, close) = self.parse_items(depth)?;
        let find_range = |slice| self.text.substr_range(slice).unwrap_or_default();
        let text = &self.text[find_range(open).start..close.map_or(self.text.len(), |it| find_range(it).end)];
        let is_closed = close.is_some();
        if items.nodes.is_empty() && !items.has_keys && !items.has_operators {
            return Ok(Node { key, text, value: Value::Row { len: items.scalar_count }, is_closed });
        }
        // A wrapper such as `list("#.#")` or `np.array([[0, 1], [1, 0]])` stands for its content.
        if items.nodes.len() == 1
            && let Some(node) = items.nodes.pop_if(|node| node.key.is_empty())
        {
            return Ok(Node { key, is_closed: is_closed && node.is_closed, ..node });
        }
        let is_data = !(items.has_keys || items.has_semicolons);
        Ok(Node { key, text, value: Value::List { items: items.nodes, is_data }, is_closed })
    }

    fn push_literal(
        &mut self,
        node: Node<'t>,
        items: &mut Items<'t>,
        statement: &mut Statement<'t>,
    ) -> Result<()> {
        // Scalars in earlier statements were only counted, in case the brackets were a row.
        if std::mem::take(&mut items.has_skipped_scalars) {
            self.push_node(
                Node { key: "", text: &node.text[..0], value: Value::Scalar, is_closed: true },
                items,
            )?;
            statement.first_node += 1;
        }
        statement.scalar = None;
        self.push_node(node, items)
    }

    fn end_statement(&mut self, items: &mut Items<'t>, statement: &mut Statement<'t>) -> Result<()> {
        let may_be_row = items.nodes.is_empty() && !items.has_keys;
        if let Some(text) = statement.scalar
            && !may_be_row
            && items.nodes.len() <= statement.first_node
        {
            self.push_node(Node { key: statement.key, text, value: Value::Scalar, is_closed: true }, items)?;
        }
        items.has_skipped_scalars |= may_be_row && statement.scalar.is_some();
        *statement = Statement { first_node: items.nodes.len(), ..Statement::default() };
        Ok(())
    }

    fn push_node(&mut self, node: Node<'t>, items: &mut Items<'t>) -> Result<()> {
        self.node_count += 1;
        limits::LITERALS.check(self.node_count)?;
        items.nodes.try_reserve(1)?;
        items.nodes.push(node);
        Ok(())
    }
}
