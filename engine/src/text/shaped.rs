use std::ops::Range;

use glam::{Vec2, vec2};
use glyphon::cosmic_text::{self, FeatureTag, FontFeatures, LineEnding};
use glyphon::{
    Attrs, AttrsList, Buffer, BufferLine, LayoutGlyph, LayoutRun, Metrics, Shaping, Wrap,
};

use super::fonts::Fonts;
use super::hanging_spaces::hang_spaces;
use super::{Align, InlineImage, ShapingInput, SpanStyle};
use crate::math::{Color, Rect};

/// An image is a character of this font size, which letter spacing widens to the image's width.
const IMAGE_FONT_SIZE: f32 = 1.0 / 256.0;

/// One text's glyphs, positioned in logical pixels, so that line breaks hold at every scale.
pub(crate) struct Shaped {
    pub buffer: Buffer,
    /// The longest line's width, and the height of all lines.
    pub size: Vec2,
    /// The bounds of everything visible, which can extend outside `size`.
    pub ink: Rect,
    /// How far above or below its baseline any glyph shows.
    pub reach: f32,
    /// How far from the middle of its cell any glyph or image shows, along either axis.
    pub glyph_reach: f32,
    pub glyph_count: usize,
    /// Whether it has an image, a colour glyph or one of a pixel font, or is a copy.
    pub needs_sprites: bool,
    /// The size of the largest pixel of any pixel font in it, or zero.
    pub font_pixel: f32,
    /// Where each of the buffer's paragraphs starts in the text.
    paragraph_starts: Vec<usize>,
    /// Whether its glyphs are in `copied`. Only the shaper can fill `buffer`, which glyphon draws.
    pub is_copy: bool,
    copied: CopiedLine,
}

/// The only line of some text.
#[derive(Default)]
struct CopiedLine {
    glyphs: Vec<LayoutGlyph>,
    baseline: f32,
    width: f32,
    height: f32,
    is_rtl: bool,
}

impl CopiedLine {
    fn run(&self) -> LayoutRun<'_> {
        LayoutRun {
            line_i: 0,
            text: "",
            rtl: self.is_rtl,
            glyphs: &self.glyphs,
            decorations: &[],
            line_y: self.baseline,
            line_top: 0.0,
            line_height: self.height,
            line_w: self.width,
        }
    }
}

impl Shaped {
    pub fn new() -> Self {
        Self {
            buffer: Buffer::new_empty(Metrics::new(1.0, 1.0)),
            size: Vec2::ZERO,
            ink: Rect::NOTHING,
            reach: 0.0,
            glyph_reach: 0.0,
            glyph_count: 0,
            needs_sprites: false,
            font_pixel: 0.0,
            paragraph_starts: Vec::new(),
            is_copy: false,
            copied: CopiedLine::default(),
        }
    }

    /// Replaces the glyphs, reusing their buffers. The input's options must be drawable.
    pub fn reshape(&mut self, fonts: &mut Fonts, input: ShapingInput<'_>) {
        let options = input.options;
        self.buffer.set_metrics(Metrics::relative(options.size, options.line_height));
        self.buffer.set_wrap(if options.wrap.is_some() { Wrap::WordOrGlyph } else { Wrap::None });
        self.buffer.set_size(options.wrap, None);
        self.set_paragraphs(fonts, input);
        self.buffer.shape_until_scroll(&mut fonts.system, false);
        if options.wrap.is_some() {
            hang_spaces(&mut self.buffer, &mut fonts.system);
        }
        self.size = self.buffer.layout_runs().fold(Vec2::ZERO, |size, line| {
            // A space that ends a paragraph can hang past the wrap width, and takes no room.
            let limit = options.wrap.filter(|_| line.glyphs.len() > 1).unwrap_or(f32::INFINITY);
            size.max(vec2(line.line_w.min(limit), line.line_top + line.line_height))
        });
        if options.wrap.is_none() && self.paragraph_starts.len() > 1 {
            // With no width each paragraph would align to itself, so use the widest line's.
            self.buffer.set_size(Some(self.size.x), None);
            self.buffer.shape_until_scroll(&mut fonts.system, false);
        }
        (self.ink, self.glyph_count, self.needs_sprites) = (Rect::NOTHING, 0, false);
        (self.reach, self.glyph_reach, self.font_pixel, self.is_copy) = (0.0, 0.0, 0.0, false);
        for line in self.buffer.layout_runs() {
            self.glyph_count += line.glyphs.len();
            for glyph in line.glyphs {
                if let Some((_, area)) = inline_image(input.spans, &line, glyph) {
                    (self.ink, self.needs_sprites) = (self.ink.union(area), true);
                    self.glyph_reach = self.glyph_reach.max(area.size().max_element());
                    continue;
                }
                let origin = vec2(glyph.x, line.line_y + glyph.y)
                    + vec2(glyph.x_offset, -glyph.y_offset) * options.size;
                let ink = fonts.ink(glyph);
                let bounds = ink.bounds.scaled(options.size).moved(origin);
                self.ink = self.ink.union(bounds);
                self.reach =
                    self.reach.max(line.line_y - bounds.min.y).max(bounds.max.y - line.line_y);
                let middle = middle_of(&line, glyph);
                let furthest = (middle - bounds.min).max(bounds.max - middle);
                self.glyph_reach = self.glyph_reach.max(furthest.max_element());
                self.needs_sprites |= ink.is_colored || ink.design_size.is_some();
                if let Some(design_size) = ink.design_size {
                    self.font_pixel = self.font_pixel.max(options.size / design_size);
                }
            }
        }
    }

    /// Becomes a copy of `other`, whose only line is `line`. Returns the glyphs, to be edited.
    pub(super) fn copy(&mut self, other: &Self, line: &LayoutRun<'_>) -> &mut [LayoutGlyph] {
        (self.size, self.ink, self.reach) = (other.size, other.ink, other.reach);
        (self.glyph_count, self.font_pixel) = (other.glyph_count, other.font_pixel);
        (self.glyph_reach, self.is_copy, self.needs_sprites) = (other.glyph_reach, true, true);
        let mut glyphs = std::mem::take(&mut self.copied.glyphs);
        line.glyphs.clone_into(&mut glyphs);
        let LayoutRun { line_y: baseline, line_w: width, line_height: height, rtl: is_rtl, .. } =
            *line;
        self.copied = CopiedLine { glyphs, baseline, width, height, is_rtl };
        &mut self.copied.glyphs
    }

    /// Each wrapped line, with the byte offset in the text that its glyphs' ranges are relative to.
    /// A copy's line has no `text`.
    pub fn lines(&self) -> impl Iterator<Item = (LayoutRun<'_>, usize)> {
        let shaped = (!self.is_copy).then(|| self.buffer.layout_runs()).into_iter().flatten();
        let shaped = shaped.map(|line| {
            let start = self.paragraph_starts[line.line_i];
            (line, start)
        });
        shaped.chain(self.is_copy.then(|| (self.copied.run(), 0)))
    }

    pub(super) fn only_line(&self) -> Option<LayoutRun<'_>> {
        let mut lines = self.lines();
        lines.next().filter(|_| lines.next().is_none()).map(|(line, _)| line)
    }

    /// The byte offset in the text at which each wrapped line starts.
    pub fn line_starts(&self) -> impl Iterator<Item = usize> {
        self.lines().map(|(line, offset)| {
            offset + line.glyphs.iter().map(|glyph| glyph.start).min().unwrap_or(0)
        })
    }

    fn set_paragraphs(&mut self, fonts: &Fonts, input: ShapingInput<'_>) {
        let ShapingInput { text, spans, options } = input;
        let attributes_of = |bold, italic| {
            let face =
                fonts.attributes(options.font, options.bold || bold, options.italic || italic);
            spaced(face, options.letter_spacing / options.size)
        };
        let plain = attributes_of(false, false);
        // Finding a face can search every font, so each of the four styles is found once.
        let mut styles = [[Some(plain.clone()), None], [None, None]];
        self.paragraph_starts.clear();
        for (index, paragraph) in paragraphs(text).enumerate() {
            let mut attributes = AttrsList::new(&plain);
            let mut start = 0;
            let first = spans.partition_point(|span| span.end <= paragraph.start);
            for (span, number) in spans[first..].iter().zip(first + 1..) {
                if start == paragraph.len() {
                    break;
                }
                let end = span.end.min(paragraph.end) - paragraph.start;
                let style = &mut styles[usize::from(span.bold)][usize::from(span.italic)];
                let mut styled =
                    style.get_or_insert_with(|| attributes_of(span.bold, span.italic)).clone();
                if let Some(size) = span.image.map(InlineImage::size) {
                    let metrics = Metrics::new(
                        IMAGE_FONT_SIZE,
                        size.y.max(options.size * options.line_height),
                    );
                    styled = styled
                        .metrics(metrics)
                        .letter_spacing(size.x / IMAGE_FONT_SIZE)
                        .metadata(number);
                }
                styled.color_opt = span.color.map(glyph_color);
                attributes.add_span(start..end, &styled);
                start = end;
            }
            self.paragraph_starts.push(paragraph.start);
            let (string, ending, shaping) = (&text[paragraph], LineEnding::None, Shaping::Advanced);
            match self.buffer.lines.get_mut(index) {
                Some(line) => line.reset_new(string, ending, attributes, shaping),
                None => {
                    self.buffer.lines.push(BufferLine::new(string, ending, attributes, shaping))
                }
            }
            self.buffer.lines[index].set_align(match options.align {
                Align::Start => None,
                Align::Left => Some(cosmic_text::Align::Left),
                Align::Center => Some(cosmic_text::Align::Center),
                Align::Right => Some(cosmic_text::Align::Right),
            });
        }
        self.buffer.lines.truncate(self.paragraph_starts.len());
    }
}

/// `spacing` is a fraction of the font size.
fn spaced(attributes: Attrs<'_>, spacing: f32) -> Attrs<'_> {
    if spacing == 0.0 {
        return attributes;
    }
    let mut features = FontFeatures::new();
    features.disable(FeatureTag::STANDARD_LIGATURES);
    attributes.letter_spacing(spacing.clamp(-0.25, 1e3)).font_features(features)
}

/// The point that a glyph turns about.
#[inline]
pub(crate) fn middle_of(line: &LayoutRun<'_>, glyph: &LayoutGlyph) -> Vec2 {
    vec2(glyph.x + glyph.w / 2.0, line.line_top + line.line_height / 2.0)
}

/// The image that a glyph stands for, if it does, and its area in the text.
pub(crate) fn inline_image(
    spans: &[SpanStyle],
    line: &LayoutRun<'_>,
    glyph: &LayoutGlyph,
) -> Option<(InlineImage, Rect)> {
    let image = spans.get(glyph.metadata.checked_sub(1)?)?.image?;
    let top = line.line_top + (line.line_height - image.size().y) / 2.0;
    Some((image, Rect::from_corner(vec2(glyph.x, top), image.size())))
}

pub(crate) fn glyph_color(color: Color) -> glyphon::Color {
    glyphon::Color::rgba(color.r, color.g, color.b, color.a)
}

/// Splits at every Unicode paragraph separator, since the shaper panics on one within a line.
fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    const SEPARATORS: [char; 8] =
        ['\n', '\r', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];
    let mut next_start = Some(0);
    std::iter::from_fn(move || {
        let start = next_start?;
        let found = text[start..].match_indices(SEPARATORS).next();
        let end = found.map_or(text.len(), |(offset, _)| start + offset);
        next_start = found.map(|(_, separator)| {
            end + if text[end..].starts_with("\r\n") { 2 } else { separator.len() }
        });
        Some(start..end)
    })
}
