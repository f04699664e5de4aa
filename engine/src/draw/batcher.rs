//! Merges draws that are already in order into batches, one for each draw call.

use std::iter;

use glam::Affine2;

use super::DrawList;
use super::art_grid::ArtGrid;
use super::batch::{ArtBatch, Batch, EffectBatch, ResolvedView, Source, SpriteBatch, ViewCache};
use super::instance::Instance;
use super::layer::{Item, PlacedItem, Shading, View};
use super::light::lit_area::LitAreas;
use super::mask_plan::MaskPlan;
use super::shape_runs;
use super::stream::{Segment, Stream};
use super::text_layout::{PlacedText, TextLayout};
use crate::image::atlas::Atlas;
use crate::math::rect_grid::RectGrid;
use crate::math::{Blend, Camera, Rect, Viewport};
use crate::text::system::TextSystem;

/// Past this many sprites, an extra draw call is cheaper than testing if they overlap text.
const MAX_SPRITES_CHECKED: usize = 256;
/// Once sprites have split the text into this many draw calls, the rest is drawn as sprites too.
const MAX_TEXT_BATCHES: usize = 32;
/// Each picture at art resolution costs a texture and a fill of its clip. Past this many in a list,
/// sprites are drawn at the window's resolution.
const MAX_ART_PICTURES: usize = 16;

/// A list, and what planning it reads and adds to.
pub(crate) struct PlanInput<'a> {
    pub list: &'a DrawList,
    pub viewport: &'a Viewport,
    pub atlas: &'a mut Atlas,
    pub text: &'a mut TextSystem,
    /// Whether another frame will replace the picture, as it will a screen's but not a target's.
    pub is_transient: bool,
}

/// glyphon's text is held back until a sprite overlaps it, so that alternating sprites and labels
/// that do not overlap take only two draw calls.
#[derive(Default)]
pub(super) struct Batcher {
    pub done: Vec<Batch>,
    /// What masks, and the [`Batch::Art`]s of `done`, draw on their pictures.
    pub picture_batches: Vec<SpriteBatch>,
    pub masks: MaskPlan,
    pub lit: LitAreas,
    pub stream: Stream,
    pub text_layout: TextLayout,
    views: ViewCache,
    pending_texts_px: RectGrid,
    texts_done: usize,
    text_batches: usize,
    /// The picture at art resolution that is being drawn, and the texts that will go over it.
    art: Option<ArtBatch>,
    art_texts: Vec<(usize, ResolvedView, Option<Affine2>)>,
    art_pictures: usize,
    /// Whether a picture that starts from the background's colour can replace what is under it.
    can_redo_background: bool,
}

impl Batcher {
    /// With a backdrop, the stream's first instance is left for that.
    pub fn reset(&mut self, PlanInput { list, viewport, .. }: &PlanInput<'_>, has_backdrop: bool) {
        self.done.clear();
        self.views = ViewCache::default();
        self.picture_batches.clear();
        self.masks.pictures.clear();
        self.lit.reset(list.lightings.all.len());
        self.can_redo_background = !has_backdrop || list.background.a == 255;
        self.stream.segments.clear();
        self.stream.length = usize::from(has_backdrop);
        self.text_layout.clear(list);
        self.pending_texts_px.reset(viewport.area_px());
        (self.texts_done, self.text_batches, self.art_pictures) = (0, 0, 0);
    }

    /// What is added next makes this mask. Masks must come before all else.
    pub fn begin_mask(&mut self, index: u32, list: &DrawList) {
        self.masks.begin(list.masks[index as usize]);
        self.text_layout.prefers_sprites = true;
    }

    pub fn end_mask(&mut self) {
        self.masks.end(&mut self.done, &mut self.picture_batches);
        self.text_layout.prefers_sprites = false;
    }

    /// `sprites` are the instances of `segment`. They are searched for shapes if they may have any.
    pub fn add_sprites<'a>(
        &mut self,
        (segment, sprites): (Segment, impl ExactSizeIterator<Item = &'a Instance> + Clone),
        may_have_shapes: bool,
        view: Option<ResolvedView>,
        input: &mut PlanInput<'_>,
    ) {
        let Some(view) = view.filter(|_| sprites.len() > 0) else { return };
        let has_margin = input.list.materials.margin(view.shading.material) > 0.0;
        let bounds_px = |sprite| if has_margin { view.scissor_px } else { view.bounds_px(sprite) };
        self.lit.include(input.viewport, &view, sprites.clone().map(bounds_px));
        let Some(view) = self.enter_view(view, input) else { return };
        self.masks.include(&view, || {
            let each = sprites.clone().map(|sprite| view.bounds_px(sprite));
            if has_margin { view.scissor_px } else { each.fold(Rect::NOTHING, Rect::union) }
        });
        if !self.pending_texts_px.is_empty()
            && (sprites.len() > MAX_SPRITES_CHECKED
                || has_margin
                || sprites.clone().any(|sprite| self.covers_text(view.bounds_px(sprite))))
        {
            self.flush_texts();
        }
        let batch = SpriteBatch::plain(Source::Stream, self.stream.push(segment), view);
        let batch = input.with_shader_for(sprites.clone(), batch);
        if may_have_shapes {
            shape_runs::split(&batch, sprites, self.calls(), |run| self.add_batch(run));
        } else if input.list.shapes.texels.is_empty() {
            self.add_batch(batch);
        } else {
            self.add_batch(shape_runs::with_area(batch, sprites));
        }
    }

    pub fn add_item(&mut self, placed: &PlacedItem, input: &mut PlanInput<'_>) {
        match (placed.item, self.views.resolve(input.viewport, &placed.view)) {
            (Item::Effect { start, end, is_clipped }, _) => {
                let View { camera: Camera { area, .. }, clip, shading } = placed.view;
                let clip_px = input.viewport.scissor_px(clip.filter(|_| is_clipped));
                let shown_px = input.viewport.scissor_px(area).intersection(clip_px);
                if !shown_px.is_empty() {
                    self.flush(input);
                    let (passes, mask) = (start..end, shading.mask);
                    self.done.push(Batch::Effect(EffectBatch { passes, area, shown_px, mask }));
                }
            }
            (_, None) => {}
            (Item::Text(index), Some(view)) => match self.enter_view(view, input) {
                None => {}
                Some(_) if self.art.is_some() => {
                    self.art_texts.push((index, view, placed.transform))
                }
                Some(view) => self.add_text(index, view, placed.transform, input),
            },
            (Item::Swarm(index), Some(view)) => {
                self.lit.include(input.viewport, &view, iter::once(view.scissor_px));
                let view = self.enter_view(view, input);
                let Some(view) = view.and_then(|it| it.transformed(placed.transform)) else {
                    return;
                };
                let swarm = &input.list.swarms[index].data;
                let all = 0..swarm.records.rows().len();
                let batch = SpriteBatch::plain(Source::Swarm(index), all, view);
                self.add_kept(input.with_shader_for(swarm.smallest_of_each.iter(), batch));
            }
            (Item::Retained(index), Some(view)) => {
                self.lit.include(input.viewport, &view, iter::once(view.scissor_px));
                self.add_retained(index, view, placed.transform, input);
            }
        }
    }

    fn add_retained(
        &mut self,
        index: usize,
        outer: ResolvedView,
        transform: Option<Affine2>,
        input: &mut PlanInput<'_>,
    ) {
        let enter = |batcher: &mut Self, view, input: &mut PlanInput<'_>| {
            batcher.enter_view(view, input)?.transformed(transform)
        };
        let Some(view) = enter(self, outer, input) else { return };
        let drawn = &input.list.retained[index];
        let retained = &drawn.sprites;
        // The closure keeps a frame that needs no filtering from finding the sizes.
        let smallest = [retained].into_iter().flat_map(|it| it.smallest_of_each());
        let batch = SpriteBatch::plain(Source::Retained(index), 0..0, view);
        let batch = input.with_shader_for(smallest, batch);
        let has_shapes = !retained.table.is_empty();
        // A margin is in texels, and a texel is no larger than its sprite.
        let margin = input.list.materials.margin(view.shading.material) * retained.max_side;
        for (instances, blend) in drawn.visible(view.visible_world().grown(margin)) {
            let own = ResolvedView { shading: Shading { blend, ..outer.shading }, ..outer };
            if let Some(view) = enter(self, own, input) {
                self.add_kept(SpriteBatch { instances, view, has_shapes, ..batch });
            }
        }
    }

    /// Adds sprites that are on the GPU already. Where each of them is is not known.
    fn add_kept(&mut self, batch: SpriteBatch) {
        self.masks.include(&batch.view, || batch.view.scissor_px);
        self.flush_texts();
        self.add_batch(batch);
    }

    /// Text goes over the art of its own layer only.
    pub fn end_layer(&mut self, input: &mut PlanInput<'_>) {
        if !self.art_texts.is_empty() {
            self.end_art(input);
        }
    }

    /// Adds all that has been held back.
    pub fn flush(&mut self, input: &mut PlanInput<'_>) {
        self.end_art(input);
        self.flush_texts();
    }

    /// Starts or ends a picture at art resolution, as `view` needs. Returns the view for sprites, or
    /// `None` if its mask hides them all.
    fn enter_view(
        &mut self,
        view: ResolvedView,
        input: &mut PlanInput<'_>,
    ) -> Option<ResolvedView> {
        let masked = self.masks.adapted(view)?;
        let Some(zoom) = view.art_zoom.filter(|_| !self.masks.is_making()) else {
            self.end_art(input);
            return Some(masked);
        };
        let grid = ArtGrid::new(input.viewport, view.projection, zoom, view.scissor_px);
        if self.art.as_ref().is_none_or(|art| art.grid != grid) {
            self.end_art(input);
            if self.art_pictures == MAX_ART_PICTURES {
                return Some(masked);
            }
            self.flush_texts();
            let end = self.picture_batches.len();
            let is_first = self.done.is_empty() && self.can_redo_background;
            self.art = Some(ArtBatch { grid, sprites: end..end, is_first });
        }
        // These modes need what is behind them, which only the first picture holds.
        if view.shading.blend != Blend::Over && self.art.as_ref().is_some_and(|art| !art.is_first) {
            self.end_art(input);
            return Some(masked);
        }
        Some(ResolvedView {
            projection: grid.from_world,
            scissor_px: grid.scissor_texels(),
            ..view
        })
    }

    fn end_art(&mut self, input: &mut PlanInput<'_>) {
        let Some(art) = self.art.take() else { return };
        if !art.sprites.is_empty() {
            self.art_pictures += 1;
            self.done.push(Batch::Art(art));
        }
        for held in 0..self.art_texts.len() {
            let (index, view, transform) = self.art_texts[held];
            self.add_text(index, view, transform, input);
        }
        self.art_texts.clear();
    }

    fn flush_texts(&mut self) {
        if !self.pending_texts_px.is_empty() {
            let start = self.texts_done;
            self.texts_done += self.pending_texts_px.len();
            self.pending_texts_px.clear();
            self.done.push(Batch::Texts(start..self.texts_done));
            self.text_batches += 1;
            self.text_layout.prefers_sprites = self.text_batches >= MAX_TEXT_BATCHES;
        }
    }

    /// Makes the stream's first instance the first thing drawn, and returns the world area that it
    /// must fill. Where it can, it joins the first batch, which saves a draw call.
    pub fn add_backdrop(&mut self, viewport: &Viewport) -> Rect {
        if let Some(Batch::Sprites(SpriteBatch { source: Source::Stream, instances, view, .. })) =
            self.done.first_mut()
            && (view.scissor_px, view.shading) == (viewport.area_px(), Shading::PLAIN)
            && (instances.start, view.projection.warp) == (1, None)
        {
            instances.start = 0;
            return view.visible_world();
        }
        let view = ResolvedView {
            projection: viewport.projection(Camera::SCREEN),
            scissor_px: viewport.area_px(),
            shading: Shading::PLAIN,
            art_zoom: None,
        };
        self.done.insert(0, Batch::Sprites(SpriteBatch::plain(Source::Stream, 0..1, view)));
        view.visible_world()
    }

    fn add_text(
        &mut self,
        index: usize,
        view: ResolvedView,
        transform: Option<Affine2>,
        input: &mut PlanInput<'_>,
    ) {
        match self.text_layout.place(input, index, view, transform) {
            None => {}
            Some(PlacedText::Runs { bounds_px }) => self.pending_texts_px.push(bounds_px),
            Some(PlacedText::Sprites { bounds_px, sprites, view, filter }) => {
                self.masks.include(&view, || bounds_px);
                self.lit.include(input.viewport, &view, iter::once(bounds_px));
                if self.covers_text(bounds_px) {
                    self.flush_texts();
                }
                let glyphs = &self.text_layout.sprites[sprites.clone()];
                let has_shapes = glyphs.iter().any(Instance::is_shape);
                let has_normals = input.has_normals(glyphs.iter(), &view);
                let area_px = bounds_px.size().element_product();
                let instances = self.stream.push(Segment::Glyphs(sprites));
                let batch = SpriteBatch::plain(Source::Stream, instances, view);
                self.add_batch(SpriteBatch { filter, has_shapes, has_normals, area_px, ..batch });
            }
        }
    }

    fn covers_text(&mut self, bounds_px: Rect) -> bool {
        self.pending_texts_px.find(bounds_px, |_| true)
    }

    fn add_batch(&mut self, mut next: SpriteBatch) {
        if next.view.shading.blend == Blend::Multiply {
            // What is behind has been lit already, and would be darkened twice.
            next.view.shading.lighting = None;
        }
        // A few sprites between two runs of shapes join them.
        if next.has_shapes
            && let (Some(sprites), Some(shapes)) = (self.earlier(1), self.earlier(2))
            && shapes.has_shapes
            && shape_runs::joins(sprites.instances.len(), sprites.area_px, self.calls())
            && shapes.leads_into(sprites)
            && sprites.leads_into(&next)
        {
            next.absorb(sprites);
            self.pop_batch();
        }
        if let Some(last) = self.earlier(1)
            && last.has_shapes == next.has_shapes
            && last.leads_into(&next)
        {
            next.absorb(last);
            self.pop_batch();
        }
        if let Some(art) = &mut self.art {
            art.sprites.end += 1;
            self.picture_batches.push(next);
        } else {
            self.done.push(Batch::Sprites(next));
        }
    }

    /// The batch that is `steps` from the end of the screen's or the open picture's, if it is sprites.
    fn earlier(&self, steps: usize) -> Option<&SpriteBatch> {
        match &self.art {
            Some(art) => self.picture_batches[art.sprites.clone()].iter().nth_back(steps - 1),
            None => match self.done.iter().nth_back(steps - 1)? {
                Batch::Sprites(batch) => Some(batch),
                _ => None,
            },
        }
    }

    fn calls(&self) -> usize {
        self.done.len() + self.picture_batches.len()
    }

    fn pop_batch(&mut self) {
        if let Some(art) = &mut self.art {
            art.sprites.end -= 1;
            self.picture_batches.pop();
        } else {
            self.done.pop();
        }
    }
}
