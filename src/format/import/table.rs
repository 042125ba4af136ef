//! Builds a symbol grid from rows of fields, and determines what its entries describe.

use std::collections::HashMap;

use super::cell_flags::CellFlags;
use super::context::Context;
use super::field::{canonicalize_field, is_ellipsis};
use super::symbol_grid::{BLANK, LayoutKind, STRUCTURAL_WALL, SymbolGrid};
use super::{CoordinateOrder, TableLayout};
use crate::Result;
use crate::format::writer::could_be_square;
use crate::format::{ParseError, ParseWarning, SyntaxErrorKind};
use crate::maze::{Grid, Point};

/// The maximum number of distinct fields before canonicalization.
const MAX_CACHED_FIELDS: usize = 1024;

/// The size that source code declares beside a table.
#[derive(Clone, Copy, Default)]
pub struct DeclaredSize {
    pub width: Option<usize>,
    pub height: Option<usize>,
}

/// Collects the rows of a table, which may differ in length.
pub struct TableBuilder {
    /// The symbols, and the concatenated rows.
    symbol_grid: SymbolGrid,
    row_lengths: Vec<usize>,
    row_start: usize,
    field_cache: HashMap<Box<str>, u8>,
    id_cache: HashMap<u32, u8>,
}

/// A grid whose rows were padded with blanks from their original `row_lengths`.
pub struct Table {
    pub symbol_grid: SymbolGrid,
    pub row_lengths: Vec<usize>,
}

impl TableBuilder {
    pub fn new() -> Result<Self> {
        let mut symbol_grid = SymbolGrid::new(LayoutKind::Table, 1, 1)?;
        symbol_grid.tiles.clear();
        Ok(Self {
            symbol_grid,
            row_lengths: Vec::new(),
            row_start: 0,
            field_cache: HashMap::new(),
            id_cache: HashMap::new(),
        })
    }

    /// Appends `field`, which must be a single tile, to the current row.
    #[inline]
    pub fn push_field(&mut self, field: &str) -> Result<(), SyntaxErrorKind> {
        if field.len() <= 1 {
            return self.push_symbol(if field.is_empty() { " " } else { field });
        }
        if let Some(&symbol_index) = self.field_cache.get(field) {
            self.symbol_grid.tiles.push(symbol_index);
            return Ok(());
        }
        if is_ellipsis(field) {
            return Err(SyntaxErrorKind::Abbreviated);
        }
        let text =
            canonicalize_field(field).ok_or_else(|| SyntaxErrorKind::InvalidField { field: field.into() })?;
        self.push_symbol(&text)?;
        if self.field_cache.len() < MAX_CACHED_FIELDS {
            self.field_cache.extend(self.symbol_grid.tiles.last().map(|&index| (field.into(), index)));
        }
        Ok(())
    }

    /// Appends the symbol `text` as it is.
    #[inline]
    pub fn push_symbol(&mut self, text: &str) -> Result<(), SyntaxErrorKind> {
        let symbol_index = self.symbol_grid.intern_symbol(text).ok_or(SyntaxErrorKind::TooManySymbols)?;
        self.symbol_grid.tiles.push(symbol_index);
        Ok(())
    }

    /// Appends one tile for each byte of `row`, which must be ASCII. Once the symbols run out, a new one is a wall.
    pub fn push_ascii(&mut self, row: &str) {
        for index in 0..row.len() {
            let symbol_index = self.symbol_grid.intern_ascii(row.as_bytes()[index]);
            self.symbol_grid.tiles.push(symbol_index.unwrap_or(STRUCTURAL_WALL));
        }
    }

    /// Appends the symbol for `id`. Once the symbols run out, a new id is a wall.
    pub fn push_tile_id(&mut self, id: u32) {
        let symbol_index = self.id_cache.get(&id).copied().or_else(|| {
            let symbol_index = self.symbol_grid.intern_symbol(&id.to_string())?;
            self.id_cache.insert(id, symbol_index);
            Some(symbol_index)
        });
        self.symbol_grid.tiles.push(symbol_index.unwrap_or(if id == 0 { BLANK } else { STRUCTURAL_WALL }));
    }

    /// Ends the current row, and reserves space for another of its length.
    pub fn end_row(&mut self) -> Result<()> {
        let tiles = &mut self.symbol_grid.tiles;
        let row_len = tiles.len() - std::mem::replace(&mut self.row_start, tiles.len());
        self.row_lengths.push(row_len);
        Ok(tiles.try_reserve(row_len)?)
    }

    /// Returns all the tiles as one row, whose length is not checked against the limits.
    pub fn finish_unwrapped(mut self) -> Table {
        (self.symbol_grid.width, self.symbol_grid.height) = (self.symbol_grid.tiles.len().max(1), 1);
        self.symbol_grid.tiles.resize(self.symbol_grid.width, BLANK);
        self.symbol_grid.update_tile_counts();
        Table { row_lengths: vec![self.symbol_grid.width], symbol_grid: self.symbol_grid }
    }

    /// Returns the table, with up-to-date tile counts. Fails if it is empty or exceeds a limit.
    pub fn finish(self) -> Result<Table> {
        let Self { mut symbol_grid, row_lengths, .. } = self;
        let (width, height) = (row_lengths.iter().copied().max().unwrap_or(0), row_lengths.len());
        Grid::check_size(width.max(1) as u64, height.max(1) as u64)?;
        (symbol_grid.width, symbol_grid.height) = (width, height);
        let mut row_end = symbol_grid.tiles.len();
        // Padding would mostly be the maze, and its size would not be linear in the input's.
        if row_end == 0 || 10 * row_end < width * height {
            return Err(ParseError::NoMaze.into());
        }
        symbol_grid.tiles.try_reserve_exact(width * height - row_end)?;
        symbol_grid.tiles.resize(width * height, BLANK);
        for (y, &row_len) in row_lengths.iter().enumerate().rev() {
            symbol_grid.tiles.copy_within(row_end - row_len..row_end, y * width);
            symbol_grid.tiles[y * width + row_len..(y + 1) * width].fill(BLANK);
            row_end -= row_len;
        }
        symbol_grid.update_tile_counts();
        Ok(Table { symbol_grid, row_lengths })
    }
}

impl Table {
    /// Returns the grid with its short rows padded. Editors trim trailing spaces, so the padding is blank if the
    /// grid has blanks. Otherwise it is wall, and the reading is ambiguous. `find_line` maps a row to its line.
    pub fn pad_rows(self, find_line: impl Fn(usize) -> usize, context: &mut Context) -> Result<SymbolGrid> {
        let Self { mut symbol_grid, row_lengths } = self;
        let width = symbol_grid.width;
        if let Some(first_short_y) = row_lengths.iter().position(|&length| length < width) {
            if 5 * row_lengths.iter().sum::<usize>() < 3 * symbol_grid.tiles.len() {
                let longest_y = row_lengths.iter().position(|&length| length == width).unwrap_or(0);
                return Err(ParseError::LineTooLong { line: find_line(longest_y) }.into());
            }
            let mut rows = symbol_grid.tiles.chunks(width).zip(&row_lengths);
            let is_wall_padding = !rows.any(|(row, &length)| row[..length].contains(&BLANK));
            if is_wall_padding {
                for (row, &length) in symbol_grid.tiles.chunks_mut(width).zip(&row_lengths) {
                    row[length..].fill(STRUCTURAL_WALL);
                }
            }
            // Trimming shortens few rows, unless one row is too long.
            let is_one_row_long = row_lengths.iter().filter(|&&length| length == width).count() == 1;
            let warning = ParseWarning::ShortRowsPadded {
                width,
                first_line: find_line(first_short_y),
                is_wall_padding,
            };
            context.report(warning, (is_wall_padding || is_one_row_long) && context.options.lines.is_none());
        }
        symbol_grid.update_tile_counts();
        Ok(symbol_grid)
    }
}

/// Splits a grid of one row into rows of `declared_width` tiles, or else into a square.
pub fn wrap_single_row(
    symbol_grid: &mut SymbolGrid,
    declared_width: Option<usize>,
    context: &mut Context,
) -> Result<()> {
    let tile_count = symbol_grid.tiles.len();
    let declared_width =
        declared_width.filter(|&width| width > 1 && width < tile_count && tile_count.is_multiple_of(width));
    let width = declared_width.unwrap_or(tile_count.isqrt());
    if declared_width.is_none() {
        if !could_be_square(tile_count) {
            return Err(ParseError::NoMaze.into());
        }
        context.report(ParseWarning::SingleRowWrapped { side: width }, context.options.layout.is_none());
    }
    (symbol_grid.width, symbol_grid.height) = (width, tile_count / width);
    Grid::check_size(width as u64, symbol_grid.height as u64)
}

/// Returns the tiles that the entries of `table` describe. Its tile counts must be up to date.
pub fn apply_layout(table: SymbolGrid, declared: DeclaredSize, context: &mut Context) -> Result<SymbolGrid> {
    let layout = context.options.layout;
    if matches!(layout, None | Some(TableLayout::WallList))
        && let Some(symbol_grid) = parse_wall_list(&table, declared, context)?
    {
        return Ok(symbol_grid);
    }
    let has_wall_symbols = context.options.wall.is_some() && layout.is_none();
    if !(layout == Some(TableLayout::Tiles) || has_wall_symbols)
        && let Some(cell_flags) = CellFlags::from_bit_masks(&table)
        && let Some(symbol_grid) = cell_flags.build_unlabeled(context)?
    {
        return Ok(symbol_grid);
    }
    Ok(table)
}

/// Returns `None` unless `table` is two columns of coordinates. Their order is unknown, so this is ambiguous.
fn parse_wall_list(
    table: &SymbolGrid,
    declared: DeclaredSize,
    context: &mut Context,
) -> Result<Option<SymbolGrid>> {
    let values: Vec<Option<u32>> = table.symbols.iter().map(|symbol| symbol.text.parse().ok()).collect();
    if table.width != 2 || table.height < 5 || values.iter().flatten().count() < 4 {
        return Ok(None);
    }
    let order = context.options.coordinate_order.unwrap_or(CoordinateOrder::XY);
    let to_point =
        |pair: &[u8]| Some(order.to_point([values[usize::from(pair[0])]?, values[usize::from(pair[1])]?]));
    let Some(walls) = table.tiles.chunks(2).map(to_point).collect::<Option<Vec<Point>>>() else {
        return Ok(None);
    };
    let find_side =
        |get_coordinate: fn(&Point) -> u32| walls.iter().map(get_coordinate).max().unwrap_or(0) as usize + 1;
    let (width, height) = (find_side(|wall| wall.x), find_side(|wall| wall.y));
    if 20 * walls.len() < width * height {
        return Err(ParseError::NoMaze.into());
    }
    // A much larger size is that of a window, in pixels.
    let extend = |side: usize, declared: Option<usize>| {
        declared.filter(|it| (side..=4 * side).contains(it)).unwrap_or(side)
    };
    let (width, height) = (extend(width, declared.width), extend(height, declared.height));
    let mut symbol_grid = SymbolGrid::new(LayoutKind::Assigned, width, height)?;
    walls.iter().for_each(|wall| symbol_grid.set_tile(wall.x as usize, wall.y as usize, STRUCTURAL_WALL));
    symbol_grid.update_tile_counts();
    symbol_grid.is_complete = true;

    let is_settled = context.options.layout.is_some() || context.options.coordinate_order.is_some();
    context.report(ParseWarning::WallList { width, height }, !is_settled);
    context.coordinate_order = Some(order);
    context.add_order_alternative(order.reversed());
    Ok(Some(symbol_grid))
}

/// Returns the row-major `entries`, whose rows have `width` entries, in column-major order.
pub fn transpose(entries: &[u8], width: usize) -> Vec<u8> {
    (0..width).flat_map(|x| entries[x..].iter().step_by(width).copied()).collect()
}
