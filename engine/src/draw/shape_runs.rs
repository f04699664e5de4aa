//! Decides which of the sprites between two shapes share their draw call, and so their slower shader.

use std::ops::Range;

use super::batch::SpriteBatch;
use super::instance::Instance;

/// A longer run of sprites always has a draw call of its own.
const MAX_SPRITES: usize = 256;
/// So does one that covers more window pixels. On a software driver they would cost more than the call.
const MAX_AREA_PX: f32 = 64.0 * 64.0;
/// On a GPU the calls cost more than the pixels, so area counts only in a list with fewer than this.
const MAX_CALLS: usize = 64;

/// Whether a run of sprites joins the shapes on each side of it, after so many draw `calls`.
pub(super) fn joins(sprites: usize, area_px: f32, calls: usize) -> bool {
    sprites <= MAX_SPRITES && (area_px <= MAX_AREA_PX || calls >= MAX_CALLS)
}

/// Calls `add` with each run of shapes and each run of sprites in `whole`.
pub(super) fn split<'a>(
    whole: &SpriteBatch,
    instances: impl Iterator<Item = &'a Instance>,
    mut calls: usize,
    mut add: impl FnMut(SpriteBatch),
) {
    let mut add = |instances: Range<usize>, has_shapes: bool, area_px: f32| {
        if !instances.is_empty() {
            add(SpriteBatch { instances, has_shapes, area_px, ..whole.clone() });
        }
    };
    let (mut shapes, mut since_px) = (whole.instances.start..whole.instances.start, 0.0);
    for (instance, index) in instances.zip(whole.instances.clone()) {
        if !instance.is_shape() {
            since_px += area_px(instance, whole);
            continue;
        }
        if shapes.is_empty() || !joins(index - shapes.end, since_px, calls) {
            add(shapes.clone(), true, 0.0);
            add(shapes.end..index, false, since_px);
            (shapes.start, calls) = (index, calls + 2);
        }
        (shapes.end, since_px) = (index + 1, 0.0);
    }
    add(shapes.clone(), true, 0.0);
    add(shapes.end..whole.instances.end, false, since_px);
}

/// Gives a batch of sprites its area, if it is short enough for that to matter.
pub(super) fn with_area<'a>(
    batch: SpriteBatch,
    sprites: impl Iterator<Item = &'a Instance>,
) -> SpriteBatch {
    if batch.instances.len() > MAX_SPRITES {
        return batch;
    }
    SpriteBatch { area_px: sprites.map(|sprite| area_px(sprite, &batch)).sum(), ..batch }
}

fn area_px(sprite: &Instance, batch: &SpriteBatch) -> f32 {
    (sprite.size * batch.view.projection.scale).element_product().abs()
}
