//! The `data` of a saved run or a profile.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lampthief::fuzzing::save(bytes));
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    sprightly_fuzz::mutate(bytes, size, most, seed)
});
