//! Merges draws that are already in order into batches, one for each draw call.

use std::ops::Range;

use glam::Vec2;

use super::DrawList;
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
/// How far snapping can move an edge.
const SNAP_SLACK_PX: f32 = 1.5;
/// A sharp target that is this near its own size is drawn one to one. The shader has the same value.
pub(crate) const ONE_TO_ONE_PX: f32 = 0.51;

/// A camera and clip converted to window pixels, with the shading that goes with them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ResolvedView {
    pub projection: Projection,
    pub scissor_px: Rect,
    pub shading: Shading,
}

impl ResolvedView {
    /// `None` if the view shows nothing.
    pub fn new(viewport: &Viewport, view: View) -> Option<Self> {
        let view = Self {
            projection: viewport.projection(view.camera),
            scissor_px: viewport.scissor_px(view.clip),
            shading: view.shading,
        };
        (view.projection.is_valid() && !view.scissor_px.is_empty()).then_some(view)
    }

    fn bounds_px(&self, instance: &Instance) -> Rect {
        let Projection { scale, offset_px, .. } = self.projection;
        instance.bounds().scaled(scale).moved(offset_px).grown(SNAP_SLACK_PX)
    }

    fn visible_world(&self) -> Rect {
        self.projection.world_from_window_rect(self.scissor_px.grown(SNAP_SLACK_PX))
    }
}

/// Which buffer a batch's instances are in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// The buffer that is filled each frame.
    Stream,
    /// The buffer of the retained sprites at this index in the draw list.
    Retained(usize),
}

/// The fragment shader that a batch needs. Each costs more than the last, and can do its work too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Filter {
    Nearest,
    /// Linear sampling and sharp filtering.
    Blended,
    /// Some sprite is drawn smaller than its image, so each pixel is the mean of the area it covers.
    Averaged,
}

/// What one draw call draws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Batch {
    Sprites(SpriteBatch),
    /// A range of the texts that glyphon draws, numbered in the order that they were laid out.
    Texts(Range<usize>),
    /// A screen pass with this material.
    Screen(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpriteBatch {
    pub source: Source,
    pub instances: Range<usize>,
    pub view: ResolvedView,
    pub filter: Filter,
}

/// A list, and what planning it reads and adds to.
pub(crate) struct PlanInput<'a> {
    pub list: &'a DrawList,
    pub viewport: &'a Viewport,
    pub atlas: &'a mut Atlas,
    pub text: &'a mut TextSystem,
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
    pub stream: Stream,
    pub text_layout: TextLayout,
    pending_texts_px: RectGrid,
    texts_done: usize,
    text_batches: usize,
}

impl Batcher {
    /// With a backdrop, the stream's first instance is left for that.
    pub fn reset(&mut self, viewport: &Viewport, has_backdrop: bool) {
        self.done.clear();
        self.stream.segments.clear();
        self.stream.length = usize::from(has_backdrop);
        self.text_layout.clear();
        self.pending_texts_px.reset(viewport.area_px());
        (self.texts_done, self.text_batches) = (0, 0);
    }

    /// `sprites` are the instances of `segment`.
    pub fn add_sprites<'a>(
        &mut self,
        (segment, sprites): (Segment, impl ExactSizeIterator<Item = &'a Instance> + Clone),
        view: Option<ResolvedView>,
        input: &PlanInput<'_>,
    ) {
        let Some(view) = view.filter(|_| sprites.len() > 0) else { return };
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
                self.flush_texts();
                self.done.push(Batch::Screen(material));
            }
            (_, None) => {}
            (Item::Text(index), Some(view)) => self.add_text(index, view, input),
            (Item::Retained(index), Some(view)) => {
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

    pub fn flush_texts(&mut self) {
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
        };
        let (source, filter) = (Source::Stream, Filter::Nearest);
        self.done.insert(0, Batch::Sprites(SpriteBatch { source, instances: 0..1, view, filter }));
        view.visible_world()
    }

    fn add_text(&mut self, index: usize, view: ResolvedView, input: &mut PlanInput<'_>) {
        match self.text_layout.place(input.text, input.atlas, input.list.texts.get(index), view) {
            None => {}
            Some(PlacedText::Runs { bounds_px }) => self.pending_texts_px.push(bounds_px),
            Some(PlacedText::Sprites { bounds_px, sprites, view }) => {
                if self.covers_text(bounds_px) {
                    self.flush_texts();
                }
                // Glyphs are rasterised at the size that they are drawn at.
                let (source, filter) = (Source::Stream, Filter::Nearest);
                let instances = self.stream.push(Segment::Glyphs(sprites));
                self.add_batch(SpriteBatch { source, instances, view, filter });
            }
        }
    }

    fn covers_text(&mut self, bounds_px: Rect) -> bool {
        self.pending_texts_px.find(bounds_px, |_| true)
    }

    fn add_batch(&mut self, next: SpriteBatch) {
        match self.done.last_mut() {
            Some(Batch::Sprites(last))
                if (last.source, last.instances.end, last.view)
                    == (next.source, next.instances.start, next.view) =>
            {
                last.instances.end = next.instances.end;
                last.filter = last.filter.max(next.filter);
            }
            _ => self.done.push(Batch::Sprites(next)),
        }
    }
}
