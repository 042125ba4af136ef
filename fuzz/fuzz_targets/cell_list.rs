//! Cell lists, with one line for every two input bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut text = String::from(if bytes.len() % 2 == 1 { "cell,E,W,N,S\n" } else { "" });
    for [position, wall_mask] in bytes.as_chunks().0 {
        let [x, y] =
            [position & 15, position >> 4].map(|index| if index == 15 { u32::MAX } else { index.into() });
        let [north, east, south, west] = [0, 1, 2, 3].map(|side| wall_mask >> side & 1);
        text += &format!("{x} {y} {north} {east} {south} {west}\n");
    }
    clew_fuzz::check_text(&text);
});
