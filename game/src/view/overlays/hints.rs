//! What the board points out: cones of sight, coming blasts and goals.

use std::time::Duration;

use sprightly::prelude::*;

use super::outline::draw_dotted;
use crate::rules::components::Trait;
use crate::rules::{Dungeon, KINDLING_TURNS, Tile, Tiles};
use crate::view::palette::{FLAME, RIM};
use crate::view::{ABOVE, Accessibility, Art, GROUND, NUMBER_STYLE, Visible, center, tile_area};

pub fn draw_cones(list: &mut DrawList, dungeon: &Dungeon, visible: &Visible, cursor: Option<Tile>) {
    list.set_layer(GROUND);
    for &(who, cone) in &visible.cones {
        let is_examined = cursor == Some(who.tile);
        draw_dotted(
            list,
            cone,
            dungeon.map().walls,
            RIM.faded(if is_examined { 1.0 } else { 0.75 }),
        );
        for tile in cone.iter().filter(|_| is_examined) {
            list.draw(tile_area(tile).filled(RIM).opacity(0.18));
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

/// Points out what there is to do next, and whom the beacon under the cursor would call.
pub fn draw_goals(
    list: &mut DrawList,
    art: &Art,
    dungeon: &Dungeon,
    clock: Duration,
    cursor: Option<Tile>,
    accessibility: Accessibility,
) {
    let (level, progress) = (dungeon.level(), dungeon.progress());
    let bob = (clock.as_millis() / 400 % 2) as f32;
    let cold: Tiles = dungeon.cold_beacons().collect();
    let stair = level.stair.iter().filter(|_| progress.is_stair_open);
    list.set_layer(ABOVE);
    for position in cold.iter().filter(|_| !level.is_arena).chain(stair).map(center) {
        list.draw(art.marks.goal.at(position.x + 0.5, position.y - 12.0 - bob));
    }
    if let Some((beacon, turns)) = progress.kindling {
        let (position, left) = (center(beacon), KINDLING_TURNS - turns);
        list.draw(
            Text::format(format_args!("{left}"))
                .like(NUMBER_STYLE.color(FLAME).at(position.x + 6.0, position.y - 5.0)),
        );
    }
    let thief = dungeon.thief().tile;
    for hunter in level.hunters.iter().filter(|hunter| cold.contains(hunter.beacon)) {
        let is_examined = [hunter.beacon, hunter.grate].map(Some).contains(&cursor);
        if is_examined || thief.steps_to(hunter.beacon) == 1 {
            let ghost = art.poses(hunter.kind).idle.frame_at(Duration::ZERO);
            list.draw(Sprite::new(ghost, center(hunter.grate)).flash(0.6).opacity(0.4));
        }
    }
    if let Some((station, turns)) = dungeon.next_station() {
        draw_dotted(list, Tiles::of(station), Tiles::NONE, FLAME);
        let position = center(station);
        list.draw(
            Text::format(format_args!("{turns}"))
                .like(NUMBER_STYLE.color(FLAME).at(position.x, position.y)),
        );
    }
    for (boss, ..) in dungeon.creatures().filter(|(who, ..)| who.kind.has(Trait::Boss)) {
        list.set_layer(GROUND);
        list.draw(tile_area(boss.tile).outlined(
            if boss.kind.has(Trait::Invulnerable) {
                FLAME
            } else {
                accessibility.signal_colors().safe
            },
            1.0,
        ));
    }
}
