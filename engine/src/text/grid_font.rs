use glam::IVec2;

use super::bitmap_data::{BitmapFontData, BitmapGlyph};
use crate::image::{Grid, Pixels};

/// How the letters lie in an image, for [`Assets::grid_font`](crate::Assets::grid_font).
///
/// Draw them in white on transparent, since a text's colour multiplies theirs.
///
/// ```
/// # use sprightly::{GridFont, prelude::*};
/// # let (mut assets, mut list) = (Assets::new(), DrawList::new());
/// let art = Pixels::from_art("###..#.. #.#.##.. #.#..#.. ###.###.", &[('#', Color::WHITE)]);
/// let image = assets.image_from_pixels("digits", &art)?;
/// let digits = assets.grid_font(image, GridFont::new(Grid::new(4, 4), "01"))?;
/// list.draw(Text::new("1001").font(digits).size(4.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct GridFont<'a> {
    grid: Grid<'a>,
    letters: &'a str,
    gap: Option<u16>,
    baseline: Option<u16>,
}

impl<'a> GridFont<'a> {
    /// `letters` has a character for each cell, row by row. Each is as wide as a cell. If a letter
    /// is repeated the first cell counts, and a space need not be among them.
    pub const fn new(grid: Grid<'a>, letters: &'a str) -> Self {
        Self { grid, letters, gap: None, baseline: None }
    }

    /// Makes each letter only as wide as its art, plus `gap` pixels. A blank is half a cell.
    pub const fn proportional(self, gap: u16) -> Self {
        Self { gap: Some(gap), ..self }
    }

    /// Sets how far below a cell's top the letters stand, which lines them up with those of other
    /// fonts. By default that is the whole cell.
    pub const fn baseline(self, pixels: u16) -> Self {
        Self { baseline: Some(pixels), ..self }
    }

    pub(crate) fn cut(&self, image: &Pixels) -> Result<BitmapFontData, String> {
        let cell = self.grid.cell;
        let mut glyphs = Vec::new();
        for (letter, index) in self.letters.chars().zip(0..) {
            let corner = self.grid.corner(index, image.size()).ok_or_else(|| {
                let count = self.letters.chars().count();
                format!("{count} letters were given for {index} cells of {}x{}", cell.x, cell.y)
            })?;
            glyphs
                .push(self.glyph(letter, Some(image.cropped(corner.x, corner.y, cell.x, cell.y))));
        }
        if glyphs.iter().all(|glyph| glyph.pixels.is_none()) {
            return Err("none of its letters has any pixels".to_owned());
        }
        glyphs.push(self.glyph(' ', None));
        glyphs.sort_by_key(|glyph| glyph.letter);
        glyphs.dedup_by_key(|glyph| glyph.letter);
        let height = cell.y as f32;
        let base = self.baseline.map_or(height, |pixels| f32::from(pixels).min(height));
        Ok(BitmapFontData { size: height, line_height: height, base, glyphs, kernings: Vec::new() })
    }

    fn glyph(&self, letter: char, pixels: Option<Pixels>) -> BitmapGlyph {
        let cell = self.grid.cell;
        let has_ink = |&x: &u32| pixels.iter().any(|it| (0..cell.y).any(|y| it.get(x, y).a > 0));
        let ink = (0..cell.x).find(has_ink).zip((0..cell.x).rfind(has_ink));
        let (left, advance) = match (self.gap, ink) {
            (None, _) => (0, cell.x),
            (Some(gap), Some((first, last))) => (first, last + 1 - first + u32::from(gap)),
            (Some(_), None) => (0, cell.x.div_ceil(2)),
        };
        let (pixels, offset) = (pixels.filter(|_| ink.is_some()), IVec2::NEG_X * left as i32);
        BitmapGlyph { letter, pixels, offset, advance: advance as i32 }
    }
}
