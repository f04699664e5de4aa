//! The glyphs that glyphon cannot make: outlines, hard-edged pixel fonts and faded emoji.
//! They are rasterised here and handed to it as custom glyphs.

use foldhash::HashMap;
use glam::{IVec2, Vec2, ivec2};
use glyphon::{CacheKey, ContentType, CustomGlyph, RasterizedCustomGlyph, SwashContent};

use super::fonts::{Fonts, unhinted_key};
use super::shaped::Shaped;
use crate::math::viewport::SNAP_BIAS;

/// A fading emoji is rasterised at this many opacities.
const FADE_STEPS: u32 = 32;
/// Coverage from here up counts as inside a glyph. Resampled emoji never quite reach 255.
const SOLID: u8 = 248;

/// What is drawn of each glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GlyphEffect {
    Plain,
    /// The glyph's shape in one colour, widened by this many real pixels.
    Silhouette(u8),
    /// A silhouette without the glyph's own interior, which would show through faded text.
    Outline(u8),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    glyph: CacheKey,
    /// For a pixel font, how many real pixels each of its own pixels covers.
    zoom: Option<u16>,
    effect: GlyphEffect,
    fade_step: u8,
}

struct GlyphBitmap {
    /// The bitmap's top-left corner, relative to the glyph's origin.
    corner: IVec2,
    size: IVec2,
    is_colored: bool,
    bytes: Vec<u8>,
}

/// Bitmaps by id. glyphon may ask for any of them again, so they are dropped only with its atlas.
#[derive(Default)]
pub(crate) struct CustomGlyphs {
    ids: HashMap<GlyphKey, Option<u16>>,
    bitmaps: Vec<GlyphBitmap>,
    bytes: usize,
}

impl CustomGlyphs {
    /// Whether it has grown so large that it should be replaced, along with glyphon's atlas.
    pub fn is_full(&self) -> bool {
        self.ids.len() > 1 << 15 || self.bytes > 32 << 20
    }

    /// Appends a text's glyphs to `placed`, in real pixels. `None` if glyphon's 16-bit ids run out.
    pub fn place(
        &mut self,
        fonts: &mut Fonts,
        shaped: &Shaped,
        (corner_px, scale): (Vec2, f32),
        effect: GlyphEffect,
        color: glyphon::Color,
        placed: &mut Vec<CustomGlyph>,
    ) -> Option<()> {
        for line in shaped.buffer.layout_runs() {
            for glyph in line.glyphs {
                let color = glyph.color_opt.unwrap_or(color);
                let physical = glyph.physical(corner_px.into(), scale);
                let mut origin =
                    ivec2(physical.x, physical.y + (line.line_y * scale).round() as i32);
                let mut key = GlyphKey {
                    glyph: physical.cache_key,
                    zoom: None,
                    effect,
                    fade_step: FADE_STEPS as u8,
                };
                if let Some(design_size) = fonts.design_size(glyph.font_id) {
                    key.glyph = unhinted_key(glyph, design_size);
                    let zoom = (glyph.font_size * scale / design_size + 0.01).max(1.0);
                    key.zoom = Some(zoom as u16);
                    let x = glyph.x + glyph.x_offset * glyph.font_size;
                    origin.x = (corner_px.x + x * scale + SNAP_BIAS).floor() as i32;
                }
                if effect == GlyphEffect::Plain && fonts.ink(glyph).is_colored {
                    key.fade_step = ((u32::from(color.a()) * FADE_STEPS + 127) / 255) as u8;
                }
                if color.a() > 0
                    && let Some(id) = self.id_of(fonts, key)?
                {
                    let bitmap = &self.bitmaps[usize::from(id)];
                    let (corner, size) =
                        ((origin + bitmap.corner).as_vec2(), bitmap.size.as_vec2());
                    placed.push(CustomGlyph {
                        id,
                        left: corner.x,
                        top: corner.y,
                        width: size.x,
                        height: size.y,
                        color: Some(color),
                        snap_to_physical_pixel: true,
                        metadata: 0,
                    });
                }
            }
        }
        Some(())
    }

    pub fn pixels(&self, id: u16) -> Option<RasterizedCustomGlyph> {
        let bitmap = self.bitmaps.get(usize::from(id))?;
        let content_type = if bitmap.is_colored { ContentType::Color } else { ContentType::Mask };
        Some(RasterizedCustomGlyph { data: bitmap.bytes.clone(), content_type })
    }

    /// Rasterises a glyph if it is new. `None` if ids have run out; `Some(None)` if it is blank.
    fn id_of(&mut self, fonts: &mut Fonts, key: GlyphKey) -> Option<Option<u16>> {
        if let Some(&id) = self.ids.get(&key) {
            return Some(id);
        }
        let next = u16::try_from(self.bitmaps.len()).ok()?;
        let id = GlyphBitmap::new(fonts, key).map(|bitmap| {
            self.bytes += bitmap.bytes.len();
            self.bitmaps.push(bitmap);
            next
        });
        self.ids.insert(key, id);
        Some(id)
    }
}

impl GlyphBitmap {
    fn new(fonts: &mut Fonts, key: GlyphKey) -> Option<Self> {
        let image = fonts.rasterizer.get_image_uncached(&mut fonts.system, key.glyph)?;
        let place = image.placement;
        let mut bitmap = Self {
            corner: ivec2(place.left, -place.top),
            size: ivec2(place.width as i32, place.height as i32),
            is_colored: image.content == SwashContent::Color,
            bytes: image.data,
        };
        if bitmap.bytes.is_empty() {
            return None;
        }
        if bitmap.is_colored && key.effect == GlyphEffect::Plain {
            for [.., alpha] in bitmap.bytes.as_chunks_mut::<4>().0 {
                *alpha = (u32::from(*alpha) * u32::from(key.fade_step) / FADE_STEPS) as u8;
            }
        } else if bitmap.is_colored {
            bitmap.bytes = bitmap.bytes.iter().skip(3).step_by(4).copied().collect();
            bitmap.is_colored = false;
        }
        let zoom = key.zoom.map_or(1, i32::from);
        if key.zoom.is_some() && !bitmap.is_colored {
            bitmap.bytes.iter_mut().for_each(|it| *it = if *it >= 128 { 255 } else { 0 });
        }
        if let GlyphEffect::Silhouette(radius) | GlyphEffect::Outline(radius) = key.effect
            && radius > 0
        {
            let radius = (i32::from(radius) / zoom).max(1);
            let is_hollow = matches!(key.effect, GlyphEffect::Outline(_));
            bitmap = bitmap.dilated(radius, key.zoom.is_some(), is_hollow);
        }
        Some(if zoom > 1 { bitmap.enlarged(zoom) } else { bitmap })
    }

    /// Widens the glyph by `radius`. It works by rows, so a pixel's cost is linear in the radius.
    fn dilated(&self, radius: i32, is_square: bool, is_hollow: bool) -> Self {
        let size = self.size + 2 * radius;
        let (width, margin) = (size.x as usize, radius as usize);
        let mut bytes = vec![0; width * size.y as usize];
        let reach = |dy: i32| ((radius * radius + radius - dy * dy) as f32).sqrt() as i32;
        let mut spread = vec![0; width];
        for (row, y) in self.bytes.chunks(self.size.x as usize).zip(radius..) {
            spread.fill(0);
            spread[margin..width - margin].copy_from_slice(row);
            let mut done = 0;
            for dy in (0..=radius).rev() {
                while done < if is_square { radius } else { reach(dy) } {
                    (1..width).for_each(|x| spread[x - 1] = spread[x - 1].max(spread[x]));
                    (1..width).rev().for_each(|x| spread[x] = spread[x].max(spread[x - 1]));
                    done += 1;
                }
                for y in [y - dy, y + dy] {
                    let row = bytes[y as usize * width..].iter_mut().zip(&spread);
                    row.for_each(|(byte, spread)| *byte = *spread.max(byte));
                }
            }
        }
        for (index, &coverage) in self.bytes.iter().enumerate() {
            if is_hollow && coverage >= SOLID {
                let (x, y) = (index % self.size.x as usize, index / self.size.x as usize);
                bytes[(y + margin) * width + x + margin] = 0;
            }
        }
        Self { corner: self.corner - radius, size, is_colored: false, bytes }
    }

    fn enlarged(&self, zoom: i32) -> Self {
        let (depth, copies) = (if self.is_colored { 4 } else { 1 }, zoom as usize);
        let rows = self.bytes.chunks(self.size.x as usize * depth).map(|row| {
            let wide: Vec<u8> = row.chunks(depth).flat_map(|pixel| pixel.repeat(copies)).collect();
            wide.repeat(copies)
        });
        let bytes = rows.flatten().collect();
        Self { corner: self.corner * zoom, size: self.size * zoom, bytes, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_is_clear_inside_a_resampled_bitmap_and_whole_under_its_soft_edge() {
        let bytes = vec![128, 255, 254, 252, 255];
        let glyph =
            GlyphBitmap { corner: IVec2::ZERO, size: ivec2(5, 1), is_colored: false, bytes };
        assert_eq!(glyph.dilated(1, false, true).bytes[7..14], [128, 255, 0, 0, 0, 0, 255]);
    }
}
