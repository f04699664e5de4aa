//! Layers, and what a draw list keeps for each: its sprites, and the state that they are drawn in.

use std::ops::Range;

use super::instance_buffer::InstanceBuffer;
use crate::math::{Camera, Rect};

/// A level in the drawing order. Higher layers cover lower ones, whichever was drawn first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer {
    level: i32,
    pub(crate) y_sorted: bool,
}

impl Layer {
    /// A layer in which later things cover earlier ones. Every frame starts on `Layer::new(0)`.
    pub const fn new(level: i32) -> Self {
        Self { level, y_sorted: false }
    }

    /// A layer in which things placed further down cover those further up, and at the same `y`
    /// later things cover earlier ones. It lies just above the plain layer of its level.
    pub const fn y_sorted(level: i32) -> Self {
        Self { level, y_sorted: true }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct View {
    pub camera: Camera,
    /// In logical pixels.
    pub clip: Option<Rect>,
    pub shading: Shading,
}

/// The material and lighting of some sprites, as indices into the draw list's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shading {
    pub material: Option<u32>,
    pub lighting: Option<u32>,
}

impl Shading {
    pub const PLAIN: Self = Self { material: None, lighting: None };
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
    pub sort_y: f32,
    pub item: Item,
}

/// An index into the list's texts, its retained sprites, its swarms or its materials.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Text(usize),
    Retained(usize),
    Swarm(usize),
    ScreenPass(u32),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LayerList {
    pub layer: Layer,
    pub instances: InstanceBuffer,
    /// The changes of state, in order. The first run starts at instance 0.
    pub runs: Vec<Run>,
    pub items: Vec<PlacedItem>,
}

impl LayerList {
    /// Each run, with the range of instances that it covers.
    pub fn spans(&self) -> impl Iterator<Item = (&Run, Range<usize>)> {
        let ends = self.runs.iter().skip(1).map(|next| next.start).chain([self.instances.len()]);
        self.runs.iter().zip(ends).map(|(run, end)| (run, run.start..end))
    }
}
