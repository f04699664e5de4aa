//! Draws hints on the board: cones of sight, pending blasts and goals.

use sprightly::prelude::*;

use super::outline::draw_dotted;
use crate::rules::components::{Boss, Invulnerable};
use crate::rules::{Dungeon, KINDLING_TURNS, Tile, Tiles};
use crate::view::palette::{FLAME, RIM};
use crate::view::{ABOVE, Art, DrawContext, GROUND, Visible, center, draw_count, tile_area};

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

pub fn draw_blasts(list: &mut DrawList, art: &Art, visible: &Visible) {
    list.set_layer(GROUND);
    for &(turns, area) in &visible.blasts {
        let opacity = if turns > 1 { 0.65 } else { 1.0 };
        for tile in area.iter() {
            list.draw(Sprite::new(art.marks.blast, center(tile)).opacity(opacity));
        }
    }
}

/// Marks cold beacons, the open stair, a near or examined beacon's hunters, and each boss.
pub fn draw_goals(list: &mut DrawList, dungeon: &Dungeon, context: DrawContext<'_>) {
    let DrawContext { art, clock, cursor, .. } = context;
    let (level, progress) = (dungeon.level(), dungeon.progress());
    let bob = (clock.as_millis() / 400 % 2) as f32;
    let cold: Tiles = dungeon.cold_beacons().collect();
    let beacons = if level.is_arena { Tiles::NONE } else { cold };
    let stair = if progress.is_stair_open { level.stair } else { Tiles::NONE };
    list.set_layer(ABOVE);
    for position in beacons.iter().chain(stair.iter()).map(center) {
        list.draw(art.marks.goal.at(position.x + 0.5, position.y - 12.0 - bob));
    }
    if let Some((beacon, turns)) = progress.kindling {
        draw_count(list, KINDLING_TURNS - turns, FLAME, center(beacon) + vec2(6.0, -5.0));
    }
    let thief = dungeon.thief().tile;
    for hunter in level.hunters.iter().filter(|hunter| cold.contains(hunter.beacon)) {
        let is_examined = [hunter.beacon, hunter.grate].map(Some).contains(&cursor);
        if is_examined || thief.steps_to(hunter.beacon) == 1 {
            let ghost = art.poses(hunter.kind).portrait();
            list.draw(Sprite::new(ghost, center(hunter.grate)).flash(0.6).opacity(0.4));
        }
    }
    if let Some((station, turns)) = dungeon.next_station() {
        draw_dotted(list, Tiles::of(station), Tiles::NONE, FLAME);
        draw_count(list, turns, FLAME, center(station));
    }
    for (boss, ..) in dungeon.creatures().filter(|(who, ..)| dungeon.has::<Boss>(*who)) {
        let color = if dungeon.has::<Invulnerable>(boss) { FLAME } else { context.colors().safe };
        list.set_layer(GROUND);
        list.draw(tile_area(boss.tile).outlined(color, 1.0));
    }
}
