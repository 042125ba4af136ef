//! Tiled maps.
#![no_main]

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "0,", "1,", "2,", "0,1,1,0,", "4294967295,", "AAAA", "eJxj", "=", "<tile gid='3'/>", "<", "&#48;",
    "</data></layer><layer name='walls' width='2' height='2'><data>",
    "</data></layer><layer width='3' height='1'><data encoding='base64'>",
    "</data></layer><layer width='65535' height='9'><data encoding='base64' compression='zlib'>",
    "</data><object name='start' x='1e30' y='-1' gid='1'/><object name='exit' x='1' y='1'/><data>",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let data = clew_fuzz::build_text(bytes, TOKENS);
    clew_fuzz::check_text(&format!(
        "<map tilewidth='1'><layer width='4' height='3'><data>{data}</data></layer></map>"
    ));
});
