//! The thief's half of a turn: checking whether a command is legal, and carrying it out.

use super::lantern::{aim_bullseye, check_cast, check_lantern, move_flame, scatter_sparks, tripod};
use super::objectives::{
    deliver_flame, is_pending, pending_beacon_beside, sacred_flame, take_up_flame, work_on,
};
use super::rewards::open_chest;
use super::strike::strike;
use super::tools;
use crate::rules::command::require;
use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::hurt;
use crate::rules::systems::combat::movement::{can_shove, step};
use crate::rules::world::spawn::{despawn, spawn};

pub fn check(world: &World, command: Command) -> Result<(), Refusal> {
    let (kit, map, thief) = (world.kit(), world.map(), world.thief());
    require(!world.has_ended(), Refusal::Over)?;
    let must_choose = kit.offer.is_some_and(|offer| !offer.can_wait);
    require(!(must_choose && command.takes_a_turn()), Refusal::MustChoose)?;
    match command {
        Command::Wait => Ok(()),
        Command::Go(direction) => {
            let to = thief.tile + direction;
            let is_mirror = matches!(map.terrain(to), Terrain::Mirror(_));
            let is_open = match world.body_at(to) {
                Some(beacon) if world.has::<Beacon>(beacon.entity) => is_pending(world, beacon),
                Some(other) => {
                    world.is_creature(other)
                        || world.has::<Spills>(other.entity)
                        || world.has::<Chest>(other.entity)
                        || world.has::<Powder>(other.entity)
                        || can_shove(world, other, direction)
                }
                None => map.ground.contains(to) || map.doors.contains(to) || is_mirror,
            };
            require(is_open, if map.pits.contains(to) { Refusal::Pit } else { Refusal::Blocked })?;
            require(!map.cuts_corner(thief.tile, direction), Refusal::Corner)
        }
        Command::Kindle => require(pending_beacon_beside(world).is_some(), Refusal::NoBeacon),
        Command::Charge(direction) => {
            let to = thief.tile + direction;
            require(kit.charges > 0, Refusal::NoCharges)?;
            require(map.ground.contains(to) && !world.bodies().contains(to), Refusal::Blocked)?;
            require(!map.cuts_corner(thief.tile, direction), Refusal::Corner)?;
            require(!map.water.contains(to), Refusal::Wet)
        }
        Command::Use(tool, offset) => tools::check(world, tool, offset),
        Command::Shutter { is_open: true } => check_lantern(world),
        Command::Shutter { is_open: false } => Ok(()),
        Command::Cast(offset) => check_cast(world, offset),
        Command::Take(index) => {
            let item = kit.offer.and_then(|offer| *offer.items.get(usize::from(index))?);
            require(item.is_some(), Refusal::NotOffered)
        }
    }
}

/// Does nothing for a thief who has no light of her own.
pub fn set_shutter(world: &mut World, is_open: bool) {
    if world.has::<Light>(world.thief_entity()) {
        world.switch::<Light>(world.thief(), is_open);
    }
}

pub fn thief_acts(world: &mut World) {
    let (thief, command) = (world.thief(), *world.resource::<Command>());
    let is_open = world.enabled::<Light>(thief).is_some();
    let before = *world.resource::<Progress>();
    *world.resource_mut() = Progress { kindling: None, acted_lit: is_open, ..before };
    match command {
        Command::Go(direction) => {
            let to = thief.tile + direction;
            world.face(thief, direction);
            match (world.body_at(to), world.map().terrain(to)) {
                (Some(beacon), _) if world.has::<Beacon>(beacon.entity) => {
                    work_on(world, beacon, before.kindling);
                }
                (Some(chest), _) if world.has::<Chest>(chest.entity) => open_chest(world, chest),
                (Some(victim), _) => {
                    strike(world, victim, direction);
                    snatch_flame(world, to);
                }
                (None, Terrain::Mirror(slant)) => {
                    world.send(Event::Swung { who: thief, direction });
                    world.map_mut().put(to, Terrain::Mirror(slant.flipped()));
                }
                (None, _) => walk(world, direction, before.acted_lit && !is_open),
            }
        }
        Command::Kindle => {
            if let Some(beacon) = pending_beacon_beside(world) {
                work_on(world, beacon, before.kindling);
            }
        }
        Command::Charge(direction) => {
            world.face(thief, direction);
            world.kit_mut().charges -= 1;
            spawn(world, Kind::CHARGE, thief.tile + direction);
        }
        Command::Use(tool, offset) => tools::use_tool(world, tool, offset),
        Command::Wait | Command::Shutter { .. } | Command::Cast(_) | Command::Take(_) => {}
    }
    arrive(world, thief.tile);
    aim_bullseye(world);
}

/// A strike takes the flame from under its victim, or a Troll could stand on it as stone for ever.
fn snatch_flame(world: &mut World, tile: Tile) {
    if sacred_flame(world).is_some_and(|flame| flame.tile == tile) {
        move_flame(world, world.thief().tile, Gait::Slide);
        take_up_flame(world);
    }
}

fn walk(world: &mut World, direction: Direction, has_just_closed: bool) {
    let from = world.thief().tile;
    let thief = step(world, world.thief(), direction);
    if has_just_closed && world.kit().has(Relic::Heel) {
        scatter_sparks(world, from);
    }
    if world.kit().has(Relic::Knife) {
        let is_passed = |who: &Actor| {
            let is_beside = |tile: Tile| world.map().reach(tile, who.tile).is_some();
            is_beside(from) && is_beside(thief.tile) && world.is_lit(who.tile)
        };
        for who in world.actors_with::<Mind>().filter(is_passed).collect::<Vec<_>>() {
            hurt(world, who, 1, Cause::Attack(thief));
        }
    }
}

/// Picks up the lantern or the flame, or takes the stair, if the action ended on one.
fn arrive(world: &mut World, from: Tile) {
    let thief = world.thief();
    if thief.tile != from
        && let Some(lantern) = tripod(world).filter(|lantern| lantern.tile == thief.tile)
    {
        despawn(world, lantern.entity);
        set_shutter(world, !world.resource::<Progress>().is_carrying);
    }
    if thief.tile != from && sacred_flame(world).is_some_and(|flame| flame.tile == thief.tile) {
        take_up_flame(world);
    }
    deliver_flame(world);
    let is_on_stair = world.level().stair.contains(thief.tile);
    if is_on_stair && world.resource::<Progress>().is_stair_open && !world.has_ended() {
        *world.resource_mut() = Some(Ending::Descended);
        world.send(Event::Descended);
    }
}
