//! Places the draw list's texts in the window, as runs of shaped glyphs for glyphon to draw.

use std::ops::Range;

use glam::{Vec2, bvec2, vec2};
use glyphon::LayoutGlyph;
use unicode_segmentation::UnicodeSegmentation;

use super::plan::ResolvedView;
use crate::math::{Color, Rect};
use crate::text::builder::TextStyle;
use crate::text::cache::ShapedId;
use crate::text::custom_glyphs::GlyphEffect;
use crate::text::shaped::Shaped;
use crate::text::system::TextSystem;
use crate::text::{ShapingInput, SpanStyle};

/// The largest font size in real pixels. Larger glyphs would not fit in every backend's textures.
pub(crate) const MAX_TEXT_PX: f32 = 1024.0;
/// How far hinting and rounding can move a glyph's edge.
const HINT_SLACK_PX: f32 = 2.0;
const MAX_OUTLINE_PX: f32 = 32.0;

/// One pass over a shaped text: its letters, outline or shadow, at one position and clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlacedRun {
    pub shaped: ShapedId,
    pub corner_px: Vec2,
    pub scale: f32,
    pub clip_px: Rect,
    pub color: Color,
    /// `None` if glyphon can rasterise the glyphs itself.
    pub custom_effect: Option<GlyphEffect>,
}

/// What to do with the colours of a text's spans. They are baked in by shaping, so shadows and
/// fades use copies with no span colours, which are shaped once and then take the run's colour.
#[derive(Clone, Copy)]
enum SpanColors {
    AsWritten,
    Ignored,
    /// Draws only the spans of this colour, in the run's colour, and makes the rest transparent.
    Only(Option<Color>),
}

#[derive(Default)]
pub(crate) struct TextLayout {
    runs: Vec<PlacedRun>,
    /// For each placed text, the index in `runs` at which its runs end.
    ends: Vec<usize>,
    /// The font size, in real pixels, of a text that was left out for being too large.
    pub oversized_px: Option<f32>,
    spans: Vec<SpanStyle>,
    /// Scratch space: the revealed parts of the text being placed, relative to its top-left corner.
    reveal_clips: Vec<Rect>,
}

impl TextLayout {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.ends.clear();
        self.oversized_px = None;
    }

    pub fn runs(&self, texts: Range<usize>) -> &[PlacedRun] {
        let start = texts.start.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.runs[start..self.ends[texts.end - 1]]
    }

    /// Returns the pixels that the text may touch, or `None` if it shows nothing and is left out.
    pub fn place(
        &mut self,
        TextSystem { cache, fonts, .. }: &mut TextSystem,
        (input, style): (ShapingInput<'_>, &TextStyle),
        view: ResolvedView,
    ) -> Option<Rect> {
        let ResolvedView { projection, scissor_px, .. } = view;
        let scale = projection.scale;
        let opacity = Color::WHITE.faded(style.opacity).a;
        if opacity == 0 {
            return None;
        }
        let size_px = input.options.size * scale;
        if size_px > MAX_TEXT_PX && input.options.size.is_finite() {
            self.oversized_px = Some(size_px);
            return None;
        }
        let as_written = cache.shape(fonts, input)?;
        let shaped = cache.get(as_written);
        let size = vec2(input.options.wrap.unwrap_or(shaped.size.x), shaped.size.y);
        let corner_px = projection.offset_px + projection.snap(style.position * scale)
            - projection.snap(style.pivot * size * scale);
        let shadow = style.shadow.map(|(color, offset)| (color, (offset * scale).round()));
        let shadow = shadow.filter(|(_, offset_px)| offset_px.is_finite());
        let width_px = |width: f32| (width * scale).round().clamp(1.0, MAX_OUTLINE_PX);
        let outline_px = style.outline.map_or(0.0, |(_, width)| width_px(width));
        // A pixel font is never drawn below its design size, so it can be larger than measured.
        let slack_px = if shaped.needs_custom_glyphs { size_px + 16.0 } else { 0.0 };
        let ink_px =
            shaped.ink.scaled(scale).moved(corner_px).grown(HINT_SLACK_PX + outline_px + slack_px);
        let needs_custom_glyphs = shaped.needs_custom_glyphs;
        let touched_px =
            shadow.map_or(ink_px, |(_, offset_px)| ink_px.union(ink_px.moved(offset_px)));
        if !corner_px.is_finite() || !touched_px.overlaps(scissor_px) {
            return None;
        }
        self.find_reveal_clips(shaped, input.text, style.revealed);

        let is_colored = input.spans.iter().any(|span| span.color.is_some());
        let mut add = |colors: SpanColors, effect: GlyphEffect, color: Color, corner_px: Vec2| {
            // Glyphs this far off screen would overflow glyphon's integer positions.
            if corner_px.abs().max_element() > 1e8 {
                return;
            }
            let mut shaped = as_written;
            if is_colored && !matches!(colors, SpanColors::AsWritten) {
                let is_hidden = |color| matches!(colors, SpanColors::Only(shown) if shown != color);
                let recolor = |span: &SpanStyle| SpanStyle {
                    color: is_hidden(span.color).then_some(Color::TRANSPARENT),
                    ..*span
                };
                self.spans.clear();
                self.spans.extend(input.spans.iter().map(recolor));
                let recolored = ShapingInput { spans: &self.spans, ..input };
                shaped = cache.shape(fonts, recolored).unwrap_or(as_written);
            }
            let is_plain = matches!(effect, GlyphEffect::Plain | GlyphEffect::Silhouette(0))
                && !needs_custom_glyphs;
            let custom_effect = (!is_plain).then_some(effect);
            let color = color.faded(style.opacity);
            for clip in &self.reveal_clips {
                let Rect { min, max } = clip.scaled(scale).moved(corner_px);
                let clip_px = Rect { min: min.round(), max: max.round() }.intersection(scissor_px);
                self.runs.push(PlacedRun {
                    shaped,
                    corner_px,
                    scale,
                    clip_px,
                    color,
                    custom_effect,
                });
            }
        };
        if let Some((color, offset_px)) = shadow {
            let silhouette = GlyphEffect::Silhouette(outline_px as u8);
            add(SpanColors::Ignored, silhouette, color, corner_px + offset_px);
        }
        if let Some((color, _)) = style.outline {
            add(SpanColors::Ignored, GlyphEffect::Outline(outline_px as u8), color, corner_px);
        }
        if is_colored && opacity < 255 {
            for (index, span) in input.spans.iter().enumerate() {
                if input.spans[..index].iter().all(|earlier| earlier.color != span.color) {
                    let color = span.color.unwrap_or(style.color);
                    add(SpanColors::Only(span.color), GlyphEffect::Plain, color, corner_px);
                }
            }
        } else {
            add(SpanColors::AsWritten, GlyphEffect::Plain, style.color, corner_px);
        }
        self.ends.push(self.runs.len());
        Some(touched_px.intersection(scissor_px))
    }

    /// Finds the rectangles that show the revealed characters. Clipping the whole text's layout
    /// keeps letters from moving as more appear.
    fn find_reveal_clips(&mut self, shaped: &Shaped, text: &str, revealed: Option<usize>) {
        self.reveal_clips.clear();
        let first_hidden = revealed.and_then(|count| text.grapheme_indices(true).nth(count));
        let last_line = first_hidden.and_then(|(hidden, _)| {
            let (line, offset) = shaped.lines().find(|(line, offset)| {
                line.glyphs.iter().any(|glyph| offset + glyph.start >= hidden)
            })?;
            Some((line, hidden.saturating_sub(offset)))
        });
        let Some((line, hidden)) = last_line else {
            return self.reveal_clips.push(Rect::EVERYWHERE);
        };
        if line.line_top > 0.0 {
            let max = vec2(Rect::EVERYWHERE.max.x, line.line_top);
            self.reveal_clips.push(Rect { max, ..Rect::EVERYWHERE });
        }
        // In bidirectional text, the revealed glyphs of a line may not be next to each other.
        let shown =
            line.glyphs.chunk_by(|a, b| (a.start < hidden, a.level) == (b.start < hidden, b.level));
        let cell =
            |glyph: &LayoutGlyph| Rect::new(glyph.x, line.line_top, glyph.w, line.line_height);
        let cells =
            |glyphs: &[LayoutGlyph]| glyphs.iter().map(cell).fold(Rect::NOTHING, Rect::union);
        let whole = cells(line.glyphs);
        let is_first = line.line_top == 0.0;
        let is_last = shaped.lines().all(|(other, _)| other.line_top <= line.line_top);
        for glyphs in shown.filter(|glyphs| glyphs[0].start < hidden) {
            // A side with no neighbour stays unclipped, so that outlines and overhangs show.
            let Rect { min, max } = cells(glyphs);
            self.reveal_clips.push(Rect {
                min: Vec2::select(bvec2(min.x <= whole.min.x, is_first), Rect::EVERYWHERE.min, min),
                max: Vec2::select(bvec2(max.x >= whole.max.x, is_last), Rect::EVERYWHERE.max, max),
            });
        }
    }
}
