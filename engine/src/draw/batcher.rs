//! Merges draws that are already in order into batches, one for each draw call.

use glam::Vec2;

use super::DrawList;
use super::art_grid::ArtGrid;
use super::batch::{ArtBatch, Batch, Filter, ResolvedView, Source, SpriteBatch};
use super::instance::Instance;
use super::layer::{Item, PlacedItem, Shading, View};
use super::stream::{Segment, Stream};
use super::text_layout::{PlacedText, TextLayout};
use crate::image::atlas::{Atlas, Sharpness, Slot};
use crate::image::handle::ImageId;
use crate::math::rect_grid::RectGrid;
use crate::math::viewport::Projection;
use crate::math::{Rect, Viewport};
use crate::text::system::TextSystem;

/// Past this many sprites, an extra draw call is cheaper than testing if they overlap text.
const MAX_SPRITES_CHECKED: usize = 256;
/// Once sprites have split the text into this many draw calls, the rest is drawn as sprites too.
const MAX_TEXT_BATCHES: usize = 32;
/// Each picture at art resolution costs a texture and a fill of its clip. Past this many in a list,
/// sprites are drawn at the window's resolution.
const MAX_ART_PICTURES: usize = 16;
/// A sharp target that is this near its own size is drawn one to one. The shader has the same value.
pub(crate) const ONE_TO_ONE_PX: f32 = 0.51;

/// A list, and what planning it reads and adds to.
pub(crate) struct PlanInput<'a> {
    pub list: &'a DrawList,
    pub viewport: &'a Viewport,
    pub atlas: &'a mut Atlas,
    pub text: &'a mut TextSystem,
    /// Whether another frame will replace the picture, as it will a screen's but not a target's.
    pub is_transient: bool,
}

impl PlanInput<'_> {
    /// At a whole scale with nearest sampling, as is usual, it does not look at the sprites.
    fn filter<'a>(
        &self,
        mut sprites: impl Iterator<Item = &'a Instance>,
        at: Projection,
    ) -> Filter {
        let is_fractional = at.is_fractional();
        let is_blended = is_fractional || self.list.kinds.has_linear;
        let is_averaged = |sprite: &Instance| {
            let slot = self.atlas.slots().get(ImageId(sprite.image).slot());
            let Some(Slot { entry: Some(entry), sharpness, .. }) = slot else { return false };
            let (own, drawn) = (entry.region.full_size.as_vec2(), sprite.size.abs() * at.scale);
            let is_copy = || {
                *sharpness != Sharpness::Plain
                    && at.snapping
                    && own.abs_diff_eq(drawn, ONE_TO_ONE_PX)
            };
            drawn.cmplt(own - 0.01).any()
                && drawn.cmpgt(Vec2::ZERO).all()
                && (is_fractional || sprite.is_linear() || *sharpness == Sharpness::Oversized)
                && !is_copy()
        };
        let may_average = is_blended || self.list.kinds.has_thin_fill || self.atlas.has_oversized;
        if may_average && sprites.any(is_averaged) {
            Filter::Averaged
        } else if is_blended {
            Filter::Blended
        } else {
            Filter::Nearest
        }
    }
}

/// glyphon's text is held back until a sprite overlaps it, so that alternating sprites and labels
/// that do not overlap take only two draw calls.
#[derive(Default)]
pub(super) struct Batcher {
    pub done: Vec<Batch>,
    /// What the [`Batch::Art`]s of `done` draw on their pictures.
    pub art_batches: Vec<SpriteBatch>,
    pub stream: Stream,
    pub text_layout: TextLayout,
    pending_texts_px: RectGrid,
    texts_done: usize,
    text_batches: usize,
    /// The picture at art resolution that is being drawn, and the texts that will go over it.
    art: Option<ArtBatch>,
    art_texts: Vec<(usize, ResolvedView)>,
    art_pictures: usize,
}

impl Batcher {
    /// With a backdrop, the stream's first instance is left for that.
    pub fn reset(&mut self, viewport: &Viewport, has_backdrop: bool) {
        self.done.clear();
        self.art_batches.clear();
        self.stream.segments.clear();
        self.stream.length = usize::from(has_backdrop);
        self.text_layout.clear();
        self.pending_texts_px.reset(viewport.area_px());
        (self.texts_done, self.text_batches, self.art_pictures) = (0, 0, 0);
    }

    /// `sprites` are the instances of `segment`.
    pub fn add_sprites<'a>(
        &mut self,
        (segment, sprites): (Segment, impl ExactSizeIterator<Item = &'a Instance> + Clone),
        view: Option<ResolvedView>,
        input: &mut PlanInput<'_>,
    ) {
        let Some(view) = view.filter(|_| sprites.len() > 0) else { return };
        let view = self.enter_view(view, input);
        if !self.pending_texts_px.is_empty()
            && (sprites.len() > MAX_SPRITES_CHECKED
                || sprites.clone().any(|sprite| self.covers_text(view.bounds_px(sprite))))
        {
            self.flush_texts();
        }
        let (instances, filter) =
            (self.stream.push(segment), input.filter(sprites, view.projection));
        self.add_batch(SpriteBatch { source: Source::Stream, instances, view, filter });
    }

    pub fn add_item(&mut self, placed: &PlacedItem, input: &mut PlanInput<'_>) {
        match (placed.item, ResolvedView::new(input.viewport, placed.view)) {
            (Item::ScreenPass(material), _) => {
                self.flush(input);
                self.done.push(Batch::Screen(material));
            }
            (_, None) => {}
            (Item::Text(index), Some(view)) => {
                self.enter_view(view, input);
                if self.art.is_some() {
                    self.art_texts.push((index, view));
                } else {
                    self.add_text(index, view, input);
                }
            }
            (Item::Swarm(index), Some(view)) => {
                let view = self.enter_view(view, input);
                let swarm = &input.list.swarms[index].data;
                let filter = input.filter(swarm.smallest_of_each.iter(), view.projection);
                let (source, instances) = (Source::Swarm(index), 0..swarm.records.rows().len());
                self.flush_texts();
                self.add_batch(SpriteBatch { source, instances, view, filter });
            }
            (Item::Retained(index), Some(view)) => {
                let view = self.enter_view(view, input);
                let retained = &input.list.retained[index].0;
                // The closure keeps a frame that needs no filtering from finding the sizes.
                let smallest = [retained].into_iter().flat_map(|it| it.smallest_of_each());
                let (source, filter) =
                    (Source::Retained(index), input.filter(smallest, view.projection));
                for instances in retained.visible(view.visible_world()) {
                    self.flush_texts();
                    self.add_batch(SpriteBatch { source, instances, view, filter });
                }
            }
        }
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

    /// Starts or ends a picture at art resolution, as `view` needs. Returns the view for sprites.
    fn enter_view(&mut self, view: ResolvedView, input: &mut PlanInput<'_>) -> ResolvedView {
        let Some(zoom) = view.art_zoom else {
            self.end_art(input);
            return view;
        };
        let grid = ArtGrid::new(input.viewport, view.projection, zoom, view.scissor_px);
        if self.art.as_ref().is_none_or(|art| art.grid != grid) {
            self.end_art(input);
            if self.art_pictures == MAX_ART_PICTURES {
                return view;
            }
            self.flush_texts();
            let end = self.art_batches.len();
            self.art = Some(ArtBatch { grid, sprites: end..end });
        }
        ResolvedView { projection: grid.from_world, scissor_px: grid.scissor_texels(), ..view }
    }

    fn end_art(&mut self, input: &mut PlanInput<'_>) {
        let Some(art) = self.art.take() else { return };
        if !art.sprites.is_empty() {
            self.art_pictures += 1;
            self.done.push(Batch::Art(art));
        }
        for held in 0..self.art_texts.len() {
            let (index, view) = self.art_texts[held];
            self.add_text(index, view, input);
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
        {
            instances.start = 0;
            return view.visible_world();
        }
        let view = ResolvedView {
            projection: viewport.projection(View::default().camera),
            scissor_px: viewport.area_px(),
            shading: Shading::PLAIN,
            art_zoom: None,
        };
        let (source, filter) = (Source::Stream, Filter::Nearest);
        self.done.insert(0, Batch::Sprites(SpriteBatch { source, instances: 0..1, view, filter }));
        view.visible_world()
    }

    fn add_text(&mut self, index: usize, view: ResolvedView, input: &mut PlanInput<'_>) {
        match self.text_layout.place(input, index, view) {
            None => {}
            Some(PlacedText::Runs { bounds_px }) => self.pending_texts_px.push(bounds_px),
            Some(PlacedText::Sprites { bounds_px, sprites, view, filter }) => {
                if self.covers_text(bounds_px) {
                    self.flush_texts();
                }
                let (source, instances) =
                    (Source::Stream, self.stream.push(Segment::Glyphs(sprites)));
                self.add_batch(SpriteBatch { source, instances, view, filter });
            }
        }
    }

    fn covers_text(&mut self, bounds_px: Rect) -> bool {
        self.pending_texts_px.find(bounds_px, |_| true)
    }

    fn add_batch(&mut self, next: SpriteBatch) {
        let last = match (&self.art, self.done.last_mut()) {
            (Some(art), _) => self.art_batches[art.sprites.clone()].last_mut(),
            (None, Some(Batch::Sprites(last))) => Some(last),
            (None, _) => None,
        };
        if let Some(last) = last
            && (last.source, last.instances.end, last.view)
                == (next.source, next.instances.start, next.view)
        {
            last.instances.end = next.instances.end;
            last.filter = last.filter.max(next.filter);
        } else if let Some(art) = &mut self.art {
            art.sprites.end += 1;
            self.art_batches.push(next);
        } else {
            self.done.push(Batch::Sprites(next));
        }
    }
}
