//! Where a tile is drawn in the world, after its tileset's offset and its own flips and rotation.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use glam::{BVec2, Vec2, Vec2Swizzles, vec2};

use super::data::CORNERS;
use super::tile::{Flips, Tile, TileDef};
use crate::draw::Sprite;
use crate::math::Rect;

/// A rectangle that is first flipped, and then rotated clockwise about its centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub center: Vec2,
    size: Vec2,
    flips: BVec2,
    radians: f32,
}

impl Placement {
    /// A tile is anchored at its cell's bottom-left corner, so a large one extends up and right.
    pub fn in_cell(tile: &Tile, cell: Rect) -> Self {
        let size = if tile.def.tileset.fills_cell { cell.size() } else { tile.image().size() };
        let corner = vec2(cell.min.x, cell.max.y - size.y);
        Self::in_box(tile, corner, size)
    }

    pub fn in_box(Tile { def: tile, flips }: &Tile, corner: Vec2, room: Vec2) -> Self {
        let natural = tile.image.size();
        let fitted = natural * (room / natural).min_element();
        let size = if tile.tileset.keeps_aspect { fitted } else { room };
        let center = corner + room / 2.0 + tile.tileset.offset * size / natural;
        let Flips { x, y, diagonal, sixths } = *flips;
        if diagonal {
            // A tile that is not square keeps its bottom-left corner as it turns.
            let center = center + (room.y - room.x) / 2.0;
            Self { center, size, flips: BVec2::new(y, !x), radians: FRAC_PI_2 }
        } else {
            Self { center, size, flips: BVec2::new(x, y), radians: f32::from(sixths) * FRAC_PI_3 }
        }
    }

    pub fn bounds(self) -> Rect {
        CORNERS.into_iter().fold(Rect::NOTHING, |all, it| all.including(self.world_from_uv(it)))
    }

    pub fn turned_about(self, pivot: Vec2, radians: f32) -> Self {
        let center = pivot + Vec2::from_angle(radians).rotate(self.center - pivot);
        Self { center, radians: self.radians + radians, ..self }
    }

    pub fn sprite(self, tile: &TileDef) -> Sprite {
        // Tiles that are positioned by their top-left corners meet without seams at any zoom.
        let cornered =
            |size: Vec2| Sprite::new(tile.image, nudge_off_half_pixel(self.center - size / 2.0));
        let sprite = match self.radians {
            0.0 => cornered(self.size).pivot(0.0, 0.0),
            FRAC_PI_2 => cornered(self.size.yx()).pivot(0.0, 1.0),
            _ => Sprite::new(tile.image, self.center),
        };
        let sprite = sprite.size(self.size.x, self.size.y).rotated(self.radians);
        sprite.flip_x(self.flips.x).flip_y(self.flips.y)
    }

    /// The world position of a point in the tile's image, where (1, 1) is the far corner.
    pub fn world_from_uv(self, fraction: Vec2) -> Vec2 {
        let from_center = (fraction - 0.5) * self.size;
        let flipped = Vec2::select(self.flips, -from_center, from_center);
        let turn = if self.radians == FRAC_PI_2 { Vec2::Y } else { Vec2::from_angle(self.radians) };
        self.center + turn.rotate(flipped)
    }
}

/// Tiled rounds a corner on a half pixel down and right, but snapping rounds it up and left. This
/// moves it just past the half. Objects on isometric maps often lie there.
pub(super) fn nudge_off_half_pixel(corner: Vec2) -> Vec2 {
    Vec2::select(corner.fract_gl().cmpeq(Vec2::splat(0.5)), corner + 1.0 / 128.0, corner)
}
