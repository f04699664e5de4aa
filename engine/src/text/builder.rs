use std::fmt;

use glam::{Vec2, vec2};

use super::{Align, Font, InlineImage, ShapingOptions, SpanStyle};
use crate::image::Image;
use crate::math::{Blend, Color};

const MAX_IMAGE_SCALE: f32 = 1024.0;

/// A piece of a [`Text`] with a colour or style of its own, or an image among its words.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Span<'a> {
    pub(super) text: &'a str,
    pub(super) color: Option<Color>,
    pub(super) bold: bool,
    pub(super) italic: bool,
    pub(super) image: Option<InlineImage>,
}

impl<'a> Span<'a> {
    /// A piece in the text's own colour and weight.
    pub const fn new(text: &'a str) -> Self {
        Self { text, color: None, bold: false, italic: false, image: None }
    }

    /// An image, such as a key cap or a heart, that wraps with the words and counts as one character.
    ///
    /// It has its own size in logical pixels, and is centred on its line, which grows to fit it.
    /// It keeps its colours, unless the span is given one, and has no outline or shadow.
    pub const fn image(image: Image) -> Self {
        Self::scaled_image(image, 1.0)
    }

    /// An [`image`](Self::image) at a multiple of its size.
    pub const fn scaled_image(image: Image, scale: f32) -> Self {
        let image = InlineImage { image, scale: scale.max(0.0).min(MAX_IMAGE_SCALE).to_bits() };
        Self { image: Some(image), ..Self::new(InlineImage::PLACEHOLDER) }
    }

    /// Gives it a colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Makes it bold.
    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Makes it [italic](Text::italic).
    pub const fn italic(self) -> Self {
        Self { italic: true, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Content<'a> {
    Plain(&'a str),
    Spans(&'a [Span<'a>]),
    Formatted(fmt::Arguments<'a>),
    Stored(&'a str, &'a [SpanStyle]),
}

/// All of a text's settings, apart from its string and spans.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    pub options: ShapingOptions,
    pub position: Vec2,
    pub pivot: Vec2,
    pub color: Color,
    pub opacity: f32,
    pub shadow: Option<(Color, Vec2)>,
    pub outline: Option<(Color, f32)>,
    pub revealed: Option<usize>,
    pub radians: f32,
    pub scale: f32,
    pub blend: Blend,
    pub is_lit: bool,
    pub is_shaded: bool,
}

/// A string with a position and style. Sizes are logical pixels; glyphs are drawn in real ones.
///
/// Text is shaped when it is first drawn, and not again while it stays in use: moving, fading,
/// revealing and [`color`](Self::color) are free. There is no markup, so any string is safe.
///
/// ```
/// # use sprightly::prelude::*;
/// # let (mut list, hp) = (DrawList::new(), 3);
/// const BODY: Text = Text::new("").size(8.0).color(Color::hex(0xf4ecd8));
/// list.draw(Text::format(format_args!("{hp} HP")).like(BODY).at(4.0, 4.0));
/// list.draw(Text::spans(&[Span::new("Mind the "), Span::new("gap").bold()]).at(4.0, 20.0));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "text does nothing until it is drawn"]
pub struct Text<'a> {
    pub(super) content: Content<'a>,
    pub(crate) style: TextStyle,
}

impl<'a> Text<'a> {
    /// White Noto Sans, 12 pixels high, with its top-left corner at the origin.
    pub const fn new(text: &'a str) -> Self {
        let style = TextStyle {
            options: ShapingOptions::DEFAULT,
            position: Vec2::ZERO,
            pivot: Vec2::ZERO,
            color: Color::WHITE,
            opacity: 1.0,
            shadow: None,
            outline: None,
            revealed: None,
            radians: 0.0,
            scale: 1.0,
            blend: Blend::Over,
            is_lit: false,
            is_shaded: false,
        };
        Self { content: Content::Plain(text), style }
    }

    /// Text in several colours or styles, or with images in it.
    pub const fn spans(spans: &'a [Span<'a>]) -> Self {
        Self { content: Content::Spans(spans), ..Self::new("") }
    }

    /// Text from `format_args!`, written straight into the draw list with no allocation.
    pub const fn format(arguments: fmt::Arguments<'a>) -> Self {
        Self { content: Content::Formatted(arguments), ..Self::new("") }
    }

    pub(crate) fn stored(text: &'a str, spans: &'a [SpanStyle], style: TextStyle) -> Self {
        Self { content: Content::Stored(text, spans), style }
    }

    /// Copies every setting from `style`, and keeps its own string.
    pub const fn like(self, style: Text<'_>) -> Self {
        Self { style: style.style, ..self }
    }

    /// Puts its pivot, by default the top-left corner, on `(x, y)`.
    pub const fn at(mut self, x: f32, y: f32) -> Self {
        self.style.position = vec2(x, y);
        self
    }

    /// Sets the point of its box that sits on its position: `(0.5, 0.5)` centres it there.
    /// The box is as wide as the [wrap](Self::wrap) width, or else as the longest line.
    pub const fn pivot(mut self, x: f32, y: f32) -> Self {
        self.style.pivot = vec2(x, y);
        self
    }

    /// Turns it clockwise about its pivot.
    pub const fn rotated(mut self, radians: f32) -> Self {
        self.style.radians += radians;
        self
    }

    /// Multiplies its size about its pivot. It stays sharp, and unlike with [`size`](Self::size),
    /// its lines break where they did.
    pub const fn scaled(mut self, scale: f32) -> Self {
        self.style.scale *= scale;
        self
    }

    /// Sets the font size. At zero or below nothing is drawn.
    pub const fn size(mut self, size: f32) -> Self {
        self.style.options.size = size;
        self
    }

    /// The font size that it has.
    pub const fn font_size(&self) -> f32 {
        self.style.options.size
    }

    /// Sets the distance between lines, as a multiple of the size. The default is 1.3.
    pub const fn line_height(mut self, line_height: f32) -> Self {
        self.style.options.line_height = line_height;
        self
    }

    /// Sets the font. Characters that it lacks come from any other loaded font.
    pub const fn font(mut self, font: Font) -> Self {
        self.style.options.font = font;
        self
    }

    /// Uses the font's bold face, if one is loaded, or a variable font's bold weight.
    pub const fn bold(mut self) -> Self {
        self.style.options.bold = true;
        self
    }

    /// Adds this many logical pixels after each letter, which also parts ligatures and joined
    /// scripts. A negative amount tightens it, by at most a quarter of its size.
    pub const fn letter_spacing(mut self, pixels: f32) -> Self {
        self.style.options.letter_spacing = if pixels.is_finite() { pixels } else { 0.0 };
        self
    }

    /// Uses the font's italic face if one is loaded, and otherwise slants its letters.
    pub const fn italic(mut self) -> Self {
        self.style.options.italic = true;
        self
    }

    /// Makes it take the current [lighting](crate::Lighting), as a sign in a dark room should.
    pub const fn lit(mut self, is_lit: bool) -> Self {
        self.style.is_lit = is_lit;
        self
    }

    /// Makes it take the current [material](crate::DrawList::set_material). The shader sees the
    /// whole text as one image, in real pixels.
    pub const fn shaded(mut self, is_shaded: bool) -> Self {
        self.style.is_shaded = is_shaded;
        self
    }

    /// Breaks lines to fit `width`: between words, or within one that is too long.
    pub const fn wrap(mut self, width: f32) -> Self {
        self.style.options.wrap = if width.is_finite() { Some(width.max(0.0)) } else { None };
        self
    }

    /// Sets how lines sit in its box.
    pub const fn align(mut self, align: Align) -> Self {
        self.style.options.align = align;
        self
    }

    /// Sets the colour of whatever has no span colour.
    pub const fn color(mut self, color: Color) -> Self {
        self.style.color = color;
        self
    }

    /// Sets the opacity of all of it, from 0 to 1.
    pub const fn opacity(mut self, opacity: f32) -> Self {
        self.style.opacity = opacity;
        self
    }

    /// Sets its blend mode. Its letters, outline and shadow blend as one picture.
    pub const fn blend(mut self, blend: Blend) -> Self {
        self.style.blend = blend;
        self
    }

    /// Draws a copy in `color` behind it, shifted by `offset`.
    pub const fn shadow(mut self, color: Color, offset: Vec2) -> Self {
        self.style.shadow = Some((color, offset));
        self
    }

    /// Outlines each letter in `color`. The outline is at least one real pixel wide. For a pixel
    /// font, it is a whole number of the font's own pixels.
    pub const fn outline(mut self, color: Color, width: f32) -> Self {
        self.style.outline = if width > 0.0 { Some((color, width)) } else { None };
        self
    }

    /// Shows only the first `count` characters (grapheme clusters), each in its final place.
    pub const fn revealed(mut self, count: usize) -> Self {
        self.style.revealed = Some(count);
        self
    }
}
