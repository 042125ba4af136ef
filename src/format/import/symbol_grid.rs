//! The intermediate representation between layout parsing and classification: a symbol for every tile.

use super::CoordinateOrder;
use crate::Result;
use crate::format::buffer::allocate_zeroed;
use crate::format::{Symbol, SymbolRole};
use crate::maze::{Grid, Point};

/// The index of the blank symbol, which every tile has initially.
pub const BLANK: u8 = 0;
/// The index of the symbol for a wall that the layout implies, such as a line of a drawing.
pub const STRUCTURAL_WALL: u8 = 1;
/// A symbol index is one byte.
const MAX_SYMBOLS: usize = 256;

/// The layout that the symbols were parsed from. It determines what is inferred about them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayoutKind {
    /// A table in which any symbol could be the wall.
    Table,
    /// Lines between cells, with optional markers.
    Drawing,
    /// A drawing whose default endpoints follow the contest rules.
    Micromouse,
    /// A drawing whose default endpoints follow the pyamaze library.
    Pyamaze,
    /// The format defines the roles, and has no endpoints.
    MovingAi,
    /// The parser has assigned the roles.
    Assigned,
    /// The format defines the roles and the endpoints.
    Plain,
}

impl LayoutKind {
    pub fn has_inferred_roles(self) -> bool {
        !matches!(self, Self::MovingAi | Self::Assigned | Self::Plain)
    }

    pub fn has_thin_walls(self) -> bool {
        matches!(self, Self::Drawing | Self::Micromouse | Self::Pyamaze)
    }
}

/// Endpoints given as coordinates outside the rows.
#[derive(Clone, Default)]
pub struct DeclaredEndpoints {
    pub start: Option<[u32; 2]>,
    pub exits: Vec<[u32; 2]>,
    /// The more likely order of each pair.
    pub order: CoordinateOrder,
}

/// A part of a grid.
pub struct Cropped {
    /// The position of the part's top left tile in the whole.
    pub origin: Point,
    pub symbol_grid: SymbolGrid,
}

pub struct SymbolGrid {
    pub kind: LayoutKind,
    pub width: usize,
    pub height: usize,
    /// Indices into `symbols`, in row-major order.
    pub tiles: Vec<u8>,
    pub symbols: Vec<Symbol>,
    pub declared_endpoints: DeclaredEndpoints,
    /// The digit that a legend or a constant gives for walls.
    pub declared_wall: Option<u8>,
    /// Whether a closing bracket or a declared size shows that no rows are missing.
    pub is_complete: bool,
    /// A cache of the indices of one-byte symbols.
    ascii_indices: [Option<u8>; 128],
}

impl SymbolGrid {
    /// Returns a blank grid. Fails if the size is 0 or exceeds a limit.
    pub fn new(kind: LayoutKind, width: usize, height: usize) -> Result<Self> {
        Grid::check_size(width as u64, height as u64)?;
        let new_symbol = |text: &str, role| Symbol { text: text.into(), tile_count: 0, role };
        Ok(Self {
            kind,
            width,
            height,
            tiles: allocate_zeroed(width * height)?,
            symbols: vec![new_symbol(" ", SymbolRole::Floor), new_symbol("", SymbolRole::Wall)],
            declared_endpoints: DeclaredEndpoints::default(),
            declared_wall: None,
            is_complete: false,
            ascii_indices: [None; 128],
        })
    }

    /// Returns a lattice of blank cells, each with a wall on all four sides.
    pub fn new_lattice(kind: LayoutKind, column_count: usize, row_count: usize) -> Result<Self> {
        let to_tiles = |cell_count: usize| cell_count.saturating_mul(2).saturating_add(1);
        let mut lattice = Self::new(kind, to_tiles(column_count), to_tiles(row_count))?;
        lattice.tiles.fill(STRUCTURAL_WALL);
        for row in lattice.tiles.chunks_exact_mut(lattice.width).skip(1).step_by(2) {
            row.iter_mut().skip(1).step_by(2).for_each(|cell| *cell = BLANK);
        }
        Ok(lattice)
    }

    /// Returns the index of the symbol `text`, adding it as floor if it is new.
    /// Returns `None` if that would exceed `MAX_SYMBOLS`.
    #[inline]
    pub fn intern_symbol(&mut self, text: &str) -> Option<u8> {
        match *text.as_bytes() {
            [byte] => self.intern_ascii(byte),
            _ => self.find_or_insert(text),
        }
    }

    /// As [`intern_symbol`](Self::intern_symbol), for an ASCII character.
    #[inline]
    pub fn intern_ascii(&mut self, byte: u8) -> Option<u8> {
        self.ascii_indices[usize::from(byte & 127)]
            .or_else(|| self.find_or_insert(char::from(byte).encode_utf8(&mut [0; 4])))
    }

    fn find_or_insert(&mut self, text: &str) -> Option<u8> {
        // A full-width form is the same symbol as its ASCII character.
        if let Ok(wide @ '\u{ff01}'..='\u{ff5e}') = text.parse::<char>() {
            return self.intern_symbol(char::from((wide as u32 - 0xfee0) as u8).encode_utf8(&mut [0; 4]));
        }
        let index = match self.symbols.iter().position(|symbol| symbol.text == text) {
            Some(index) if !text.is_empty() => index as u8,
            _ if text.trim().is_empty() => BLANK,
            _ if self.symbols.len() == MAX_SYMBOLS => return None,
            _ => {
                self.symbols.push(Symbol { text: text.into(), tile_count: 0, role: SymbolRole::Floor });
                (self.symbols.len() - 1) as u8
            }
        };
        if let [byte] = *text.as_bytes() {
            self.ascii_indices[usize::from(byte)] = Some(index);
        }
        Some(index)
    }

    #[inline]
    pub fn set_tile(&mut self, x: usize, y: usize, symbol_index: u8) {
        self.tiles[y * self.width + x] = symbol_index;
    }

    /// Sets one tile of row `y` for each byte of `row`, which must be ASCII.
    /// Returns `None` if that would exceed `MAX_SYMBOLS`.
    pub fn set_ascii_row(&mut self, y: usize, row: &str) -> Option<()> {
        for (x, byte) in row.bytes().take(self.width).enumerate() {
            self.tiles[y * self.width + x] = self.intern_ascii(byte)?;
        }
        Some(())
    }

    /// Recomputes [`Symbol::tile_count`] for every symbol.
    pub fn update_tile_counts(&mut self) {
        // Four interleaved histograms avoid a store-to-load dependency in runs of one symbol.
        let mut histograms = [[0; 256]; 4];
        for (tile_index, &symbol_index) in self.tiles.iter().enumerate() {
            histograms[tile_index % 4][usize::from(symbol_index)] += 1;
        }
        for (symbol_index, symbol) in self.symbols.iter_mut().enumerate() {
            symbol.tile_count = histograms.iter().map(|histogram| histogram[symbol_index]).sum();
        }
    }

    pub fn point_at(&self, tile_index: usize) -> Point {
        Point::new((tile_index % self.width) as u32, (tile_index / self.width) as u32)
    }

    pub fn role_at(&self, tile_index: usize) -> SymbolRole {
        self.symbols[usize::from(self.tiles[tile_index])].role
    }

    /// Returns the bounding box of the tiles that are not blank, or `None` if that is all or none of the grid.
    pub fn crop_blanks(&self) -> Option<Cropped> {
        let (rows, is_content) = (self.tiles.chunks(self.width), |&tile: &u8| tile != BLANK);
        let top = rows.clone().position(|row| row.iter().any(is_content))?;
        let bottom = rows.clone().rposition(|row| row.iter().any(is_content))?;
        let left = rows.clone().filter_map(|row| row.iter().position(is_content)).min()?;
        let right = rows.clone().filter_map(|row| row.iter().rposition(is_content)).max()?;
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        (width * height < self.tiles.len()).then(|| {
            let tiles = rows.skip(top).take(height).flat_map(|row| &row[left..=right]).copied().collect();
            let (symbols, declared_endpoints) = (self.symbols.clone(), self.declared_endpoints.clone());
            let symbol_grid = Self { width, height, tiles, symbols, declared_endpoints, ..*self };
            Cropped { origin: Point::new(left as u32, top as u32), symbol_grid }
        })
    }

    /// Returns `true` if at most a fifth of the border is blank.
    pub fn has_solid_border(&self) -> bool {
        let border = self.border_indices();
        5 * border.iter().filter(|&&index| self.tiles[index] == BLANK).count() <= border.len()
    }

    /// Returns the indices of the outermost tiles, clockwise from the top left.
    pub fn border_indices(&self) -> Vec<usize> {
        let (width, last) = (self.width, self.tiles.len() - 1);
        if width == 1 || self.height == 1 {
            return (0..=last).collect();
        }
        let mut border: Vec<usize> = (0..width - 1).chain((width - 1..last).step_by(width)).collect();
        // The bottom and left sides are the top and right sides rotated by 180°.
        for index in 0..border.len() {
            border.push(last - border[index]);
        }
        border
    }
}
