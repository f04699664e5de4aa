//! The rules for bosses and their arenas.

use std::ops::Range;

use super::hunters::spawn_hunter;
use crate::rules::LAST_FLOOR;
use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::{heal_thief, kill};
use crate::rules::systems::combat::movement::move_to;
use crate::rules::systems::player::objectives::open_stair;
use crate::rules::systems::player::rewards::offer_three;

const TURNS_PER_STATION: u64 = 4;
const TURNS_PER_PULSE: u64 = 5;

/// Calls in a wave of helpers for each `Summons` threshold that a boss's wound has just passed.
pub fn summon(world: &mut World, boss: Actor, lost: Range<u8>) {
    let Some(Summons { at, kinds }) = world.enabled(boss) else { return };
    for (wave, _) in at.iter().enumerate().filter(|(_, health)| lost.contains(health)) {
        for (index, &kind) in kinds.iter().enumerate() {
            let helper_grates = &world.level().helper_grates;
            let grate =
                helper_grates.iter().cycle().nth(wave + index).copied().unwrap_or(boss.tile);
            spawn_hunter(world, kind, grate);
        }
    }
}

/// Gives each of the False Sun's lenses a `Sector`: the tiles for which it is the nearest lens.
pub fn divide_arena(world: &mut World) {
    let lenses: Vec<Actor> = world.actors_with::<Dazzling>().collect();
    for lens in &lenses {
        let is_nearest = |&tile: &_| {
            lenses.iter().min_by_key(|other| other.tile.squared_distance_to(tile)) == Some(lens)
        };
        let sector = (Tiles::BOARD - world.map().walls).iter().filter(is_nearest).collect();
        world.commands().insert(lens.entity, Sector(sector));
    }
    world.flush();
}

/// Returns the False Sun, its next free station, and the turns until it moves there.
pub fn next_station(world: &World) -> Option<(Actor, Tile, u64)> {
    let (sun, stations) = (world.actors_with::<Orbits>().next()?, &world.level().stations);
    let here = stations.iter().position(|&station| station == sun.tile).unwrap_or(0);
    let mut ahead = stations.iter().cycle().skip(here + 1).take(stations.len());
    let station = *ahead.find(|&&station| !world.bodies().contains(station))?;
    Some((sun, station, TURNS_PER_STATION - world.turn() % TURNS_PER_STATION))
}

pub fn sun_orbits(world: &mut World) {
    if let Some((sun, station, 1)) = next_station(world) {
        move_to(world, sun, station, Gait::Leap);
    }
}

pub fn turns_to_pulse(world: &World) -> u8 {
    (TURNS_PER_PULSE - world.turn() % TURNS_PER_PULSE) as u8
}

pub fn furnaces_pulse(world: &mut World) {
    if turns_to_pulse(world) == 1 {
        for who in world.actors_with::<Pulses>().collect::<Vec<_>>() {
            world.switch::<Light>(who, !world.is_enabled::<Light>(who.entity));
        }
    }
}

pub fn boss_falls(world: &mut World) {
    let is_contested = world.level().is_arena && !world.resource::<Progress>().is_stair_open;
    let stands = || world.query::<&Boss>().without::<Invulnerable>().next().is_some();
    if !is_contested || stands() || world.has_ended() {
        return;
    }
    for who in world.actors_with::<Boss>().collect::<Vec<_>>() {
        kill(world, who, Cause::Attack(world.thief()));
    }
    open_stair(world);
    heal_thief(world, u8::MAX);
    if world.level().number < LAST_FLOOR {
        // The helpers may fight on, so the relic can wait.
        offer_three(world, |item| matches!(item, Item::Relic(_)), true);
    }
}
