//! What many sprites of a swarm have in common, stored once: an image or a clip, forces and easing.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use bytemuck::Zeroable;
use foldhash::HashMap;
use glam::Vec2;

use super::pose::MAX_PERIOD_US;
use crate::animation::{Clip, Ease};
use crate::draw::instance::Instance;
use crate::draw::shape::table::Texel;
use crate::draw::sprite_kinds::SpriteKinds;
use crate::image::Image;
use crate::image::handle::ImageId;
use crate::math::Blend;

/// The values are those of `swarm.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Repeat {
    Once,
    Loop,
    PingPong,
}

#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub image: u32,
    pub is_linear: bool,
    pub call_blend: Blend,
    pub clip: Option<Clip>,
    pub gravity: Vec2,
    pub drag: f32,
    pub scales: [f32; 2],
    pub ease: Ease,
    pub repeat: Repeat,
}

impl Kind {
    pub fn first_frame(clip: &Clip) -> Image {
        clip.frame_ends().next().map_or(Image::WHITE, |(image, _)| image)
    }

    /// All but the clip, as bits, so that even a NaN equals itself.
    fn bits(&self) -> [u32; 7] {
        let Self { gravity, drag, scales: [first, last], .. } = *self;
        let [x, y, drag, first, last] = [gravity.x, gravity.y, drag, first, last].map(f32::to_bits);
        let curve = self.ease as u32 | (self.repeat as u32) << 8;
        let look = u32::from(self.is_linear) | (self.call_blend as u32) << 1;
        [x, y, drag, curve | look << 16, first, last, self.image]
    }

    fn images(&self) -> impl Iterator<Item = (u32, Vec2)> {
        let frames = self.clip.iter().flat_map(|clip| {
            let first = Self::first_frame(clip).size();
            clip.frame_ends().map(move |(frame, _)| (frame.id.0, frame.size() / first))
        });
        frames.chain(self.clip.is_none().then_some((self.image, Vec2::ONE)))
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits() && self.clip == other.clip
    }
}

impl Eq for Kind {}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.bits(), self.clip.as_ref().map(Clip::summary)).hash(state);
    }
}

/// A clip as a key.
#[derive(Clone, Debug, PartialEq)]
struct ClipKey(Clip);

impl Eq for ClipKey {}

impl Hash for ClipKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.summary().hash(state);
    }
}

/// Kinds are only added. The swarm starts a new table when too many have gone out of use.
#[derive(Clone, Debug, Default)]
pub(super) struct KindTable {
    /// In the layout that `swarm.wgsl` describes. A kind's third texel ends with its index.
    pub texels: Vec<Texel>,
    /// Each kind, with the least size that any of its sprites has had.
    kinds: Vec<(Kind, Vec2)>,
    first_texels: HashMap<Kind, u32>,
    first_frames: HashMap<ClipKey, u32>,
    /// The least size of each image, by its id and whether its sampling is linear.
    smallest: HashMap<(u32, bool), Vec2>,
    /// Goes up whenever `smallest` changes.
    pub smallest_version: u64,
    pub sprite_kinds: SpriteKinds,
    /// Whether the shader cannot draw some kind: an image in pieces, a very long clip, or one that
    /// needs another draw call than the rest.
    pub needs_cpu: bool,
    /// The blend mode of the first kind's draw call.
    pub call_blend: Option<Blend>,
}

impl KindTable {
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn get(&self, texel: u32) -> &Kind {
        &self.kinds[self.index_of(texel)].0
    }

    /// Returns the first texel of `kind`, for a sprite of this size.
    pub fn intern(&mut self, kind: &Kind, size: Vec2) -> u32 {
        let texel = self.first_texels.get(kind).copied().unwrap_or_else(|| self.add(kind));
        let [first, last] = kind.scales;
        let crosses_zero = first * last <= 0.0;
        // Not zero, since a sprite of no size needs no averaging but one just above it does.
        let least_scale = if crosses_zero { 1e-6 } else { first.abs().min(last.abs()) };
        let (index, size) = (self.index_of(texel), size.abs() * least_scale);
        let least = &mut self.kinds[index].1;
        if size.cmplt(*least).any() && size.cmpgt(Vec2::ZERO).all() {
            *least = least.min(size);
            for (image, ratio) in kind.images() {
                let known = self.smallest.entry((image, kind.is_linear)).or_insert(Vec2::INFINITY);
                *known = known.min(size * ratio);
            }
            self.smallest_version += 1;
        }
        texel
    }

    /// One instance for each image and sampling, no larger than any that is drawn.
    pub fn smallest_of_each(&self) -> impl Iterator<Item = Instance> {
        self.smallest.iter().map(|(&(image, is_linear), &size)| sample(image, is_linear, size))
    }

    fn index_of(&self, texel: u32) -> usize {
        self.texels[texel as usize + 2][3] as usize
    }

    fn add(&mut self, kind: &Kind) -> u32 {
        self.needs_cpu |= *self.call_blend.get_or_insert(kind.call_blend) != kind.call_blend;
        for (image, _) in kind.images() {
            self.needs_cpu |= ImageId(image).has_pieces();
            self.sprite_kinds.note_sampling(&sample(image, kind.is_linear, Vec2::ONE));
        }
        let [x, y, drag, curve, first_scale, last_scale, image] = kind.bits();
        let [first_frame, frames, shown, period_us, end_us] = match &kind.clip {
            Some(clip) => self.add_clip(clip),
            None => [0, 0, image, 0, 0],
        };
        let texel = self.texels.len() as u32;
        self.texels.extend([
            [x, y, drag, curve & 0xffff],
            [first_scale, last_scale, first_frame, frames],
            [shown, period_us, end_us, self.kinds.len() as u32],
        ]);
        self.kinds.push((kind.clone(), Vec2::INFINITY));
        self.first_texels.insert(kind.clone(), texel);
        texel
    }

    /// Returns its first frame's texel, its frame count, the frame that it ends on, its period, and
    /// the bits of the age at which it ends.
    fn add_clip(&mut self, clip: &Clip) -> [u32; 5] {
        let micros = |nanos: u128| u32::try_from((nanos + 500) / 1000).unwrap_or(u32::MAX);
        let first = *self.first_frames.entry(ClipKey(clip.clone())).or_insert_with(|| {
            let first = self.texels.len() as u32;
            self.texels.extend(clip.frame_ends().map(|(frame, end)| {
                let size = frame.size().as_uvec2();
                [micros(end), frame.id.0, size.x | size.y << 16, bytemuck::cast(frame.pivot)]
            }));
            first
        });
        let period_us = clip.frame_ends().last().map_or(0, |(_, end)| micros(end));
        self.needs_cpu |= period_us as f32 > MAX_PERIOD_US;
        let end = if period_us == 0 { Some(Duration::ZERO) } else { clip.duration() };
        let last = clip.frame_at(end.unwrap_or_default());
        let shown = clip.frame_ends().position(|(frame, _)| frame == last).unwrap_or(0);
        let end_us = end.map_or(f32::MAX, |end| end.as_micros() as f32);
        [first, clip.frame_ends().count() as u32, shown as u32, period_us, end_us.to_bits()]
    }
}

fn sample(image: u32, is_linear: bool, size: Vec2) -> Instance {
    let style = if is_linear { Instance::LINEAR } else { 0 };
    Instance { image, size, style, ..Instance::zeroed() }
}
