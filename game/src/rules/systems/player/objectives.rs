//! The four ways to open a floor's stairs. Great lamps and shrines are beacons that start lit.

use super::actions::set_shutter;
use super::rewards::make_owed_offer;
use crate::rules::prelude::*;
use crate::rules::systems::creatures::awareness::{KINDLING_NOISE, make_noise};
use crate::rules::systems::creatures::hunters::{call_hunters, spawn_hunter};
use crate::rules::systems::environment::fire::flame_turns;
use crate::rules::world::spawn::{despawn, spawn};

pub const KINDLING_TURNS: u8 = 2;
pub const BEACONS_FOR_STAIR: u8 = 2;
pub const BEACONS_FOR_PRIZE: u8 = 3;
/// A kindled beacon is this bright only briefly, or the thief could hide from blades in its light.
const BLAZE: Light = Light::Radius(4);
const BLAZE_TURNS: u8 = 4;

/// Whether a beacon has yet to be kindled, or a great lamp or a shrine to be put out.
pub fn is_pending(world: &World, beacon: Actor) -> bool {
    world.is_enabled::<Light>(beacon.entity) == world.has::<StartsLit>(beacon.entity)
}

pub fn pending_beacon_beside(world: &World) -> Option<Actor> {
    let thief = world.thief().tile;
    let is_beside = |beacon: &Actor| world.map().reach(thief, beacon.tile).is_some();
    world.actors_with::<Beacon>().filter(is_beside).find(|&beacon| is_pending(world, beacon))
}

/// Spends a turn on `beacon`. `so_far` is `Progress::kindling` from before this turn.
pub fn work_on(world: &mut World, beacon: Actor, so_far: Option<(Tile, u8)>) {
    let turns = 1 + so_far.filter(|(tile, _)| *tile == beacon.tile).map_or(0, |(_, turns)| turns);
    if turns < KINDLING_TURNS && !world.kit().has(Relic::Tinderbox) {
        world.resource_mut::<Progress>().kindling = Some((beacon.tile, turns));
        world.send(Event::Kindling { turns_left: KINDLING_TURNS - turns });
    } else {
        complete(world, beacon);
    }
}

/// A blast kindles a beacon or smashes a great lamp, but a shrine's flame must be taken by hand.
pub fn blast_beacon(world: &mut World, beacon: Actor) {
    if is_pending(world, beacon) && world.level().way.objective != Some(Objective::Carry) {
        complete(world, beacon);
    }
}

fn complete(world: &mut World, beacon: Actor) {
    let starts_lit = world.has::<StartsLit>(beacon.entity);
    world.switch::<Light>(beacon, !starts_lit);
    if starts_lit {
        world.send(Event::Doused { what: beacon });
    } else {
        world.spawn((beacon.tile, BLAZE, Lifetime(flame_turns(world, BLAZE_TURNS))));
        world.send(Event::Kindled { tile: beacon.tile });
    }
    make_noise(world, beacon.tile, KINDLING_NOISE);
    call_hunters(world, beacon.tile);
    recharge(world, beacon.tile);
    world.resource_mut::<Progress>().kindled += 1;
    match world.resource::<Progress>().kindled {
        _ if world.level().is_arena => world.kit_mut().add_charge(),
        _ if world.level().way.objective == Some(Objective::Carry) => {
            spawn(world, Kind::FLAME, world.thief().tile);
            take_up_flame(world);
        }
        BEACONS_FOR_STAIR => open_stair(world),
        BEACONS_FOR_PRIZE => world.resource_mut::<Progress>().owes_prize = true,
        _ => {}
    }
    make_owed_offer(world);
}

/// Rewards a goal that was reached on a tile.
fn recharge(world: &mut World, tile: Tile) {
    world.resource_mut::<Progress>().flames_spent = 0;
    let kit = world.kit_mut();
    kit.recharge();
    if kit.has(Relic::Horn) {
        kit.add_charge();
    }
    if kit.has(Relic::Crown)
        && let Some(moth) = spawn_hunter(world, Kind::MOTH, tile)
    {
        world.commands().insert(moth.entity, Tame);
    }
}

pub fn open_stair(world: &mut World) {
    world.resource_mut::<Progress>().is_stair_open = true;
    world.send(Event::StairOpened);
}

/// Returns the shrine's flame, whether it is carried or lies on the ground.
pub fn sacred_flame(world: &World) -> Option<Actor> {
    world.actors_with::<Sacred>().next()
}

/// The flame takes both hands, so the thief's own light goes out.
pub fn take_up_flame(world: &mut World) {
    world.resource_mut::<Progress>().is_carrying = true;
    set_shutter(world, false);
}

/// Opens the stairs if the flame has come beside one.
pub fn deliver_flame(world: &mut World) {
    if let Some(flame) = sacred_flame(world)
        && !(world.map().beside(flame.tile) & world.level().stair).is_empty()
    {
        despawn(world, flame.entity);
        world.resource_mut::<Progress>().is_carrying = false;
        open_stair(world);
    }
}

/// Takes the key from a Keeper who has not noticed the thief, and who walks on.
pub fn lift_key(world: &mut World, keeper: Actor) {
    world.commands().remove::<HoldsKey>(keeper.entity);
    world.send(Event::Lifted { who: keeper });
    gain_key(world, keeper);
}

/// The Keeper's death gives up his key, but raises the alarm.
pub fn keeper_falls(world: &mut World, keeper: Actor) {
    world.send(Event::Alarm);
    make_noise(world, keeper.tile, KINDLING_NOISE);
    if let Some(alarm) = world.level().keeper_alarm {
        call_hunters(world, alarm);
    }
    gain_key(world, keeper);
}

fn gain_key(world: &mut World, keeper: Actor) {
    recharge(world, keeper.tile);
    open_stair(world);
    make_owed_offer(world);
}
