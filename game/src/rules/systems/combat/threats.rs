//! Computes where a marked attack will land. Attacks and their on-screen warnings both use this.

use std::iter;

use crate::rules::grid::sight;
use crate::rules::prelude::*;
use crate::rules::systems::environment::fire::flammable;

/// A blade deals this much more if the attacker starts on an unlit tile, so darkness has a cost.
pub const DARK_DAMAGE: u8 = 1;
/// With the soot mask, shots follow only from within this range.
const MASKED_RANGE: u8 = 3;

/// A marked attack, and what it would do in the present light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub who: Actor,
    pub mark: Mark,
    /// The tiles at risk if it does not follow the thief. A shot or ram stops at the first body.
    pub tiles: Tiles,
    pub follows: bool,
    /// Whether the attacker is stone, in which case the attack lands only if the light goes out.
    pub is_dormant: bool,
}

pub fn threat(world: &World, who: Actor, mark: Mark) -> Threat {
    let map = world.map();
    let tiles = match mark {
        Mark::Blade(direction) => blade_tiles(world, who, direction).collect(),
        Mark::Shot(offset) => shot_path(world, who.tile, who.tile + offset).collect(),
        Mark::Ram(direction) => ram_path(world, who, direction).collect(),
        Mark::Lob(offset) => Tiles::of(who.tile + offset),
        Mark::Burst => Tiles::around(who.tile) & flammable(map),
        Mark::Cry(_) => Tiles::NONE,
    };
    Threat { who, mark, tiles, follows: follows(world, who, mark), is_dormant: world.is_stone(who) }
}

/// A blade follows the thief if the attacker is unlit, and a shot if it sees a lit thief in range.
pub fn follows(world: &World, who: Actor, mark: Mark) -> bool {
    match mark {
        Mark::Blade(_) => !world.is_lit(who.tile),
        Mark::Shot(_) => {
            let thief = world.thief().tile;
            let range = world.get::<Shot>(who.entity).map_or(0, |shot| shot.range);
            let is_masked = world.kit().has(Relic::Mask);
            let range = if is_masked { range.min(MASKED_RANGE) } else { range };
            world.is_lit(thief)
                && who.tile.range_to(thief) <= range.into()
                && world.lighting().sees(who.tile, thief)
        }
        Mark::Lob(_) | Mark::Ram(_) | Mark::Burst | Mark::Cry(_) => false,
    }
}

pub fn blade_damage(world: &World, who: Actor, follows: bool) -> u8 {
    let extra = if follows { DARK_DAMAGE + world.difficulty().blade_damage } else { 0 };
    world.get::<Blade>(who.entity).map_or(0, |blade| blade.damage + extra)
}

pub fn shot_damage(world: &World, who: Actor, follows: bool) -> u8 {
    match world.get::<Shot>(who.entity).map_or(0, |shot| shot.damage) {
        damage @ 1.. if follows => damage.saturating_add(world.difficulty().shot_damage),
        damage => damage,
    }
}

pub fn blade_tiles(world: &World, who: Actor, direction: Direction) -> impl Iterator<Item = Tile> {
    let spread = i32::from(world.get::<Blade>(who.entity).is_ok_and(|blade| blade.sweeps));
    let directions = (-spread..=spread).map(move |eighths| direction.turned(eighths));
    directions.filter_map(move |direction| {
        let (map, tile) = (world.map(), who.tile + direction);
        (map.open_space.contains(tile) && !map.cuts_corner(who.tile, direction)).then_some(tile)
    })
}

/// Returns a shot's tiles as far as `to`, unless terrain stops it. It avoids bodies where it can.
pub fn shot_path(world: &World, from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let stops = &world.map().stops_shots;
    let bias = sight::find_clear_line(&(*stops | *world.bodies()), from, to)
        .or_else(|| sight::find_clear_line(stops, from, to));
    sight::line(from, to, bias.unwrap_or(false)).take_while(|&tile| !stops.contains(tile))
}

/// Returns the tiles that a ramming run crosses until terrain stops it.
pub fn ram_path(world: &World, who: Actor, direction: Direction) -> impl Iterator<Item = Tile> {
    let map = world.map();
    let next = move |&tile: &Tile| {
        let is_open = map.ground.contains(tile + direction) && !map.cuts_corner(tile, direction);
        is_open.then_some(tile + direction)
    };
    let ram = world.enabled(who).filter(|ram: &Ram| ram.stops_short);
    iter::successors(next(&who.tile), next).take(ram.map_or(usize::MAX, |ram| ram.range.into()))
}
