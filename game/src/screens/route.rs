//! The way that the thief would walk to a tile.

use std::iter;

use crate::rules::{Command, Direction, Distances, Dungeon, Refusal, Tile, Tiles};
use crate::view::Shown;

/// The tiles to step on in turn, ending with `goal`. Empty if there is no way, or no need.
pub(super) fn route(dungeon: &Dungeon, shown: &Shown, goal: Tile) -> Vec<Tile> {
    let (from, map) = (dungeon.thief().tile, dungeon.map());
    let direct = from.toward(goal).filter(|_| from.steps_to(goal) == 1);
    if direct.is_some_and(|way| dungeon.check(Command::Go(way)) != Err(Refusal::Corner)) {
        return vec![goal];
    }
    let bodies: Tiles = shown.bodies().map(|body| body.actor.tile).collect();
    let open = map.walkable() - (bodies & dungeon.occupied()) - shown.fire - dungeon.level().stair;
    let gas = if dungeon.is_shutter_open() { map.gas } else { Tiles::NONE };
    let perils = dungeon.tide() | gas | dungeon.doomed();
    // It goes round what would hurt, unless there is no other way.
    let flood = |tiles: Tiles| Distances::to(map, tiles | Tiles::of(from), Tiles::of(goal));
    let mut floods = [open - perils, open].into_iter().map(flood);
    let Some(distances) = floods.find(|it| it.from(from).is_some()) else { return Vec::new() };
    let next = |&here: &Tile| {
        let beside = Direction::ALL.into_iter().map(|way| here + way);
        let nearer = beside.filter(|&tile| {
            map.reach(here, tile).is_some()
                && distances.from(tile).is_some_and(|steps| Some(steps) < distances.from(here))
        });
        nearer.min_by_key(|tile| tile.squared_distance_to(goal))
    };
    iter::successors(next(&from), next).collect()
}

/// The open stair, or else the cold beacon that is the shortest walk away.
pub(super) fn objective(dungeon: &Dungeon, shown: &Shown) -> Option<Tile> {
    if dungeon.progress().is_stair_open {
        return dungeon.level().stair.iter().next();
    }
    let cold = dungeon.beacons().filter(|(_, is_kindled)| !is_kindled && !dungeon.level().is_arena);
    // No way at all wraps round to the longest.
    cold.map(|(tile, _)| tile).min_by_key(|&tile| route(dungeon, shown, tile).len().wrapping_sub(1))
}
