//! Mazes that give four flags for each cell: hex digits, bit masks, `.maz`, cell lists and cell objects.
//!
//! Two adjacent cells describe the same wall, so they must agree. That determines which flag is which side.

use super::classify::measure_connectivity;
use super::context::Context;
use super::symbol_grid::{BLANK, LayoutKind, SymbolGrid};
use super::table::transpose;
use super::{CoordinateOrder, TableLayout};
use crate::Result;
use crate::format::ParseWarning;
use crate::maze::Point;

/// The index of the bit for the sides north, east, south and west.
pub type SideBits = [usize; 4];

pub const NESW: SideBits = [0, 1, 2, 3];
/// The orders that programs commonly use: NESW, NSEW, NSWE, WNES, and the first read from the highest bit.
const CONVENTIONAL_ORDERS: [SideBits; 5] = [NESW, [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 3, 0], [3, 2, 1, 0]];
/// NESW as it appears when each row is a column of cells from the bottom up.
const MICROMOUSE_ORDER: SideBits = [3, 0, 1, 2];

#[derive(Clone)]
pub struct CellFlags {
    column_count: usize,
    /// Four flags for each cell, in row-major order.
    masks: Vec<u8>,
    /// The flags that the cells have. Some programs store only two walls of each cell.
    pub known_mask: u8,
}

/// How often each pair of masks occurs in adjacent cells.
struct PairCounts([[usize; 16]; 16]);

impl PairCounts {
    /// Returns the number of pairs in which the first cell's `first_bit` and the second's `second_bit` are `flags`.
    fn count(&self, first_bit: usize, second_bit: usize, flags: [usize; 2]) -> usize {
        let has_flags =
            |index: &usize| [(index / 16) >> first_bit & 1, (index % 16) >> second_bit & 1] == flags;
        (0..256).filter(has_flags).map(|index| self.0[index / 16][index % 16]).sum()
    }
}

/// The numbers of inner walls on which two cells agree or disagree.
#[derive(Clone, Copy)]
struct Agreement {
    both_set: usize,
    both_clear: usize,
    mismatched: usize,
}

impl Agreement {
    fn is_convincing(self) -> bool {
        10 * self.mismatched < self.both_set.min(self.both_clear)
    }
}

impl CellFlags {
    /// The length of `masks` must be a nonzero multiple of `column_count`, and each mask less than 16.
    pub fn new(column_count: usize, masks: Vec<u8>) -> Self {
        Self { column_count, masks, known_mask: 15 }
    }

    /// Returns `None` unless the symbols of `table` are four or more different integers or hex digits.
    pub fn from_bit_masks(table: &SymbolGrid) -> Option<Self> {
        let parse_mask = |text: &str| u8::from_str_radix(text, if text.len() == 1 { 16 } else { 10 }).ok();
        let symbols = table.symbols.iter();
        let masks: Vec<u8> = symbols
            .map(|it| if it.tile_count == 0 { Some(0) } else { parse_mask(&it.text) })
            .collect::<Option<_>>()?;
        let to_masks = || table.tiles.iter().map(|&index| masks[usize::from(index)] & 15).collect();
        (table.symbols.iter().filter(|it| it.tile_count > 0).count() >= 4)
            .then(|| Self::new(table.width, to_masks()))
    }

    fn row_count(&self) -> usize {
        self.masks.len() / self.column_count
    }

    pub fn transposed(&self) -> Self {
        Self { column_count: self.row_count(), masks: transpose(&self.masks, self.column_count), ..*self }
    }

    /// Returns the cells with their rows in reverse order.
    pub fn flipped(&self) -> Self {
        Self { masks: self.masks.rchunks(self.column_count).flatten().copied().collect(), ..*self }
    }

    /// Returns a function that measures the agreement under an order of sides.
    fn prepare_agreement(&self) -> impl Fn(SideBits) -> Agreement {
        let (mut horizontal, mut vertical) = (PairCounts([[0; 16]; 16]), PairCounts([[0; 16]; 16]));
        for &[left, right] in self.masks.chunks(self.column_count).flat_map(<[u8]>::array_windows) {
            horizontal.0[usize::from(left)][usize::from(right)] += 1;
        }
        for (&above, &below) in self.masks.iter().zip(&self.masks[self.column_count..]) {
            vertical.0[usize::from(above)][usize::from(below)] += 1;
        }
        move |[north, east, south, west]| {
            let count = |flags| horizontal.count(east, west, flags) + vertical.count(south, north, flags);
            Agreement {
                both_set: count([1, 1]),
                both_clear: count([0, 0]),
                mismatched: count([0, 1]) + count([1, 0]),
            }
        }
    }

    /// Returns the fraction of the known flags on the outer border that are set.
    fn measure_border(&self, [north, east, south, west]: SideBits) -> f64 {
        let (masks, width) = (&self.masks, self.column_count);
        let sides = [
            (north, &masks[..width], 1),
            (south, &masks[masks.len() - width..], 1),
            (west, &masks[..], width),
            (east, &masks[width - 1..], width),
        ];
        let known_sides = sides.into_iter().filter(|(bit, ..)| self.known_mask >> bit & 1 == 1);
        let flags = known_sides
            .flat_map(|(bit, masks, step)| masks.iter().step_by(step).map(move |mask| mask >> bit & 1));
        let (set_count, count) =
            flags.fold((0.0, 0.0), |(set, all), flag| (set + f64::from(flag), all + 1.0));
        set_count / count
    }

    /// Returns `true` if the cells are enclosed and agree in the order of a `.maz` file.
    pub fn is_micromouse_order(&self) -> bool {
        self.measure_border(MICROMOUSE_ORDER) > 0.9
            && self.prepare_agreement()(MICROMOUSE_ORDER).is_convincing()
    }

    /// Builds the maze for cells in the order of a `.maz` file.
    pub fn build_micromouse(&self, context: &mut Context) -> Result<SymbolGrid> {
        self.transposed().flipped().build(NESW, true, LayoutKind::Micromouse, context)
    }

    /// Builds the maze for flags that are named, and stored as [`NESW`]. The cells may be in columns or bottom up.
    pub fn build_labeled(&self, context: &mut Context) -> Result<SymbolGrid> {
        let orientations = [self.clone(), self.flipped(), self.transposed(), self.transposed().flipped()];
        let best = match self.known_mask {
            15 => orientations.iter().min_by_key(|cells| cells.prepare_agreement()(NESW).mismatched),
            _ => orientations
                .iter()
                .min_by_key(|cells| ((0.5 - (cells.measure_border(NESW) - 0.5).abs()) * 8.0) as u8),
        };
        best.unwrap_or(self).build_with_inferred_polarity(NESW, context)
    }

    /// Builds the maze for flags in an unknown order. Returns `None` if the cells agree in no order.
    pub fn build_unlabeled(&self, context: &mut Context) -> Result<Option<SymbolGrid>> {
        let measure_agreement = self.prepare_agreement();
        let all_orders = (0..256).map(|code| [code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6]);
        let permutations = all_orders.filter(|order: &SideBits| (0..4).all(|bit| order.contains(&bit)));
        let orders = CONVENTIONAL_ORDERS.into_iter().chain(permutations);
        let order = orders.min_by_key(|&order| measure_agreement(order).mismatched).unwrap_or(NESW);
        let is_settled = context.options.layout.is_some();
        let is_small = self.masks.len() < 9;
        if !(measure_agreement(order).is_convincing() || is_settled)
            || is_small && !is_settled && self.measure_border(order).fract() != 0.0
        {
            return Ok(None);
        }
        if matches!((self.column_count, self.masks.len()), (16, 256) | (32, 1024))
            && self.is_micromouse_order()
        {
            return self.build_micromouse(context).map(Some);
        }
        if !CONVENTIONAL_ORDERS.contains(&order) {
            // The outer index may be x, which the agreement cannot show.
            let [north, east, south, west] = order;
            let transposed_order = [west, south, east, north];
            let default = if CONVENTIONAL_ORDERS.contains(&transposed_order) {
                CoordinateOrder::XY
            } else {
                CoordinateOrder::RowColumn
            };
            let index_order = context.options.coordinate_order.unwrap_or(default);
            context.report(ParseWarning::UnknownCellOrder, context.options.coordinate_order.is_none());
            context.coordinate_order = Some(index_order);
            context.add_order_alternative(index_order.reversed());
            if index_order == CoordinateOrder::XY {
                return self.transposed().build_with_inferred_polarity(transposed_order, context).map(Some);
            }
        }
        self.build_with_inferred_polarity(order, context).map(Some)
    }

    /// Assumes that the outer border is wall. If it is not uniform or the floor falls apart, that is ambiguous.
    fn build_with_inferred_polarity(&self, order: SideBits, context: &mut Context) -> Result<SymbolGrid> {
        let layout = context.options.layout;
        if let Some(TableLayout::WallFlags | TableLayout::PassageFlags) = layout {
            return self.build(order, layout == Some(TableLayout::WallFlags), LayoutKind::Drawing, context);
        }
        let border_fraction = self.measure_border(order);
        let measure = |is_set_wall| {
            let symbol_grid =
                self.build(order, is_set_wall, LayoutKind::Drawing, &mut Context::new(context.options))?;
            measure_connectivity(&symbol_grid)
        };
        let is_border_set = border_fraction >= 0.5;
        let is_connected = measure(is_border_set)? > 0.5;
        let is_set_wall =
            if !is_connected && measure(!is_border_set)? > 0.9 { !is_border_set } else { is_border_set };
        context.report(
            ParseWarning::CellFlags { is_set_wall },
            !is_connected || (0.2..0.8).contains(&border_fraction),
        );
        let (label, other_layout) = match is_set_wall {
            true => ("Flags are openings", TableLayout::PassageFlags),
            false => ("Flags are walls", TableLayout::WallFlags),
        };
        context.add_alternative(label, |options| options.layout = Some(other_layout));
        self.build(order, is_set_wall, LayoutKind::Drawing, context)
    }

    /// Builds the lattice. A wall that only one of two cells has is kept, and makes the reading ambiguous.
    pub fn build(
        &self,
        order: SideBits,
        is_set_wall: bool,
        kind: LayoutKind,
        context: &mut Context,
    ) -> Result<SymbolGrid> {
        let ([north, east, south, west], width, height) = (order, self.column_count, self.row_count());
        let mut symbol_grid = SymbolGrid::new_lattice(kind, width, height)?;
        let is_open = |x: usize, y: usize, bit: usize| {
            (x < width && y < height && self.known_mask >> bit & 1 == 1)
                .then(|| (self.masks[y * width + x] >> bit & 1 == 1) != is_set_wall)
        };
        let mut first_mismatch = None;
        for (x, y) in (0..=height).flat_map(|y| (0..=width).map(move |x| (x, y))) {
            let above = (2 * x + 1, 2 * y, [is_open(x, y.wrapping_sub(1), south), is_open(x, y, north)]);
            let left = (2 * x, 2 * y + 1, [is_open(x.wrapping_sub(1), y, east), is_open(x, y, west)]);
            for (tile_x, tile_y, flags) in [above, left] {
                match (flags.contains(&Some(true)), flags.contains(&Some(false))) {
                    (true, false) => symbol_grid.set_tile(tile_x, tile_y, BLANK),
                    (true, true) => {
                        _ = first_mismatch.get_or_insert(Point::new(tile_x as u32, tile_y as u32))
                    }
                    _ => {}
                }
            }
        }
        if let Some(position) = first_mismatch {
            context.report(ParseWarning::OneSidedWall { position }, context.options.layout.is_none());
        }
        symbol_grid.update_tile_counts();
        Ok(symbol_grid)
    }
}
