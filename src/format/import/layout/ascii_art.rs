//! Parses thin walls drawn between posts: `+--+`, micromouse `o---o`, and box-drawing characters.

use super::block::Block;
use super::post_lattice::{PostLattice, is_horizontal_wall, is_vertical_wall};
use crate::Result;
use crate::format::import::symbol_grid::{BLANK, LayoutKind, STRUCTURAL_WALL, SymbolGrid};
use crate::format::{SymbolRole, SyntaxErrorKind};

/// The box-drawing characters that connect to the right, and those that connect downward.
const CONNECTS_RIGHT: &str = "─━═┌└├┬┴┼╶╭╰┏┗┣┳┻╋╺╔╚╠╦╩╬";
const CONNECTS_DOWN: &str = "│┃║┌┐├┤┬┼╷╭╮┏┓┣┫┳╋╻╔╗╠╣╦╬";

/// Returns `None` if `block` is not a drawing with posts.
pub fn parse(block: &Block) -> Result<Option<SymbolGrid>> {
    let lines = block.content_rows();
    let Some(lattice) = PostLattice::detect(block.source, &lines)? else { return Ok(None) };
    let (column_count, row_count) =
        (lattice.span / lattice.column_pitch, (lines.len() - 1) / lattice.line_pitch);
    let mut symbol_grid = SymbolGrid::new_lattice(LayoutKind::Drawing, column_count, row_count)?;
    let mut characters = Vec::new();
    for (line_index, line) in lines.iter().enumerate() {
        characters.clear();
        characters
            .extend(line.chars().skip(lattice.left).chain(std::iter::repeat(' ')).take(lattice.span + 1));
        parse_line(&lattice, line_index, &characters, &mut symbol_grid)
            .ok_or_else(|| block.source.error_at(line, SyntaxErrorKind::TooManySymbols))?;
    }
    classify_dots_as_walls(&mut symbol_grid);
    if lattice.column_pitch == 4 && is_micromouse_maze(&symbol_grid, lattice.post) {
        symbol_grid.kind = LayoutKind::Micromouse;
    }
    Ok(Some(symbol_grid))
}

/// Parses each segment of a line, from one column of posts up to the next.
/// This and the functions that it calls return `None` if there are too many symbols.
fn parse_line(
    lattice: &PostLattice,
    line_index: usize,
    characters: &[char],
    symbol_grid: &mut SymbolGrid,
) -> Option<()> {
    let y = 2 * (line_index / lattice.line_pitch);
    for (column, segment) in characters.chunks(lattice.column_pitch).enumerate() {
        match line_index % lattice.line_pitch {
            0 => parse_post_and_wall(lattice, segment, 2 * column, y, symbol_grid)?,
            _ => parse_wall_and_cell(segment, 2 * column, y + 1, symbol_grid)?,
        }
    }
    Some(())
}

fn parse_post_and_wall(
    lattice: &PostLattice,
    segment: &[char],
    x: usize,
    y: usize,
    symbol_grid: &mut SymbolGrid,
) -> Option<()> {
    let (&post, wall) = segment.split_first()?;
    if post != lattice.post && (post.is_whitespace() || post.is_ascii_alphabetic()) {
        set_marker(&[post], x, y, symbol_grid)?;
    }
    if lattice.line_pitch == 1 && y + 1 < symbol_grid.height && !CONNECTS_DOWN.contains(post) {
        symbol_grid.set_tile(x, y + 1, BLANK);
    }
    // A letter in a wall marks an opening.
    if let Some(letter) = wall.iter().find(|it| it.is_ascii_alphabetic()) {
        return set_marker(&[*letter], x + 1, y, symbol_grid);
    }
    let is_wall = wall.iter().any(|&it| is_horizontal_wall(it))
        || lattice.column_pitch == 1 && CONNECTS_RIGHT.contains(post);
    if is_wall || x + 1 == symbol_grid.width { Some(()) } else { set_marker(wall, x + 1, y, symbol_grid) }
}

fn parse_wall_and_cell(segment: &[char], x: usize, y: usize, symbol_grid: &mut SymbolGrid) -> Option<()> {
    let (&wall, cell) = segment.split_first()?;
    if !is_vertical_wall(wall) {
        set_marker(&[wall], x, y, symbol_grid)?;
    }
    // A blank line of a multi-line cell must not erase the marker on another of its lines.
    if cell.iter().all(|it| it.is_whitespace()) { Some(()) } else { set_marker(cell, x + 1, y, symbol_grid) }
}

fn set_marker(characters: &[char], x: usize, y: usize, symbol_grid: &mut SymbolGrid) -> Option<()> {
    intern_marker(characters, symbol_grid).map(|symbol_index| symbol_grid.set_tile(x, y, symbol_index))
}

/// Returns the symbol index of the first non-whitespace item of `characters`, or `BLANK` if there is none.
pub fn intern_marker(characters: &[char], symbol_grid: &mut SymbolGrid) -> Option<u8> {
    match characters.iter().find(|character| !character.is_whitespace()) {
        Some(marker) => symbol_grid.intern_symbol(marker.encode_utf8(&mut [0; 4])),
        None => Some(BLANK),
    }
}

/// A micromouse's own map uses `.` for unexplored walls. If a cell has a `.`, the dots are a solution instead.
fn classify_dots_as_walls(symbol_grid: &mut SymbolGrid) {
    let Some(dot_index) = symbol_grid.symbols.iter().position(|symbol| symbol.text == ".") else { return };
    let mut cell_rows = symbol_grid.tiles.chunks(symbol_grid.width).skip(1).step_by(2);
    if !cell_rows.any(|row| row.iter().skip(1).step_by(2).any(|&cell| usize::from(cell) == dot_index)) {
        symbol_grid.symbols[dot_index].role = SymbolRole::Wall;
    }
}

fn is_micromouse_maze(symbol_grid: &SymbolGrid, post: char) -> bool {
    let SymbolGrid { tiles, width, height, .. } = symbol_grid;
    let is_closed =
        symbol_grid.border_indices().iter().all(|&index| symbol_grid.role_at(index) == SymbolRole::Wall);
    let center = tiles.len() / 2;
    let center_neighbors = [center - width, center - 1, center + 1, center + width];
    let has_open_center =
        width % 4 == 1 && center_neighbors.iter().all(|&index| tiles[index] != STRUCTURAL_WALL);
    is_closed && (post == 'o' || width == height && (has_open_center || matches!(width, 33 | 65)))
}
