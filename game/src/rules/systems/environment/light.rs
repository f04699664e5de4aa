//! Computes which tiles are lit, and what can be seen from where.

use serde::{Deserialize, Serialize};
use sprightly_ecs::Component;

use crate::rules::grid::sight;
use crate::rules::prelude::*;

/// The floor's light. `cast_light` updates it, but not while the creatures are acting.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Lighting {
    pub lit: Tiles,
    /// The part of `lit` that the lantern in the thief's hand reaches.
    pub lantern: Tiles,
    pub smoke: Tiles,
    opaque: Tiles,
}

impl Lighting {
    /// Whether there is a line of sight. It is symmetric, and neighbours always see each other.
    pub fn sees(&self, from: Tile, to: Tile) -> bool {
        from.steps_to(to) <= 1
            || !self.smoke.contains(from)
                && !self.smoke.contains(to)
                && sight::find_clear_line(&self.opaque, from, to).is_some()
    }
}

pub fn cast_light(world: &mut World) {
    let smoke = area_of::<Smoke>(world);
    let screens = world.tiles_with::<Opaque>();
    let mut lighting = compute_lighting(world, world.map().opaque | smoke | screens, smoke);
    // Stone creatures cast shadows, but those shadows never free another from stone.
    let stone = world.tiles_with::<Petrifies>() & lighting.lit;
    if !stone.is_empty() {
        lighting = compute_lighting(world, lighting.opaque | stone, smoke);
        lighting.lit |= stone;
    }
    *world.resource_mut() = lighting;
}

/// Returns the union of the `Area`s of all entities that have a `T`.
pub fn area_of<T: Component>(world: &World) -> Tiles {
    world.query::<&Area>().with::<T>().map(|area| area.0).collect()
}

fn compute_lighting(world: &World, opaque: Tiles, smoke: Tiles) -> Lighting {
    let (map, thief) = (world.map(), world.thief());
    let mut lit: Tiles = world.query::<&Glow>().map(|glow| glow.0).collect();
    let mut lantern = Tiles::NONE;
    for (entity, &tile, &light, facing) in world.query::<(Entity, &Tile, &Light, Option<&Facing>)>()
    {
        let aimed = if entity == thief.entity { world.enabled::<Aimed>(thief) } else { None };
        let facing = aimed.map(|it| it.0).or(facing.map(|it| it.0)).unwrap_or(Direction::East);
        let mut reached = if smoke.contains(tile) {
            Tiles::NONE
        } else {
            reach(world, &opaque, tile, light, facing)
        };
        if aimed.is_some() {
            reached |= reflections(world, &opaque, reached - smoke);
            reached.remove(tile);
        }
        lit |= reached;
        if entity == thief.entity {
            lantern = reached;
        }
    }
    world.query::<&Tile>().with::<Glowing>().for_each(|&tile| lit.insert(tile));
    lit -= map.walls | smoke | area_of::<Gloom>(world);
    world.query::<&Tile>().with::<Gloom>().for_each(|&tile| lit -= Tiles::around(tile));
    Lighting { lit, lantern: lantern & lit, smoke, opaque }
}

fn reach(world: &World, opaque: &Tiles, tile: Tile, light: Light, facing: Direction) -> Tiles {
    match light {
        Light::Radius(radius) => sight::field(opaque, tile, radius, None),
        Light::Beam(range) => sight::field(opaque, tile, range, Some(facing)),
        Light::Ray(range) => ray(world.map(), opaque, tile, facing, range),
        Light::Sun => sunlight(world, opaque, tile),
    }
}

/// Returns the tiles that a creature's own light falls on.
pub fn lit_by(world: &World, who: Actor) -> Tiles {
    let Lighting { lit, opaque, smoke, .. } = world.lighting();
    match world.enabled(who).filter(|_| !smoke.contains(who.tile)) {
        Some(light) => reach(world, opaque, who.tile, light, world.facing(who)) & *lit,
        None => Tiles::NONE,
    }
}

/// Returns what the mirrors that stand in a beam light.
fn reflections(world: &World, opaque: &Tiles, beam: Tiles) -> Tiles {
    let mirrors = world.query::<(&Tile, &Reflects)>().filter(|(tile, _)| beam.contains(**tile));
    mirrors.map(|(&tile, &Reflects(radius))| sight::field(opaque, tile, radius, None)).collect()
}

/// A wall torch lights the tiles within 1 of the floor tile below it.
pub fn torchlight(map: &Map) -> Tiles {
    map.torches().map(|at| sight::field(&map.opaque, at + Direction::South, 1, None)).collect()
}

fn ray(map: &Map, opaque: &Tiles, mut tile: Tile, mut direction: Direction, range: u8) -> Tiles {
    let mut reached = Tiles::NONE;
    for _ in 0..range {
        tile = tile + direction;
        reached.insert(tile);
        match map.terrain(tile) {
            Terrain::Mirror(slant) if let Some(turned) = slant.reflect(direction) => {
                direction = turned;
            }
            _ if opaque.contains(tile) => break,
            _ => {}
        }
    }
    reached
}

/// Returns the tiles that this entity's `Light::Ray` lights.
pub fn ray_of(world: &World, who: Actor) -> Tiles {
    let Some(Light::Ray(range)) = world.enabled(who) else { return Tiles::NONE };
    let Lighting { lit, opaque, .. } = world.lighting();
    ray(world.map(), opaque, who.tile, world.facing(who), range) & *lit
}

fn sunlight(world: &World, opaque: &Tiles, sun: Tile) -> Tiles {
    let sectors: Tiles = world.query::<&Sector>().map(|sector| sector.0).collect();
    sectors.iter().filter(|&tile| sight::find_clear_line(opaque, sun, tile).is_some()).collect()
}
