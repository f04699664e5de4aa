//! Marks what the thief has come for: the objective, the loot, the stairs and any boss.

use sprightly::prelude::*;

use super::outline::draw_dotted;
use crate::rules::components::{Boss, Chest, HoldsKey, Invulnerable};
use crate::rules::{Dungeon, Item, KINDLING_TURNS, Kind, Tile, Tiles};
use crate::view::palette::{DIM_TEXT, FLAME, INK, TEXT};
use crate::view::{ABOVE, Art, DrawContext, GROUND, TILE_PX, center, draw_count, tile_area};

pub fn draw(list: &mut DrawList, dungeon: &Dungeon, context: DrawContext<'_>) {
    let DrawContext { art, clock, cursor, .. } = context;
    let bob = (clock.as_millis() / 400 % 2) as f32;
    // These go under the creatures, so that they hide nobody.
    list.set_layer(GROUND);
    draw_ways(list, art, dungeon);
    draw_loot(list, art, dungeon, bob);
    for (boss, ..) in dungeon.creatures().filter(|(who, ..)| dungeon.has::<Boss>(*who)) {
        let color = if dungeon.has::<Invulnerable>(boss) { FLAME } else { context.colors().safe };
        list.draw(tile_area(boss.tile).outlined(color, 1.0));
    }

    list.set_layer(ABOVE);
    for tile in marked_tiles(dungeon).iter() {
        // The space above a stair is taken by its badge.
        let lift = if dungeon.level().stair.contains(tile) { 2.0 } else { 12.0 };
        list.draw(Sprite::new(art.marks.goal, center(tile) + vec2(0.5, -lift - bob)));
    }
    if let Some((beacon, turns)) = dungeon.progress().kindling {
        draw_count(list, KINDLING_TURNS - turns, FLAME, center(beacon) + vec2(6.0, -5.0));
    }
    draw_hunters(list, art, dungeon, cursor);
    if let Some((station, turns)) = dungeon.next_station() {
        draw_dotted(list, art, Tiles::of(station), Tiles::NONE, FLAME);
        draw_count(list, turns, FLAME, center(station));
    }
}

/// Returns the objective, and a third beacon or great lamp. The Keeper has a mark of his own.
fn marked_tiles(dungeon: &Dungeon) -> Tiles {
    let spare = dungeon.pending_beacons().filter(|_| !dungeon.level().is_arena);
    let keeper = dungeon.find::<HoldsKey>().map(|keeper| keeper.tile);
    (dungeon.objective_tiles() | spare.collect()) - keeper.into_iter().collect()
}

/// Each stair has its objective or its boss above it, and its twist below.
fn draw_ways(list: &mut DrawList, art: &Art, dungeon: &Dungeon) {
    let level = dungeon.level();
    for (tile, way) in level.stair.iter().zip(&level.ways_down) {
        let Vec2 { x, y } = center(tile);
        match way.boss {
            Some(boss) => {
                // The frame keeps the portrait from looking like a creature on that tile. It is
                // not amber, which outlines lit ground.
                let frame = tile_area(tile).moved(vec2(0.0, -TILE_PX));
                list.draw(frame.filled(INK));
                list.draw(art.poses(boss).portrait().at(x, y - TILE_PX).size(TILE_PX, TILE_PX));
                list.draw(frame.outlined(TEXT, 1.0));
            }
            None => list.draw(art.way_badge(way).at(x + 0.5, y - 12.5)),
        }
        if let Some(twist) = &way.twist {
            list.draw(art.badge(twist).at(x + 0.5, y + 12.5));
        }
    }
}

fn draw_loot(list: &mut DrawList, art: &Art, dungeon: &Dungeon, bob: f32) {
    let (Some(chest), Some(loot)) = (dungeon.find::<Chest>(), dungeon.loot()) else { return };
    // The bubble keeps the icons from looking like things that lie on those tiles.
    let middle = center(chest.tile) - vec2(0.0, 16.0 + bob);
    let bubble = Rect::from_center(middle + vec2(0.0, 0.5), vec2(32.0, 17.0));
    list.draw(bubble.filled(INK).opacity(0.85));
    list.draw(bubble.outlined(DIM_TEXT, 1.0));
    for (drop, width) in [(9.5, 6.0), (10.5, 4.0), (11.5, 2.0)] {
        list.draw(Rect::from_center(middle + Vec2::Y * drop, vec2(width, 1.0)).filled(DIM_TEXT));
    }
    for (item, side) in Item::goods(loot).zip([-7.0, 7.0]) {
        list.draw(Sprite::new(art.item(item), middle + Vec2::X * side));
    }
}

/// Shows the hunters who are on their way, and those of an alarm that is near or examined.
fn draw_hunters(list: &mut DrawList, art: &Art, dungeon: &Dungeon, cursor: Option<Tile>) {
    let (level, alarms, thief) = (dungeon.level(), dungeon.alarms(), dungeon.thief().tile);
    let mut ghost = |kind: Kind, grate: Tile, turns: u8| {
        list.draw(Sprite::new(art.poses(kind).portrait(), center(grate)).flash(0.6).opacity(0.4));
        if turns > 0 {
            draw_count(list, turns, TEXT, center(grate) + vec2(6.0, -6.0));
        }
    };
    let keeper = dungeon.find::<HoldsKey>().map(|keeper| keeper.tile);
    for hunter in alarms.iter().flat_map(|alarm| dungeon.hunters_of(alarm)) {
        let source =
            keeper.filter(|_| level.keeper_alarm == Some(hunter.alarm)).unwrap_or(hunter.alarm);
        if [source, hunter.grate].map(Some).contains(&cursor) || thief.steps_to(source) == 1 {
            ghost(hunter.kind, hunter.grate, hunter.delay);
        }
    }
    dungeon.due_hunters().for_each(|(grate, due)| ghost(due.kind, grate, due.turns));
}
