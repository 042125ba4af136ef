//! Formatting of numbers, lists and quotations for messages.

/// The maximum number of characters that [`quote_truncated`] keeps.
const MAX_QUOTED_CHARS: usize = 40;

/// Returns `number` with thousands separators: "1,234,567".
pub fn format_integer(number: impl Into<u64>) -> String {
    match number.into() {
        small @ 0..1000 => small.to_string(),
        large => format!("{},{:03}", format_integer(large / 1000), large % 1000),
    }
}

/// Returns `count` followed by `noun`, pluralized unless `count` is 1: "1 tile", "1,200 tiles".
pub fn format_count(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", format_integer(count), if count == 1 { "" } else { "s" })
}

/// Returns the non-negative `number` rounded to at most two decimal places: "12", "7.24", "1,200.5".
pub fn format_decimal(number: f64) -> String {
    let hundredths = (number * 100.0).round() as u64;
    let integer_part = format_integer(hundredths / 100);
    match hundredths % 100 {
        0 => integer_part,
        fraction if fraction % 10 == 0 => format!("{integer_part}.{}", fraction / 10),
        fraction => format!("{integer_part}.{fraction:02}"),
    }
}

/// Returns `items` separated by commas, with `conjunction` before the last: "a, b and c".
pub fn format_list(items: &[String], conjunction: &str) -> String {
    match items {
        [leading @ .., last] if !leading.is_empty() => format!("{} {conjunction} {last}", leading.join(", ")),
        _ => items.concat(),
    }
}

/// Returns `text` in quotation marks, truncated with an ellipsis after 40 characters.
pub fn quote_truncated(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_integers_counts_and_decimals() {
        assert_eq!(format_integer(67_108_064_u32), "67,108,064");
        assert_eq!(format_count(1_u32, "tile"), "1 tile");
        assert_eq!([12.0, 7.2426, 1200.5, 0.05].map(format_decimal), ["12", "7.24", "1,200.5", "0.05"]);
    }
}
