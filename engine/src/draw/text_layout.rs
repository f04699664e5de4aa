//! Turns the draw list's texts into areas of shaped glyphs in window pixels.

use std::ops::Range;

use glam::{Vec2, bvec2, vec2};
use glyphon::LayoutGlyph;
use unicode_segmentation::UnicodeSegmentation;

use super::plan::Lens;
use crate::math::{Color, Rect};
use crate::text::builder::Look;
use crate::text::cache::{ShapeCache, ShapedId};
use crate::text::custom_glyphs::Form;
use crate::text::fonts::Fonts;
use crate::text::shaped::Shaped;
use crate::text::{SpanEnd, Wording};

/// Larger glyphs would not fit the smallest texture that a backend may offer.
pub(crate) const MAX_TEXT_PX: f32 = 1024.0;
/// How far hinting and rounding can move a glyph's edge.
const HINT_SLACK_PX: f32 = 2.0;
const MAX_OUTLINE_PX: f32 = 32.0;

/// Shaped glyphs at one place, in one colour apart from the spans' own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub shaped: ShapedId,
    pub corner_px: Vec2,
    pub scale: f32,
    pub clip_px: Rect,
    pub color: Color,
    /// `None` where glyphon's own glyphs will do.
    pub stamped: Option<Form>,
}

/// Which glyphs an area shows. A span's colour is fixed by shaping, so a shadow or a fade works on
/// copies whose colours are left open, which are shaped once and then serve for any opacity.
#[derive(Clone, Copy)]
enum Ink {
    AsWritten,
    AllOpen,
    /// Leaves glyphs of this span colour open and makes the rest transparent.
    Only(Option<Color>),
}

#[derive(Default)]
pub(crate) struct TextLayout {
    areas: Vec<Area>,
    /// For each placed text, the end of its areas.
    ends: Vec<usize>,
    /// The size of a text that was left out for being too large.
    pub oversized_px: Option<f32>,
    spans: Vec<SpanEnd>,
    /// The shown parts of the text being placed, from its top-left corner.
    windows: Vec<Rect>,
}

impl TextLayout {
    pub fn clear(&mut self) {
        self.areas.clear();
        self.ends.clear();
        self.oversized_px = None;
    }

    pub fn areas(&self, texts: Range<usize>) -> &[Area] {
        let start = texts.start.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.areas[start..self.ends[texts.end - 1]]
    }

    /// Returns the pixels that the text may touch, or `None` if it shows nothing and is left out.
    pub fn place(
        &mut self,
        cache: &mut ShapeCache,
        fonts: &mut Fonts,
        (wording, look): (Wording<'_>, &Look),
        lens: Lens,
    ) -> Option<Rect> {
        let Lens { projection, scissor_px, .. } = lens;
        let scale = projection.scale;
        let opacity = Color::WHITE.faded(look.opacity).a;
        if opacity == 0 {
            return None;
        }
        if wording.shape.size * scale > MAX_TEXT_PX && wording.shape.size.is_finite() {
            self.oversized_px = Some(wording.shape.size * scale);
            return None;
        }
        let as_written = cache.shape(fonts, wording)?;
        let shaped = cache.get(as_written);
        let size = vec2(wording.shape.wrap.unwrap_or(shaped.size.x), shaped.size.y);
        let corner_px = projection.offset_px + projection.snap(look.position * scale)
            - projection.snap(look.pivot * size * scale);
        let shadow = look
            .shadow
            .map(|(color, offset)| (color, (offset * scale).round()))
            .filter(|(_, offset)| offset.is_finite());
        let outline_px = look
            .outline
            .map_or(0.0, |(_, width)| (width * scale).round().clamp(1.0, MAX_OUTLINE_PX));
        // A pixel font's glyphs and outline are never under one of its pixels.
        let slack_px = if shaped.needs_stamps { wording.shape.size * scale + 16.0 } else { 0.0 };
        let ink_px =
            shaped.ink.scaled(scale).moved(corner_px).grown(HINT_SLACK_PX + outline_px + slack_px);
        let needs_stamps = shaped.needs_stamps;
        let touched_px =
            shadow.map_or(ink_px, |(_, offset_px)| ink_px.union(ink_px.moved(offset_px)));
        if !corner_px.is_finite() || !touched_px.overlaps(scissor_px) {
            return None;
        }
        self.find_windows(shaped, wording.text, look.revealed);

        let is_colored = wording.spans.iter().any(|span| span.color.is_some());
        let mut add = |ink: Ink, form: Form, color: Color, corner_px: Vec2| {
            // Glyphs far outside would overflow glyphon's whole-pixel arithmetic.
            if corner_px.abs().max_element() > 1e8 {
                return;
            }
            let shaped = match ink {
                Ink::AllOpen | Ink::Only(_) if is_colored => {
                    self.spans.clear();
                    self.spans.extend(
                        wording
                            .spans
                            .iter()
                            .map(|span| SpanEnd { color: ink.recolor(span.color), ..*span }),
                    );
                    cache
                        .shape(fonts, Wording { spans: &self.spans, ..wording })
                        .unwrap_or(as_written)
                }
                _ => as_written,
            };
            let is_plain = matches!(form, Form::Itself | Form::Silhouette(0)) && !needs_stamps;
            let stamped = (!is_plain).then_some(form);
            self.areas.extend(self.windows.iter().map(|window| {
                let Rect { min, max } = window.scaled(scale).moved(corner_px);
                let clip_px = Rect { min: min.round(), max: max.round() }.intersection(scissor_px);
                Area {
                    shaped,
                    corner_px,
                    scale,
                    clip_px,
                    color: color.faded(look.opacity),
                    stamped,
                }
            }));
        };
        if let Some((color, offset_px)) = shadow {
            add(Ink::AllOpen, Form::Silhouette(outline_px as u8), color, corner_px + offset_px);
        }
        if let Some((color, _)) = look.outline {
            add(Ink::AllOpen, Form::Ring(outline_px as u8), color, corner_px);
        }
        if is_colored && opacity < 255 {
            for (index, span) in wording.spans.iter().enumerate() {
                if wording.spans[..index].iter().all(|earlier| earlier.color != span.color) {
                    add(
                        Ink::Only(span.color),
                        Form::Itself,
                        span.color.unwrap_or(look.color),
                        corner_px,
                    );
                }
            }
        } else {
            add(Ink::AsWritten, Form::Itself, look.color, corner_px);
        }
        self.ends.push(self.areas.len());
        Some(touched_px.intersection(scissor_px))
    }

    /// A reveal clips the finished layout, so nothing moves as letters appear.
    fn find_windows(&mut self, shaped: &Shaped, text: &str, revealed: Option<usize>) {
        self.windows.clear();
        let first_hidden = revealed.and_then(|count| text.grapheme_indices(true).nth(count));
        let last_line = first_hidden.and_then(|(hidden, _)| {
            let (line, offset) = shaped.lines().find(|(line, offset)| {
                line.glyphs.iter().any(|glyph| offset + glyph.start >= hidden)
            })?;
            Some((line, hidden.saturating_sub(offset)))
        });
        let Some((line, hidden)) = last_line else {
            return self.windows.push(Rect::EVERYWHERE);
        };
        if line.line_top > 0.0 {
            self.windows.push(Rect {
                max: vec2(Rect::EVERYWHERE.max.x, line.line_top),
                ..Rect::EVERYWHERE
            });
        }
        // Mixed directions can leave the shown glyphs in several separate stretches.
        let stretches =
            line.glyphs.chunk_by(|a, b| (a.start < hidden, a.level) == (b.start < hidden, b.level));
        let cell =
            |glyph: &LayoutGlyph| Rect::new(glyph.x, line.line_top, glyph.w, line.line_height);
        let cells =
            |glyphs: &[LayoutGlyph]| glyphs.iter().map(cell).fold(Rect::NOTHING, Rect::union);
        let whole = cells(line.glyphs);
        let is_first = line.line_top == 0.0;
        let is_last = shaped.lines().all(|(other, _)| other.line_top <= line.line_top);
        for stretch in stretches.filter(|stretch| stretch[0].start < hidden) {
            // Outlines and overhangs show on each side where no other letter is.
            let Rect { min, max } = cells(stretch);
            self.windows.push(Rect {
                min: Vec2::select(bvec2(min.x <= whole.min.x, is_first), Rect::EVERYWHERE.min, min),
                max: Vec2::select(bvec2(max.x >= whole.max.x, is_last), Rect::EVERYWHERE.max, max),
            });
        }
    }
}

impl Ink {
    fn recolor(self, color: Option<Color>) -> Option<Color> {
        match self {
            Self::AsWritten => color,
            Self::AllOpen => None,
            Self::Only(shown) => (color != shown).then_some(Color::TRANSPARENT),
        }
    }
}
