//! Decides whether a field of a table is one tile, and gives equal tiles the same text.

/// Words that some tables use as tile symbols.
const TILE_WORDS: &str = "true false wall block blocked obstacle path open floor free empty space road none null \
    grass water sand mud rock stone tree door key nan inf start begin entry entrance end exit goal finish target";
/// Larger numbers are several tiles without delimiters, or data.
const MAX_TILE_NUMBER: f64 = 999.0;

pub fn is_tile_word(word: &str) -> bool {
    TILE_WORDS.split(' ').any(|tile_word| tile_word.eq_ignore_ascii_case(word))
}

/// Returns `true` for the placeholder that NumPy and pandas print instead of omitted rows and columns.
pub fn is_ellipsis(field: &str) -> bool {
    matches!(field, "..." | "…")
}

/// Returns the `0xRRGGBB` value of a symbol such as `#FF0000`.
pub fn parse_color(text: &str) -> Option<u32> {
    u32::from_str_radix(text.strip_prefix('#').filter(|digits| digits.len() == 6)?, 16).ok()
}

/// Returns `field` without surrounding whitespace, quotes and brackets.
#[inline]
pub fn trim_field(field: &str) -> &str {
    field.trim_matches(|it: char| it.is_whitespace() || matches!(it, '"' | '\'' | '[' | ']' | '{' | '}'))
}

/// Returns the canonical text of a tile, so that `1`, `1.`, `0x01` and `1.0e+00` are one symbol.
/// Returns `None` if `field` is not a single tile.
pub fn canonicalize_field(field: &str) -> Option<String> {
    let mut characters = split_tiles(field, false);
    if let (first, None) = (characters.next(), characters.next()) {
        return Some(first.unwrap_or(" ").into());
    }
    if is_tile_word(field) {
        return Some(field.to_ascii_lowercase());
    }
    let number: f64 = match field.as_bytes() {
        [b'#', ..] => return parse_color(field).map(|_| field.to_ascii_uppercase()),
        [b'0', b'x' | b'X', ..] => u8::from_str_radix(&field[2..], 16).ok()?.into(),
        [b'0', digit] if digit.is_ascii_hexdigit() => return Some(field[1..].into()),
        [b'0', b'0'..=b'9', ..] => return None,
        _ => field.trim_end_matches(['f', 'L']).replace(',', ".").replace('−', "-").parse().ok()?,
    };
    // Adding 0 turns -0 into 0.
    (number.abs() <= MAX_TILE_NUMBER).then(|| (number + 0.0).to_string())
}

/// Returns the base character of each tile, without variation selectors, skin tones and characters after a
/// zero-width joiner. With `merges_spaces`, two spaces are one tile.
pub fn split_tiles(row: &str, merges_spaces: bool) -> impl Iterator<Item = &str> {
    let mut remainder = row;
    std::iter::from_fn(move || {
        let (tile, after_tile) = remainder.split_at(remainder.chars().next()?.len_utf8());
        remainder = if merges_spaces && tile == " " { after_tile.trim_prefix(' ') } else { after_tile };
        while remainder.as_bytes().first().is_some_and(|&byte| byte >= 0xe2) {
            let mut characters = remainder.chars();
            match characters.next() {
                Some('\u{200d}') => _ = characters.next(),
                Some('\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{1f3fb}'..='\u{1f3ff}') => {}
                _ => break,
            }
            remainder = characters.as_str();
        }
        Some(tile)
    })
}
