//! Layers, and what a draw list keeps for each: its sprites, and the state that they are drawn in.

use std::ops::Range;

use glam::Affine2;

use super::instance_buffer::InstanceBuffer;
use crate::math::{Blend, Camera, Rect};

/// A level in the drawing order. Higher layers cover lower ones, whichever was drawn first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer {
    /// The index of the mask that it makes, or else `NO_MASK`. So masks are planned first.
    mask: u32,
    level: i32,
    pub(crate) y_sorted: bool,
}

impl Layer {
    const NO_MASK: u32 = u32::MAX;

    /// A layer in which later things cover earlier ones. Every frame starts on `Layer::new(0)`.
    pub const fn new(level: i32) -> Self {
        Self { mask: Self::NO_MASK, level, y_sorted: false }
    }

    /// A layer in which things placed further down cover those further up, and at the same `y`
    /// later things cover earlier ones. It lies just above the plain layer of its level.
    pub const fn y_sorted(level: i32) -> Self {
        Self { y_sorted: true, ..Self::new(level) }
    }

    pub(super) const fn of_mask(mask: u32) -> Self {
        Self { mask, ..Self::new(0) }
    }

    #[inline]
    pub(super) fn mask(self) -> Option<u32> {
        (self.mask != Self::NO_MASK).then_some(self.mask)
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self::new(0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct View {
    pub camera: Camera,
    /// In logical pixels.
    pub clip: Option<Rect>,
    pub shading: Shading,
}

/// How some sprites are shaded. The numbers index the draw list's own materials, lightings and masks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shading {
    pub material: Option<u32>,
    pub lighting: Option<u32>,
    pub mask: Option<u32>,
    /// Never `Add`, which is a flag of the instance.
    pub blend: Blend,
}

impl Shading {
    pub const PLAIN: Self = Self { material: None, lighting: None, mask: None, blend: Blend::Over };
}

/// The state shared by a layer's instances from index `start` until the next run starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub start: usize,
    pub view: View,
    pub sort_y: Option<f32>,
}

/// Anything but an ordinary sprite, added just before the instance at index `before`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedItem {
    pub before: usize,
    pub view: View,
    pub transform: Option<Affine2>,
    pub sort_y: f32,
    pub item: Item,
}

/// An index into the list's texts, its retained sprites, or its swarms, or a range of its passes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Text(usize),
    Retained(usize),
    Swarm(usize),
    Effect { start: usize, end: usize, is_clipped: bool },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LayerList {
    pub layer: Layer,
    pub instances: InstanceBuffer,
    /// The changes of state, in order. The first run starts at instance 0.
    pub runs: Vec<Run>,
    pub items: Vec<PlacedItem>,
    pub has_shapes: bool,
}

impl LayerList {
    /// Each run, with the range of instances that it covers.
    pub fn spans(&self) -> impl Iterator<Item = (&Run, Range<usize>)> {
        let ends = self.runs.iter().skip(1).map(|next| next.start).chain([self.instances.len()]);
        self.runs.iter().zip(ends).map(|(run, end)| (run, run.start..end))
    }
}
