//! What a draw list holds on to: images, memory and textures.

use std::sync::Arc;

use foldhash::HashMap;

use super::DrawList;
use super::instance::Instance;
use super::retained::{ChunkedSprites, DrawnChunks};
use super::shape::table::Texel;
use crate::image::handle::ImageId;

impl DrawList {
    /// The images that it draws, piece by piece, with repeats.
    pub(crate) fn images(&self) -> impl Iterator<Item = ImageId> {
        let loose = self.layers().flat_map(|layer| layer.instances.iter());
        let retained = self.distinct_retained().flat_map(|(it, _)| it.smallest_of_each());
        let swarms = self.swarms.iter().flat_map(|swarm| &swarm.data.smallest_of_each);
        let sprites = loose.chain(retained).chain(swarms).filter_map(Instance::shown_image);
        sprites.chain(self.materials.images()).chain(self.texts.images())
    }

    /// About how much memory it keeps alive.
    pub(crate) fn bytes(&self) -> usize {
        let unshared = self.distinct_retained().filter(|(it, uses)| Arc::strong_count(it) == *uses);
        let retained: usize = unshared.map(|it| it.0.bytes()).sum();
        // A swarm that changes leaves its old records to whichever list still holds them.
        let swarms: usize = self.swarms.iter().map(|it| size_of_val(it.data.records.rows())).sum();
        self.instance_bytes()
            + retained
            + swarms
            + size_of_val(self.lightings.lights.as_slice())
            + self.texts.bytes()
    }

    /// Its retained sprites, each with the number of times that it draws from them.
    fn distinct_retained(&self) -> impl Iterator<Item = (&Arc<ChunkedSprites>, usize)> {
        let mut uses = HashMap::default();
        for DrawnChunks { sprites, .. } in &self.retained {
            uses.entry(Arc::as_ptr(sprites).addr()).or_insert((sprites, 0)).1 += 1;
        }
        uses.into_values()
    }

    /// The memory that its ordinary sprites and shapes take, spare room included.
    pub(crate) fn instance_bytes(&self) -> usize {
        let table = self.shapes.texels.capacity() * size_of::<Texel>();
        table + self.layers().map(|layer| layer.instances.bytes()).sum::<usize>()
    }

    /// About how many pairs of extra textures it needs.
    pub(crate) fn extra_texture_pairs(&self) -> usize {
        self.lightings.all.len() + self.masks.len() + self.passes.len().min(3)
    }

    /// How many instances and items it holds. It costs a step for each layer.
    pub(super) fn drawn_count(&self) -> usize {
        self.layers().map(|layer| layer.instances.len() + layer.items.len()).sum()
    }
}
