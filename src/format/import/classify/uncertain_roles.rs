//! Reports the symbols of a table whose inferred roles have a close rival.

use super::symbol_search::find_rank;
use super::walls::WallChoice;
use crate::Result;
use crate::format::SymbolRole::{self, Cost, Floor, Wall};
use crate::format::import::context::Context;
use crate::format::import::symbol_grid::SymbolGrid;
use crate::format::{ParseError, ParseWarning, Symbol};
use crate::text::{format_list, quote_truncated};

/// Symbols that are floor or lie on it, such as pellets, collectibles and a drawn route.
const KNOWN_FLOORS: &str = ". · 0 o C G + - _ ░ path open floor free empty space road false";
/// Symbols that could be walls even if they are as rare as markers.
const POSSIBLE_WALLS: &str = "X x W w # █ % ▓ wall block blocked obstacle inf nan null none";

/// Fails if a symbol is a cost that a maze cannot have.
pub fn report(symbol_grid: &SymbolGrid, choice: WallChoice, context: &mut Context) -> Result<()> {
    let symbols = || symbol_grid.symbols.iter().filter(|symbol| symbol.is_in_text());
    let main_floor =
        symbols().filter(|symbol| matches!(symbol.role, Floor | Cost)).max_by_key(|it| it.tile_count);
    // In a drawing of strokes, the other symbols are inside cells.
    let is_drawing = symbols().filter(|it| it.role == Wall && matches!(&*it.text, "|" | "-")).count() == 2;
    let is_unexplained = |symbol: &&Symbol| {
        let is_number = symbol.text.parse::<f64>().is_ok();
        symbol.role == Floor
            && !is_drawing
            && (Some(*symbol) != main_floor || choice.is_terrain)
            && !(symbol.text == " " && main_floor.is_none_or(|it| it.digit().is_none())
                || find_rank(KNOWN_FLOORS, symbol).is_some()
                || context.has_role(&symbol.text))
            && (symbol.tile_count > 2
                || is_number
                || symbol.text == " "
                || find_rank(POSSIBLE_WALLS, symbol).is_some())
    };
    let unexplained: Vec<&Symbol> = symbols().filter(is_unexplained).collect();
    let numbers: Vec<&Symbol> =
        symbols().filter(|it| it.text.parse::<f64>().is_ok_and(f64::is_finite)).collect();
    if let Some(symbol) = numbers.iter().find(|it| it.text.contains('.') && !context.has_role(&it.text))
        && numbers.len() > 2
        && (symbol.tile_count > 2 || unexplained.len() > 2)
    {
        return Err(ParseError::InvalidCost { value: symbol.text.clone() }.into());
    }

    let walls: Vec<&Symbol> = symbols().filter(|symbol| symbol.role == Wall).collect();
    let costs: Vec<&Symbol> = symbols().filter(|symbol| symbol.role == Cost).collect();
    let is_settled = walls.iter().chain(&main_floor).any(|symbol| context.has_role(&symbol.text));
    let is_uncertain = !(choice.is_certain || is_settled);
    if is_uncertain {
        let (uncertain, role) = if choice.is_terrain { (&costs, Cost) } else { (&walls, Wall) };
        context.ambiguities.push(ParseWarning::UncertainRole { symbols: list_texts(uncertain), role });
    }
    if !unexplained.is_empty() {
        context
            .ambiguities
            .push(ParseWarning::UncertainRole { symbols: list_texts(&unexplained), role: Floor });
        let label = format!("{} as wall", format_symbols(&unexplained));
        context.add_role_alternative(label, unexplained.iter().map(|symbol| (&*symbol.text, Wall)));
    }
    if !is_uncertain && unexplained.is_empty() {
        return Ok(());
    }

    let mut add_alternative = |label: String, assign_role: &dyn Fn(&Symbol) -> SymbolRole| {
        // A marker stays one, unless it is a digit among costs.
        let tiles = symbols().filter(|it| matches!(it.role, Wall | Floor | Cost) || assign_role(it) == Cost);
        context.add_role_alternative(label, tiles.map(|symbol| (&*symbol.text, assign_role(symbol))));
    };
    if let Some(main_floor) = main_floor.filter(|_| is_uncertain) {
        let label = format!("Only {} as wall", format_symbols(&[main_floor]));
        add_alternative(label, &|symbol| if symbol == main_floor { Wall } else { Floor });
    }
    if choice.is_terrain {
        let floor = if symbols().any(|symbol| symbol.text == "0") { "0" } else { "1" };
        add_alternative(format!("Only “{floor}” as floor"), &|it| {
            if it.text == floor { Floor } else { Wall }
        });
    } else if symbols().any(|symbol| symbol.digit() > Some(1)) {
        add_alternative("Digits as costs".into(), &|symbol| match symbol.digit() {
            Some(0) => Wall,
            Some(_) => Cost,
            None => symbol.role,
        });
    }
    Ok(())
}

fn list_texts(symbols: &[&Symbol]) -> Vec<String> {
    symbols.iter().map(|symbol| symbol.text.clone()).collect()
}

fn format_symbols(symbols: &[&Symbol]) -> String {
    match symbols.len() {
        ..=3 => format_list(&symbols.iter().map(|it| quote_truncated(&it.text)).collect::<Vec<_>>(), "and"),
        count => format!("{count} more symbols"),
    }
}
