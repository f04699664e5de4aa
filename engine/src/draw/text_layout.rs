//! Places the draw list's texts in the window, as runs for glyphon to draw or else as sprites.

use std::f32::consts::SQRT_2;
use std::ops::Range;

use glam::{Affine2, Vec2, bvec2, vec2};
use glyphon::LayoutGlyph;
use unicode_segmentation::UnicodeSegmentation;

use super::DrawList;
use super::batch::{Filter, ResolvedView};
use super::batcher::PlanInput;
use super::instance::Instance;
use super::layer::Shading;
use super::shape::table::{self, ShapeTable};
use super::text_sprites::{GlyphOutput, SpriteText};
use crate::math::projection::Projection;
use crate::math::{Blend, Color, Rect};
use crate::text::builder::TextStyle;
use crate::text::cache::ShapedId;
use crate::text::glyph_sprite::{GlyphRasterizer, HINT_SLACK_PX, MAX_DISTANCE_PX};
use crate::text::resizing::{Raster, SizeHistory};
use crate::text::shaped::Shaped;
use crate::text::system::TextSystem;
use crate::text::{Glyph, ShapingInput};

/// The largest font size that glyphon draws, in real pixels. It rasterises every glyph of a line,
/// in view or not, and all must fit in one texture.
pub(crate) const MAX_RUN_PX: f32 = 256.0;
/// Further from the world's origin than this, an `f32` cannot place a glyph on its own pixel.
const MAX_OFFSET_PX: f32 = (1 << 20) as f32;

/// One pass over a shaped text: its letters or its shadow, at one position and clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlacedRun {
    pub shaped: ShapedId,
    pub corner_px: Vec2,
    pub scale: f32,
    pub clip_px: Rect,
    pub color: Color,
}

/// How a text is drawn, and the pixels that it may touch.
pub(crate) enum PlacedText {
    Runs { bounds_px: Rect },
    Sprites { bounds_px: Rect, sprites: Range<usize>, view: ResolvedView, filter: Filter },
}

#[derive(Default)]
pub(crate) struct TextLayout {
    runs: Vec<PlacedRun>,
    /// For each text that was placed as runs, the index in `runs` at which they end.
    ends: Vec<usize>,
    pub sprites: Vec<Instance>,
    /// The corners of the sprites that are turned. On the GPU it follows the list's own table.
    pub shapes: ShapeTable,
    /// Draws even plain text as sprites, which need no draw call of their own.
    pub prefers_sprites: bool,
    /// Whether some glyph was left out because the atlas is full.
    pub is_incomplete: bool,
    /// How many texts were scaled from another size than their own.
    pub texts_scaled: usize,
    /// Scratch space: the revealed parts of the text being placed, relative to its top-left corner.
    reveal_clips: Vec<Rect>,
}

impl TextLayout {
    pub fn clear(&mut self, list: &DrawList) {
        self.shapes.texels.clear();
        self.shapes.base = list.shapes.texels.len().next_multiple_of(table::WIDTH);
        self.runs.clear();
        self.ends.clear();
        self.sprites.clear();
        (self.prefers_sprites, self.is_incomplete, self.texts_scaled) = (false, false, 0);
    }

    pub fn runs(&self, texts: Range<usize>) -> &[PlacedRun] {
        let start = texts.start.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.runs[start..self.ends[texts.end - 1]]
    }

    /// Places the list's text at `index`. `None` if it shows nothing and is left out.
    pub fn place(
        &mut self,
        PlanInput { list, atlas, text, is_transient, .. }: &mut PlanInput<'_>,
        index: usize,
        view: ResolvedView,
        transform: Option<Affine2>,
    ) -> Option<PlacedText> {
        let TextSystem { cache, fonts, glyphs, sizes, .. } = &mut **text;
        let ((mut input, &(mut style)), changes) =
            (list.texts.get(index), list.texts.glyphs(index));
        let opacity = Color::WHITE.faded(style.opacity).a;
        let projection = own_projection(&style, view, transform);
        if opacity == 0 || !projection.is_valid() {
            return None;
        }
        // From here on, lengths in pixels are those of the raster. `stretch` takes them to the
        // window, but for the projection's warp. An image does not grow with the font size.
        let has_images = input.spans.iter().any(|span| span.image.is_some());
        let (scale, stretch) = if *is_transient && !has_images {
            choose_raster(sizes, &mut input, &mut style, projection.scale)
        } else {
            (projection.scale, None)
        };
        let (style, factor) = (&style, stretch.unwrap_or(1.0));
        let id = cache.shape(fonts, input)?;
        let shaped = cache.get(id);
        let size = vec2(input.options.wrap.unwrap_or(shaped.size.x), shaped.size.y);
        let corner_px = projection.offset_px - projection.snap(style.pivot * size * scale * factor);
        let shadow = style.shadow.map(|(color, offset)| (color, (offset * scale).round()));
        let shadow = shadow.filter(|(_, at)| at.abs().cmplt(Vec2::splat(MAX_DISTANCE_PX)).all());
        let outline = style.outline.filter(|(_, width)| width * scale < MAX_DISTANCE_PX);
        // A pixel font's outline is at least one of its own pixels.
        let outline_px =
            outline.map_or(0.0, |(_, it)| (it.max(shaped.font_pixel) * 1.01) * scale + 1.0);
        let ink_px = shaped.ink.scaled(scale).grown(HINT_SLACK_PX + outline_px);
        let own_px = shadow.map_or(ink_px, |(_, offset_px)| ink_px.union(ink_px.moved(offset_px)));

        let material = view.shading.material.filter(|_| style.is_shaded);
        let glyph_px = shaped.glyph_reach * scale + HINT_SLACK_PX + outline_px;
        let stray_px = furthest_change(changes, glyph_px, scale);
        let margin_px = list.materials.margin(material);
        let bounds_px =
            projection.warped(own_px.grown(stray_px + margin_px).scaled(factor).moved(corner_px));
        let is_near = corner_px.abs().cmplt(Vec2::splat(MAX_DISTANCE_PX)).all();
        if !is_near || !bounds_px.overlaps(view.scissor_px) {
            return None;
        }
        let bounds_px = bounds_px.intersection(view.scissor_px);
        let first_hidden = style.revealed.and_then(|it| input.text.grapheme_indices(true).nth(it));
        let first_hidden = first_hidden.map(|(offset, _)| offset);

        let may_fade = opacity < 255 || view.shading.mask.is_some();
        let is_merged = material.is_some() || needs_merging(input, style, may_fade, changes);
        // Shaping bakes in the colours of spans, and glyphon can neither fade nor replace those.
        let is_recolored = input.spans.iter().any(|span| span.color.is_some())
            && (opacity < 255 || shadow.is_some());
        let is_turned = projection.warp.is_some();
        let needs_sprites = is_merged
            || is_recolored
            || is_turned
            || !changes.is_empty()
            || outline.is_some()
            || shaped.needs_sprites
            || stretch.is_some()
            || (style.is_lit && view.shading.lighting.is_some())
            || (view.shading.mask, style.blend) != (None, Blend::Over);
        if !needs_sprites && !self.prefers_sprites && input.options.size * scale <= MAX_RUN_PX {
            self.find_reveal_clips(shaped, first_hidden);
            for (color, offset_px) in shadow.into_iter().chain([(style.color, Vec2::ZERO)]) {
                let (corner_px, color) = (corner_px + offset_px, color.faded(style.opacity));
                let clip_px = view.scissor_px;
                self.add_runs(PlacedRun { shaped: id, corner_px, scale, clip_px, color });
            }
            self.ends.push(self.runs.len());
            return Some(PlacedText::Runs { bounds_px });
        }

        // Glyphs are rasterised for each quarter of a pixel across.
        let x_px = (corner_px.x * 4.0).round() / 4.0;
        let corner_px = vec2(x_px, corner_px.y).floor();
        let view_px = projection.unwarped(view.scissor_px).moved(-corner_px).scaled(factor.recip());
        let text = SpriteText {
            id,
            shaped,
            spans: input.spans,
            changes,
            corner_px,
            phase_px: if stretch.is_some() { 0.0 } else { x_px - corner_px.x },
            scale,
            stretch,
            warp: projection.warp,
            bounds_px: own_px,
            stray_px,
            view_px: view_px.grown(margin_px),
            reach_px: shaped.reach * scale + HINT_SLACK_PX + outline_px,
            color: style.color,
            opacity: style.opacity,
            outline,
            shadow,
            hidden_from: first_hidden.unwrap_or(usize::MAX),
            is_lit: style.is_lit,
            is_additive: style.blend == Blend::Add,
        };
        let (first, view) = (self.sprites.len(), view_for_glyphs(view, material));
        let rasterizer = &mut GlyphRasterizer { fonts, cache: glyphs, atlas };
        let output = &mut GlyphOutput {
            sprites: &mut self.sprites,
            shapes: &mut self.shapes,
            projection: view.projection,
        };
        if is_merged {
            text.add_tiles(rasterizer, material.is_some(), output);
        } else {
            text.add_glyphs(rasterizer, output);
        }
        if has_images {
            text.add_images(output);
        }
        self.is_incomplete |= std::mem::take(&mut glyphs.is_full);
        let sprites = first..self.sprites.len();
        self.texts_scaled += usize::from(stretch.is_some());
        let filter = if stretch.is_some()
            || changes.iter().any(|it| it.scale.abs() < 1.0)
            || (has_images && projection.is_fractional())
        {
            Filter::Averaged
        } else if is_turned || !changes.iter().all(Glyph::is_upright) {
            Filter::Blended
        } else {
            Filter::Nearest
        };
        (!sprites.is_empty()).then_some(PlacedText::Sprites { bounds_px, sprites, view, filter })
    }

    /// Adds `run` once for each of the revealed rectangles.
    fn add_runs(&mut self, run: PlacedRun) {
        for clip in &self.reveal_clips {
            let Rect { min, max } = clip.scaled(run.scale).moved(run.corner_px);
            let clip_px = Rect { min: min.round(), max: max.round() }.intersection(run.clip_px);
            self.runs.push(PlacedRun { clip_px, ..run });
        }
    }

    /// Finds the rectangles that show the revealed characters. Clipping the whole text's layout
    /// keeps letters from moving as more appear.
    fn find_reveal_clips(&mut self, shaped: &Shaped, first_hidden: Option<usize>) {
        self.reveal_clips.clear();
        let last_line = first_hidden.and_then(|hidden| {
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
            // A side with no neighbour stays unclipped, so that overhangs show.
            let Rect { min, max } = cells(glyphs);
            self.reveal_clips.push(Rect {
                min: Vec2::select(bvec2(min.x <= whole.min.x, is_first), Rect::EVERYWHERE.min, min),
                max: Vec2::select(bvec2(max.x >= whole.max.x, is_last), Rect::EVERYWHERE.max, max),
            });
        }
    }
}

/// Gives the text the lengths that it is rasterised with. Returns the scale for that, and by how much
/// the result must be stretched if it is not the text's own size.
fn choose_raster(
    sizes: &mut SizeHistory,
    input: &mut ShapingInput<'_>,
    style: &mut TextStyle,
    scale: f32,
) -> (f32, Option<f32>) {
    let outline = style.outline.map_or(0.0, |(_, width)| width);
    let shadow = style.shadow.map_or(Vec2::ZERO, |(_, offset)| offset);
    let exact = Raster { size: input.options.size, scale, outline, shadow };
    let raster = sizes.choose(*input, exact);
    if raster == exact || !shadow.is_finite() {
        return (scale, None);
    }
    input.options.size = raster.size;
    style.outline = style.outline.map(|(color, _)| (color, raster.outline));
    style.shadow = style.shadow.map(|(color, _)| (color, raster.shadow));
    (raster.scale, Some(exact.size_px() / raster.size_px()))
}

/// Whether drawing its passes one over another would show one through the next, or overlaps within
/// one as darker patches.
fn needs_merging(
    input: ShapingInput<'_>,
    style: &TextStyle,
    may_fade: bool,
    changes: &[Glyph],
) -> bool {
    let (outline, shadow) = (style.outline.map(|it| it.0), style.shadow.map(|it| it.0));
    let is_translucent = |color: Option<Color>| color.is_some_and(|color| color.a < 255);
    let has_translucent_letters = || {
        may_fade
            || style.color.a < 255
            || input.spans.iter().any(|it| is_translucent(it.color))
            || changes.iter().any(|it| it.opacity < 1.0 || is_translucent(it.color))
    };
    (outline.is_some() && (is_translucent(outline) || is_translucent(shadow)))
        || (outline.or(shadow).is_some()
            && (style.blend != Blend::Over || has_translucent_letters()))
}

/// The projection of the text's own space, whose origin is its position.
#[inline]
fn own_projection(style: &TextStyle, view: ResolvedView, transform: Option<Affine2>) -> Projection {
    let mut own = Affine2::from_translation(style.position);
    if (style.radians, style.scale) != (0.0, 1.0) {
        own = Affine2::from_scale_angle_translation(
            Vec2::splat(style.scale),
            style.radians,
            style.position,
        );
    }
    own = transform.map_or(own, |outer| outer * own);
    if let Some(zoom) = view.art_zoom {
        // A label stays with its sprite, which lands on a whole texel.
        own.translation = view.projection.snap(own.translation * zoom) / zoom;
    }
    view.projection.transformed(own)
}

/// How far any of `changes` can move a pixel, if each is within `glyph_px` of its glyph's middle.
fn furthest_change(changes: &[Glyph], glyph_px: f32, scale: f32) -> f32 {
    let reach_px = |glyph: &Glyph| {
        let swing_px =
            if glyph.is_upright() { 0.0 } else { glyph_px * (1.0 + SQRT_2 * glyph.scale.abs()) };
        glyph.offset.abs().max_element() * scale + 1.0 + swing_px
    };
    changes.iter().map(reach_px).filter(|it| it.is_finite()).fold(0.0, f32::max)
}

/// Glyphs share the view of the sprites around them, and so their draw call, wherever that can
/// place them on whole pixels. Unless they are lit they are self-lit, so lighting can stay.
fn view_for_glyphs(view: ResolvedView, material: Option<u32>) -> ResolvedView {
    let Projection { offset_px, snapping, .. } = view.projection;
    let is_exact = snapping && offset_px.abs().max_element() < MAX_OFFSET_PX;
    ResolvedView {
        projection: if is_exact { view.projection } else { Projection::new(1.0, Vec2::ZERO, true) },
        shading: Shading { material, ..view.shading },
        ..view
    }
}
