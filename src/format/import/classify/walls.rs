//! Finds the wall and cost symbols of a table: by convention, or else from the border and connectivity.

use super::polarity;
use super::symbol_search::{find_min_by_key, find_rank, is_one_of};
use crate::Result;
use crate::format::import::field::parse_color;
use crate::format::import::symbol_grid::{BLANK, SymbolGrid};
use crate::format::{Symbol, SymbolRole};

/// Symbols that are never floor, in order of preference.
const DEFINITE_WALLS: &str = "# █ wall block blocked obstacle % ▓ 🧱";
/// Symbols that are usually wall when no definite wall occurs, in order of preference.
const LIKELY_WALLS: &str = "X x W w * @ ■ ▒ ⬛ | + H -1 inf 1 true";
/// The same for a table of costs.
const TERRAIN_WALLS: &str = "X x W w * @ -1 inf 999 99 0";
/// Characters that are floor unless they form the border.
const DEFINITE_FLOORS: &str = " .·";

#[derive(Clone, Copy)]
pub struct WallChoice {
    /// Whether the digits were taken for costs.
    pub is_terrain: bool,
    pub is_certain: bool,
}

/// Assigns the roles `Wall` and `Cost`. The endpoint symbols must already have their roles.
pub fn assign_roles(symbol_grid: &mut SymbolGrid) -> Result<WallChoice> {
    let border = symbol_grid.border_indices();
    let mut border_counts = vec![0; symbol_grid.symbols.len()];
    border.iter().for_each(|&tile_index| border_counts[usize::from(symbol_grid.tiles[tile_index])] += 1);
    let dominates_border = |symbol_index: usize| 4 * border_counts[symbol_index] >= 3 * border.len();

    let symbols = &symbol_grid.symbols;
    let is_terrain = is_terrain(symbols);
    let (wall_index, is_certain) = match find_first_listed(DEFINITE_WALLS, symbols) {
        None if is_terrain => {
            // 0 could be a wall, a cost or floor, and a few digits could be tile ids.
            let wall_index = find_first_listed(TERRAIN_WALLS, symbols);
            let digits = || symbols.iter().filter_map(Symbol::digit);
            let has_outer_wall = (0..symbols.len()).any(|it| dominates_border(it) && Some(it) != wall_index);
            (wall_index, digits().all(|digit| digit > 0) && digits().count() > 4 && !has_outer_wall)
        }
        None => choose_wall_by_frequency(symbol_grid, &dominates_border)?,
        definite => (definite, true),
    };

    let wall = wall_index.map_or_default(|index| symbol_grid.symbols[index].text.clone());
    let has_costs = is_terrain || wall == "#" || wall.is_empty();
    let has_frame = symbol_grid.symbols.iter().any(|symbol| is_one_of("|│║", &symbol.text));
    let has_blanks = symbol_grid.symbols[usize::from(BLANK)].tile_count > 0;
    for (symbol, &border_count) in
        symbol_grid.symbols.iter_mut().zip(&border_counts).filter(|(it, _)| is_unassigned(it))
    {
        let is_frame = has_frame
            && is_stroke(&symbol.text)
            && (border_count >= symbol.tile_count.min(3) as usize
                || symbol.text == "-" && has_blanks && wall != "#");
        if is_frame || is_same_wall_family(&wall, &symbol.text) {
            symbol.role = SymbolRole::Wall;
        } else if has_costs && symbol.digit().is_some_and(|digit| digit > 1 || digit == 1 && is_terrain) {
            symbol.role = SymbolRole::Cost;
        }
    }
    Ok(WallChoice { is_terrain, is_certain })
}

/// Chooses between the two most frequent symbols. A third is more often a drawn solution than the wall.
/// Returns the index of the wall, and whether it is certain.
fn choose_wall_by_frequency(
    symbol_grid: &SymbolGrid,
    dominates_border: &dyn Fn(usize) -> bool,
) -> Result<(Option<usize>, bool)> {
    let symbols = &symbol_grid.symbols;
    let find_most_frequent = |excluded: &str| {
        find_min_by_key(symbols, &|it| {
            (is_unassigned(it) && it.text != excluded).then(|| (u32::MAX - it.tile_count) as usize)
        })
    };
    let Some(first) = find_most_frequent("") else { return Ok((None, true)) };
    let Some(second) = find_most_frequent(&symbols[first].text) else { return Ok((None, true)) };

    let is_definite_floor = |index: usize| is_one_of(DEFINITE_FLOORS, &symbols[index].text);
    let floor_score = |index: usize| {
        let wall_rank = find_rank(LIKELY_WALLS, &symbols[index]).unwrap_or(usize::MAX);
        let brightness =
            parse_color(&symbols[index].text).map(|it| it.to_be_bytes().map(u32::from).iter().sum::<u32>());
        (symbols[index].text == " ", is_definite_floor(index), wall_rank, brightness)
    };
    let (wall, floor) =
        if floor_score(first) < floor_score(second) { (first, second) } else { (second, first) };
    Ok(match (is_definite_floor(wall), is_definite_floor(floor)) {
        (true, _) => {
            (find_first_listed(LIKELY_WALLS, symbols).or(dominates_border(wall).then_some(wall)), true)
        }
        // Digits on blanks could be a sudoku or other sparse data.
        (_, true) => (Some(wall), symbols[wall].digit() <= Some(1) || dominates_border(wall)),
        _ => {
            let polarity::Polarity { is_inverted, is_certain } = polarity::infer(symbol_grid, wall, floor)?;
            let wall_index = if is_inverted { floor } else { wall };
            // A legend decides, but may have been misread, so it is certain only if the evidence agrees.
            let is_declared = |&index: &usize| {
                symbol_grid.declared_wall.is_some_and(|it| symbols[index].digit() == Some(it))
            };
            if let Some(declared_index) = [wall, floor].into_iter().find(is_declared) {
                return Ok((Some(declared_index), declared_index == wall_index));
            }
            // Two positive numbers could be costs, and unknown symbols have no convention.
            let could_be_costs =
                [wall, floor].iter().all(|&it| symbols[it].text.parse::<u16>().is_ok_and(|it| it > 0));
            let is_conventional = find_rank(LIKELY_WALLS, &symbols[wall]).is_some();
            (
                Some(wall_index),
                is_certain && !could_be_costs && (is_conventional || dominates_border(wall_index)),
            )
        }
    })
}

/// Returns the index of the first of `candidates`, a space-separated list, that occurs and is unassigned.
fn find_first_listed(candidates: &str, symbols: &[Symbol]) -> Option<usize> {
    find_min_by_key(symbols, &|symbol| find_rank(candidates, symbol).filter(|_| is_unassigned(symbol)))
}

/// Returns `true` if `symbol` occurs in the text and still has the default role.
fn is_unassigned(symbol: &Symbol) -> bool {
    symbol.role == SymbolRole::Floor && symbol.is_in_text()
}

/// Returns `true` if the digits are costs, which excludes tables of mostly 0 and 1 and tables of two symbols.
fn is_terrain(symbols: &[Symbol]) -> bool {
    let unassigned = || symbols.iter().filter(|symbol| is_unassigned(symbol));
    let cost_digits = || unassigned().filter(|symbol| symbol.digit().is_some_and(|digit| digit > 1));
    let count_tiles =
        |symbols: &mut dyn Iterator<Item = &Symbol>| symbols.map(|it| it.tile_count).sum::<u32>();
    let has_zero = unassigned().any(|symbol| symbol.text == "0");
    let is_binary = unassigned().count() == 2 && unassigned().all(|symbol| symbol.text != ".")
        || unassigned().any(|symbol| symbol.text == " ");
    let count_digit = |digit| count_tiles(&mut unassigned().filter(|symbol| symbol.digit() == Some(digit)));
    let is_mostly_costs = 5 * count_tiles(&mut cost_digits()) > count_tiles(&mut unassigned())
        || 2 * count_digit(1) > 3 * count_digit(0);
    cost_digits().count() > 2 && is_mostly_costs && 5 * count_digit(0) < 2 * count_tiles(&mut unassigned())
        || cost_digits().count() > 0 && !has_zero && !is_binary
}

fn is_stroke(text: &str) -> bool {
    is_one_of("+-|", text) || text.starts_with(|first| matches!(first, '─'..='╿'))
}

/// Returns `true` if `text` is conventionally a wall wherever `wall` is.
fn is_same_wall_family(wall: &str, text: &str) -> bool {
    let is_block = |text: &str| is_one_of("█▓▀▄▌▐", text);
    wall.eq_ignore_ascii_case(text)
        || is_stroke(wall) && is_stroke(text)
        || is_block(wall) && is_block(text)
        || wall == "@" && is_one_of("TOW", text)
}
