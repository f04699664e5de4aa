//! An Aseprite file, with every frame flattened.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let side = |at: usize| Some(u32::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    // A large canvas is valid, and only slow. One past the limits is still tried.
    let pixels = side(8).zip(side(10)).map_or(0, |(width, height)| width * height);
    if !(1 << 16..=1 << 27).contains(&pixels) {
        sprightly_fuzz::sheet(bytes);
    }
});
