//! Draws a text as sprites from the atlas. That serves for all that glyphon cannot draw: outlines,
//! pixel fonts, emoji, images, text that is very large, turned, lit, shaded or masked, and text
//! whose parts must fade as one.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use glam::{Affine2, Vec2, vec2};
use glyphon::{LayoutGlyph, LayoutRun};

use super::instance::Instance;
use super::shape::table::ShapeTable;
use super::{Sampling, Sprite};
use crate::image::Image;
use crate::image::atlas::PAGE_SIDE;
use crate::math::projection::Projection;
use crate::math::{Blend, Color, Rect};
use crate::text::cache::ShapedId;
use crate::text::composite::{Composite, Pass};
use crate::text::glyph_cache::{BitmapKey, TileKey};
use crate::text::glyph_sprite::{GlyphInLine, GlyphPart, GlyphRasterizer, GlyphSprite};
use crate::text::shaped::{Shaped, inline_image, middle_of};
use crate::text::{Glyph, SpanStyle};

/// A merged text is made in tiles of this size, and only those in view.
const TILE_PX: f32 = 512.0;
const PASSES: [Pass; 3] = [Pass::Shadow, Pass::Outline, Pass::Letters];

/// Where a text's sprites go, and the projection that they are placed for.
pub(super) struct GlyphOutput<'a> {
    pub sprites: &'a mut Vec<Instance>,
    pub shapes: &'a mut ShapeTable,
    pub projection: Projection,
}

#[derive(Clone, Copy, PartialEq)]
enum PieceKind {
    Glyph,
    Tile,
    Image,
}

/// A glyph, a tile or an image, in its text's pixels.
#[derive(Clone, Copy)]
struct Piece {
    image: Image,
    area_px: Rect,
    tint: Color,
    /// What the game does to it, and the point that it turns about.
    change: Option<(Glyph, Vec2)>,
}

impl Piece {
    /// Its area once the game has shifted it, and any turn that follows. Both are `stretch` times
    /// as large as the text's pixels, of which `scale` make a unit.
    #[inline]
    fn placed(&self, scale: f32, stretch: f32) -> (Rect, Option<Affine2>) {
        let area_px = self.area_px.scaled(stretch);
        let Some((glyph, middle_px)) = self.change else { return (area_px, None) };
        let offset_px = (glyph.offset * scale * stretch).round();
        let middle_px = middle_px * stretch + offset_px;
        let turn = (!glyph.is_upright()).then(|| {
            let size = Vec2::splat(glyph.scale);
            Affine2::from_scale_angle_translation(size, glyph.radians, middle_px)
                * Affine2::from_translation(-middle_px)
        });
        (area_px.moved(offset_px), turn)
    }

    fn opacity(&self) -> f32 {
        self.change.map_or(1.0, |(glyph, _)| glyph.opacity.min(1.0))
    }
}

/// Real pixels are counted from `corner_px`, so that its bitmaps stay valid as it moves.
pub(super) struct SpriteText<'a> {
    pub id: ShapedId,
    pub shaped: &'a Shaped,
    pub spans: &'a [SpanStyle],
    /// One for each character, or none.
    pub changes: &'a [Glyph],
    /// In the window, in whole pixels. `phase_px` is the fraction that was rounded off across.
    pub corner_px: Vec2,
    pub phase_px: f32,
    pub scale: f32,
    /// What its pixels are scaled by in the window, if it was rasterised at another size.
    pub stretch: Option<f32>,
    /// What then turns or skews them.
    pub warp: Option<Affine2>,
    /// The pixels that it may touch before `changes`, which move none further than `stray_px`.
    pub bounds_px: Rect,
    pub stray_px: f32,
    /// The pixels that are in view.
    pub view_px: Rect,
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
    pub is_lit: bool,
    pub is_additive: bool,
}

impl SpriteText<'_> {
    /// Adds a sprite for each glyph of each pass.
    pub fn add_glyphs(&self, rasterizer: &mut GlyphRasterizer<'_>, output: &mut GlyphOutput<'_>) {
        let (is_turned, stretch) = (self.warp.is_some(), self.stretch.unwrap_or(1.0));
        for pass in PASSES {
            if is_turned || !self.changes.is_empty() {
                self.for_each_glyph(rasterizer, pass, self.view_px, is_turned, |_, piece| {
                    self.add(piece, PieceKind::Glyph, output);
                });
            } else {
                // Most text. In a loop of its own, each piece stays in registers.
                self.for_each_glyph(rasterizer, pass, self.view_px, false, |_, piece| {
                    self.add_upright(
                        &piece,
                        piece.area_px.scaled(stretch),
                        PieceKind::Glyph,
                        output,
                    );
                });
            }
        }
    }

    /// Adds a sprite for each tile of its merged picture. Fading and moving reuse the tiles. For a
    /// material they are as large as can be, so that most texts are one image.
    pub fn add_tiles(
        &self,
        rasterizer: &mut GlyphRasterizer<'_>,
        is_shaded: bool,
        output: &mut GlyphOutput<'_>,
    ) {
        let side_px = if is_shaded { PAGE_SIDE as f32 } else { TILE_PX };
        let Rect { min, max } = self.changed_bounds_px(rasterizer);
        let bounds_px = Rect { min: min.floor(), max: max.ceil() };
        let clip_px = self.view_px.intersection(bounds_px);
        if clip_px.is_empty() {
            return;
        }
        let first = ((clip_px.min - bounds_px.min) / side_px).floor();
        let count = (((clip_px.max - bounds_px.min) / side_px).ceil() - first).as_uvec2();
        for (x, y) in (0..count.y).flat_map(|y| (0..count.x).map(move |x| (x, y))) {
            let corner_px = bounds_px.min + (first + vec2(x as f32, y as f32)) * side_px;
            let area_px =
                Rect::from_corner(corner_px, Vec2::splat(side_px)).intersection(bounds_px);
            let key = BitmapKey::Tile(self.tile_key(area_px));
            let tile = rasterizer.cache.get(rasterizer.atlas, key, |cache, atlas| {
                let rasterizer = &mut GlyphRasterizer { fonts: rasterizer.fonts, cache, atlas };
                let mut composite = Composite::new(area_px);
                for pass in PASSES {
                    self.for_each_glyph(rasterizer, pass, area_px, false, |rasterizer, piece| {
                        let (texels, size) =
                            (rasterizer.atlas.texels(piece.image), piece.image.size());
                        let tint = piece.tint.faded(piece.opacity());
                        match piece.placed(self.scale, 1.0) {
                            (own_px, None) => composite.add(texels, size, own_px, tint),
                            (own_px, Some(turn)) => {
                                composite.add_turned(texels, size, own_px, tint, turn)
                            }
                        }
                    });
                    composite.end_pass();
                }
                composite.finish()
            });
            if let Some(tile) = tile {
                let piece = Piece { image: tile.image, area_px, tint: Color::WHITE, change: None };
                self.add(piece, PieceKind::Tile, output);
            }
        }
    }

    /// The box around its glyphs once the game has moved them.
    fn changed_bounds_px(&self, rasterizer: &mut GlyphRasterizer<'_>) -> Rect {
        let mut bounds_px = self.bounds_px;
        for pass in PASSES.into_iter().filter(|_| !self.changes.is_empty()) {
            self.for_each_glyph(rasterizer, pass, self.view_px, false, |_, piece| {
                let (area_px, turn) = piece.placed(self.scale, 1.0);
                let area_px = turn.map_or(area_px, |turn| area_px.transformed(turn));
                if area_px.is_finite() && area_px.overlaps(self.view_px) {
                    bounds_px = bounds_px.union(area_px);
                }
            });
        }
        bounds_px
    }

    /// Adds a sprite for each of its inline images that is revealed.
    pub fn add_images(&self, output: &mut GlyphOutput<'_>) {
        for (line, start) in self.shaped.lines() {
            for glyph in line.glyphs.iter().filter(|glyph| start + glyph.start < self.hidden_from) {
                let Some((inline, area)) = inline_image(self.spans, &line, glyph) else { continue };
                let corner_px = (area.min * self.scale + Vec2::X * self.phase_px).round();
                let area_px = Rect::from_corner(corner_px, area.size() * self.scale);
                let change = self.change_of(&line, start, glyph);
                let tint = own_color(glyph, change).unwrap_or(Color::WHITE);
                if area_px.overlaps(self.view_px.grown(self.stray_px)) {
                    self.add(
                        Piece { image: inline.image, area_px, tint, change },
                        PieceKind::Image,
                        output,
                    );
                }
            }
        }
    }

    /// Visits each revealed glyph of a pass that can show in `clip_px`.
    fn for_each_glyph(
        &self,
        rasterizer: &mut GlyphRasterizer<'_>,
        pass: Pass,
        clip_px: Rect,
        is_turned: bool,
        mut visit: impl FnMut(&GlyphRasterizer<'_>, Piece),
    ) {
        let silhouette = GlyphPart::Silhouette(self.outline.map_or(0.0, |(_, width)| width));
        let (part, color, offset_px) = match (pass, self.shadow, self.outline) {
            (Pass::Shadow, Some((color, offset_px)), _) => (silhouette, color, offset_px),
            (Pass::Outline, _, Some((color, _))) => (silhouette, color, Vec2::ZERO),
            (Pass::Letters, ..) => (GlyphPart::Letter, self.color, Vec2::ZERO),
            _ => return,
        };
        let clip_px = clip_px.grown(self.stray_px).intersection(self.bounds_px);
        let (clip_px, scale, phase_px) = (clip_px.moved(-offset_px), self.scale, self.phase_px);
        let baselines_px = clip_px.grown(self.reach_px);
        let lines = self.shaped.lines().skip_while(|it| it.0.line_y * scale < baselines_px.min.y);
        for (line, start) in lines.take_while(|it| it.0.line_y * scale <= baselines_px.max.y) {
            // Only the glyphs that stand for images have metadata.
            for glyph in line
                .glyphs
                .iter()
                .filter(|it| start + it.start < self.hidden_from && it.metadata == 0)
            {
                let change = self
                    .change_of(&line, start, glyph)
                    .map(|(it, middle_px)| (it, middle_px + offset_px));
                let is_padded = is_turned || change.is_some_and(|(it, _)| !it.is_upright());
                let placed =
                    GlyphInLine { glyph, baseline: line.line_y, scale, phase_px, is_padded };
                let Some(GlyphSprite { image, area_px, is_colored }) =
                    rasterizer.sprite(placed, part, clip_px)
                else {
                    continue;
                };
                let tint =
                    own_color(glyph, change).filter(|_| pass == Pass::Letters).unwrap_or(color);
                let tint = if is_colored { Color { a: tint.a, ..Color::WHITE } } else { tint };
                visit(rasterizer, Piece { image, area_px: area_px.moved(offset_px), tint, change });
            }
        }
    }

    /// `start` is the offset in the text that the line's glyphs count from.
    #[inline]
    fn change_of(
        &self,
        line: &LayoutRun<'_>,
        start: usize,
        glyph: &LayoutGlyph,
    ) -> Option<(Glyph, Vec2)> {
        let index =
            self.changes.partition_point(|it| it.byte <= start + glyph.start).checked_sub(1)?;
        Some((self.changes[index], middle_of(line, glyph) * self.scale))
    }

    fn add(&self, piece: Piece, kind: PieceKind, output: &mut GlyphOutput<'_>) {
        let (area_px, turn) = piece.placed(self.scale, self.stretch.unwrap_or(1.0));
        if turn.is_none() && self.warp.is_none() {
            return self.add_upright(&piece, area_px, kind, output);
        }
        let world_from_px = output.projection.to_affine().inverse()
            * self.warp.unwrap_or_default()
            * Affine2::from_translation(self.corner_px)
            * turn.unwrap_or_default();
        let sprite = self.styled(piece.image.filling(area_px), &piece, kind != PieceKind::Image);
        output.sprites.extend(output.shapes.add_sprite(&sprite.instance(), world_from_px));
    }

    #[inline(always)]
    fn styled(&self, sprite: Sprite, piece: &Piece, is_filtered: bool) -> Sprite {
        sprite
            .tint(piece.tint)
            .opacity(self.opacity.min(1.0) * piece.opacity())
            .self_lit(!self.is_lit)
            .blend(if self.is_additive { Blend::Add } else { Blend::Over })
            .sampling(if is_filtered { Sampling::Linear } else { Sampling::Nearest })
    }

    #[inline(always)]
    fn add_upright(
        &self,
        piece: &Piece,
        area_px: Rect,
        kind: PieceKind,
        output: &mut GlyphOutput<'_>,
    ) {
        let at = &output.projection;
        let (position, size) =
            (at.world_from_window(self.corner_px + area_px.min), area_px.size() / at.scale);
        let sprite = Sprite::new(piece.image, position).pivot(0.0, 0.0).size(size.x, size.y);
        let sprite = self.styled(sprite, piece, kind != PieceKind::Image && self.stretch.is_some());
        match kind {
            PieceKind::Image => output.sprites.extend(sprite.instance().pieces()),
            PieceKind::Glyph if self.stretch.is_some() => {
                // Snapping each glyph would shake the letters against each other. The shader snaps only the
                // position of a sprite that is turned, so turn it by the least step, and offset it by its pivot.
                let shift_px = area_px.min.round() - area_px.min;
                let pivot = shift_px / area_px.size();
                let mut instance =
                    sprite.moved(shift_px / at.scale).pivot(pivot.x, pivot.y).instance();
                instance.style |= 1 << Instance::ANGLE_SHIFT;
                output.sprites.push(instance);
            }
            _ => output.sprites.push(sprite.instance()),
        }
    }

    fn tile_key(&self, area_px: Rect) -> TileKey {
        let mut changes = FixedState::default().build_hasher();
        for glyph in self.changes {
            let numbers = [glyph.radians, glyph.scale, glyph.opacity].map(f32::to_bits);
            let offset_px = (glyph.offset * self.scale).round().as_ivec2();
            (offset_px, numbers, glyph.color).hash(&mut changes);
        }
        let (outline, width) = self.outline.unzip();
        let (shadow, offset_px) = self.shadow.unzip();
        TileKey {
            shaped: self.id,
            numbers: [self.scale, self.phase_px, width.unwrap_or(0.0)].map(f32::to_bits),
            colors: [Some(self.color), outline, shadow],
            shadow_offset_px: offset_px.unwrap_or_default().as_ivec2(),
            hidden_from: self.hidden_from,
            changes: changes.finish(),
            corners_px: [area_px.min, area_px.max].map(|it| it.as_ivec2()),
        }
    }
}

/// The colour that the game or its span gives a glyph.
#[inline]
fn own_color(glyph: &LayoutGlyph, change: Option<(Glyph, Vec2)>) -> Option<Color> {
    let of_span = || glyph.color_opt.map(|it| Color::rgba(it.r(), it.g(), it.b(), it.a()));
    change.and_then(|(change, _)| change.color).or_else(of_span)
}
