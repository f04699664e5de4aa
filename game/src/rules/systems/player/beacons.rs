//! Kindling beacons, which calls hunters and opens the stair.

use super::rewards::offer_prize;
use crate::rules::prelude::*;
use crate::rules::systems::creatures::awareness::{KINDLING_NOISE, make_noise};
use crate::rules::world::spawn::spawn_hunter;

pub const KINDLING_TURNS: u8 = 2;
pub const BEACONS_FOR_STAIR: u8 = 2;
const BEACONS_FOR_PRIZE: u8 = 3;
/// A kindled beacon is this bright only briefly, or the thief could hide from blades in its light.
const BLAZE: Light = Light::Radius(4);
const BLAZE_TURNS: u8 = 4;

pub fn cold_beacon_beside(world: &World) -> Option<Actor> {
    let thief = world.thief().tile;
    world.actors_with::<Beacon>().find(|&beacon| {
        world.map().reach(thief, beacon.tile).is_some() && world.enabled::<Light>(beacon).is_none()
    })
}

/// Spends a turn kindling `beacon`. `so_far` is `Progress::kindling` from before this turn.
pub fn kindle_beacon(world: &mut World, beacon: Actor, so_far: Option<(Tile, u8)>) {
    let turns = 1 + so_far.filter(|(tile, _)| *tile == beacon.tile).map_or(0, |(_, turns)| turns);
    if turns < KINDLING_TURNS {
        world.resource_mut::<Progress>().kindling = Some((beacon.tile, turns));
        world.send(Event::Kindling { turns_left: KINDLING_TURNS - turns });
    } else {
        kindle(world, beacon);
    }
}

pub fn kindle(world: &mut World, beacon: Actor) {
    if world.enabled::<Light>(beacon).is_some() {
        return;
    }
    world.switch::<Light>(beacon, true);
    world.spawn((beacon.tile, BLAZE, Lifetime(BLAZE_TURNS)));
    world.send(Event::Kindled { tile: beacon.tile });
    make_noise(world, beacon.tile, KINDLING_NOISE);
    spawn_hunters(world, beacon.tile);
    let kit = world.kit_mut();
    kit.recharge();
    kit.force_offer();
    if kit.has(Relic::Crown)
        && let Some(moth) = spawn_hunter(world, Kind::MOTH, beacon.tile)
    {
        world.commands().insert(moth.entity, Tame);
    }
    world.resource_mut::<Progress>().kindled += 1;
    match world.resource::<Progress>().kindled {
        _ if world.level().is_arena => world.kit_mut().add_charge(),
        BEACONS_FOR_STAIR => open_stair(world),
        BEACONS_FOR_PRIZE => offer_prize(world),
        _ => {}
    }
}

fn spawn_hunters(world: &mut World, beacon: Tile) {
    for index in 0..world.level().hunters.len() {
        let hunter = world.level().hunters[index];
        if hunter.beacon == beacon {
            spawn_hunter(world, hunter.kind, hunter.grate);
        }
    }
}

pub fn open_stair(world: &mut World) {
    world.resource_mut::<Progress>().is_stair_open = true;
    world.send(Event::StairOpened);
}
