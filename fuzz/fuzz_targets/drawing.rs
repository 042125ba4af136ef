//! Thin walls: posts, boxes and underscores.
#![no_main]

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "\n", "\n", "+", "+--", "+  ", "o", "o---", "o   ", "-", "|", "|  ", "|   ", " ", "_", "|_", " _", ".", "S",
    "G", "⇨", "┌", "┐", "└", "┘", "┼", "╵", "─", "│", "\u{a0}", "#", "Maze",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clew_fuzz::check_text(&clew_fuzz::build_text(bytes, TOKENS)));
