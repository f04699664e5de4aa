//! Draws a layer in a y-sorted [`Layer`](crate::Layer), where each tile and object sorts by its
//! feet. Nothing is retained there, so only what is in view is drawn.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::MapLayer;
use super::data::CORNERS;
use super::geometry::Orientation;
use super::placement::Placement;
use super::tile::{PackedTile, Tile};
use crate::draw::{DrawList, Sprite};
use crate::math::Rect;

impl MapLayer {
    /// `visible` is the world area on screen. Without it nothing is culled.
    pub(super) fn draw_y_sorted(&self, list: &mut DrawList, visible: Option<Rect>) {
        let time = list.time;
        let animated = |tile: &Tile, sprite: Sprite| match &tile.clip {
            Some(clip) => sprite.showing(clip.frame_at(time)),
            None => sprite,
        };
        let draw = |list: &mut DrawList, feet: f32, tile: &Tile, sprite: Sprite| {
            if visible.is_none_or(|area| area.overlaps(sprite.instance().bounds())) {
                list.sort_next_at(Some(list.world_y(vec2(sprite.position.x, feet))));
                list.draw(animated(tile, sprite));
            }
        };
        for object in self.drawn_objects.iter().map(|&index| &self.objects[index]) {
            if let Some((tile, _, sprite)) = &object.tile {
                draw(list, object.bounds().max.y, tile, *sprite);
            }
        }
        self.for_each_cell_near(visible, |cell, packed| {
            let tile = &self.tiles[&packed.number()];
            let bounds = self.geometry.cell_bounds(cell).moved(self.style.offset);
            let placement = Placement::in_cell(tile, packed, bounds, self.geometry.is_hexagonal());
            // What stands on a diamond or a hexagon stands in its middle.
            let is_square = matches!(self.geometry.orientation, Orientation::Orthogonal { .. });
            let feet = if is_square { bounds.max.y } else { bounds.center().y };
            draw(list, feet, tile, self.style.apply(placement.sprite(tile)));
        });
        list.sort_next_at(None);
    }

    /// Visits every cell whose tile may show in `area`. Cells at the same height come in the order
    /// that the map draws them in. It costs a binary search for each row.
    fn for_each_cell_near(&self, area: Option<Rect>, mut visit: impl FnMut(IVec2, PackedTile)) {
        let (first, last) = area.map_or((IVec2::MIN, IVec2::MAX), |area| {
            let area = area.moved(-self.style.offset).grown(self.overhang);
            let corners = CORNERS.map(|at| self.geometry.cell_at(area.min + at * area.size()));
            let [first, last] =
                [IVec2::min, IVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
            (first.saturating_sub(IVec2::ONE), last.saturating_add(IVec2::ONE))
        });
        let mut rows = between(&self.cells, ivec2(i32::MIN, first.y), ivec2(i32::MAX, last.y));
        let orientation = self.geometry.orientation;
        let is_upward = orientation == Orientation::Isometric;
        let is_leftward = matches!(orientation, Orientation::Orthogonal { order } if order.x < 0);
        while let Some(&(IVec2 { y, .. }, _)) = if is_upward { rows.last() } else { rows.first() } {
            let row = between(rows, ivec2(first.x, y), ivec2(last.x, y));
            if is_leftward {
                row.iter().rev().for_each(|&(cell, packed)| visit(cell, packed));
            } else {
                row.iter().for_each(|&(cell, packed)| visit(cell, packed));
            }
            rows = if is_upward {
                &rows[..rows.partition_point(|(cell, _)| cell.y < y)]
            } else {
                &rows[rows.partition_point(|(cell, _)| cell.y <= y)..]
            };
        }
    }
}

/// The cells from `first` to `last` inclusive, of some that are sorted by row and then column.
fn between(cells: &[(IVec2, PackedTile)], first: IVec2, last: IVec2) -> &[(IVec2, PackedTile)] {
    let cells = &cells[..cells.partition_point(|(at, _)| (at.y, at.x) <= (last.y, last.x))];
    &cells[cells.partition_point(|(at, _)| (at.y, at.x) < (first.y, first.x))..]
}

/// How far from its cell any of these tiles can show, however it is turned.
pub(super) fn overhang<'a>(tiles: impl Iterator<Item = &'a Tile>, cell_size: Vec2) -> f32 {
    let reach = |tile: &Tile| {
        let size = if tile.tileset.fills_cell { cell_size } else { tile.image.size() };
        size.length() + (tile.tileset.offset * size / tile.image.size()).length()
    };
    tiles.map(reach).fold(0.0, f32::max)
}
