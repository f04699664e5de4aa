use sprightly::prelude::*;

use super::{TILE_PX, tile_area};
use crate::rules::{Direction, Tiles};

/// Gives each pixel-thick strip along the inside of an area's border, except where it meets `hidden`.
pub(super) fn outline(area: Tiles, hidden: Tiles, mut strip: impl FnMut(Rect)) {
    let inside = area | hidden;
    for tile in area.iter() {
        let Vec2 { x, y } = tile_area(tile).min;
        let sides = [
            (Direction::North, Rect::new(x, y, TILE_PX, 1.0)),
            (Direction::South, Rect::new(x, y + TILE_PX - 1.0, TILE_PX, 1.0)),
            (Direction::West, Rect::new(x, y, 1.0, TILE_PX)),
            (Direction::East, Rect::new(x + TILE_PX - 1.0, y, 1.0, TILE_PX)),
        ];
        sides
            .into_iter()
            .filter(|&(side, _)| !inside.contains(tile + side))
            .for_each(|it| strip(it.1));
    }
}

/// The same border as dots, one for every four pixels.
pub(super) fn draw_dotted(list: &mut DrawList, area: Tiles, hidden: Tiles, color: Color) {
    outline(area, hidden, |strip| {
        let along = (strip.size() / TILE_PX).floor();
        for dot in [1.0, 5.0, 9.0, 13.0] {
            list.draw(Rect::from_corner(strip.min + along * dot, Vec2::ONE + along).filled(color));
        }
    });
}
