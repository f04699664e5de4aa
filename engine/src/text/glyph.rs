//! Moving, turning and colouring the characters of a text one by one.

use glam::Vec2;

use super::Text;
use crate::math::Color;

/// One character of a text, and how it differs from its usual look. See [`Text::each_glyph`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Glyph {
    index: usize,
    pub(crate) span: usize,
    letter: char,
    /// Where it starts in the text.
    pub(crate) byte: usize,
    pub(crate) offset: Vec2,
    pub(crate) radians: f32,
    pub(crate) scale: f32,
    pub(crate) color: Option<Color>,
    pub(crate) opacity: f32,
}

impl Glyph {
    pub(super) fn new(index: usize, span: usize, letter: char, byte: usize) -> Self {
        Self {
            index,
            span,
            letter,
            byte,
            offset: Vec2::ZERO,
            radians: 0.0,
            scale: 1.0,
            color: None,
            opacity: 1.0,
        }
    }

    /// How many characters (grapheme clusters) come before it, as [`Text::revealed`] counts them.
    pub fn index(self) -> usize {
        self.index
    }

    /// The index of the [`Span`](crate::Span) that it is in, or 0 if the text has none.
    pub fn span_index(self) -> usize {
        self.span
    }

    /// Its first code point.
    pub fn character(self) -> char {
        self.letter
    }

    /// Shifts it by `offset`, in the text's own units.
    pub fn moved(self, offset: Vec2) -> Self {
        Self { offset: self.offset + offset, ..self }
    }

    /// Turns it clockwise about its middle.
    pub fn rotated(self, radians: f32) -> Self {
        Self { radians: self.radians + radians, ..self }
    }

    /// Multiplies its size about its middle. It is not rasterised again, so above 1 it softens.
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale: self.scale * scale, ..self }
    }

    /// Replaces its colour.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Multiplies the opacity of it, its outline and its shadow, from 0 to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub(crate) fn is_upright(&self) -> bool {
        (self.radians, self.scale) == (0.0, 1.0)
    }
}

/// A text or a box whose characters are changed one by one, from [`Text::each_glyph`] or
/// [`PlacedBox::each_glyph`](crate::PlacedBox::each_glyph).
#[derive(Clone, Copy, Debug)]
#[must_use = "text does nothing until it is drawn"]
pub struct EachGlyph<Drawn, Change> {
    pub(crate) drawn: Drawn,
    pub(crate) change: Change,
}

impl<'a> Text<'a> {
    /// Lets `change` move, turn, scale, colour or fade each character, for waves and shakes. The
    /// layout stays as it is, so nothing is shaped again. A ligature goes with its first character.
    ///
    /// ```
    /// # use sprightly::prelude::*;
    /// # let (mut list, seconds) = (DrawList::new(), 1.0);
    /// list.draw(Text::new("Boo-oo-oo").at(8.0, 8.0).each_glyph(|glyph| {
    ///     glyph.moved(vec2(0.0, 2.0 * (6.0 * seconds + glyph.index() as f32).sin()))
    /// }));
    /// ```
    pub fn each_glyph<Change: FnMut(Glyph) -> Glyph>(
        self,
        change: Change,
    ) -> EachGlyph<Text<'a>, Change> {
        EachGlyph { drawn: self, change }
    }
}
