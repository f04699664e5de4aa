//! Draws a layer in a y-sorted [`Layer`](crate::Layer), where each tile and object sorts by its
//! feet. Nothing is retained there, so only what is in view is drawn.

use glam::{IVec2, vec2};

use crate::draw::{DrawList, Sprite};
use crate::math::Rect;
use crate::tilemap::geometry::Orientation;
use crate::tilemap::{MapLayer, MapTile, Tile};

impl MapLayer {
    /// `visible` is the world area on screen. Without it nothing is culled.
    pub(super) fn draw_y_sorted(&self, list: &mut DrawList, visible: Option<Rect>) {
        let (time, color) = (list.time, self.style.color());
        let mut draw = |feet: f32, tile: &Tile, sprite: Sprite| {
            if visible.is_none_or(|area| area.overlaps(sprite.instance().bounds())) {
                list.sort_next_at(Some(list.world_y(vec2(sprite.position.x, feet))));
                list.draw(tile.def.animate(sprite, time).tint(color));
            }
        };
        self.for_each_tile_near(visible, |tile| {
            // What stands on a diamond or a hexagon stands in its middle.
            let bounds = tile.bounds();
            let feet = if self.geometry.is_orthogonal() { bounds.max.y } else { bounds.center().y };
            draw(feet, tile.tile, tile.untinted());
        });
        for object in self.objects.draw_order.iter().map(|&index| &self.objects.all[index]) {
            if let Some(art) = object.art.as_ref().filter(|_| object.is_visible()) {
                for &sprite in art.sprites() {
                    draw(object.bounds().max.y, &art.tile, sprite);
                }
            }
        }
        list.sort_next_at(None);
    }

    /// Visits every tile that may show in `area`. Those at the same height come in the order that
    /// the map draws them in.
    fn for_each_tile_near(&self, area: Option<Rect>, mut visit: impl FnMut(MapTile<'_>)) {
        let (first, last) = area.map_or((IVec2::MIN, IVec2::MAX), |area| {
            let reach = self.palette.overhang.max_element() + self.stacks.max_shift + 1.0;
            self.geometry.cells_over(area.moved(-self.style.offset).grown(reach))
        });
        self.stacks.for_each_in(first, last, |stacked| {
            if let Some(tile) = self.stacked_tile(stacked) {
                visit(tile);
            }
        });
        let orientation = self.geometry.orientation;
        let is_upward = orientation == Orientation::Isometric;
        let is_leftward = matches!(orientation, Orientation::Orthogonal { order } if order.x < 0);
        let mut next = if is_upward { last.y } else { first.y };
        while let Some(y) = self.cells.next_row(next, is_upward)
            && (first.y..=last.y).contains(&y)
        {
            let row = self.cells.row(y, first.x, last.x);
            let row = row.filter_map(|(cell, number)| self.plain_tile(cell, number));
            if is_leftward {
                row.rev().for_each(&mut visit)
            } else {
                row.for_each(&mut visit)
            }
            next = if is_upward { y - 1 } else { y + 1 };
        }
    }
}
