//! Moves bodies, by their own steps or by force, and applies the effect of the tile they land on.

use super::damage::kill;
use crate::rules::prelude::*;
use crate::rules::systems::creatures::awareness::{SPLASH_NOISE, thief_noise};
use crate::rules::systems::player::lantern::move_flame;
use crate::rules::world::spawn::despawn;

const MOSS_TURNS: u8 = 3;

/// Moves a body to a free tile, and returns it with its new position.
pub fn move_to(world: &mut World, who: Actor, to: Tile, gait: Gait) -> Actor {
    let bodies = &mut world.resource_mut::<Bodies>().0;
    bodies.remove(who.tile);
    bodies.insert(to);
    *world.edit::<Tile>(who) = to;
    world.send(Event::Moved { who, to, gait });
    if world.is_thief(who) && world.resource::<Progress>().is_carrying {
        move_flame(world, to, gait);
    }
    let moved = Actor { tile: to, ..who };
    if world.map().terrain(to) != Terrain::Floor && !world.has::<Flying>(who.entity) {
        land(world, moved);
    }
    moved
}

pub fn step(world: &mut World, who: Actor, direction: Direction) -> Actor {
    world.face(who, direction);
    move_to(world, who, who.tile + direction, Gait::Step)
}

fn land(world: &mut World, who: Actor) {
    match world.map().terrain(who.tile) {
        Terrain::Door => world.map_mut().put(who.tile, Terrain::OpenDoor),
        Terrain::Pit => kill(world, who, Cause::Fall),
        Terrain::Moss => {
            world.spawn((Glow(Tiles::around(who.tile)), Lifetime(MOSS_TURNS)));
        }
        Terrain::Shallows | Terrain::Shards if world.is_thief(who) => {
            thief_noise(world, SPLASH_NOISE);
        }
        Terrain::Shallows if world.has::<Fuse>(who.entity) => despawn(world, who.entity),
        Terrain::Shallows if world.has::<Spills>(who.entity) => world.switch::<Light>(who, false),
        _ => {}
    }
}

/// Whether a body could be pushed one tile in this direction.
pub fn can_shove(world: &World, who: Actor, direction: Direction) -> bool {
    let (map, to) = (world.map(), who.tile + direction);
    let has_room = match map.terrain(to) {
        Terrain::Pit => !world.is_thief(who) && !world.has::<Boss>(who.entity),
        // An object on the flame could hide it for the rest of the floor.
        _ if !world.has::<Health>(who.entity) && world.tiles_with::<Sacred>().contains(to) => false,
        // An object on the stair could block it for the rest of the floor.
        Terrain::Stair => world.has::<Health>(who.entity),
        _ => map.ground.contains(to),
    };
    has_room
        && !map.cuts_corner(who.tile, direction)
        && !world.bodies().contains(to)
        && !world.has::<Anchored>(who.entity)
}

/// Pushes a body up to `tiles` far. Returns it with its new position, or `None` if it is gone.
pub fn shove(world: &mut World, mut who: Actor, direction: Direction, tiles: i32) -> Option<Actor> {
    for _ in 0..tiles {
        if world.contains(who.entity) && can_shove(world, who, direction) {
            who = move_to(world, who, who.tile + direction, Gait::Slide);
        }
    }
    world.contains(who.entity).then_some(who)
}

/// Pulls a body towards a tile, until it is beside that tile or is blocked.
pub fn drag(world: &mut World, mut who: Actor, to: Tile) {
    while who.tile.steps_to(to) > 1
        && let Some(direction) = who.tile.toward(to)
        && can_shove(world, who, direction)
        && let Some(moved) = shove(world, who, direction, 1)
    {
        who = moved;
    }
}
