//! Grids of characters, tables and arrays.
#![no_main]

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "\n", "\n", "\r", "#", "##", ".", " ", "  ", "0", "1", "2", "9", "-1", "1.0", "S", "E", "P", "%", "x", "y",
    ",", ";", "\t", "|", "[", "]", "{", "}", "\"", "'", "\\n", "=", ":", "```", "█", "⬛", "\u{fe0f}",
    "\u{200d}", "\u{a0}", "wall", "start ", "end ", "Maze",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clew_fuzz::check_text(&clew_fuzz::build_text(bytes, TOKENS)));
