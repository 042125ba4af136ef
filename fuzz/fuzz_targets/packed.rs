//! Packed mazes: as raw input, and with a valid zlib stream so that tile decoding is reached.
#![no_main]

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use clew::format::packed::{unpack, unpack_bytes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (header, tile_bytes) = bytes.split_at(bytes.len().min(10));
    let mut payload: Vec<u8> = header.iter().flat_map(|&byte| [byte % 16, 0]).collect();
    payload.extend(miniz_oxide::deflate::compress_to_vec_zlib(tile_bytes, 1));
    let unpack_payload = |payload: &[u8]| unpack(&format!("1{}", BASE64_URL_SAFE_NO_PAD.encode(payload)));
    let results = [
        unpack(&String::from_utf8_lossy(bytes)),
        unpack_bytes(bytes),
        unpack_payload(bytes),
        unpack_payload(&payload),
    ];
    results.iter().flatten().for_each(clew_fuzz::assert_round_trips);
});
