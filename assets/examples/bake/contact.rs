//! Draws the enlarged contact sheet.

use image::{Pixel, Rgb, Rgba, RgbaImage};

use crate::sheet::Sheet;

const SCALE: u32 = 4;
const LIT_FLOOR: Rgb<u8> = Rgb([0x7a, 0x65, 0x51]);
const DARK_FLOOR: Rgb<u8> = Rgb([0x36, 0x36, 0x4c]);
/// The game multiplies an unlit creature's colours by this.
const DARK_TINT: Rgb<u8> = Rgb([0xa4, 0xb4, 0xff]);

/// Draws the sheet lit on the left and dark on the right, and both again below in greyscale.
pub fn render(sheet: &Sheet) -> RgbaImage {
    let (width, height) = sheet.image.dimensions();
    RgbaImage::from_fn(2 * width * SCALE, 2 * height * SCALE, |x, y| {
        let (x, y) = (x / SCALE, y / SCALE);
        let colour = shaded(sheet.image[(x % width, y % height)], x < width);
        if y < height { colour.to_rgba() } else { colour.to_luma().to_rgba() }
    })
}

fn shaded(pixel: Rgba<u8>, is_lit: bool) -> Rgb<u8> {
    let multiply = |a, b| (u16::from(a) * u16::from(b) / 255) as u8;
    match (pixel[3] > 0, is_lit) {
        (true, true) => pixel.to_rgb(),
        (true, false) => pixel.to_rgb().map2(&DARK_TINT, multiply),
        (false, true) => LIT_FLOOR,
        (false, false) => DARK_FLOOR,
    }
}
