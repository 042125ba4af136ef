//! Detects maze JSON in a text without parsing it.

use super::lexer::find_object_end;

/// Returns the object that `text` consists of, which may follow a comment or an assignment such as `maze =`.
pub fn find_object(text: &str) -> Option<&str> {
    let (prefix, body) = text.split_once('{')?;
    // Array literals in C and Java also use braces, but have no keys.
    let first_key = body.split([':', '{', '}', '[']).next()?;
    let has_key = body[first_key.len()..].starts_with(':') && !first_key.contains(',');
    let object = &text[prefix.len()..];
    if prefix.trim().is_empty() {
        let is_object = has_key || body.trim_start().starts_with(['/', '}']) || !body.contains([',', '{']);
        return is_object.then(|| text.trim_end().trim_end_matches(';'));
    }
    (has_key && has_map_key(object)).then(|| &object[..find_object_end(object).unwrap_or(object.len())])
}

/// Returns `true` if `object` has a `map` key whose value is not a matrix of numbers.
pub fn has_map_key(object: &str) -> bool {
    object.match_indices("map").any(|(offset, key)| {
        let is_word_start = !object[..offset].ends_with(|it: char| it.is_ascii_alphanumeric() || it == '_');
        let after_key = object[offset + key.len()..].trim_start_matches(['"', '\'', '”', '’', ' ']);
        let value = after_key.strip_prefix(':').map(|it| it.trim_start_matches(['[', ' ', '\t', '\r', '\n']));
        is_word_start && value.is_some_and(|it| !it.starts_with(|first: char| first.is_ascii_digit()))
    })
}
