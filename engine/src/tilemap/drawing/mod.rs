//! Draws a layer: its parallax, and then its image, stacks, cells and objects.

mod blocks;
mod picture;
mod y_sorted;

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, Vec2, uvec2};

use self::blocks::{CellBlocks, ObjectBlocks, Overlap, StackBlocks};
use self::picture::Picture;
use super::MapLayer;
use super::data::LayerImage;
use crate::draw::{DrawList, Drawable, Sprite};
use crate::math::Rect;

/// The most copies of a repeating image in one frame.
const MAX_REPEATS: u32 = 1 << 20;

/// What a layer keeps on the GPU. Copies of the layer share each until they change it.
#[derive(Clone, Default)]
pub(super) struct Pictures {
    stacks: Arc<Picture>,
    cells: Arc<Picture>,
    /// What the blocks of `cells` were laid out for.
    overlap: Overlap,
    objects: Arc<Picture>,
}

impl Drawable for &MapLayer {
    fn draw_to(self, list: &mut DrawList) {
        let (camera, viewport, style) = (list.camera, list.viewport, &self.style);
        if style.color().a == 0 {
            return;
        }
        // As in Tiled, layers line up when the middle of the view is on the parallax origin.
        let unfollowed = camera.placed(camera.position, camera.position);
        let middle = viewport.map(|viewport| viewport.visible_world(unfollowed).center());
        let travelled = middle.map_or(Vec2::ZERO, |middle| middle - style.parallax_origin);
        let position = camera.position - travelled * (1.0 - style.parallax);
        // Along an axis with parallax, snapping to the followed point would make the layer shake.
        let followed = Vec2::select(style.parallax.cmpeq(Vec2::ONE), camera.followed, position);
        let own_camera = camera.placed(position, followed);
        list.swap_camera(own_camera);
        let is_scaled = viewport.is_some() && style.parallax_scale != 1.0;
        if is_scaled {
            let (scale, origin) = (Vec2::splat(style.parallax_scale), style.parallax_origin);
            list.push_transform(Affine2::from_scale_angle_translation(
                scale,
                0.0,
                origin * (1.0 - scale),
            ));
        }
        // Grow the visible area by one real pixel, since snapping can move a tile that far.
        let visible = viewport.map(|viewport| {
            let pixel = 1.0 / (viewport.scale() * camera.zoom);
            list.local_from_world(viewport.visible_world(own_camera).grown(pixel))
        });
        self.draw_contents(list, visible);
        if is_scaled {
            list.pop_transform();
        }
        list.swap_camera(camera);
    }
}

impl MapLayer {
    /// `visible` is the area on screen. Without it, repeating images fill the map.
    fn draw_contents(&self, list: &mut DrawList, visible: Option<Rect>) {
        let (color, top) = (self.style.color(), self.map_bounds.min.y);
        if let Some(LayerImage { sprite, repeats, clip }) = self.image {
            let sprite = sprite.tint(color);
            list.group(top, |list| match clip {
                Some(clip) if repeats.any() || sprite.instance().bounds() != clip => {
                    list.draw(sprite.moved(-clip.min).tiling(clip));
                }
                _ => repeat(list, sprite, repeats, visible.unwrap_or(self.map_bounds)),
            });
        }
        if list.sorts_each_by_y() {
            return self.draw_y_sorted(list, visible);
        }
        let Pictures { stacks, cells, objects, .. } = &self.pictures;
        stacks.draw(&StackBlocks(self), list, visible, color);
        cells.draw(&CellBlocks::new(self), list, visible, color);
        objects.draw(&ObjectBlocks(self), list, visible, color);
    }

    /// Call it after changing a cell. `was_empty` is whether its stack, if any, was showing.
    pub(super) fn redraw_cell(&mut self, cell: IVec2, was_empty: bool) {
        if was_empty {
            for &index in self.stacks.between(cell, cell) {
                Picture::invalidate(&mut self.pictures.stacks, StackBlocks::key(index as usize));
            }
        }
        let key = CellBlocks::new(self).key(cell);
        Picture::invalidate(&mut self.pictures.cells, key);
    }

    /// Call it after adding to the palette. The first tile that leaves its cell changes the blocks.
    pub(super) fn note_palette(&mut self) {
        let overlap = Overlap::of(self);
        if overlap != self.pictures.overlap {
            (self.pictures.cells, self.pictures.overlap) = (Arc::default(), overlap);
        }
    }

    /// Call it after changing the object at this place in the drawing order.
    pub(super) fn redraw_object(&mut self, rank: usize) {
        Picture::invalidate(&mut self.pictures.objects, ObjectBlocks::key(rank));
    }

    /// Frees what it keeps on the GPU, for a version that a reload has replaced.
    pub(super) fn discard_pictures(&self) {
        let Pictures { stacks, cells, objects, .. } = &self.pictures;
        [stacks, cells, objects].into_iter().for_each(|picture| picture.discard());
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
