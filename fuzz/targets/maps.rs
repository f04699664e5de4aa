//! A Tiled map as XML or JSON. After it come the tileset `set`, the template `thing` and a project
//! file, each after a NUL.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sprightly_fuzz::map(bytes));
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    sprightly_fuzz::mutate(bytes, size, most, seed)
});
