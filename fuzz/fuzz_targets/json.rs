//! Maze JSON: as raw text, and as the remaining keys of an object with valid endpoints.
#![no_main]

use clew::format::json;

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "map:", "costs:", "width:", "height:", "end:", "speed:", "thinWalls:", "true,",
    "1,", "2,", "3,", "5,", "-", "e9", ",", "[", "]",
    "{", "}", "'", "',", "\"", "“", "`", "*", ".", "...", "7", " ", "+", "\n", "\r", "\\", "é", "/",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let object_text = format!("{{start:[0,0],end:[0,0],{}}}", clew_fuzz::build_text(bytes, TOKENS));
    for text in [&String::from_utf8_lossy(bytes)[..], &object_text] {
        assert!(json::find_object_end(text).is_none_or(|end| text[..end].ends_with('}')));
        if let Ok(parsed) = json::read(text) {
            clew_fuzz::assert_round_trips(&parsed.maze);
        }
    }
});
