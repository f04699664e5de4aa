//! Charges and gas: their fuses, and what a blast does.

use serde::{Deserialize, Serialize};
use sprightly_ecs::{Action, Delay, Entity, World};

use super::fire::{fuel, ignite};
use super::light::area_of;
use crate::rules::components::{Area, Beacon, Fire, Flame, Fuse, Glow, Light};
use crate::rules::grid::walk;
use crate::rules::systems::combat::damage::hurt;
use crate::rules::systems::combat::movement::shove;
use crate::rules::systems::creatures::awareness::{BLAST_NOISE, SPLASH_NOISE, make_noise};
use crate::rules::systems::player::beacons::kindle;
use crate::rules::world::access::Access;
use crate::rules::world::spawn::despawn;
use crate::rules::{Actor, Cause, Event, Relic, Terrain, Tile, Tiles};

const DAMAGE: u8 = 3;
const APRON_PUSH: i32 = 2;
pub const VENT_TURNS: u64 = 8;

/// Each coming blast: where its fuse is, the actions left before it, and what it will cover.
pub fn pending_blasts(world: &World) -> impl Iterator<Item = (Tile, u8, Tiles)> {
    let fuses = world.query::<(&Tile, &Fuse, Option<&Area>)>();
    let mut all: Vec<_> =
        fuses.map(|(&tile, fuse, area)| (tile, fuse.0, area.map(|it| it.0))).collect();
    let cover = |tile, cloud: Option<Tiles>| cloud.unwrap_or(Tiles::around(tile));
    // A charge within an earlier blast goes off with it.
    for _ in 1..all.len() {
        for index in 0..all.len() {
            let (tile, turns, cloud) = all[index];
            let caught =
                all.iter_mut().filter(|it| it.2.is_none() && cover(tile, cloud).contains(it.0));
            caught.for_each(|charge| charge.1 = charge.1.min(turns));
        }
    }
    all.into_iter().map(move |(tile, turns, cloud)| (tile, turns, cover(tile, cloud)))
}

/// All that the coming blasts will cover.
pub fn blast_area(world: &World) -> Tiles {
    pending_blasts(world).fold(Tiles::NONE, |all, (.., area)| all | area)
}

pub fn fuses_burn(world: &mut World) {
    let mut due = Vec::new();
    for (entity, fuse) in world.query_mut::<(Entity, &mut Fuse)>() {
        fuse.0 -= 1;
        due.extend((fuse.0 == 0).then_some(entity));
    }
    due.into_iter().for_each(|entity| explode(world, entity));
}

/// Does nothing if an earlier blast has already set this one off.
pub fn explode(world: &mut World, entity: Entity) {
    let Ok(&middle) = world.get::<Tile>(entity) else { return };
    let area = world.get::<Area>(entity).map_or(Tiles::around(middle), |area| area.0);
    match world.actor(entity) {
        Some(charge) => despawn(world, charge),
        None => drop(world.despawn(entity)),
    }
    let caught: Vec<Actor> = area.iter().filter_map(|tile| world.body_at(tile)).collect();
    for tile in area.iter() {
        smash(world, tile);
        if !world.map().is_wall(tile) {
            world.send(Event::Blasted { tile });
        }
    }
    for who in caught {
        if let Some(who) = world.actor(who.entity) {
            catch_in_blast(world, who, middle);
        }
    }
    ignite(world, area & fuel(world.map()));
    light_gas(world, area, 2);
    make_noise(world, middle, BLAST_NOISE);
}

fn catch_in_blast(world: &mut World, who: Actor, middle: Tile) {
    if world.has::<Beacon>(who.entity) {
        kindle(world, who);
    } else if let Some(Fuse(turns)) = world.enabled(who) {
        // A charge that has only just landed has yet to show its own blast, so it holds.
        let is_fresh = who.kind.template().fuse.is_some_and(|full| turns + 1 >= full.0);
        if !is_fresh {
            explode(world, who.entity);
        }
    } else if world.is_thief(who) && world.kit().has(Relic::Apron) {
        let away = middle.toward(who.tile).unwrap_or(world.facing(who).turned(4));
        shove(world, who, away, APRON_PUSH);
    } else {
        hurt(world, who, DAMAGE, Cause::Blast);
    }
}

/// Breaks glass or a cracked wall.
pub fn smash(world: &mut World, tile: Tile) {
    match world.map().terrain(tile) {
        Terrain::Cracked => world.map_mut().put(tile, Terrain::Scorch),
        Terrain::Glass => {
            world.map_mut().put(tile, Terrain::Shards);
            make_noise(world, tile, SPLASH_NOISE);
        }
        _ => {}
    }
}

pub fn flames_light_gas(world: &mut World) {
    if !world.map().gas.is_empty() {
        let lamps: Tiles =
            world.query::<(&Tile, &Light)>().with::<Flame>().map(|it| *it.0).collect();
        light_gas(world, lamps | area_of::<Fire>(world), 1);
    }
}

/// Turns each cloud that the flames touch into a fuse.
fn light_gas(world: &mut World, flames: Tiles, turns: u8) {
    while let Some(tile) = (flames & world.map().gas).iter().next() {
        let cloud = walk::within(world.map(), world.map().gas, Tiles::of(tile), usize::MAX);
        world.map_mut().gas -= cloud;
        world.spawn((tile, Fuse(turns), Area(cloud), Glow(cloud.grown())));
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct VentsRefill;

impl Action for VentsRefill {
    fn run(self, world: &mut World, _name: &str) {
        let map = world.map_mut();
        map.gas |= map.vents.grown() & map.ground;
        world.schedule("vents", Delay::Turns(VENT_TURNS), Self);
    }
}
