//! What the board points out: cones of sight, coming blasts and goals.

use std::time::Duration;

use sprightly::prelude::*;

use super::outline::draw_dotted;
use crate::rules::components::Trait;
use crate::rules::{Dungeon, KINDLING_TURNS, Tile, Tiles};
use crate::view::palette::{FLAME, RIM};
use crate::view::{ABOVE, Art, Comfort, FIGURE, GROUND, Shown, center, tile_area};

pub fn draw_cones(list: &mut DrawList, dungeon: &Dungeon, shown: &Shown, cursor: Option<Tile>) {
    list.set_layer(GROUND);
    for &(who, cone) in &shown.cones {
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

pub fn draw_blasts(list: &mut DrawList, art: &Art, shown: &Shown) {
    list.set_layer(GROUND);
    for &(turns, area) in &shown.blasts {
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
    comfort: Comfort,
) {
    let (level, progress) = (dungeon.level(), dungeon.progress());
    let bob = (clock.as_millis() / 400 % 2) as f32;
    let cold: Tiles = dungeon.cold_beacons().collect();
    let stair = level.stair.iter().filter(|_| progress.is_stair_open);
    list.set_layer(ABOVE);
    for place in cold.iter().filter(|_| !level.is_arena).chain(stair).map(center) {
        list.draw(art.marks.goal.at(place.x + 0.5, place.y - 12.0 - bob));
    }
    if let Some((beacon, turns)) = progress.kindling {
        let (place, left) = (center(beacon), KINDLING_TURNS - turns);
        list.draw(
            Text::format(format_args!("{left}"))
                .like(FIGURE.color(FLAME).at(place.x + 6.0, place.y - 5.0)),
        );
    }
    let thief = dungeon.thief().tile;
    for hunter in level.hunters.iter().filter(|hunter| cold.contains(hunter.beacon)) {
        let is_heeded = [hunter.beacon, hunter.grate].map(Some).contains(&cursor);
        if is_heeded || thief.steps_to(hunter.beacon) == 1 {
            let ghost = art.poses(hunter.kind).idle.frame_at(Duration::ZERO);
            list.draw(Sprite::new(ghost, center(hunter.grate)).flash(0.6).opacity(0.4));
        }
    }
    if let Some((station, turns)) = dungeon.next_station() {
        draw_dotted(list, Tiles::of(station), Tiles::NONE, FLAME);
        let place = center(station);
        list.draw(
            Text::format(format_args!("{turns}")).like(FIGURE.color(FLAME).at(place.x, place.y)),
        );
    }
    for (boss, ..) in dungeon.creatures().filter(|(who, ..)| who.kind.has(Trait::Boss)) {
        list.set_layer(GROUND);
        list.draw(tile_area(boss.tile).outlined(
            if boss.kind.has(Trait::Invulnerable) { FLAME } else { comfort.signals().safe },
            1.0,
        ));
    }
}
