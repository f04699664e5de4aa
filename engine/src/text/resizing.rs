//! Notices texts whose size on screen is changing, and picks a nearby size to scale them from.
//!
//! Shaping, hinting and outlining a text at a new size in every frame would cost a hundred times as
//! much as moving it. Texts have no ids, so one is known again by its wording and its rough size.

use std::hash::BuildHasher;
use std::mem;
use std::time::Duration;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use glam::Vec2;

use super::{ShapingInput, ShapingOptions};

/// Costs are in pixels rasterised. This is charged for each letter on top of its area.
const LETTER_COST: f32 = 1000.0;
/// How much resized text one frame rasterises exactly: a few milliseconds' worth.
const BUDGET: f32 = 300_000.0;
/// If a frame resizes more than this, the next spends nothing on text that is still changing.
const SUSTAINED_BUDGET: f32 = 20_000.0;
/// A text is known again if its size has changed by up to one of these, or with luck two.
const STEPS_PER_DOUBLING: f32 = 4.0;

/// What a text is shaped and rasterised with. Lengths are in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Raster {
    pub size: f32,
    pub scale: f32,
    pub outline: f32,
    pub shadow: Vec2,
}

impl Raster {
    pub fn size_px(self) -> f32 {
        self.size * self.scale
    }
}

#[derive(Default)]
pub(crate) struct SizeHistory {
    /// What each text was drawn with, under both its exact size and its rough one.
    current: HashMap<u64, Raster>,
    previous: HashMap<u64, Raster>,
    /// Not random, since a hash picks the raster and every run must draw the same picture.
    hasher: FixedState,
    time: Duration,
    is_animating: bool,
    spent: f32,
    resized: f32,
    was_busy: bool,
}

impl SizeHistory {
    /// A frame at the same `time` as the last is a still picture, in which all text is exact.
    pub fn begin_frame(&mut self, time: Duration) {
        self.is_animating = mem::replace(&mut self.time, time) != time;
        mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
        if self.current.capacity() > 8 * self.previous.len() + 1024 {
            self.current.shrink_to(2 * self.previous.len());
        }
        self.was_busy = self.resized > SUSTAINED_BUDGET;
        (self.spent, self.resized) = (0.0, 0.0);
    }

    /// Returns `exact`, unless the text is to be scaled from another raster.
    pub fn choose(&mut self, input: ShapingInput<'_>, exact: Raster) -> Raster {
        let size_px = exact.size_px();
        if !self.is_animating || !size_px.is_normal() || !input.options.is_drawable() {
            return exact;
        }
        let options = ShapingOptions { size: 0.0, ..input.options };
        let passes = (exact.outline > 0.0, exact.shadow != Vec2::ZERO);
        let wording = self.hasher.hash_one((ShapingInput { options, ..input }, passes));
        let sizes = [exact.size, exact.scale, exact.outline, exact.shadow.x, exact.shadow.y];
        let exact_key = self.hasher.hash_one((wording, sizes.map(f32::to_bits)));
        let rough_key =
            wording.wrapping_add_signed((size_px.log2() * STEPS_PER_DOUBLING).floor() as i64);
        let cost = input.text.len() as f32 * (size_px * size_px + LETTER_COST);

        let chosen = match self.previous.get(&exact_key).copied() {
            Some(last) if last == exact || self.spend(cost) => exact,
            Some(last) => last,
            None => {
                let near = [0, 1, -1].map(|step| rough_key.wrapping_add_signed(step));
                let last = near.iter().find_map(|key| self.previous.get(key)).copied();
                // At the same size, it is the outline or the shadow that has changed.
                let last = last.filter(|last| last.size_px() != size_px);
                self.resized += last.map_or(0.0, |_| cost);
                match last {
                    Some(last) if self.was_busy || !self.spend(cost) => {
                        nearby(last, exact, input.options.wrap.is_some(), wording)
                    }
                    _ => exact,
                }
            }
        };
        self.current.insert(exact_key, chosen);
        self.current.insert(rough_key, chosen);
        chosen
    }

    fn spend(&mut self, cost: f32) -> bool {
        let is_allowed = self.spent < BUDGET;
        self.spent += cost;
        is_allowed
    }
}

/// Keeps the `last` raster while that is near enough, or else picks one that other texts share.
fn nearby(last: Raster, exact: Raster, wraps: bool, wording: u64) -> Raster {
    // Each wording has its own limits, so that a zoom does not renew them all in one frame.
    let spread = (wording >> 56) as f32 / 256.0;
    let kept = 0.55 + 0.15 * spread..=1.0 + 0.25 * spread;
    let has_same_lines = !wraps || last.size == exact.size;
    if has_same_lines && kept.contains(&(exact.size_px() / last.size_px())) {
        return last;
    }
    let shared_px = ((2.0 * exact.size_px().log2()).ceil() / 2.0).exp2();
    Raster { scale: shared_px / exact.size, ..exact }
}
