use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;

use super::fonts::Fonts;
use super::shaped::Shaped;
use super::{ShapingInput, ShapingOptions, SpanStyle};

/// This many texts may go unused before the unused ones are all dropped.
const MAX_UNUSED: usize = 512;

/// A handle to a shaped text, valid until the next sweep. Ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShapedId {
    slot: usize,
    serial: u64,
}

struct Slot {
    text: String,
    spans: Vec<SpanStyle>,
    options: ShapingOptions,
    shaped: Shaped,
    serial: u64,
    last_used_sweep: u64,
}

/// Shaped texts, found by their input. The slots of dropped texts are reused, with their buffers.
#[derive(Default)]
pub(crate) struct ShapeCache {
    slots: Vec<Slot>,
    free_slots: Vec<usize>,
    by_hash: HashMap<u64, usize>,
    hasher: RandomState,
    sweeps: u64,
    used_since_sweep: usize,
    shapings: u64,
    shapings_at_sweep: u64,
}

impl ShapeCache {
    /// `None` for a text whose size cannot be drawn.
    pub fn shape(&mut self, fonts: &mut Fonts, input: ShapingInput<'_>) -> Option<ShapedId> {
        if !input.options.is_drawable() {
            return None;
        }
        let mut hash = self.hasher.hash_one(input);
        let index = loop {
            match self.by_hash.get(&hash) {
                Some(&index) if self.slots[index].input() == input => break index,
                Some(_) => hash = hash.wrapping_add(1),
                None => break self.insert(fonts, hash, input),
            }
        };
        let slot = &mut self.slots[index];
        if slot.last_used_sweep != self.sweeps {
            slot.last_used_sweep = self.sweeps;
            self.used_since_sweep += 1;
        }
        Some(ShapedId { slot: index, serial: slot.serial })
    }

    pub fn get(&self, id: ShapedId) -> &Shaped {
        &self.slots[id.slot].shaped
    }

    pub fn shapings_since_sweep(&self) -> usize {
        (self.shapings - self.shapings_at_sweep) as usize
    }

    /// Ends a frame. If too many texts went unused in it, drops all of those.
    pub fn sweep(&mut self) {
        if self.by_hash.len() > self.used_since_sweep + MAX_UNUSED {
            self.by_hash.retain(|_, index| {
                let is_used = self.slots[*index].last_used_sweep == self.sweeps;
                if !is_used {
                    self.free_slots.push(*index);
                }
                is_used
            });
        }
        self.sweeps += 1;
        self.used_since_sweep = 0;
        self.shapings_at_sweep = self.shapings;
    }

    pub fn clear(&mut self) {
        self.free_slots.extend(self.by_hash.drain().map(|(_, index)| index));
        self.used_since_sweep = 0;
    }

    fn insert(&mut self, fonts: &mut Fonts, hash: u64, input: ShapingInput<'_>) -> usize {
        let index = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(Slot {
                text: String::new(),
                spans: Vec::new(),
                options: input.options,
                shaped: Shaped::new(),
                serial: 0,
                last_used_sweep: 0,
            });
            self.slots.len() - 1
        });
        self.shapings += 1;
        let slot = &mut self.slots[index];
        input.text.clone_into(&mut slot.text);
        input.spans.clone_into(&mut slot.spans);
        slot.options = input.options;
        slot.shaped.reshape(fonts, input);
        slot.serial = self.shapings;
        slot.last_used_sweep = u64::MAX;
        self.by_hash.insert(hash, index);
        index
    }
}

impl Slot {
    fn input(&self) -> ShapingInput<'_> {
        ShapingInput { text: &self.text, spans: &self.spans, options: self.options }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ever_changing_text_takes_bounded_memory_and_spares_what_is_in_use() {
        let (mut cache, mut fonts) = (ShapeCache::default(), Fonts::new());
        let mut ids = Vec::new();
        for frame in 0..3 * MAX_UNUSED {
            let mut shape = |text: &str| {
                cache.shape(
                    &mut fonts,
                    ShapingInput { text, spans: &[], options: ShapingOptions::DEFAULT },
                )
            };
            ids.push(shape("still"));
            shape(&frame.to_string());
            cache.sweep();
        }
        assert_eq!(cache.slots.len(), MAX_UNUSED + 3);
        assert!(ids.iter().all(|id| *id == ids[0]));
    }
}
