//! Fire and its fuel, and the countdown of all effects that last a few turns.

use super::light::area_of;
use crate::rules::grid::sight;
use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::hurt;
use crate::rules::systems::creatures::awareness::make_noise;
use crate::rules::world::spawn::despawn;

const FIRE_TURNS: u8 = 4;
const SNUFF_RADIUS: u8 = 2;

/// Returns how long a flame lasts on this floor, if it would last `turns` in still air.
pub fn flame_turns(world: &World, turns: u8) -> u8 {
    if world.has_draught() { turns.div_ceil(2) } else { turns }
}

pub fn fuel(map: &Map) -> Tiles {
    map.tinder | map.pitch
}

/// Returns the tiles that can burn. Water burns only if there is pitch on it.
pub fn flammable(map: &Map) -> Tiles {
    (map.ground - map.water) | fuel(map)
}

/// Sets fire to the flammable tiles of an area, and uses up their fuel.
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
        let turns = flame_turns(world, FIRE_TURNS);
        world.spawn((Fire, Area(flames), Glow(flames.grown()), Lifetime(turns)));
    }
}

pub fn fire_burns(world: &mut World) {
    let flames = area_of::<Fire>(world) & *world.bodies();
    if !flames.is_empty() {
        let burning = world.actors_with::<Health>().filter(|who| flames.contains(who.tile));
        for who in burning.collect::<Vec<_>>() {
            let damage = match world.kit().has(Relic::Salamander) {
                true if world.is_thief(who) => 0,
                true => 2,
                false => 1,
            };
            hurt(world, who, damage, Cause::Fire);
        }
    }
}

/// This runs after `fire_burns`, so that the player sees new fire for a turn before it hurts.
pub fn fire_spreads(world: &mut World) {
    let flames = area_of::<Fire>(world);
    if !flames.is_empty() {
        ignite(world, flames.grown() & fuel(world.map()));
    }
}

/// This runs after the creatures act, so that the player sees the dark before they can use it.
pub fn creatures_snuff(world: &mut World) {
    let snuffers = world.actors_with::<Snuffs>().filter(|&who| world.mind(who).is_alert());
    let reach = |who: Actor| sight::field(&world.map().opaque, who.tile, SNUFF_RADIUS, None);
    let near: Tiles = snuffers.map(reach).collect();
    if near.is_empty() {
        return;
    }
    let flames: Vec<_> = world.actors_with::<Light>().filter(|it| near.contains(it.tile)).collect();
    for flame in flames {
        if world.has::<Lifetime>(flame.entity) {
            world.send(Event::Snuffed { what: flame });
            despawn(world, flame.entity);
        } else if world.has::<Spills>(flame.entity) {
            world.send(Event::Snuffed { what: flame });
            world.switch::<Light>(flame, false);
        }
    }
}

pub fn effects_fade(world: &mut World) {
    let (mut noises, mut ended) = (Vec::new(), Vec::new());
    let all = world.query_mut::<(Entity, &mut Lifetime, Option<(&Tile, &Rattle)>)>();
    for (entity, lifetime, rattle) in all {
        lifetime.0 -= 1;
        if lifetime.0 == 0 {
            if let Some((&tile, &Rattle(reach))) = rattle {
                noises.push((tile, reach));
            }
            ended.push(entity);
        }
    }
    ended.into_iter().for_each(|entity| despawn(world, entity));
    let (all, mut rest) = world.split::<(Entity, &mut Glowing)>();
    for (entity, glowing) in all {
        glowing.0 -= 1;
        if glowing.0 == 0 {
            rest.commands().remove::<Glowing>(entity);
        }
    }
    noises.into_iter().for_each(|(tile, reach)| make_noise(world, tile, reach));
}
