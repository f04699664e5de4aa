//! What creatures know about the thief: noticing, keeping track, and hearing noise.

use crate::rules::grid::walk;
use crate::rules::prelude::*;
use crate::rules::systems::environment::light::ray_of;

const LIT_SIGHT: i32 = 8;
const DARK_SIGHT: i32 = 3;
const CLOAKED_SIGHT: i32 = 2;
pub const SEARCH_TURNS: u8 = 4;

/// Each noise carries this many steps.
pub const STRIKE_NOISE: u8 = 4;
pub const SPLASH_NOISE: u8 = 3;
pub const KINDLING_NOISE: u8 = 8;
pub const BLAST_NOISE: u8 = 10;
const LENS_NOISE: u8 = 8;

/// Returns a test for whether a tile is in a creature's cone of sight.
fn watches(world: &World, who: Actor) -> impl Fn(Tile) -> bool {
    let (facing, lighting) = (world.facing(who), world.lighting());
    move |tile| {
        who.tile.range_to(tile) <= LIT_SIGHT
            && facing.faces(tile - who.tile)
            && lighting.sees(who.tile, tile)
    }
}

/// Returns a test for whether a creature's `Senses` reach a tile, in any light and direction.
fn senses(world: &World, who: Actor) -> impl Fn(Tile) -> bool {
    let senses = world.enabled(who);
    move |tile| {
        senses.is_some_and(|Senses { range, through_walls }| {
            who.tile.range_to(tile) <= range.into()
                && (through_walls || world.lighting().sees(who.tile, tile))
        })
    }
}

/// Returns the tiles where a creature that is not alert would see or sense a lit thief.
pub fn watched(world: &World, who: Actor) -> Tiles {
    if is_mindless(world, who) || world.has::<Asleep>(who.entity) {
        return Tiles::NONE;
    }
    let (watches, senses) = (watches(world, who), senses(world, who));
    world.map().walkable().iter().filter(|&tile| watches(tile) || senses(tile)).collect()
}

/// Returns the part of `watched` in which the creature would notice even a thief in the dark.
pub fn watched_in_dark(world: &World, who: Actor, watched: Tiles) -> Tiles {
    let (senses, is_quiet) = (senses(world, who), world.kit().has(Relic::Slippers));
    watched
        .iter()
        .filter(|&tile| senses(tile) || who.tile.steps_to(tile) == 1 && !is_quiet)
        .collect()
}

/// Whether a creature that is already alert can tell where the thief is now.
pub fn perceives(world: &World, who: Actor, thief: Tile) -> bool {
    let sight = match world.is_lit(thief) {
        true => LIT_SIGHT,
        false if world.kit().has(Relic::Cloak) => CLOAKED_SIGHT,
        false => DARK_SIGHT,
    };
    who.tile.range_to(thief) <= sight && world.lighting().sees(who.tile, thief)
        || world.lighting().lantern.contains(who.tile)
        || senses(world, who)(thief)
}

fn notices(world: &World, who: Actor, thief: Tile) -> bool {
    let is_near = who.tile.steps_to(thief) == 1 && !world.kit().has(Relic::Slippers);
    let is_seen = (world.is_lit(thief) || is_near) && watches(world, who)(thief);
    world.lighting().lantern.contains(who.tile)
        || (is_seen || senses(world, who)(thief)) && !world.has::<Asleep>(who.entity)
}

pub fn creatures_notice(world: &mut World) {
    let thief = world.thief().tile;
    for who in world.actors_with::<Mind>().collect::<Vec<_>>() {
        if world.has::<Revolves>(who.entity) {
            if ray_of(world, who).contains(thief) {
                world.send(Event::Cried { who });
                make_noise(world, thief, LENS_NOISE);
            }
        } else if world.mind(who).is_alert() {
            look_for_thief(world, who);
        } else if notices(world, who, thief) {
            alert(world, who);
        }
    }
}

/// Updates an alert creature's idea of where the thief is. Returns whether it perceives the thief.
pub fn look_for_thief(world: &mut World, who: Actor) -> bool {
    let Awareness::Alert { last_seen, .. } = world.mind(who).awareness else { return false };
    let thief = world.thief().tile;
    let perceives = perceives(world, who, thief);
    let last_seen = if perceives { thief } else { last_seen };
    world.edit::<Mind>(who).awareness = Awareness::Alert { last_seen, perceives };
    perceives
}

/// Whether a creature reacts only to light, and so never becomes alert.
pub fn is_mindless(world: &World, who: Actor) -> bool {
    world.has::<Revolves>(who.entity) || world.has::<SeeksLight>(who.entity)
}

/// Makes a creature alert and costs it its next turn, unless it is mindless or already alert.
pub fn alert(world: &mut World, who: Actor) {
    if is_mindless(world, who) || world.mind(who).is_alert() {
        return;
    }
    let thief = world.thief().tile;
    let mind = world.edit::<Mind>(who);
    mind.awareness = Awareness::Alert { last_seen: thief, perceives: true };
    mind.is_dazed = true;
    if let Some(direction) = who.tile.toward(thief)
        && !world.has::<Shielded>(who.entity)
    {
        world.face(who, direction);
    }
    world.send(Event::Noticed { who });
}

/// Costs a creature its marks and its next turn. It does nothing to a boss or to an object.
pub fn daze(world: &mut World, who: Actor) {
    if world.is_creature(who) && !world.has::<Boss>(who.entity) {
        let mind = world.edit::<Mind>(who);
        (mind.marks, mind.is_dazed) = ([None; 2], true);
        world.send(Event::Dazed { who });
    }
}

/// Makes a noise of the thief's own steps or strikes, unless felt slippers muffle it.
pub fn thief_noise(world: &mut World, reach: u8) {
    if !world.kit().has(Relic::Slippers) {
        make_noise(world, world.thief().tile, reach);
    }
}

/// Draws creatures within `reach` steps to `tile`, except moths and any that perceive the thief.
pub fn make_noise(world: &mut World, tile: Tile, reach: u8) {
    let map = world.map();
    let heard = walk::within(map, Tiles::BOARD, Tiles::of(tile), reach.into());
    let listeners = world.query_mut::<(&Tile, &mut Mind)>().with::<Pace>().without::<SeeksLight>();
    for (_, mind) in listeners.filter(|(at, _)| heard.contains(**at)) {
        match &mut mind.awareness {
            Awareness::Alert { perceives: true, .. } => {}
            Awareness::Alert { last_seen, .. } => *last_seen = tile,
            other => *other = Awareness::Searching { tile, turns: SEARCH_TURNS },
        }
    }
    world.send(Event::Noise { tile, reach });
}
