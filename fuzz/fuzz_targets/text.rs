//! Arbitrary bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clew_fuzz::check_bytes(bytes));
