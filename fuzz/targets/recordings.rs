//! A recording of a run.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sprightly_fuzz::recording(bytes));
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    sprightly_fuzz::mutate(bytes, size, most, seed)
});
