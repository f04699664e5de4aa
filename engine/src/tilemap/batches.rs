//! A layer's sprites. Still ones stay on the GPU, and animated ones are drawn anew each frame.

use std::sync::{PoisonError, RwLock};

use glam::{BVec2, Vec2, uvec2};

use crate::animation::Clip;
use crate::draw::{DrawList, Retained, Sprite};
use crate::math::Rect;

/// Fewer still sprites than this between animated ones are not worth a buffer and a draw call.
const MIN_RETAINED: usize = 512;
/// A layer with more is split, since a buffer holds only 256 MiB.
const MAX_RETAINED: usize = 1 << 22;
/// How many unretained sprites share one bounding box for culling.
const LOOSE_BATCH: usize = 64;
/// The most copies of a repeating image in one frame.
const MAX_REPEATS: u32 = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Batches {
    /// The lock is only so that a reload can free the batches while the game holds the old map.
    batches: RwLock<Vec<Batch>>,
}

#[derive(Debug)]
enum Batch {
    /// The renderer culls these, and keeps their buffers.
    Retained(Retained),
    /// Sprites that are drawn each frame, with their animations, and the box around them all.
    Loose(Vec<(Sprite, Option<Clip>)>, Rect),
    /// A sprite that is placed by its top-left corner, and the axes it repeats along.
    Repeating(Sprite, BVec2),
}

impl Batches {
    /// Keeps the order of `sprites`.
    pub fn new<'a>(sprites: impl Iterator<Item = (Sprite, Option<&'a Clip>)>) -> Self {
        let (mut batches, mut still) = (Vec::new(), Vec::new());
        for (sprite, clip) in sprites {
            if clip.is_none() {
                still.push(sprite);
                if still.len() == MAX_RETAINED {
                    batches.push(Batch::Retained(still.drain(..).collect()));
                }
                continue;
            }
            if still.len() >= MIN_RETAINED {
                batches.push(Batch::Retained(still.drain(..).collect()));
            }
            still.drain(..).for_each(|sprite| push_loose(&mut batches, sprite, None));
            push_loose(&mut batches, sprite, clip.cloned());
        }
        if !still.is_empty() {
            batches.push(Batch::Retained(still.into_iter().collect()));
        }
        Self { batches: RwLock::new(batches) }
    }

    pub fn repeating(sprite: Sprite, axes: BVec2) -> Self {
        Self { batches: RwLock::new(vec![Batch::Repeating(sprite, axes)]) }
    }

    pub fn discard(&self) {
        *self.batches.write().unwrap_or_else(PoisonError::into_inner) = Vec::new();
    }

    /// `visible` is the world area on screen. Without it nothing is culled, and repeating images
    /// fill `map_bounds`.
    pub fn draw(&self, list: &mut DrawList, visible: Option<Rect>, map_bounds: Rect) {
        for batch in &*self.batches.read().unwrap_or_else(PoisonError::into_inner) {
            match batch {
                Batch::Repeating(sprite, axes) => {
                    repeat(list, *sprite, *axes, visible.unwrap_or(map_bounds));
                }
                Batch::Retained(retained) => list.draw(retained),
                Batch::Loose(_, bounds) if visible.is_some_and(|area| !area.overlaps(*bounds)) => {}
                Batch::Loose(sprites, _) => {
                    for (sprite, clip) in sprites {
                        let frame = clip.as_ref().map(|clip| clip.frame_at(list.time));
                        list.draw(frame.map_or(*sprite, |frame| sprite.showing(frame)));
                    }
                }
            }
        }
    }
}

fn push_loose(batches: &mut Vec<Batch>, sprite: Sprite, clip: Option<Clip>) {
    let own = sprite.instance().bounds();
    match batches.last_mut() {
        Some(Batch::Loose(sprites, bounds)) if sprites.len() < LOOSE_BATCH => {
            *bounds = bounds.union(own);
            sprites.push((sprite, clip));
        }
        _ => batches.push(Batch::Loose(vec![(sprite, clip)], own)),
    }
}

fn repeat(list: &mut DrawList, sprite: Sprite, axes: BVec2, area: Rect) {
    let home = sprite.instance().bounds();
    // Stretch an image that is one pixel thick, such as a sky gradient, instead of repeating it.
    let stretched = axes & sprite.size.cmpeq(Vec2::ONE);
    let size = Vec2::select(stretched, area.size().ceil(), sprite.size);
    let first = Vec2::select(axes, ((area.min - home.min) / size).floor(), Vec2::ZERO);
    let end = Vec2::select(axes, ((area.max - home.min) / size).ceil(), Vec2::ONE);
    let count = (end - first).as_uvec2();
    for index in 0..count.x.saturating_mul(count.y).min(MAX_REPEATS) {
        let place = first + uvec2(index % count.x, index / count.x).as_vec2();
        list.draw(sprite.size(size.x, size.y).moved(place * size));
    }
}
