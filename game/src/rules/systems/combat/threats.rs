//! Where a marked attack will land. The rules and the board's marks both ask here.

use std::iter;

use crate::rules::grid::sight;
use crate::rules::prelude::*;
use crate::rules::systems::environment::fire::flammable;

/// A marked attack, as the light now stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub who: Actor,
    pub mark: Mark,
    /// What it hits unless it follows.
    pub tiles: Tiles,
    pub follows: bool,
    /// Its bearer is stone, and it lands only if the light goes.
    pub is_dormant: bool,
}

pub fn threat(world: &World, who: Actor, mark: Mark) -> Threat {
    let map = world.map();
    let tiles = match mark {
        Mark::Blade(direction) => blade_tiles(world, who, direction).collect(),
        Mark::Shot(offset) => shot_path(world, who.tile, who.tile + offset).collect(),
        Mark::Run(direction) => ram_path(world, who.tile, direction).collect(),
        Mark::Lob(offset) => Tiles::of(who.tile + offset),
        Mark::Burst => Tiles::around(who.tile) & flammable(map),
        Mark::Cry(_) => Tiles::NONE,
    };
    Threat { who, mark, tiles, follows: follows(world, who, mark), is_dormant: world.is_stone(who) }
}

/// Blades follow the thief when they are in the dark, and shots when the thief is in the light.
pub fn follows(world: &World, who: Actor, mark: Mark) -> bool {
    match mark {
        Mark::Blade(_) => !world.is_lit(who.tile),
        Mark::Shot(_) => {
            let thief = world.thief().tile;
            let range = world.get::<Shot>(who.entity).map_or(0, |shot| shot.range);
            world.is_lit(thief)
                && who.tile.range_to(thief) <= range.into()
                && world.lighting().sees(who.tile, thief)
        }
        Mark::Lob(_) | Mark::Run(_) | Mark::Burst | Mark::Cry(_) => false,
    }
}

pub fn blade_tiles(world: &World, who: Actor, direction: Direction) -> impl Iterator<Item = Tile> {
    let spread = i32::from(world.get::<Blade>(who.entity).is_ok_and(|blade| blade.sweeps));
    let directions = (-spread..=spread).map(move |eighths| direction.turned(eighths));
    directions.filter_map(move |direction| {
        let (map, tile) = (world.map(), who.tile + direction);
        (map.cornerless.contains(tile) && !map.cuts_corner(who.tile, direction)).then_some(tile)
    })
}

/// The tiles that a shot crosses until terrain stops it. It leans clear of bodies if it can.
pub fn shot_path(world: &World, from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let stops = &world.map().stops_shots;
    let bias = sight::clear_line_bias(&(*stops | *world.bodies()), from, to)
        .or_else(|| sight::clear_line_bias(stops, from, to));
    sight::line(from, to, bias.unwrap_or(false)).take_while(|&tile| !stops.contains(tile))
}

/// The tiles that a Ram crosses until terrain stops it.
pub fn ram_path(world: &World, from: Tile, direction: Direction) -> impl Iterator<Item = Tile> {
    let map = world.map();
    let next = move |&tile: &Tile| {
        let is_open = map.ground.contains(tile + direction) && !map.cuts_corner(tile, direction);
        is_open.then_some(tile + direction)
    };
    iter::successors(next(&from), next)
}
