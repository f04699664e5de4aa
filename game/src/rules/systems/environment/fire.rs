//! Fire, the fuel that carries it, and other things that last a few turns.

use super::light::area_of;
use crate::rules::grid::sight;
use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::hurt;
use crate::rules::systems::creatures::awareness::make_noise;
use crate::rules::world::spawn::despawn;

const FIRE_TURNS: u8 = 4;
const SNUFF_RADIUS: u8 = 2;

pub fn fuel(map: &Map) -> Tiles {
    map.tinder | map.pitch
}

/// Where a flame can stand. Water holds one only with pitch.
pub fn flammable(map: &Map) -> Tiles {
    (map.ground - map.water) | fuel(map)
}

/// Sets alight all of an area that can hold a flame, using up its fuel.
pub fn ignite(world: &mut World, area: Tiles) {
    let map = world.map();
    let flames = area & flammable(map);
    let burnt = flames & fuel(map);
    if !burnt.is_empty() {
        let map = world.map_mut();
        map.pitch -= burnt;
        (burnt & map.tinder).iter().for_each(|tile| map.put(tile, Terrain::Scorch));
    }
    if !flames.is_empty() {
        world.spawn((Fire, Area(flames), Glow(flames.grown()), Lifetime(FIRE_TURNS)));
    }
}

pub fn fire_burns(world: &mut World) {
    let flames = area_of::<Fire>(world) & *world.bodies();
    if !flames.is_empty() {
        let burning = world.actors_with::<Health>().filter(|who| flames.contains(who.tile));
        for who in burning.collect::<Vec<_>>() {
            hurt(world, who, 1, Cause::Fire);
        }
    }
}

/// It comes after `fire_burns`, so that new fire is on show for a turn before it hurts.
pub fn fire_spreads(world: &mut World) {
    let flames = area_of::<Fire>(world);
    if !flames.is_empty() {
        ignite(world, flames.grown() & fuel(world.map()));
    }
}

/// It comes after the creatures' turn, so that the player sees the dark before it matters.
pub fn creatures_snuff(world: &mut World) {
    let near: Tiles = world
        .actors_with::<Snuffs>()
        .filter(|&who| world.mind(who).is_alert())
        .map(|who| sight::field(&world.map().opaque, who.tile, SNUFF_RADIUS, None))
        .collect();
    if near.is_empty() {
        return;
    }
    let flames: Vec<_> = world.actors_with::<Light>().filter(|it| near.contains(it.tile)).collect();
    for flame in flames {
        if flame.kind == Kind::FLARE {
            world.send(Event::Snuffed { what: flame });
            despawn(world, flame.entity);
        } else if world.has::<Spills>(flame.entity) {
            world.send(Event::Snuffed { what: flame });
            world.switch::<Light>(flame, false);
        }
    }
}

pub fn effects_fade(world: &mut World) {
    let mut noises = Vec::new();
    let (all, mut rest) = world.split::<(Entity, &mut Lifetime, Option<(&Tile, &Rattle)>)>();
    for (entity, lifetime, rattle) in all {
        lifetime.0 -= 1;
        if lifetime.0 == 0 {
            if let Some((&tile, &Rattle(reach))) = rattle {
                noises.push((tile, reach));
            }
            rest.commands().despawn(entity);
        }
    }
    let (all, mut rest) = world.split::<(Entity, &mut Glowing)>();
    for (entity, glowing) in all {
        glowing.0 -= 1;
        if glowing.0 == 0 {
            rest.commands().remove::<Glowing>(entity);
        }
    }
    noises.into_iter().for_each(|(tile, reach)| make_noise(world, tile, reach));
}
