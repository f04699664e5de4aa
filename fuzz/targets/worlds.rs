//! An LDtk project or a Tiled world. After a NUL comes the file `part`: a level or a map.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sprightly_fuzz::world(bytes));
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    sprightly_fuzz::mutate(bytes, size, most, seed)
});
