//! The warnings on the board: cones of sight, marked attacks and coming blasts.

use std::time::Duration;

use sprightly::prelude::*;

use super::actors::Puppet;
use super::outline::draw_dotted;
use super::palette::{FLAME, RIM, SAFE};
use super::{ABOVE, Art, FIGURE, GROUND, Shown, center, tile_area};
use crate::rules::components::Trait;
use crate::rules::{Dungeon, KINDLING_TURNS, Tile, Tiles};

const MARK_POP: Duration = Duration::from_millis(90);
const LINK_PX: f32 = 5.0;
/// For the tiles that a following or a dormant attack would hit if the light changed.
const FALLBACK_OPACITY: f32 = 0.3;

pub(super) fn draw_cones(
    list: &mut DrawList,
    dungeon: &Dungeon,
    shown: &Shown,
    cursor: Option<Tile>,
) {
    list.set_layer(GROUND);
    for &(who, cone) in &shown.cones {
        let is_examined = cursor == Some(who.tile);
        draw_dotted(
            list,
            cone,
            dungeon.map().walls,
            RIM.faded(if is_examined { 1.0 } else { 0.6 }),
        );
        for tile in cone.iter().filter(|_| is_examined) {
            list.draw(tile_area(tile).filled(RIM).opacity(0.18));
        }
    }
}

pub(super) fn draw_threats(
    list: &mut DrawList,
    art: &Art,
    shown: &Shown,
    puppets: &[Puppet],
    now: Duration,
) {
    let thief = puppets[0].place(now);
    for threat in &shown.threats {
        let Some(puppet) = puppets.iter().find(|puppet| puppet.is(threat.who)) else { continue };
        let grown = now.saturating_sub(puppet.marks_at).div_duration_f32(MARK_POP).min(1.0);
        let opacity = if threat.follows || threat.is_dormant { FALLBACK_OPACITY } else { 1.0 };
        list.set_layer(GROUND);
        for tile in threat.tiles.iter() {
            let hatch = Sprite::new(art.marks.fixed, center(tile));
            list.draw(hatch.scaled(Ease::Overshoot.apply(grown)).opacity(opacity));
        }
        if threat.follows && grown > 0.0 {
            list.set_layer(ABOVE);
            let (from, span) = (puppet.place(now), thief - puppet.place(now));
            let links = ((span.length() - 8.0) * grown / LINK_PX).ceil() as usize;
            for link in 1..links {
                let place = from + span.normalize_or_zero() * LINK_PX * link as f32;
                list.draw(Sprite::new(art.marks.link, place.round() + 0.5));
            }
            list.draw(Sprite::new(art.marks.ring, thief));
        }
    }
}

pub(super) fn draw_blasts(list: &mut DrawList, art: &Art, dungeon: &Dungeon) {
    for (_, turns, area) in dungeon.blasts() {
        list.set_layer(GROUND);
        for tile in (area - dungeon.map().walls).iter() {
            list.draw(Sprite::new(art.marks.blast, center(tile)).opacity(if turns > 1 {
                0.55
            } else {
                1.0
            }));
        }
    }
}

/// Points out what there is to do next, and whom the beacon under the cursor would call.
pub(super) fn draw_goals(
    list: &mut DrawList,
    art: &Art,
    dungeon: &Dungeon,
    clock: Duration,
    cursor: Option<Tile>,
) {
    let (level, progress) = (dungeon.level(), dungeon.progress());
    let bob = (clock.as_millis() / 400 % 2) as f32;
    let cold = || dungeon.beacons().filter(|(_, is_kindled)| !is_kindled).map(|(tile, _)| tile);
    let stair = level.stair.iter().filter(|_| progress.is_stair_open);
    list.set_layer(ABOVE);
    for place in cold().filter(|_| !level.is_arena).chain(stair).map(center) {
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
    for hunter in level.hunters.iter().filter(|hunter| cold().any(|tile| tile == hunter.beacon)) {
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
        list.draw(
            tile_area(boss.tile)
                .outlined(if boss.kind.has(Trait::Invulnerable) { FLAME } else { SAFE }, 1.0),
        );
    }
}
