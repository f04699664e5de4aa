//! Lists what a search tries with the thief's light, before each action. None of it takes a turn.

use std::cmp::Reverse;

use super::BotKind;
use super::route::Route;
use crate::rules::components::{Blade, Boss, Invulnerable, Sacred};
use crate::rules::{Actor, Command, Direction, Dungeon, Kind, LightControl, Tile, Tiles};

/// A light is aimed at this many creatures, the nearest first.
const TARGETS: usize = 2;
const TARGET_RANGE: i32 = 5;

/// Up to two commands, in order.
pub type Stance = [Option<Command>; 2];
pub const UNCHANGED: Stance = [None; 2];

/// Fills `stances` with at least one that the rules will accept.
pub fn list(dungeon: &Dungeon, kind: BotKind, route: &Route, stances: &mut Vec<Stance>) {
    let (from, is_open) = (dungeon.thief().tile, dungeon.is_shutter_open());
    let cast = |tile: Tile| Command::Cast(tile - from);
    let can_cast = |&tile: &Tile| dungeon.check(cast(tile)).is_ok();
    let shutter =
        |wanted: bool| [(wanted != is_open).then_some(Command::Shutter { is_open: wanted }), None];
    let (may_light, may_shut) = (kind != BotKind::AlwaysDark, kind != BotKind::AlwaysLit);
    stances.clear();
    match dungeon.light_control() {
        LightControl::Shutter => {
            let can_open = dungeon.check(Command::Shutter { is_open: true }).is_ok();
            if may_shut || !can_open {
                stances.push(shutter(false));
            }
            if may_light && can_open {
                stances.push(shutter(true));
            }
        }
        LightControl::Beam(aim) => {
            stances.push(shutter(!may_shut));
            if may_light {
                for direction in beam_directions(dungeon) {
                    let is_new = direction != aim || !is_open;
                    stances.push([is_new.then_some(cast(from + direction)), None]);
                }
            }
        }
        LightControl::Throw { kind: Kind::FLAME, range, .. } => {
            stances.push(UNCHANGED);
            if may_shut && dungeon.creatures().next().is_some() {
                let landing = flame_landing(dungeon, route, range).find(can_cast);
                stances.extend(landing.map(|tile| [Some(cast(tile)), None]));
            }
        }
        LightControl::Throw { kind: thrown, range, in_hand } => {
            stances.push(UNCHANGED);
            let theft = Tiles::around(from).iter().find(|&tile| dungeon.can_steal(tile)).map(cast);
            if theft.is_some() {
                stances.push([theft, None]);
            }
            if !may_light || in_hand == 0 && theft.is_none() {
                return;
            }
            let targets = match dungeon.content().templates[&thrown].fuse {
                Some(_) => squib_targets(dungeon, range).take(TARGETS).collect(),
                None => flame_targets(dungeon, range),
            };
            for &tile in &targets {
                let throw = Some(cast(tile));
                stances.push(if theft.is_some() { [theft, throw] } else { [throw, None] });
            }
            if let [first, second] = targets[..]
                && in_hand > 1
            {
                stances.push([first, second].map(|tile| Some(cast(tile))));
            }
        }
    }
}

/// Returns the alert creatures with blades that are near the thief, the nearest first.
fn blades(dungeon: &Dungeon) -> Vec<Actor> {
    let from = dungeon.thief().tile;
    let mut blades = Vec::new();
    for (who, _, mind) in dungeon.creatures() {
        if mind.is_alert() && who.tile.range_to(from) <= TARGET_RANGE && dungeon.has::<Blade>(who) {
            blades.push((!mind.has_marked(), who.tile.range_to(from), who.tile, who));
        }
    }
    blades.sort_by_key(|&(is_idle, range, tile, _)| (is_idle, range, tile));
    blades.into_iter().map(|(.., who)| who).collect()
}

/// Aims at each of the nearest blades, and between them.
fn beam_directions(dungeon: &Dungeon) -> Vec<Direction> {
    let from = dungeon.thief().tile;
    let mut tiles = Vec::from_iter(blades(dungeon).iter().map(|who| who.tile).take(TARGETS));
    if let [first, second] = tiles[..] {
        tiles.push(first + (second - from));
    }
    let mut directions = Vec::new();
    for direction in tiles.into_iter().filter_map(|tile| from.toward(tile)) {
        if !directions.contains(&direction) {
            directions.push(direction);
        }
    }
    directions
}

/// Returns, for each of the nearest unlit blades, the tile that lights it and as many others as
/// it can, while keeping the thief dark.
fn flame_targets(dungeon: &Dungeon, range: u8) -> Vec<Tile> {
    let (from, lit) = (dungeon.thief().tile, dungeon.lighting().lit);
    let unlit =
        Vec::from_iter(blades(dungeon).iter().map(|who| who.tile).filter(|&it| !lit.contains(it)));
    let (mut left, mut targets): (Tiles, _) = (unlit.iter().copied().collect(), Vec::new());
    for blade in unlit {
        let is_allowed = |&tile: &Tile| {
            tile.range_to(from) <= range.into()
                && dungeon.lighting().sees(from, tile)
                && !dungeon.can_steal(tile)
        };
        let merit = |&tile: &Tile| {
            let steps = tile.steps_to(from);
            ((Tiles::around(tile) & left).len(), steps > 1, Reverse(steps))
        };
        if left.contains(blade) && targets.len() < TARGETS {
            let places = (Tiles::around(blade) & dungeon.map().ground).iter();
            let Some(tile) = places.filter(is_allowed).max_by_key(merit) else { continue };
            left -= Tiles::around(tile);
            targets.push(tile);
        }
    }
    targets
}

/// Yields the tiles on which a squib would catch the most creatures, the best first.
fn squib_targets(dungeon: &Dungeon, range: u8) -> impl Iterator<Item = Tile> {
    let from = dungeon.thief().tile;
    let mut prey = Vec::new();
    for (who, ..) in dungeon.creatures().filter(|(who, ..)| !dungeon.has::<Invulnerable>(*who)) {
        if who.tile.range_to(from) <= TARGET_RANGE {
            prey.push((who.tile, if dungeon.has::<Boss>(who) { 2 } else { 1 }));
        }
    }
    let near = Tiles::from_iter(prey.iter().map(|&(tile, _)| tile)).grown().grown();
    let free = near & (dungeon.map().ground - dungeon.occupied());
    let mut tiles = Vec::from_iter(free.iter().filter(|tile| tile.range_to(from) <= range.into()));
    tiles.sort_by_cached_key(|&tile| {
        let caught = |&(at, weight): &(Tile, i32)| {
            weight * [4, 4, 1].get(at.steps_to(tile) as usize).unwrap_or(&0)
        };
        Reverse(prey.iter().map(caught).sum::<i32>() + tile.steps_to(from).min(2))
    });
    // Tiles side by side do much the same, so the search gets ones that are apart.
    let mut tried = Tiles::NONE;
    tiles.into_iter().filter(move |&tile| {
        let is_new = !tried.contains(tile) && dungeon.check(Command::Cast(tile - from)).is_ok();
        if is_new {
            tried |= Tiles::around(tile);
        }
        is_new
    })
}

/// Yields where the shrine's flame could land, with the farthest along the route first.
fn flame_landing(dungeon: &Dungeon, route: &Route, range: u8) -> impl Iterator<Item = Tile> {
    let from = dungeon.find::<Sacred>().map_or(dungeon.thief().tile, |flame| flame.tile);
    let square = (0..range).fold(Tiles::of(from), |tiles, _| tiles.grown());
    let is_in_range = |tile: &Tile| (3..=range.into()).contains(&tile.range_to(from));
    let mut tiles = Vec::from_iter((square & dungeon.map().ground).iter().filter(is_in_range));
    tiles.sort_by_cached_key(|&tile| route.turns_left(dungeon, tile));
    tiles.into_iter()
}
