//! Turns one shaped glyph into an image in the atlas, and the real pixels that it covers.

use glam::{UVec2, Vec2, vec2};
use glyphon::LayoutGlyph;

use super::fonts::{Fonts, Ink, unhinted_key};
use super::glyph_cache::{BitmapKey, GlyphCache};
use crate::image::Image;
use crate::image::atlas::{Atlas, PAGE_SIDE};
use crate::math::Rect;
use crate::math::projection::snap;

/// How far hinting and rounding can move a glyph's edge.
pub(crate) const HINT_SLACK_PX: f32 = 2.0;
/// A larger glyph is rasterised at a whole fraction of its size, so that it fits on one page.
const MAX_SIDE_PX: f32 = PAGE_SIDE as f32 - 48.0;
/// A text this far off screen, or a glyph this far from its text, would overflow integer positions.
pub(crate) const MAX_DISTANCE_PX: f32 = 1e8;

/// What is drawn of each glyph.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GlyphPart {
    Letter,
    /// The glyph's shape in one colour, widened by this many logical pixels.
    Silhouette(f32),
}

/// A glyph in its line. Real pixels are counted from the text's corner, rounded down.
#[derive(Clone, Copy)]
pub(crate) struct GlyphInLine<'a> {
    pub glyph: &'a LayoutGlyph,
    pub baseline: f32,
    pub scale: f32,
    /// The fraction of a pixel by which the text's corner was rounded.
    pub phase_px: f32,
    /// Whether it gets a clear border, for turning.
    pub is_padded: bool,
}

pub(crate) struct GlyphSprite {
    pub image: Image,
    pub area_px: Rect,
    /// Whether it keeps its own colours, as an emoji does.
    pub is_colored: bool,
}

pub(crate) struct GlyphRasterizer<'a> {
    pub fonts: &'a mut Fonts,
    pub cache: &'a mut GlyphCache,
    pub atlas: &'a mut Atlas,
}

impl GlyphRasterizer<'_> {
    /// `None` if the glyph is blank or lies outside `clip_px`. It is then not rasterised.
    pub fn sprite(
        &mut self,
        placed: GlyphInLine<'_>,
        part: GlyphPart,
        clip_px: Rect,
    ) -> Option<GlyphSprite> {
        let GlyphInLine { glyph, baseline, scale, phase_px, .. } = placed;
        let offset =
            vec2(glyph.x, glyph.y) + vec2(glyph.x_offset, -glyph.y_offset) * glyph.font_size;
        let origin_px = offset * scale + vec2(phase_px, (baseline * scale).round());
        let ink = self.fonts.ink(glyph);
        if ink.bounds.is_empty() || origin_px.abs().max_element() > MAX_DISTANCE_PX {
            return None;
        }
        let (image, area_px) = match ink.design_size {
            Some(size) => self.pixel_glyph(placed, (ink, size), origin_px, part, clip_px)?,
            None => self.smooth_glyph(placed, ink, origin_px, part, clip_px)?,
        };
        Some(GlyphSprite {
            image,
            area_px,
            is_colored: ink.is_colored && part == GlyphPart::Letter,
        })
    }

    fn smooth_glyph(
        &mut self,
        GlyphInLine { glyph, scale, phase_px, is_padded, .. }: GlyphInLine<'_>,
        ink: Ink,
        origin_px: Vec2,
        part: GlyphPart,
        clip_px: Rect,
    ) -> Option<(Image, Rect)> {
        let size_px = glyph.font_size * scale;
        let radius_px = part.radius(|width| (width * scale).max(1.0));
        let bounds_px = ink.bounds.scaled(size_px).grown(radius_px.unwrap_or(0.0) + HINT_SLACK_PX);
        if !bounds_px.is_finite() || !bounds_px.moved(origin_px).overlaps(clip_px) {
            return None;
        }
        let zoom = (bounds_px.size().max_element() / MAX_SIDE_PX).ceil();
        let (glyph, origin_px) = if zoom == 1.0 {
            // The same bitmap in the same place as glyphon's.
            let physical = glyph.physical((phase_px, 0.0), scale);
            (physical.cache_key, vec2(physical.x as f32, origin_px.y.floor()))
        } else {
            (unhinted_key(glyph, size_px / zoom), origin_px.round())
        };
        let radius = radius_px.map(|radius| (4.0 * radius / zoom).round() as u32);
        let key = BitmapKey::Glyph { glyph, radius, size: None, is_padded };
        let stored = self.cache.get(self.atlas, key, |_, _| {
            let bitmap = self.fonts.rasterize(glyph, false)?;
            let widened = radius.map(|quarters| bitmap.silhouette(quarters as f32 / 4.0, false));
            let bitmap = widened.unwrap_or(bitmap);
            Some(if is_padded { bitmap.padded() } else { bitmap })
        })?;
        let area = Rect::from_corner(stored.corner.as_vec2(), stored.image.size());
        Some((stored.image, area.scaled(zoom).moved(origin_px)))
    }

    /// Each edge snaps as a tile's does, so glyphs that touch do so at any scale.
    fn pixel_glyph(
        &mut self,
        GlyphInLine { glyph, scale, is_padded, .. }: GlyphInLine<'_>,
        (ink, design_size): (Ink, f32),
        origin_px: Vec2,
        part: GlyphPart,
        clip_px: Rect,
    ) -> Option<(Image, Rect)> {
        let font_pixel = glyph.font_size / design_size;
        let radius = part.radius(|width| (width / font_pixel + 0.01).floor().clamp(1.0, 1024.0));
        let bounds = ink.bounds.scaled(design_size).grown(radius.unwrap_or(0.0));
        let [min, max] =
            [bounds.min, bounds.max].map(|at| snap(origin_px + at.round() * font_pixel * scale));
        let area_px = Rect { min, max: max.max(min + 1.0) };
        if !area_px.is_finite() || !area_px.overlaps(clip_px) {
            return None;
        }
        let padding = f32::from(is_padded);
        let size = area_px
            .size()
            .min(Vec2::splat(PAGE_SIDE as f32 - 2.0 * padding))
            .as_uvec2()
            .max(UVec2::ONE);
        let glyph = unhinted_key(glyph, design_size);
        let key = BitmapKey::Glyph {
            glyph,
            radius: radius.map(|it| 4 * it as u32),
            size: Some(size),
            is_padded,
        };
        let stored = self.cache.get(self.atlas, key, |_, _| {
            let bitmap = self.fonts.rasterize(glyph, true)?;
            let widened = radius.map(|radius| bitmap.silhouette(radius, true));
            let bitmap = widened.unwrap_or(bitmap).resized(size);
            Some(if is_padded { bitmap.padded() } else { bitmap })
        })?;
        Some((stored.image, area_px.grown(padding)))
    }
}

impl GlyphPart {
    /// How far a silhouette is widened, with `convert` applied to any width but zero.
    fn radius(self, convert: impl FnOnce(f32) -> f32) -> Option<f32> {
        let Self::Silhouette(width) = self else { return None };
        Some(if width > 0.0 { convert(width) } else { 0.0 })
    }
}
