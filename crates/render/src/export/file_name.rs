//! Names of downloaded files.

/// The longest suffix of a title that is treated as a file extension.
const MAX_EXTENSION_LEN: usize = 4;

/// Returns a portable file name that has the words of `title`, and `extension` instead of any that `title` has.
pub fn build_file_name(title: &str, extension: &str) -> String {
    let stem = match title.rsplit_once('.') {
        Some((stem, old_extension)) if old_extension.len() <= MAX_EXTENSION_LEN => stem,
        _ => title,
    };
    let is_separator = |character: char| character.is_ascii() && !character.is_ascii_alphanumeric();
    let words: Vec<&str> = stem.split(is_separator).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "maze".into() } else { words.join("-").to_ascii_lowercase() };
    format!("{stem}.{extension}")
}
