//! Generates the ink outline.

use image::{Rgba, RgbaImage};

/// Inks every transparent pixel that shares a side with an opaque one.
pub fn outlined(image: &RgbaImage, ink: Rgba<u8>) -> RgbaImage {
    let opaque = |x, y| image.get_pixel_checked(x, y).is_some_and(|p| p[3] > 0);
    RgbaImage::from_fn(image.width(), image.height(), |x, y| {
        let beside = opaque(x.wrapping_sub(1), y)
            || opaque(x + 1, y)
            || opaque(x, y.wrapping_sub(1))
            || opaque(x, y + 1);
        if beside && !opaque(x, y) { ink } else { image[(x, y)] }
    })
}
