//! Queries on a list of symbols.

use crate::format::Symbol;

/// Returns `true` if `text` is exactly one of the characters in `characters`.
pub fn is_one_of(characters: &str, text: &str) -> bool {
    text.chars().count() == 1 && characters.contains(text)
}

/// Returns the index of `symbol` in `candidates`, a space-separated list.
pub fn find_rank(candidates: &str, symbol: &Symbol) -> Option<usize> {
    candidates.split(' ').position(|candidate| candidate == symbol.text)
}

/// Returns the index of the symbol with the minimum `key`, among those that occur in the text and have a key.
/// The first wins a tie.
pub fn find_min_by_key(symbols: &[Symbol], key: &dyn Fn(&Symbol) -> Option<usize>) -> Option<usize> {
    let candidates = symbols.iter().enumerate().filter(|(_, symbol)| symbol.is_in_text());
    candidates.filter_map(|(index, symbol)| Some((key(symbol)?, index))).min().map(|(_, index)| index)
}
