//! Converts a symbol grid to a maze: assigns a role to each symbol, then locates the endpoints.

mod endpoint_symbols;
mod endpoints;
mod flood_fill;
mod polarity;
mod symbol_search;
mod truncation;
mod uncertain_roles;
mod walls;

pub use self::endpoint_symbols::{find_endpoint_role, is_endpoint_name};
pub use self::polarity::measure_connectivity;
use self::symbol_search::is_one_of;
use super::ImportOptions;
use super::context::Context;
use super::symbol_grid::{LayoutKind, SymbolGrid};
use crate::Result;
use crate::format::SymbolRole::{Cost, Exit, Floor, Start, Wall};
use crate::format::{ParseError, ParseWarning, ParsedMaze, Symbol};
use crate::maze::{FLOOR, Grid, Maze, WALL};

/// Returns the maze for `symbol_grid`, whose tile counts must be up to date. The warnings go to `context`.
pub fn build_maze(mut symbol_grid: SymbolGrid, context: &mut Context) -> Result<ParsedMaze> {
    if symbol_grid.kind.has_inferred_roles() {
        endpoint_symbols::assign_roles(&mut symbol_grid);
    }
    if symbol_grid.kind == LayoutKind::Table && context.options.wall.is_none() {
        let choice = walls::assign_roles(&mut symbol_grid)?;
        uncertain_roles::report(&symbol_grid, choice, context)?;
    }
    apply_options(&mut symbol_grid.symbols, context.options);
    if symbol_grid.kind.has_inferred_roles() {
        warn_about_inferred_roles(&symbol_grid.symbols, context);
    }

    let grid = build_grid(&symbol_grid)?;
    if grid.floor_count() == 0 {
        return Err(ParseError::NoFloor.into());
    }
    let endpoints = endpoints::locate(&symbol_grid, &grid, context)?;
    symbol_grid.symbols.retain(Symbol::is_in_text);
    Ok(ParsedMaze {
        maze: Maze::new(grid, endpoints.start, endpoints.exits)?,
        warnings: Vec::new(),
        tick_duration_ms: None,
        has_thin_walls: symbol_grid.kind.has_thin_walls(),
        symbols: symbol_grid.symbols,
    })
}

fn apply_options(symbols: &mut [Symbol], options: &ImportOptions) {
    let find_override =
        |symbol: &Symbol| options.roles.iter().rfind(|it| it.symbol == symbol.text).map(|it| it.role);
    for symbol in symbols.iter_mut().filter(|symbol| symbol.is_in_text()) {
        let listed_role = options.wall.as_ref().map(|walls| match symbol.role {
            _ if walls.contains(&symbol.text) => Wall,
            Start | Exit => symbol.role,
            _ => Floor,
        });
        symbol.role = find_override(symbol).or(listed_role).unwrap_or(symbol.role);
    }
    let is_assigned = |role| symbols.iter().any(|it| it.is_in_text() && find_override(it) == Some(role));
    // An override that turns the only floor into wall means that wall and floor were swapped.
    let is_swapped =
        is_assigned(Wall) && !symbols.iter().any(|it| it.tile_count > 0 && matches!(it.role, Floor | Cost));
    let has_new_start = is_assigned(Start);
    for symbol in symbols.iter_mut().filter(|it| it.is_in_text() && find_override(it).is_none()) {
        if symbol.role == Wall && is_swapped || symbol.role == Start && has_new_start {
            symbol.role = Floor;
        }
    }
}

fn warn_about_inferred_roles(symbols: &[Symbol], context: &mut Context) {
    for (role, conventional_symbols) in
        [(Wall, "#█"), (Floor, " .0"), (Cost, ""), (Start, "SA"), (Exit, "EGB")]
    {
        let is_reported = |text: &String| {
            context
                .ambiguities
                .iter()
                .any(|it| matches!(it, ParseWarning::UncertainRole { symbols, .. } if symbols.contains(text)))
        };
        let is_inferred = |symbol: &&Symbol| {
            symbol.role == role
                && symbol.is_in_text()
                && !(is_one_of(conventional_symbols, &symbol.text)
                    || context.has_role(&symbol.text)
                    || is_reported(&symbol.text))
        };
        let symbols: Vec<String> = symbols.iter().filter(is_inferred).map(|it| it.text.clone()).collect();
        if !symbols.is_empty() {
            context.warnings.push(ParseWarning::InferredRole { symbols, role });
        }
    }
}

fn build_grid(symbol_grid: &SymbolGrid) -> Result<Grid> {
    let to_tile_value = |symbol: &Symbol| match symbol.role {
        Wall => WALL,
        Cost => symbol.digit().unwrap_or(FLOOR).max(FLOOR),
        Floor | Start | Exit => FLOOR,
    };
    let tile_values: Vec<u8> = symbol_grid.symbols.iter().map(to_tile_value).collect();
    let mut symbol_rows = symbol_grid.tiles.chunks(symbol_grid.width);
    Grid::from_rows(symbol_grid.width as u32, symbol_grid.height as u32, |_, row| {
        for (tile, &symbol_index) in row.iter_mut().zip(symbol_rows.next().unwrap_or_default()) {
            *tile = tile_values[usize::from(symbol_index)];
        }
    })
}
