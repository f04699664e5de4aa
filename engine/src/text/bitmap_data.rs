//! A bitmap font as plain data, which every bitmap font format reads into.

use glam::IVec2;

use crate::image::Pixels;

/// Every length is in the font's own pixels, and fits in an `i16`.
#[derive(Debug, PartialEq)]
pub(crate) struct BitmapFontData {
    /// The font size at which a pixel of a glyph is one pixel. It is at least 1.
    pub size: f32,
    /// From the top of one line to the top of the next. It is at least 1.
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub base: f32,
    /// At least one, sorted by letter, with no letter twice. U+FFFD is for missing letters.
    pub glyphs: Vec<BitmapGlyph>,
    /// What to add to the first letter's advance when the second follows it.
    pub kernings: Vec<(char, char, i16)>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct BitmapGlyph {
    pub letter: char,
    /// Straight RGBA, to be multiplied by the text's colour. A blank glyph has none.
    pub pixels: Option<Pixels>,
    /// From the pen, at the top of the line, to the top-left corner of `pixels`.
    pub offset: IVec2,
    pub advance: i32,
}
