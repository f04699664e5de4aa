//! Draws the borders of sets of tiles, and circles, in single art pixels.

use std::f32::consts::TAU;

use sprightly::prelude::*;

use crate::rules::{Direction, Tiles};
use crate::view::{Art, TILE_PX, tile_area, tile_under};

/// Calls `strip` with each one-pixel strip of an area's border, except next to `hidden` tiles.
pub fn outline(area: Tiles, hidden: Tiles, mut strip: impl FnMut(Rect)) {
    let inside = area | hidden;
    for tile in area.iter() {
        let Vec2 { x, y } = tile_area(tile).min;
        let sides = [
            (Direction::North, Rect::new(x, y, TILE_PX, 1.0)),
            (Direction::South, Rect::new(x, y + TILE_PX - 1.0, TILE_PX, 1.0)),
            (Direction::West, Rect::new(x, y, 1.0, TILE_PX)),
            (Direction::East, Rect::new(x + TILE_PX - 1.0, y, 1.0, TILE_PX)),
        ];
        for (side, edge) in sides {
            if !inside.contains(tile + side) {
                strip(edge);
            }
        }
    }
}

/// Draws an area's border as a dotted line, with one dot every four pixels.
pub fn draw_dotted(list: &mut DrawList, art: &Art, area: Tiles, hidden: Tiles, color: Color) {
    outline(area, hidden, |strip| {
        let dots = if strip.size().x > 1.0 { art.marks.dots_across } else { art.marks.dots_down };
        list.draw(Sprite::new(dots, strip.min).pivot(0.0, 0.0).tint(color));
    });
}

/// Draws a circle of single pixels, `pitch` apart, but only over the tiles of `within`.
pub fn draw_circle(
    list: &mut DrawList,
    middle: Vec2,
    radius: f32,
    pitch: f32,
    within: Tiles,
    color: Color,
) {
    let count = (radius * TAU / pitch).ceil();
    for dot in 0..count as usize {
        let position = (middle + Vec2::from_angle(dot as f32 / count * TAU) * radius).floor();
        if within.contains(tile_under(position)) {
            list.draw(Rect::from_corner(position, Vec2::ONE).filled(color));
        }
    }
}
