//! A BMFont file as text or XML, which can name the page `tiles.png`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sprightly_fuzz::font(bytes));
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    sprightly_fuzz::mutate(bytes, size, most, seed)
});
