//! The table that image handles index. Revisions tell the GPU's copy which rows have changed.

use std::ops::{Deref, DerefMut};

use glam::UVec2;

use super::Entry;
use crate::image::Image;
use crate::image::handle::ImageId;

/// The width of the GPU's table of regions.
pub(crate) const SLOTS_PER_ROW: usize = 1024;
/// The capacity of that table, which has 2048 rows.
const MAX_SLOTS: usize = 1 << ImageId::SLOT_BITS;

#[derive(Default)]
pub(crate) struct Slot {
    pub generation: u8,
    /// The revision at which this slot last changed.
    pub revision: u64,
    pub entry: Option<Entry>,
    /// The image that owns the pixels. For a part, that is the original image.
    pub whole: ImageId,
    pub corner_in_whole: UVec2,
    /// Its normal map, and its own corner in that.
    pub normals: Option<(ImageId, UVec2)>,
    /// The game has freed it, but a painting has it pinned. Only such a painting can draw it.
    pub is_freed: bool,
    pub sharpness: Sharpness,
    pub(super) pins: usize,
}

impl Slot {
    pub fn is_pinned(&self) -> bool {
        self.pins > 0
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Sharpness {
    #[default]
    Plain,
    /// A sharp target. It is resized with the window, so a part of it would not stay valid.
    Sharp,
    /// A sharp target that has kept a higher resolution than the window's. It is always averaged.
    Oversized,
}

#[derive(Default)]
pub(crate) struct Slots {
    slots: Vec<Slot>,
    free: Vec<usize>,
    revision: u64,
    /// For each row, the revision at which a slot in it last changed.
    row_revisions: Vec<u64>,
}

impl Slots {
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Each row that has changed since `revision`, with its number.
    pub fn rows_since(&self, revision: u64) -> impl Iterator<Item = (&[Slot], u32)> {
        let rows = self.slots.chunks(SLOTS_PER_ROW).zip(0..).zip(&self.row_revisions);
        rows.filter(move |(_, changed)| **changed > revision).map(|(row, _)| row)
    }

    /// The first slot of an image that has not been freed.
    pub fn live(&self, id: ImageId) -> Option<&Slot> {
        self.slots.get(id.slot()).filter(|slot| self.holds(id) && !slot.is_freed)
    }

    /// Whether an image is live, or freed but still pinned.
    pub fn holds(&self, id: ImageId) -> bool {
        let slot = self.slots.get(id.slot());
        slot.is_some_and(|slot| slot.entry.is_some() && slot.generation == id.generation())
    }

    pub(super) fn has_room(&self, pieces: usize) -> bool {
        let can_reuse = pieces == 1 && !self.free.is_empty();
        can_reuse || self.slots.len() + pieces.next_power_of_two() <= MAX_SLOTS
    }

    /// Stores an image's pieces in consecutive slots. Only a one-slot image can reuse a freed slot.
    pub(super) fn insert(&mut self, pieces: Vec<Entry>, min_slots: usize) -> Image {
        let count = pieces.len().max(min_slots).next_power_of_two();
        let reused = if count == 1 { self.free.pop() } else { None };
        let first = reused.unwrap_or_else(|| {
            self.slots.resize_with(self.slots.len() + count, Slot::default);
            self.row_revisions.resize(self.slots.len().div_ceil(SLOTS_PER_ROW), 0);
            self.slots.len() - count
        });
        let id = ImageId::new(first, self.slots[first].generation).with_piece_count(count);
        let image = Image::new(id, pieces[0].region.full_size);
        self.fill(id, pieces);
        for slot in &mut self.slots[id.slots()] {
            (slot.whole, slot.sharpness, slot.is_freed) = (id, Sharpness::Plain, false);
            (slot.corner_in_whole, slot.normals) = (UVec2::ZERO, None);
        }
        image
    }

    pub(super) fn fill(&mut self, id: ImageId, pieces: Vec<Entry>) {
        let mut pieces = pieces.into_iter();
        for index in id.slots() {
            let revision = self.touch(index);
            let (has_previous, has_next) = (index > id.slot(), pieces.len() > 1);
            self.slots[index].entry =
                pieces.next().map(|piece| Entry { revision, has_previous, has_next, ..piece });
        }
    }

    pub(super) fn set_sharpness(&mut self, id: ImageId, sharpness: Sharpness) {
        for index in id.slots() {
            if std::mem::replace(&mut self.slots[index].sharpness, sharpness) != sharpness {
                self.touch(index);
            }
        }
    }

    pub(super) fn hide(&mut self, index: usize) {
        self.touch(index);
        self.slots[index].is_freed = true;
    }

    /// Empties a slot, so that no existing handle matches it again.
    pub(super) fn release(&mut self, index: usize) -> Option<Entry> {
        let Some(next) = self.slots[index].generation.checked_add(1) else {
            // Never reuse a slot whose generation would wrap, or an old handle could match again.
            self.touch(index);
            return self.slots[index].entry.take();
        };
        self.slots[index].generation = next;
        self.recycle(index)
    }

    /// Empties a slot that no handle refers to.
    pub(super) fn recycle(&mut self, index: usize) -> Option<Entry> {
        self.touch(index);
        self.free.push(index);
        self.slots[index].entry.take()
    }

    pub(super) fn touch(&mut self, index: usize) -> u64 {
        self.revision += 1;
        self.slots[index].revision = self.revision;
        self.row_revisions[index / SLOTS_PER_ROW] = self.revision;
        self.revision
    }
}

impl Deref for Slots {
    type Target = [Slot];

    fn deref(&self) -> &[Slot] {
        &self.slots
    }
}

impl DerefMut for Slots {
    fn deref_mut(&mut self) -> &mut [Slot] {
        &mut self.slots
    }
}
