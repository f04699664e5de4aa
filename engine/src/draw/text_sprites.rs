//! Draws a text as sprites from the atlas. That serves for all that glyphon cannot draw: outlines,
//! pixel fonts, emoji, very large text, and text whose parts must fade as one.

use glam::{Vec2, vec2};

use super::instance::Instance;
use super::{Sampling, Sprite};
use crate::image::Image;
use crate::math::viewport::Projection;
use crate::math::{Color, Rect};
use crate::text::cache::ShapedId;
use crate::text::composite::{Composite, Pass};
use crate::text::glyph_cache::{BitmapKey, TileKey};
use crate::text::glyph_sprite::{GlyphInLine, GlyphPart, GlyphRasterizer, GlyphSprite};
use crate::text::shaped::Shaped;

/// A merged text is made in tiles of this size, and only those in view.
const TILE_PX: f32 = 512.0;
const PASSES: [Pass; 3] = [Pass::Shadow, Pass::Outline, Pass::Letters];

/// Real pixels are counted from `corner_px`, so that its bitmaps stay valid as it moves.
pub(super) struct SpriteText<'a> {
    pub id: ShapedId,
    pub shaped: &'a Shaped,
    /// In the window, in whole pixels. `phase_px` is the fraction that was rounded off across.
    pub corner_px: Vec2,
    pub phase_px: f32,
    pub scale: f32,
    /// What its pixels are scaled by in the window, if it was rasterised at another size.
    pub stretch: Option<f32>,
    /// The pixels that it may touch, and those of them that are in view.
    pub bounds_px: Rect,
    pub clip_px: Rect,
    /// How far from its baseline a glyph or its outline can show.
    pub reach_px: f32,
    pub color: Color,
    pub opacity: f32,
    /// The colour, and the width in logical pixels.
    pub outline: Option<(Color, f32)>,
    /// The colour, and the offset in whole pixels.
    pub shadow: Option<(Color, Vec2)>,
    /// The offset of the first byte that is not yet revealed.
    pub hidden_from: usize,
}

impl SpriteText<'_> {
    /// Adds a sprite for each glyph of each pass. They are placed for `projection`.
    pub fn add_glyphs(
        &self,
        rasterizer: &mut GlyphRasterizer<'_>,
        projection: Projection,
        sprites: &mut Vec<Instance>,
    ) {
        for pass in PASSES {
            self.for_each_glyph(rasterizer, pass, self.clip_px, |_, glyph, tint| {
                sprites.push(self.glyph_instance(&glyph, tint, projection));
            });
        }
    }

    /// Adds a sprite for each tile of its merged picture. Fading and moving reuse the tiles.
    pub fn add_tiles(
        &self,
        rasterizer: &mut GlyphRasterizer<'_>,
        projection: Projection,
        sprites: &mut Vec<Instance>,
    ) {
        let bounds_px = Rect { min: self.bounds_px.min.floor(), max: self.bounds_px.max.ceil() };
        let first = ((self.clip_px.min - bounds_px.min) / TILE_PX).floor();
        let count = (((self.clip_px.max - bounds_px.min) / TILE_PX).ceil() - first).as_uvec2();
        for (x, y) in (0..count.y).flat_map(|y| (0..count.x).map(move |x| (x, y))) {
            let corner_px = bounds_px.min + (first + vec2(x as f32, y as f32)) * TILE_PX;
            let area_px =
                Rect::from_corner(corner_px, Vec2::splat(TILE_PX)).intersection(bounds_px);
            let key = BitmapKey::Tile(self.tile_key(corner_px));
            let tile = rasterizer.cache.get(rasterizer.atlas, key, |cache, atlas| {
                let rasterizer = &mut GlyphRasterizer { fonts: rasterizer.fonts, cache, atlas };
                let mut composite = Composite::new(area_px);
                for pass in PASSES {
                    self.for_each_glyph(rasterizer, pass, area_px, |rasterizer, glyph, tint| {
                        composite.add(&glyph, rasterizer.atlas.texels(glyph.image), tint);
                    });
                    composite.end_pass();
                }
                composite.finish()
            });
            if let Some(tile) = tile {
                sprites.push(self.sprite(tile.image, area_px, Color::WHITE, projection).instance());
            }
        }
    }

    /// Visits each revealed glyph of a pass that shows in `clip_px`, with its tint.
    fn for_each_glyph(
        &self,
        rasterizer: &mut GlyphRasterizer<'_>,
        pass: Pass,
        clip_px: Rect,
        mut visit: impl FnMut(&GlyphRasterizer<'_>, GlyphSprite, Color),
    ) {
        let silhouette = GlyphPart::Silhouette(self.outline.map_or(0.0, |(_, width)| width));
        let (part, color, offset_px) = match (pass, self.shadow, self.outline) {
            (Pass::Shadow, Some((color, offset_px)), _) => (silhouette, color, offset_px),
            (Pass::Outline, _, Some((color, _))) => (silhouette, color, Vec2::ZERO),
            (Pass::Letters, ..) => (GlyphPart::Letter, self.color, Vec2::ZERO),
            _ => return,
        };
        let (clip_px, scale, phase_px) = (clip_px.moved(-offset_px), self.scale, self.phase_px);
        let baselines_px = clip_px.grown(self.reach_px);
        let lines = self.shaped.lines().skip_while(|it| it.0.line_y * scale < baselines_px.min.y);
        for (line, start) in lines.take_while(|it| it.0.line_y * scale <= baselines_px.max.y) {
            for glyph in line.glyphs.iter().filter(|glyph| start + glyph.start < self.hidden_from) {
                let placed = GlyphInLine { glyph, baseline: line.line_y, scale, phase_px };
                let Some(sprite) = rasterizer.sprite(placed, part, clip_px) else { continue };
                let tint = match glyph.color_opt.filter(|_| pass == Pass::Letters) {
                    Some(own) => Color::rgba(own.r(), own.g(), own.b(), own.a()),
                    None => color,
                };
                let tint =
                    if sprite.is_colored { Color { a: tint.a, ..Color::WHITE } } else { tint };
                let area_px = sprite.area_px.moved(offset_px);
                visit(rasterizer, GlyphSprite { area_px, ..sprite }, tint);
            }
        }
    }

    fn sprite(&self, image: Image, area_px: Rect, tint: Color, at: Projection) -> Sprite {
        let area_px = area_px.scaled(self.stretch.unwrap_or(1.0));
        let position = at.world_from_window(self.corner_px + area_px.min);
        let size = area_px.size() / at.scale;
        let sampling = if self.stretch.is_some() { Sampling::Linear } else { Sampling::Nearest };
        let sprite = Sprite::new(image, position).pivot(0.0, 0.0).size(size.x, size.y);
        sprite.tint(tint).opacity(self.opacity).self_lit(true).sampling(sampling)
    }

    fn glyph_instance(&self, glyph: &GlyphSprite, tint: Color, at: Projection) -> Instance {
        let sprite = self.sprite(glyph.image, glyph.area_px, tint, at);
        let Some(stretch) = self.stretch else { return sprite.instance() };
        // Snapping each glyph would shake the letters against each other. The shader snaps only the
        // position of a sprite that is turned, so turn it by the least step, and offset it by its pivot.
        let area_px = glyph.area_px.scaled(stretch);
        let shift_px = area_px.min.round() - area_px.min;
        let pivot = shift_px / area_px.size();
        let mut instance = sprite.moved(shift_px / at.scale).pivot(pivot.x, pivot.y).instance();
        instance.style |= 1 << Instance::ANGLE_SHIFT;
        instance
    }

    fn tile_key(&self, corner_px: Vec2) -> TileKey {
        let (outline, width) = self.outline.unzip();
        let (shadow, offset_px) = self.shadow.unzip();
        TileKey {
            shaped: self.id,
            numbers: [self.scale, self.phase_px, width.unwrap_or(0.0)].map(f32::to_bits),
            colors: [Some(self.color), outline, shadow],
            shadow_offset_px: offset_px.unwrap_or_default().as_ivec2(),
            hidden_from: self.hidden_from,
            corner_px: corner_px.as_ivec2(),
        }
    }
}
