//! Cuts glyphs from a page, wherever it keeps their coverage, as RGBA to be tinted.

use glam::UVec2;

use crate::image::Pixels;

pub(super) struct Page {
    pixels: Pixels,
    /// Whether it is grey with no use of alpha, so that its brightness is the glyphs' coverage.
    is_greyscale: bool,
    /// Whether a coverage value holds the outline in its lower half, and the glyph in its upper.
    encodes_outline: bool,
}

impl Page {
    pub fn new(pixels: Pixels, encodes_outline: bool) -> Self {
        let alpha = pixels.get(0, 0).a;
        let is_greyscale = matches!(alpha, 0 | 255)
            && pixels.colors().all(|it| it.r == it.g && it.g == it.b && it.a == alpha);
        Self { pixels, is_greyscale, encodes_outline }
    }

    /// `channels` is BMFont's `chnl`. The result is `None` for a blank glyph.
    pub fn cut(&self, corner: UVec2, size: UVec2, channels: u8) -> Result<Option<Pixels>, String> {
        if (corner + size).cmpgt(self.pixels.size()).any() {
            let UVec2 { x, y } = self.pixels.size();
            return Err(format!("it reaches outside its {x}x{y} page"));
        }
        let mut glyph = self.pixels.cropped(corner.x, corner.y, size.x, size.y);
        let coverage_index = match channels {
            _ if self.is_greyscale => Some(0),
            1 => Some(2),
            2 => Some(1),
            4 => Some(0),
            8 => Some(3),
            // With the coverage in all four channels, taking them as colour would darken the edges.
            _ if glyph.colors().all(|it| it.to_array() == [it.a; 4]) => Some(3),
            _ => None,
        };
        if let Some(index) = coverage_index {
            for pixel in glyph.rgba_mut() {
                *pixel = self.color(pixel[index]);
            }
        }
        let is_blank = glyph.colors().all(|color| color.a == 0);
        Ok(if is_blank { None } else { Some(glyph) })
    }

    /// White, with a black outline.
    fn color(&self, coverage: u8) -> [u8; 4] {
        match coverage {
            _ if !self.encodes_outline => [255, 255, 255, coverage],
            0..128 => [0, 0, 0, 2 * coverage],
            _ => {
                let grey = 2 * (coverage - 128) + 1;
                [grey, grey, grey, 255]
            }
        }
    }
}
