//! Draws hints on the board: cones of sight, patrols and pending blasts.

use sprightly::prelude::*;

use super::outline::draw_dotted;
use crate::rules::components::{Patrol, Trait};
use crate::rules::{Dungeon, Tile, Tiles};
use crate::view::palette::RIM;
use crate::view::{Art, GROUND, Visible, center, tile_area};

pub fn draw_cones(list: &mut DrawList, dungeon: &Dungeon, visible: &Visible, cursor: Option<Tile>) {
    list.set_layer(GROUND);
    for &(who, cone) in &visible.cones {
        let is_examined = cursor == Some(who.tile);
        let color = RIM.faded(if is_examined { 1.0 } else { 0.75 });
        draw_dotted(list, cone, dungeon.map().walls, color);
        if is_examined {
            cone.iter().for_each(|tile| list.draw(tile_area(tile).filled(RIM).opacity(0.18)));
        }
    }
}

/// Marks both ends of the patrol of the examined creature, and of the Keeper.
pub fn draw_patrols(
    list: &mut DrawList,
    dungeon: &Dungeon,
    visible: &Visible,
    cursor: Option<Tile>,
) {
    list.set_layer(GROUND);
    for (body, steps) in &visible.patrols {
        if (cursor == Some(body.actor.tile) || body.has(Trait::HoldsKey))
            && let Some(Patrol { next, after, .. }) = dungeon.enabled(body.actor)
        {
            draw_dotted(list, Tiles::from_iter([next, after]), Tiles::NONE, RIM);
            for tile in steps.iter() {
                list.draw(Rect::from_corner(center(tile) - 1.0, Vec2::splat(2.0)).filled(RIM));
            }
        }
    }
}

pub fn draw_blasts(list: &mut DrawList, art: &Art, visible: &Visible) {
    list.set_layer(GROUND);
    for &(turns, area) in &visible.blasts {
        let opacity = if turns > 1 { 0.65 } else { 1.0 };
        for tile in area.iter() {
            list.draw(Sprite::new(art.marks.blast, center(tile)).opacity(opacity));
        }
    }
}
