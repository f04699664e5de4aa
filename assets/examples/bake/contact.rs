//! Draws the enlarged contact sheet.

use image::{Rgba, RgbaImage};

use crate::sheet::Sheet;

const SCALE: u32 = 5;
/// The lit floor and the dark floor: a sprite has to read on both.
const GROUNDS: [Rgba<u8>; 2] = [Rgba([0x6b, 0x5a, 0x4e, 255]), Rgba([0x23, 0x26, 0x40, 255])];

/// Repeats the sheet once over each ground, top to bottom.
pub fn render(sheet: &Sheet) -> RgbaImage {
    let (width, height) = sheet.image.dimensions();
    let copies = GROUNDS.len() as u32;
    RgbaImage::from_fn(width * SCALE, height * SCALE * copies, |x, y| {
        let (x, y) = (x / SCALE, y / SCALE);
        match sheet.image[(x, y % height)] {
            Rgba([_, _, _, 0]) => GROUNDS[(y / height) as usize],
            pixel => pixel,
        }
    })
}
