//! Fonts, shaping strings into positioned glyphs, and the glyphs that are drawn as sprites.
//! Nothing here touches the GPU.

mod bitmap;
pub(crate) mod bitmap_data;
mod bitmap_font;
pub(crate) mod builder;
pub(crate) mod cache;
pub(crate) mod composite;
mod digits;
pub(crate) mod fonts;
pub(crate) mod glyph;
pub(crate) mod glyph_cache;
pub(crate) mod glyph_sprite;
mod grid_font;
mod hanging_spaces;
pub(crate) mod resizing;
pub(crate) mod shaped;
pub(crate) mod store;
pub(crate) mod system;

use std::hash::{Hash, Hasher};

use glam::Vec2;

pub use self::builder::{Span, Text};
pub use self::fonts::Font;
pub use self::glyph::{EachGlyph, Glyph};
pub use self::grid_font::GridFont;
use crate::image::Image;
use crate::math::Color;

/// How the lines of a text sit in its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Where reading starts: left, or right for a right-to-left paragraph.
    #[default]
    Start,
    /// Against the left edge.
    Left,
    /// In the middle.
    Center,
    /// Against the right edge.
    Right,
}

/// The settings that decide where glyphs go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShapingOptions {
    pub font: Font,
    pub size: f32,
    pub line_height: f32,
    /// Always finite.
    pub letter_spacing: f32,
    pub wrap: Option<f32>,
    pub align: Align,
    pub bold: bool,
    pub italic: bool,
}

impl ShapingOptions {
    pub const DEFAULT: Self = Self {
        font: Font::NOTO_SANS,
        size: 12.0,
        line_height: 1.3,
        letter_spacing: 0.0,
        wrap: None,
        align: Align::Start,
        bold: false,
        italic: false,
    };

    /// False for the sizes at which cosmic-text would panic or overflow.
    pub fn is_drawable(&self) -> bool {
        (1e-3..1e6).contains(&self.size) && (1e-3..1e3).contains(&self.line_height)
    }
}

impl Hash for ShapingOptions {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Each text is hashed twice a frame, and a few wide writes cost less than many narrow ones.
        let numbers = [self.size, self.line_height, self.letter_spacing, self.wrap.unwrap_or(-1.0)];
        let style = (self.align as u8) << 2 | u8::from(self.bold) << 1 | u8::from(self.italic);
        (bytemuck::cast::<_, u128>(numbers), self.font, style).hash(state);
    }
}

/// A span's style, from the previous span's end up to byte `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SpanStyle {
    pub end: usize,
    pub color: Option<Color>,
    pub bold: bool,
    pub italic: bool,
    pub image: Option<InlineImage>,
}

/// An image that stands in a text as one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InlineImage {
    pub image: Image,
    /// The bits of an `f32`, so that it can be hashed.
    pub scale: u32,
}

impl InlineImage {
    /// U+FFFC, the object replacement character. A line can break on either side of it.
    pub const PLACEHOLDER: &str = "\u{fffc}";

    /// In logical pixels.
    pub fn size(self) -> Vec2 {
        self.image.size() * f32::from_bits(self.scale)
    }
}

/// All that shaping depends on.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct ShapingInput<'a> {
    pub text: &'a str,
    pub spans: &'a [SpanStyle],
    pub options: ShapingOptions,
}
