//! Recognizes literals with one array or object for each cell or tile.

use super::lexer::tokenize;
use super::syntax::{Node, Value, get_scalar};
use crate::format::SymbolRole;
use crate::format::import::cell_flags::CellFlags;
use crate::format::import::classify::find_endpoint_role;
use crate::format::import::declarations::{parse_axis, split_name};
use crate::format::import::source_text::parse_integers;

/// The names of the sides north, east, south and west.
const SIDE_NAMES: [&str; 4] =
    ["n north top up t u", "e east right r", "s south bottom down b d", "w west left l"];
/// The words in the keys of a tile's object, by meaning.
const WALL_KEYS: &str = "wall blocked obstacle solid";
const FLOOR_KEYS: &str = "walkable passable traversable open";
const SYMBOL_KEYS: &str = "type tile value kind state terrain";
/// A larger object is not a cell.
const MAX_KEY_COUNT: usize = 32;

#[derive(Clone, Copy, Default)]
struct Cell<'t> {
    /// The flags, if the cell has any.
    mask: Option<u8>,
    /// The flags that have the name of a side. 0 if the flags are an array of four.
    named_mask: u8,
    /// What a tile is, if the cell has no flags.
    symbol: Option<&'t str>,
    /// x and y.
    position: [Option<u32>; 2],
}

pub enum CellLiteral<'t> {
    /// Flags with the names of the sides.
    LabeledFlags(CellFlags),
    /// Arrays of four flags.
    UnlabeledFlags(CellFlags),
    /// The symbol of each tile, in row-major order.
    Tiles { symbols: Vec<&'t str>, width: usize },
}

/// Returns `None` unless `items` are rows of cells, or cells that have coordinates or fill `declared_width`.
pub fn parse<'t>(items: &[Node<'t>], declared_width: Option<usize>) -> Option<CellLiteral<'t>> {
    let parse_row = |node: &Node<'t>| match &node.value {
        Value::List { items, is_data: true } => items.iter().map(parse_cell).collect::<Option<Vec<Cell>>>(),
        _ => None,
    };
    let (cells, width) = match items.iter().map(parse_row).collect::<Option<Vec<_>>>() {
        Some(rows) if rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len()) => {
            (rows.concat(), rows.first()?.len())
        }
        Some(_) => return None,
        None => arrange_cells(items.iter().map(parse_cell).collect::<Option<_>>()?, declared_width)?,
    };
    let first = cells.first().filter(|_| cells.len() >= 4)?;
    if first.mask.is_none() {
        let (cells, width) = arrange_by_position(cells.clone()).unwrap_or((cells, width));
        return Some(CellLiteral::Tiles {
            symbols: cells.iter().map(|cell| cell.symbol).collect::<Option<_>>()?,
            width,
        });
    }
    let mut flags = CellFlags::new(width, cells.iter().map(|cell| cell.mask).collect::<Option<_>>()?);
    if first.named_mask == 0 {
        return Some(CellLiteral::UnlabeledFlags(flags));
    }
    flags.known_mask = first.named_mask;
    Some(CellLiteral::LabeledFlags(flags))
}

/// Returns objects such as `{x: 1, y: 0}` as a table of two columns.
pub fn parse_points<'t>(items: &[Node<'t>]) -> Option<CellLiteral<'t>> {
    let parse_point = |node: &Node<'t>| match &node.value {
        Value::List { items, .. } if let [first, second] = &items[..] => {
            match [first, second].map(|it| parse_axis(it.key)) {
                [Some(0), Some(1)] => Some([first.text, second.text]),
                [Some(1), Some(0)] => Some([second.text, first.text]),
                _ => None,
            }
        }
        _ => None,
    };
    let points: Vec<[&str; 2]> = items.iter().map(parse_point).collect::<Option<_>>()?;
    Some(CellLiteral::Tiles { symbols: points.into_flattened(), width: 2 })
}

/// Returns a flat list of cells in row-major order, with the width.
fn arrange_cells(cells: Vec<Cell>, declared_width: Option<usize>) -> Option<(Vec<Cell>, usize)> {
    let first = *cells.first()?;
    if !first.position.contains(&None) {
        return arrange_by_position(cells);
    }
    // Without names or coordinates, arrays of four are the rows of a narrow maze.
    let is_object = first.named_mask != 0 || first.symbol.is_some() && declared_width.is_some();
    let width = declared_width.or(Some(cells.len().isqrt()).filter(|side| side * side == cells.len()))?;
    (is_object && cells.len().is_multiple_of(width)).then_some((cells, width))
}

/// Returns `None` unless the positions of `cells` fill a rectangle.
fn arrange_by_position(mut cells: Vec<Cell>) -> Option<(Vec<Cell>, usize)> {
    cells.sort_by_key(|cell| (cell.position[1], cell.position[0]));
    let width = cells.iter().take_while(|cell| cell.position[1] == cells[0].position[1]).count();
    let is_full_row = |row: &[Cell]| {
        row.iter()
            .map(|it| it.position)
            .eq(cells[..width].iter().map(|it| [it.position[0], row[0].position[1]]))
    };
    (width < cells.len() && cells.chunks(width).all(is_full_row)).then_some((cells, width))
}

fn parse_cell<'t>(node: &Node<'t>) -> Option<Cell<'t>> {
    // A key such as `(0, 2)` is the row and the column.
    let mut coordinates = parse_integers(node.key);
    let (y, x) = (coordinates.next(), coordinates.next());
    let mut cell = Cell { position: [x, y], ..Cell::default() };
    read_members(node, &mut cell);
    cell.mask = cell.mask.filter(|_| cell.named_mask.count_ones() != 1);
    (cell.mask.is_some() || cell.symbol.is_some()).then_some(cell)
}

/// Adds the flags, symbol and coordinates in `node` to `cell`.
fn read_members<'t>(node: &Node<'t>, cell: &mut Cell<'t>) {
    match &node.value {
        Value::Row { len: 4 } if cell.mask.is_none() => {
            let scalars = tokenize(node.text).filter_map(|(token, slice)| get_scalar(token, slice));
            cell.mask = scalars.enumerate().map(|(bit, text)| Some(u8::from(parse_flag(text)?) << bit)).sum();
        }
        Value::List { items, is_data: false } if items.len() <= MAX_KEY_COUNT => {
            for item in items {
                match item.value {
                    Value::Scalar | Value::String => read_scalar(&split_name(item.key), item.text, cell),
                    _ => read_members(item, cell),
                }
            }
        }
        _ => {}
    }
}

fn read_scalar<'t>(key_words: &[String], value: &'t str, cell: &mut Cell<'t>) {
    let has_word = |names: &str| names.split(' ').any(|name| key_words.iter().any(|word| word == name));
    let side = SIDE_NAMES.iter().position(|names| has_word(names));
    let endpoint = key_words.iter().find_map(|word| find_endpoint_role(word));
    match (side, endpoint, parse_flag(value)) {
        (Some(bit), _, Some(flag)) => {
            cell.mask = Some(cell.mask.unwrap_or(0) | u8::from(flag) << bit);
            cell.named_mask |= 1 << bit;
        }
        (_, Some(role), Some(true)) => {
            cell.symbol = Some(if role == SymbolRole::Start { "start" } else { "end" })
        }
        (_, _, Some(flag)) if has_word(WALL_KEYS) || has_word(FLOOR_KEYS) => {
            cell.symbol.get_or_insert(if flag == has_word(WALL_KEYS) { "wall" } else { "floor" });
        }
        _ if let Some(axis) = key_words.iter().find_map(|word| parse_axis(word)) => {
            cell.position[axis] = cell.position[axis].or(value.parse().ok());
        }
        _ if has_word(SYMBOL_KEYS) => _ = cell.symbol.get_or_insert(value),
        _ => {}
    }
}

fn parse_flag(text: &str) -> Option<bool> {
    match text {
        "1" | "true" | "True" | "wall" => Some(true),
        "0" | "false" | "False" | "open" => Some(false),
        _ => None,
    }
}
