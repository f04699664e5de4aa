//! Puts a draw list into its final order, and merges its draws into few draw calls.

use std::ops::Range;

use super::DrawList;
use super::instance::Instance;
use super::list::{Item, LayerList, PlacedItem, Shading, View};
use super::sort::{SortKey, sort_layer};
use crate::math::viewport::Projection;
use crate::math::{Rect, Viewport};

/// Past this many sprites, an extra draw call is cheaper than testing if they overlap text.
const MAX_SPRITES_CHECKED: usize = 256;
/// How far snapping can move an edge.
const SNAP_SLACK_PX: f32 = 1.5;

/// A camera and clip converted to window pixels, with the shading that goes with them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ResolvedView {
    pub projection: Projection,
    pub scissor_px: Rect,
    pub shading: Shading,
}

impl ResolvedView {
    /// `None` if the view shows nothing.
    fn new(viewport: &Viewport, view: View) -> Option<Self> {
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
    /// The buffer that is filled each frame: the backdrop, if there is one, and then every layer.
    Stream,
    /// The buffer of the retained sprites at this index in the draw list.
    Retained(usize),
}

/// What one draw call draws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Batch {
    Sprites {
        source: Source,
        instances: Range<usize>,
        view: ResolvedView,
    },
    /// A range of the visible texts, numbered in the order that they were laid out.
    Texts(Range<usize>),
    /// A screen pass with this material.
    Screen(u32),
}

impl Batch {
    /// Whether it uses lighting or a custom shader.
    pub fn is_shaded(&self) -> bool {
        match self {
            Self::Sprites { view, .. } => view.shading != Shading::PLAIN,
            Self::Texts(_) => false,
            Self::Screen(_) => true,
        }
    }
}

/// Lays out the text at an index in the list. Returns its bounds in pixels, if it is visible.
pub(crate) trait PlaceText: FnMut(usize, ResolvedView) -> Option<Rect> {}
impl<Place: FnMut(usize, ResolvedView) -> Option<Rect>> PlaceText for Place {}

/// One layer's part of the frame's instance buffer.
pub(crate) enum StreamSlice<'a> {
    InOrder(&'a [Instance]),
    Sorted(SortedInstances<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct SortedInstances<'a> {
    instances: &'a [Instance],
    keys: &'a [SortKey],
}

impl<'a> SortedInstances<'a> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a Instance> + Clone {
        self.keys.iter().map(|key| &self.instances[key.index()])
    }
}

#[derive(Default)]
pub(crate) struct Plan {
    batcher: Batcher,
    /// A quad that fills the area between the letterbox bars with the background colour.
    backdrop: Option<Instance>,
    keys: Vec<SortKey>,
    scratch: Vec<SortKey>,
    /// For each layer, its range of `keys` if sorting changed its order.
    reordered: Vec<Option<Range<usize>>>,
    /// Scratch space: the sort key and index of each [`PlacedItem`] in the layer being sorted.
    item_keys: Vec<(SortKey, usize)>,
    pub stream_length: usize,
}

impl Plan {
    pub fn rebuild(&mut self, list: &DrawList, viewport: &Viewport, place_text: impl PlaceText) {
        self.batcher.clear();
        self.keys.clear();
        self.reordered.clear();
        let has_backdrop = viewport.has_bars() && list.background != list.bars;
        self.stream_length = usize::from(has_backdrop);
        let mut input = PlanInput { list, viewport, place_text };
        for layer in list.layers() {
            let reordered = if layer.layer.y_sorted {
                self.add_sorted(layer, &mut input)
            } else {
                self.add_in_order(layer, &mut input);
                None
            };
            self.reordered.push(reordered);
            self.stream_length += layer.instances.len();
        }
        self.batcher.flush_texts();
        self.backdrop = has_backdrop
            .then(|| self.batcher.add_backdrop(viewport).filled(list.background).instance());
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batcher.done
    }

    /// The memory that `list`'s instances and their sort keys take, spare room included.
    pub fn held_bytes(&self, list: &DrawList) -> usize {
        let instances: usize = list.layers().map(|layer| layer.instances.capacity()).sum();
        instances * size_of::<Instance>()
            + (self.keys.capacity() + self.scratch.capacity()) * size_of::<SortKey>()
    }

    pub fn has_backdrop(&self) -> bool {
        self.backdrop.is_some()
    }

    /// The instances to upload for [`Source::Stream`]. `list` must be the one that was planned.
    pub fn stream<'a>(&'a self, list: &'a DrawList) -> impl Iterator<Item = StreamSlice<'a>> {
        let layers = list.layers().zip(&self.reordered).map(|(layer, keys)| match keys {
            None => StreamSlice::InOrder(&layer.instances),
            Some(keys) => StreamSlice::Sorted(SortedInstances {
                instances: &layer.instances,
                keys: &self.keys[keys.clone()],
            }),
        });
        [StreamSlice::InOrder(self.backdrop.as_slice())].into_iter().chain(layers)
    }

    fn add_in_order(&mut self, layer: &LayerList, input: &mut PlanInput<'_, impl PlaceText>) {
        let mut items = layer.items.iter().peekable();
        for (run, mut span) in layer.spans() {
            let view = ResolvedView::new(input.viewport, run.view);
            let (first, instances) = (self.stream_length, &layer.instances);
            while let Some(placed) = items.next_if(|placed| placed.before <= span.end) {
                self.batcher.add_sprites(
                    first + span.start,
                    instances[span.start..placed.before].iter(),
                    view,
                );
                self.batcher.add_item(placed, input);
                span.start = placed.before;
            }
            self.batcher.add_sprites(first + span.start, instances[span].iter(), view);
        }
    }

    fn add_sorted(
        &mut self,
        layer: &LayerList,
        input: &mut PlanInput<'_, impl PlaceText>,
    ) -> Option<Range<usize>> {
        let first_key = self.keys.len();
        let changed = sort_layer(layer, &mut self.keys, &mut self.scratch);
        let keys = &self.keys[first_key..];
        self.item_keys.clear();
        for (index, placed) in layer.items.iter().enumerate() {
            self.item_keys.push((SortKey::new(placed.sort_y, placed.before), index));
        }
        self.item_keys.sort_unstable();

        let mut views = layer.spans().filter(|(_, span)| !span.is_empty()).map(|(run, _)| run.view);
        let only_view = views.next().filter(|first| views.all(|view| view == *first));
        let view_of = |key: &SortKey| {
            layer.runs[layer.runs.partition_point(|run| run.start <= key.index()) - 1].view
        };

        let (mut done, viewport) = (0, input.viewport);
        let mut add_sprites_until = |batcher: &mut Batcher, end: usize| {
            while done < end {
                let rest = &keys[done..end];
                let view = only_view.unwrap_or_else(|| view_of(&rest[0]));
                let count = match only_view {
                    Some(_) => rest.len(),
                    None => 1 + rest[1..].iter().take_while(|key| view_of(key) == view).count(),
                };
                let sprites = SortedInstances { instances: &layer.instances, keys: &rest[..count] };
                let view = ResolvedView::new(viewport, view);
                batcher.add_sprites(self.stream_length + done, sprites.iter(), view);
                done += count;
            }
        };
        for &(item_key, index) in &self.item_keys {
            add_sprites_until(&mut self.batcher, keys.partition_point(|key| *key < item_key));
            self.batcher.add_item(&layer.items[index], input);
        }
        add_sprites_until(&mut self.batcher, keys.len());
        changed.then_some(first_key..self.keys.len())
    }
}

struct PlanInput<'a, Place> {
    list: &'a DrawList,
    viewport: &'a Viewport,
    place_text: Place,
}

/// Merges neighbouring draws into batches. Text is held back until a sprite overlaps it, so that
/// alternating sprites and labels that do not overlap take only two draw calls.
#[derive(Default)]
struct Batcher {
    done: Vec<Batch>,
    pending_texts_px: Vec<Rect>,
    texts_done: usize,
}

impl Batcher {
    fn clear(&mut self) {
        self.done.clear();
        self.pending_texts_px.clear();
        self.texts_done = 0;
    }

    fn add_sprites<'a>(
        &mut self,
        first: usize,
        sprites: impl ExactSizeIterator<Item = &'a Instance> + Clone,
        view: Option<ResolvedView>,
    ) {
        let instances = first..first + sprites.len();
        let Some(view) = view else { return };
        if instances.is_empty() {
            return;
        }
        if !self.pending_texts_px.is_empty()
            && (instances.len() > MAX_SPRITES_CHECKED || self.covers_pending_text(sprites, &view))
        {
            self.flush_texts();
        }
        self.add_range(Source::Stream, instances, view);
    }

    fn covers_pending_text<'a>(
        &self,
        sprites: impl Iterator<Item = &'a Instance> + Clone,
        view: &ResolvedView,
    ) -> bool {
        let bounds = sprites.map(|sprite| view.bounds_px(sprite));
        let all = bounds.clone().fold(Rect::NOTHING, Rect::union);
        let mut near = self.pending_texts_px.iter().filter(|text| text.overlaps(all));
        near.any(|text| bounds.clone().any(|sprite| sprite.overlaps(*text)))
    }

    fn add_item(&mut self, placed: &PlacedItem, input: &mut PlanInput<'_, impl PlaceText>) {
        match (placed.item, ResolvedView::new(input.viewport, placed.view)) {
            (Item::ScreenPass(material), _) => {
                self.flush_texts();
                self.done.push(Batch::Screen(material));
            }
            (_, None) => {}
            (Item::Text(index), Some(view)) => {
                if let Some(bounds_px) = (input.place_text)(index, view) {
                    self.pending_texts_px.push(bounds_px);
                }
            }
            (Item::Retained(index), Some(view)) => {
                for instances in input.list.retained[index].0.visible(view.visible_world()) {
                    self.flush_texts();
                    self.add_range(Source::Retained(index), instances, view);
                }
            }
        }
    }

    fn add_range(&mut self, source: Source, instances: Range<usize>, view: ResolvedView) {
        match self.done.last_mut() {
            Some(Batch::Sprites { source: last_source, instances: last, view: last_view })
                if (*last_source, last.end, *last_view) == (source, instances.start, view) =>
            {
                last.end = instances.end
            }
            _ => self.done.push(Batch::Sprites { source, instances, view }),
        }
    }

    fn flush_texts(&mut self) {
        if !self.pending_texts_px.is_empty() {
            let start = self.texts_done;
            self.texts_done += self.pending_texts_px.len();
            self.pending_texts_px.clear();
            self.done.push(Batch::Texts(start..self.texts_done));
        }
    }

    /// Makes the stream's first instance the first thing drawn, and returns the world area that it
    /// must fill. Where it can, it joins the first batch, which saves a draw call.
    fn add_backdrop(&mut self, viewport: &Viewport) -> Rect {
        if let Some(Batch::Sprites { source: Source::Stream, instances, view }) =
            self.done.first_mut()
            && instances.start == 1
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
        self.done.insert(0, Batch::Sprites { source: Source::Stream, instances: 0..1, view });
        view.visible_world()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Layer;
    use crate::image::Image;
    use crate::text::Text;

    #[test]
    fn planning_a_frame_again_allocates_nothing() {
        let (mut list, mut plan) = (DrawList::new(), Plan::default());
        list.set_layer(Layer::y_sorted(0));
        for y in (0..2000).rev().map(|y| y as f32) {
            list.draw(Image::WHITE.at(0.0, y));
            list.draw(Text::new("label").at(0.0, y));
        }
        let viewport = Viewport::unscaled(64, 64);
        let mut rebuild =
            || plan.rebuild(&list, &viewport, |_, view: ResolvedView| Some(view.scissor_px));
        // The sort swaps its two buffers, so it takes two frames for both to be allocated.
        rebuild();
        rebuild();
        assert_eq!(allocation_counter::measure(rebuild).count_total, 0);
    }
}
