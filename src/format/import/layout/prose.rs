//! Distinguishes the rows of a maze from the text around them, such as titles and sizes.

use crate::format::import::field::is_tile_word;
use crate::format::import::source_text::parse_integers;

/// The number of bytes of a row that the heuristics examine.
const SAMPLE_LEN: usize = 200;

/// Returns `true` if the start of `row` is mostly words.
pub fn is_prose(row: &str) -> bool {
    let bytes = sample_prefix(row.trim_start());
    let (mut tile_word_count, mut word_letter_count) = (0, 0);
    for letters in bytes.split(|byte| !byte.is_ascii_alphabetic()).filter(|letters| letters.len() > 2) {
        if str::from_utf8(letters).is_ok_and(is_tile_word) && !bytes.contains(&b'=') && !bytes.contains(&b':')
        {
            tile_word_count += 1;
        } else if is_word(letters) {
            word_letter_count += letters.len();
        }
    }
    let content_len = bytes.iter().filter(|byte| !b" \t,;\"".contains(byte)).count();
    match tile_word_count {
        0 => word_letter_count > 0 && 4 * word_letter_count >= content_len,
        1 => true,
        _ => word_letter_count > 2 * tile_word_count,
    }
}

/// A word has a vowel and few repeated letters, unlike a row such as `WWOOWSW` or a run of hex digits.
fn is_word(letters: &[u8]) -> bool {
    let letter_mask = letters.iter().fold(0_u32, |mask, letter| mask | 1 << (letter & 31));
    let has_vowel = b"aeiouy".iter().any(|vowel| letter_mask & 1 << (vowel & 31) != 0);
    let distinct_count = letter_mask.count_ones() as usize;
    has_vowel
        && !letters.iter().all(u8::is_ascii_hexdigit)
        && distinct_count >= 3
        && 2 * distinct_count > letters.len().min(12)
}

/// Returns the number of integers in `row` if it could be a size or coordinates: `23 21`, `10x10`, `(1, 1)`.
pub fn count_metadata_integers(row: &str) -> Option<usize> {
    let is_numeric = row.chars().all(|it| it.is_ascii_digit() || " \t,;\"x×()[]".contains(it));
    let count = if is_numeric { parse_integers(row).take(7).count() } else { 0 };
    ((1..=6).contains(&count) && parse_integers(row).all(|integer| integer <= 65_535)).then_some(count)
}

/// Returns `true` if `row` has only whitespace and delimiters, which is how a spreadsheet saves an empty row.
pub fn is_blank(row: &str) -> bool {
    row.chars().all(|character| character.is_whitespace() || ",;\"".contains(character))
}

/// Returns the first `SAMPLE_LEN` bytes of `row`.
pub fn sample_prefix(row: &str) -> &[u8] {
    &row.as_bytes()[..row.len().min(SAMPLE_LEN)]
}
