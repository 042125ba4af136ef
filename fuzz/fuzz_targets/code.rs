//! Literals in source code, cell objects and declared endpoints.
#![no_main]

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "\n", ",", ",", ";", " ", "[", "]", "{", "}", "(", ")", "\"", "'", "\\", "\\n", "=", ":", "#", "//", "/*", "*/",
    "\"\"\"", "...", "0", "1", "9", "12", "0x0C", "-1", "0.5", "true", "é", "maze", "start", "endX", "x", "width",
    "wall", "[0,1,0]", "[1,0,0,1]", "[3,5]", "0,1,1,0,", "\"#S.#\"", "\"#.E#\"", "{top:1,left:0}", "{wall:true}",
    "{x:0,y:0,n:1,e:0,s:1,w:1}", "[{wall:1},{wall:0}]", "\"(0, 1)\":",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clew_fuzz::check_text(&clew_fuzz::build_text(bytes, TOKENS)));
