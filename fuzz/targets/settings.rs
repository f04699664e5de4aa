//! `settings.toml`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lampthief::fuzzing::settings(bytes));
