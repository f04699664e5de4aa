//! The transition that reveals a new floor, spreading out from the thief.

use std::time::Duration;

use sprightly::prelude::*;

use crate::rules::{Tile, Tiles};
use crate::view::palette::INK;
use crate::view::{BOARD_AREA, TILE_PX, center};

pub const TRANSITION: Duration = Duration::from_millis(340);
/// The width of the band in which the covering squares shrink.
const FRINGE_PX: f32 = 96.0;

pub fn draw_transition(list: &mut DrawList, thief: Tile, age: Duration) {
    if age >= TRANSITION {
        return;
    }
    let origin = center(thief);
    let farthest = origin.max(BOARD_AREA.max - origin).length();
    let front = FRINGE_PX + farthest * age.div_duration_f32(TRANSITION);
    for position in Tiles::BOARD.iter().map(center) {
        let cover = (1.0 - (front - position.distance(origin)) / FRINGE_PX).min(1.0);
        let side = (cover * TILE_PX / 2.0).round() * 2.0;
        if side > 0.0 {
            list.draw(Rect::from_center(position, Vec2::splat(side)).filled(INK));
        }
    }
}
