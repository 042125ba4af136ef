//! Parses parameters from a link as people type or paste one, and formats links.

use clew::format::json;
use clew::limits;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::Pairs;
use crate::{Error, Result};

/// The most characters before the fragment. Many hosts refuse longer requests.
pub const MAX_REQUEST_LEN: usize = 2000;
/// The most characters in a link. Firefox accepts 1,048,576, and Chromium 2 MB.
pub const MAX_LINK_LEN: usize = 1_000_000;

/// The brackets and quotes that mail and chat programs put around a link.
const DELIMITERS: &str = "<>‹›()\"'“”‘’`";

/// Leaves maze JSON readable, and escapes every character that would end a link in a message.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'*').remove(b'.').remove(b'-').remove(b'_').remove(b':').remove(b',');

/// Returns `true` if `text` is a link or a link's parameters, and not a maze.
pub fn is_link(text: &str) -> bool {
    let text = text.trim_start();
    let prefix: String = text.chars().take(MAX_REQUEST_LEN).take_while(|&c| !"{[\n".contains(c)).collect();
    let has_scheme = ["http://", "https://", "file://"].iter().any(|scheme| prefix.starts_with(scheme));
    let is_source = |part: &str| {
        ["maze=", "packed=", "gallery=", "generate=", "saved="].iter().any(|name| part.starts_with(name))
    };
    // `maze=[[0, 1], …]` is an assignment in source code.
    let is_array = text[prefix.len()..].starts_with('[');
    has_scheme || !is_array && prefix.split(['?', '#', '&']).any(is_source)
}

/// Returns the parameters in `link`'s query and fragment, in order.
///
/// # Errors
/// If `link` exceeds the limit on text.
pub fn parse_pairs(link: &str) -> Result<Pairs> {
    limits::TEXT_BYTES.check(link.len() as u64)?;
    let link = strip_delimiters(link);
    let first_separator = link.find(['?', '#', '=', '{']).unwrap_or(link.len());
    let is_bare_query = link[first_separator..].starts_with('=') && !link[..first_separator].contains('/');
    let query =
        if is_bare_query { link } else { link.find(['?', '#']).map_or("", |index| &link[index + 1..]) };
    // Decoding before splitting is safe: only maze JSON contains `&` or `#`, and there they may be unescaped.
    let mut decoded = percent_decode_str(query).decode_utf8_lossy().into_owned();
    if decoded.contains("maze=%7B") {
        // Mail and chat programs sometimes encode a link twice.
        decoded = percent_decode_str(&decoded).decode_utf8_lossy().into_owned();
    }
    let (mut rest, mut pairs) = (decoded.as_str(), Pairs::new());
    while !rest.is_empty() {
        let end = rest.find(['&', '#']).unwrap_or(rest.len());
        let Some((name, _)) = rest[..end].split_once('=') else {
            rest = rest.get(end + 1..).unwrap_or_default();
            continue;
        };
        let tail = rest[name.len() + 1..].trim_start_matches([' ', '+']);
        let name = name.trim_start_matches("amp;").trim_matches([' ', '+', '?']).to_ascii_lowercase();
        let is_json = name == "maze" && tail.starts_with('{');
        let value_len =
            if is_json { json::find_object_end(tail) } else { tail.find(['&', '#']) }.unwrap_or(tail.len());
        let value = &tail[..value_len];
        pairs.push((name, if is_json { value.to_owned() } else { value.replace('+', " ") }));
        rest = &tail[value_len..];
    }
    Ok(pairs)
}

/// Returns the link inside brackets, quotes or an embedding snippet.
fn strip_delimiters(text: &str) -> &str {
    let text = text.trim();
    match text.strip_prefix("<iframe").and_then(|tag| tag.split_once(" src=\"")) {
        Some((_, link)) => link.split('"').next().unwrap_or(link).trim_end_matches("&amp;embed=1"),
        None if text.starts_with(|c| DELIMITERS.contains(c)) => text.trim_matches(|c| DELIMITERS.contains(c)),
        None => text,
    }
}

/// Returns a link to `page` with `pairs` in the query, or in the fragment if the request would be too long.
/// A packed maze is always in the fragment. Fails if the link exceeds [`MAX_LINK_LEN`].
pub(crate) fn format_link(page: &str, pairs: &[(String, String)]) -> Result<String> {
    let encoded = pairs.iter().map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, ESCAPED)));
    let query = encoded.collect::<Vec<_>>().join("&");
    let length = page.len() + 1 + query.len();
    if length > MAX_LINK_LEN {
        return Err(Error::LinkTooLong { length, limit: MAX_LINK_LEN });
    }
    let separator = if length > MAX_REQUEST_LEN || query.starts_with("packed=") { '#' } else { '?' };
    Ok(format!("{page}{separator}{query}"))
}

/// Returns the HTML that embeds `link` in another page.
pub(crate) fn format_embed_snippet(link: &str) -> String {
    let source = link.replace('&', "&amp;").replace('"', "%22");
    format!(
        r#"<iframe src="{source}&amp;embed=1" title="A maze being solved" width="100%" height="560" style="border: 0"></iframe>"#
    )
}
