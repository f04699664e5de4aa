//! Puts a draw list into its final order, and hands its draws to the batcher.

use std::ops::Range;

use super::batch::{Batch, MaskPicture, ResolvedView, SpriteBatch};
use super::batcher::{Batcher, PlanInput};
use super::instance::Instance;
use super::layer::LayerList;
use super::light::lit_area::LitArea;
use super::sort::{SortKey, sort_layer};
use super::stream::{Segment, SortedInstances, StreamSlice};
use super::text_layout::TextLayout;
use super::{DrawList, Layer};

/// Thousands of layers in a new order each miss the cache. Reading this many in one tight loop lets
/// the processor overlap those misses.
const PREFETCHED_LAYERS: usize = 64;

#[derive(Default)]
pub(crate) struct Plan {
    batcher: Batcher,
    /// A quad that fills the area between the letterbox bars with the background colour.
    backdrop: Option<Instance>,
    /// The list's layers and their indices, from the bottom up.
    layer_order: Vec<(Layer, usize)>,
    keys: Vec<SortKey>,
    scratch: Vec<SortKey>,
    /// Scratch space: the sort key and index of each item in the layer being sorted.
    item_keys: Vec<(SortKey, usize)>,
}

impl Plan {
    pub fn rebuild(&mut self, mut input: PlanInput<'_>) {
        let PlanInput { list, viewport, .. } = input;
        let has_backdrop = viewport.has_bars() && list.background != list.bars;
        self.batcher.reset(&input, has_backdrop);
        if input.is_transient {
            input.text.sizes.begin_frame(list.time);
        }
        self.keys.clear();
        self.layer_order.clear();
        self.layer_order.extend(list.layers().map(|layer| layer.layer).zip(0..));
        self.layer_order.sort_unstable();
        for place in 0..self.layer_order.len() {
            if place % PREFETCHED_LAYERS == 0 {
                let next = self.layer_order[place..].iter().take(PREFETCHED_LAYERS);
                next.for_each(|&(_, index)| prefetch(list.layer(index)));
            }
            let (layer, index) = self.layer_order[place];
            if let Some(mask) = layer.mask() {
                // A list keeps the layers of the frame before, which may have had more masks.
                if (mask as usize) < list.masks.len() {
                    self.batcher.begin_mask(mask, list);
                    self.add_in_order(index, &mut input);
                    self.batcher.end_mask();
                }
            } else if layer.y_sorted {
                self.add_sorted(index, &mut input);
            } else {
                self.add_in_order(index, &mut input);
            }
            self.batcher.end_layer(&mut input);
        }
        self.batcher.flush(&mut input);
        self.backdrop = has_backdrop
            .then(|| self.batcher.add_backdrop(viewport).filled(list.background).instance());
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batcher.done
    }

    /// What masks and [`Batch::Art`]s draw on their pictures.
    pub fn picture_batches(&self) -> &[SpriteBatch] {
        &self.batcher.picture_batches
    }

    /// One for each of the list's masks. Each reads only those before it.
    pub fn masks(&self) -> &[MaskPicture] {
        &self.batcher.masks.pictures
    }

    /// Every batch of sprites, on the screen or on a picture.
    pub fn sprite_batches(&self) -> impl Iterator<Item = &SpriteBatch> {
        let on_screen = self.batches().iter().filter_map(|batch| match batch {
            Batch::Sprites(batch) => Some(batch),
            _ => None,
        });
        on_screen.chain(self.picture_batches())
    }

    /// What the list's lighting with this index falls on.
    pub fn lit_area(&self, lighting: usize) -> &LitArea {
        self.batcher.lit.of(lighting)
    }

    pub fn text_layout(&self) -> &TextLayout {
        &self.batcher.text_layout
    }

    /// The memory that `list`'s instances and their sort keys take, spare room included.
    pub fn held_bytes(&self, list: &DrawList) -> usize {
        list.instance_bytes()
            + (self.keys.capacity() + self.scratch.capacity()) * size_of::<SortKey>()
    }

    pub fn has_backdrop(&self) -> bool {
        self.backdrop.is_some()
    }

    pub fn stream_length(&self) -> usize {
        self.batcher.stream.length
    }

    /// A range of the instances to upload in this frame. `list` must be the one that was planned.
    pub fn stream<'a>(
        &'a self,
        list: &'a DrawList,
        range: Range<usize>,
    ) -> impl Iterator<Item = StreamSlice<'a>> {
        let backdrop = self.backdrop.as_ref().filter(|_| range.start == 0);
        let segments = self.batcher.stream.within(range).map(|segment| match segment {
            Segment::InOrder(layer, range) => {
                StreamSlice::InOrder(&list.layer(layer).instances[range])
            }
            Segment::Sorted(layer, range) => StreamSlice::Sorted(SortedInstances {
                instances: &list.layer(layer).instances,
                keys: &self.keys[range],
            }),
            Segment::Glyphs(range) => StreamSlice::InOrder(&self.text_layout().sprites[range]),
        });
        backdrop.map(std::slice::from_ref).map(StreamSlice::InOrder).into_iter().chain(segments)
    }

    fn add_in_order(&mut self, index: usize, input: &mut PlanInput<'_>) {
        let layer = input.list.layer(index);
        let sprites =
            |start, end| (Segment::InOrder(index, start..end), layer.instances[start..end].iter());
        let mut items = layer.items.iter().peekable();
        for (run, mut span) in layer.spans() {
            let view = ResolvedView::new(input.viewport, run.view);
            while let Some(placed) = items.next_if(|placed| placed.before <= span.end) {
                if span.start < placed.before {
                    let before = sprites(span.start, placed.before);
                    self.batcher.add_sprites(before, layer.has_shapes, view, input);
                }
                self.batcher.add_item(placed, input);
                span.start = placed.before;
            }
            self.batcher.add_sprites(sprites(span.start, span.end), layer.has_shapes, view, input);
        }
    }

    fn add_sorted(&mut self, index: usize, input: &mut PlanInput<'_>) {
        let (layer, first_key) = (input.list.layer(index), self.keys.len());
        let is_reordered = sort_layer(layer, &mut self.keys, &mut self.scratch);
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

        let mut done = 0;
        let mut add_sprites_until =
            |batcher: &mut Batcher, end: usize, input: &mut PlanInput<'_>| {
                while done < end {
                    let rest = &keys[done..end];
                    let view = only_view.unwrap_or_else(|| view_of(&rest[0]));
                    let count = match only_view {
                        Some(_) => rest.len(),
                        None => 1 + rest[1..].iter().take_while(|key| view_of(key) == view).count(),
                    };
                    let segment = if is_reordered {
                        Segment::Sorted(index, first_key + done..first_key + done + count)
                    } else {
                        Segment::InOrder(index, done..done + count)
                    };
                    let sprites =
                        SortedInstances { instances: &layer.instances, keys: &rest[..count] };
                    let view = ResolvedView::new(input.viewport, view);
                    batcher.add_sprites((segment, sprites.iter()), layer.has_shapes, view, input);
                    done += count;
                }
            };
        for &(item_key, item) in &self.item_keys {
            let end = keys.partition_point(|key| *key < item_key);
            add_sprites_until(&mut self.batcher, end, input);
            self.batcher.add_item(&layer.items[item], input);
        }
        add_sprites_until(&mut self.batcher, keys.len(), input);
    }
}

/// Reads what planning a layer reads first. Safe Rust has no prefetch instruction.
fn prefetch(layer: &LayerList) {
    std::hint::black_box((layer.runs.first().copied(), layer.items.len()));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::image::Image;
    use crate::image::atlas::Atlas;
    use crate::math::{Color, Viewport};
    use crate::text::Text;
    use crate::text::system::TextSystem;

    #[test]
    fn planning_a_frame_again_allocates_nothing() {
        let (mut list, mut plan) = (DrawList::new(), Plan::default());
        list.set_layer(Layer::y_sorted(0));
        for y in (0..2000).rev().map(|y| y as f32) {
            list.draw(Image::WHITE.at(0.0, y));
            list.draw(Text::new("label").at(10.0, y));
            list.draw(Text::new("outlined").outline(Color::BLACK, 1.0).at(60.0, y));
        }
        let (list, viewport) = (&list, &Viewport::unscaled(128, 2000));
        let (atlas, text) = (&mut Atlas::new(), &mut TextSystem::new());
        let mut rebuild =
            || plan.rebuild(PlanInput { list, viewport, atlas, text, is_transient: true });
        // Some buffers are swapped, so it takes two frames for all to be allocated.
        rebuild();
        rebuild();
        assert_eq!(allocation_counter::measure(rebuild).count_total, 0);
    }
}
