//! Finds the symbols that mark the endpoints: by conventional name, or else by low frequency.

use super::symbol_search::{find_min_by_key, find_rank, is_one_of};
use crate::format::import::field::{is_tile_word, parse_color};
use crate::format::import::symbol_grid::{LayoutKind, SymbolGrid};
use crate::format::{Symbol, SymbolRole};

/// Conventional symbols, in order of preference.
const START_SYMBOLS: &str = "S s start begin entry entrance A a P p @ M m R r I i 🟢 🟩 🐭 🐁 🚶 🏃 🤖";
const EXIT_SYMBOLS: &str =
    "E e end exit G g goal finish target B b F f T t D d Z z X x C c $ 🔴 🟥 🧀 🏁 🚪 🎯";
/// Exit symbols that may occur more than once.
const REPEATABLE_EXIT_SYMBOLS: &str = "E G e g exit goal";

/// Returns the role of a lowercase `word` that names an endpoint.
pub fn find_endpoint_role(word: &str) -> Option<SymbolRole> {
    match word {
        "start" | "begin" | "entrance" | "entry" | "source" | "src" | "spawn" => Some(SymbolRole::Start),
        "end" | "exit" | "goal" | "finish" | "target" | "dest" | "dst" | "destination" => {
            Some(SymbolRole::Exit)
        }
        _ => None,
    }
}

/// Returns `true` if `text` is a usual letter or word for an endpoint.
pub fn is_endpoint_name(text: &str) -> bool {
    is_one_of("SsEeGgFfAB", text) || is_tile_word(text) && find_endpoint_role(&text.to_lowercase()).is_some()
}

/// Indices into the symbol list.
#[derive(Clone, Copy)]
struct EndpointSymbols {
    start: Option<usize>,
    exit: Option<usize>,
}

/// Assigns the roles `Start` and `Exit`.
pub fn assign_roles(symbol_grid: &mut SymbolGrid) {
    let (symbols, is_table) = (&symbol_grid.symbols[..], symbol_grid.kind == LayoutKind::Table);
    let declared = &symbol_grid.declared_endpoints;
    let is_in_range =
        |pair: [u32; 2]| pair.iter().all(|&it| it as usize <= symbol_grid.width.max(symbol_grid.height));
    let found = find_in_pac_man_layout(symbols).unwrap_or_else(|| {
        let named = find_by_name(symbols, is_table);
        let is_complete = named.start.is_some() && named.exit.is_some()
            || [declared.start, declared.exits.first().copied()]
                .iter()
                .all(|pair| pair.is_some_and(is_in_range));
        if is_complete { named } else { find_by_frequency(symbols, is_table, named) }
    });
    for (index, role) in [(found.exit, SymbolRole::Exit), (found.start, SymbolRole::Start)] {
        if let Some(index) = index {
            symbol_grid.symbols[index].role = role;
        }
    }
}

/// In a Pac-Man layout, `G` is a ghost, and the dots are exits if there are at most four.
fn find_in_pac_man_layout(symbols: &[Symbol]) -> Option<EndpointSymbols> {
    let [percent_count, hash_count, dot_count, ghost_count] =
        ["%", "#", ".", "G"].map(|it| count_tiles(symbols, it));
    let start = find_unique(symbols, "P")
        .filter(|_| percent_count > hash_count && (dot_count > 0 || ghost_count > 1))?;
    let exit = symbols.iter().position(|symbol| symbol.text == "." && dot_count <= 4);
    Some(EndpointSymbols { start: Some(start), exit })
}

fn find_by_name(symbols: &[Symbol], is_table: bool) -> EndpointSymbols {
    // In a table, the two most frequent symbols are wall and floor, whatever their text.
    let is_infrequent = |symbol: &Symbol| {
        !is_table || symbols.iter().filter(|it| it.tile_count > symbol.tile_count).count() >= 2
    };
    let repeatable_exit = find_min_by_key(symbols, &|symbol| {
        find_rank(REPEATABLE_EXIT_SYMBOLS, symbol).filter(|_| is_infrequent(symbol))
    });
    // A single green fill is the start, and a single red one is an exit.
    let find_color = |channel: usize| {
        let has_hue = |bytes: [u8; 4]| (1..4).all(|other| other == channel || bytes[other] < bytes[channel]);
        symbols.iter().position(|it| {
            it.tile_count == 1 && parse_color(&it.text).is_some_and(|it| has_hue(it.to_be_bytes()))
        })
    };
    EndpointSymbols {
        start: find_unique(symbols, START_SYMBOLS).or(find_color(2)),
        exit: find_unique(symbols, "E G")
            .or(repeatable_exit)
            .or(find_unique(symbols, EXIT_SYMBOLS))
            .or(find_color(1)),
    }
}

/// Completes `named` from the symbols that occur once or twice.
fn find_by_frequency(symbols: &[Symbol], is_table: bool, named: EndpointSymbols) -> EndpointSymbols {
    let list_candidates = |tile_count: u32| -> Vec<usize> {
        let is_candidate = |symbol: &Symbol| {
            symbol.tile_count == tile_count
                && symbol.role == SymbolRole::Floor
                && can_be_marker(symbol, symbols, is_table)
        };
        (0..symbols.len()).filter(|&index| is_candidate(&symbols[index])).collect()
    };
    let has_named = named.start.is_some() || named.exit.is_some();
    let is_terrain = symbols.iter().filter(|symbol| symbol.digit() > Some(1)).count() > 2;
    let is_third_symbol = |index: usize| {
        symbols[index].text != "-1" && symbols.iter().filter(|symbol| symbol.is_in_text()).count() > 2
    };
    match (&list_candidates(1)[..], &list_candidates(2)[..]) {
        (&[first, second], _) => {
            let is_reversed = match (symbols[first].digit(), symbols[second].digit()) {
                (Some(first_digit), Some(second_digit)) if !has_named => second_digit < first_digit,
                _ => named.start == Some(second) || named.exit == Some(first),
            };
            let (start, exit) = if is_reversed { (second, first) } else { (first, second) };
            EndpointSymbols { start: Some(start), exit: Some(exit) }
        }
        _ if has_named || is_terrain => named,
        (&[unique], _) => EndpointSymbols { start: None, exit: Some(unique) },
        ([], &[shared]) if !is_table || is_third_symbol(shared) => {
            EndpointSymbols { start: Some(shared), exit: None }
        }
        _ => named,
    }
}

/// Excludes likely wall and floor symbols, which can also occur only once in a small maze.
fn can_be_marker(symbol: &Symbol, symbols: &[Symbol], is_table: bool) -> bool {
    let is_frequent_non_digit =
        |it: &Symbol| it.tile_count > 2 && it.text.parse::<f64>().is_err() && it.is_in_text();
    match &symbol.text[..] {
        "" | " " | "nan" | "null" | "none" | "inf" | "wall" => false,
        "#" | "█" => count_tiles(symbols, "0").min(count_tiles(symbols, "1")) > 2,
        "0" | "1" => !is_table || symbols.iter().any(is_frequent_non_digit),
        "." => count_tiles(symbols, " ") > 0 || count_tiles(symbols, "0") > 2,
        _ => true,
    }
}

/// Returns the index of the first of `candidates`, a space-separated list, that occurs exactly once.
fn find_unique(symbols: &[Symbol], candidates: &str) -> Option<usize> {
    find_min_by_key(symbols, &|symbol| find_rank(candidates, symbol).filter(|_| symbol.tile_count == 1))
}

fn count_tiles(symbols: &[Symbol], text: &str) -> u32 {
    symbols.iter().find(|symbol| symbol.text == text).map_or(0, |symbol| symbol.tile_count)
}
