//! Explosions of charges and gas: their fuses, and what a blast does.

use serde::{Deserialize, Serialize};
use sprightly_ecs::{Action, Delay};

use super::fire::{fuel, ignite};
use super::light::area_of;
use crate::rules::grid::walk;
use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::hurt;
use crate::rules::systems::combat::movement::shove;
use crate::rules::systems::creatures::awareness::{BLAST_NOISE, SPLASH_NOISE, make_noise};
use crate::rules::systems::player::objectives::blast_beacon;
use crate::rules::world::spawn::{despawn, spawn};

const DAMAGE: u8 = 3;
const SQUIB_DAMAGE: u8 = 2;
const APRON_PUSH: i32 = 2;
pub const VENT_TURNS: u64 = 8;

/// An explosion that is counting down.
#[derive(Clone, Copy)]
pub struct Blast {
    /// The tile of its fuse.
    pub tile: Tile,
    pub turns_left: u8,
    pub area: Tiles,
    is_charge: bool,
    is_squib: bool,
}

pub fn pending_blasts(world: &World) -> impl Iterator<Item = Blast> {
    let mut blasts = Vec::new();
    for (&tile, fuse, cloud, squib) in
        world.query::<(&Tile, &Fuse, Option<&Area>, Option<&Squib>)>()
    {
        let area = cloud.map_or_else(|| Tiles::around(tile), |cloud| cloud.0);
        let (turns_left, is_charge, is_squib) = (fuse.turns_left, cloud.is_none(), squib.is_some());
        blasts.push(Blast { tile, turns_left, area, is_charge, is_squib });
    }
    // A charge inside an earlier blast explodes with it. Each pass follows one link of a chain.
    for _ in 1..blasts.len() {
        for index in 0..blasts.len() {
            let Blast { turns_left, area, .. } = blasts[index];
            for caught in blasts.iter_mut().filter(|it| it.is_charge && area.contains(it.tile)) {
                caught.turns_left = caught.turns_left.min(turns_left);
            }
        }
    }
    blasts.into_iter()
}

/// Returns every tile that a pending blast will cover.
pub fn blast_area(world: &World) -> Tiles {
    pending_blasts(world).map(|blast| blast.area).collect()
}

/// Returns the tiles that humans keep out of.
pub fn feared_area(world: &World) -> Tiles {
    pending_blasts(world).filter(|blast| !blast.is_squib).map(|blast| blast.area).collect()
}

/// Turns a keg into a charge with a whole fuse, unless it stands in water.
pub fn light_keg(world: &mut World, keg: Actor) {
    if !world.map().water.contains(keg.tile) {
        despawn(world, keg.entity);
        spawn(world, Kind::CHARGE, keg.tile);
    }
}

pub fn fire_lights_kegs(world: &mut World) {
    let flames = area_of::<Fire>(world);
    let kegs = Vec::from_iter(world.actors_with::<Powder>().filter(|it| flames.contains(it.tile)));
    kegs.into_iter().for_each(|keg| light_keg(world, keg));
}

pub fn fuses_burn(world: &mut World) {
    let mut due = Vec::new();
    for (entity, fuse) in world.query_mut::<(Entity, &mut Fuse)>() {
        fuse.turns_left -= 1;
        if fuse.turns_left == 0 {
            due.push(entity);
        }
    }
    due.into_iter().for_each(|entity| explode(world, entity));
}

/// Does nothing if an earlier blast has already destroyed the entity.
pub fn explode(world: &mut World, entity: Entity) {
    let Ok(&middle) = world.get::<Tile>(entity) else { return };
    let area = world.get::<Area>(entity).map_or(Tiles::around(middle), |area| area.0);
    let damage = if world.has::<Squib>(entity) { SQUIB_DAMAGE } else { DAMAGE };
    despawn(world, entity);
    let caught: Vec<Actor> = area.iter().filter_map(|tile| world.body_at(tile)).collect();
    for tile in area.iter() {
        smash(world, tile);
        if !world.map().is_wall(tile) {
            world.send(Event::Blasted { tile });
        }
    }
    for who in caught {
        if let Some(who) = world.actor(who.entity) {
            catch_in_blast(world, who, middle, damage);
        }
    }
    ignite(world, area & fuel(world.map()));
    light_gas(world, area, 2);
    make_noise(world, middle, BLAST_NOISE);
}

fn catch_in_blast(world: &mut World, who: Actor, middle: Tile, damage: u8) {
    if world.has::<Beacon>(who.entity) {
        blast_beacon(world, who);
    } else if world.has::<Powder>(who.entity) {
        light_keg(world, who);
    } else if let Some(Fuse { turns_left, length }) = world.enabled(who) {
        // A charge set in this turn does not explode yet, as the player has had no warning of it.
        let is_fresh = turns_left + 1 >= length;
        if !is_fresh {
            explode(world, who.entity);
        }
    } else if world.is_thief(who) && world.kit().has(Relic::Apron) {
        let away = middle.toward(who.tile).unwrap_or(world.facing(who).turned(4));
        shove(world, who, away, APRON_PUSH);
    } else {
        hurt(world, who, damage, Cause::Blast);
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
        let lamps = world.query::<(&Tile, &Light)>().with::<Flame>().map(|it| *it.0).collect();
        light_gas(world, area_of::<Fire>(world) | lamps, 1);
    }
}

/// Gives each cloud of gas that overlaps `flames` a fuse of `turns`.
fn light_gas(world: &mut World, flames: Tiles, turns: u8) {
    while let Some(tile) = (flames & world.map().gas).iter().next() {
        let cloud = walk::within(world.map(), world.map().gas, Tiles::of(tile), usize::MAX);
        world.map_mut().gas -= cloud;
        let fuse = Fuse { turns_left: turns, length: 0 };
        world.spawn((tile, fuse, Area(cloud), Glow(cloud.grown())));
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
