//! Moving AI maps and scenarios.
#![no_main]

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "type octile\n", "height ", "width ", "map\n", "height 2\nwidth 2\nmap\n", "version 1\n", "a/b.map ", "0 ",
    "2\t", "1", "2", "99999", "1.5", "-", "\n", "\r", " ", ".", "..\n", "@", "T", "G", "é",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clew_fuzz::check_text(&clew_fuzz::build_text(bytes, TOKENS)));
