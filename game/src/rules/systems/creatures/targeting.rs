//! Chooses a creature's attack and marks it, one turn before it lands.

use crate::rules::grid::sight;
use crate::rules::prelude::*;
use crate::rules::systems::combat::threats::ram_path;

pub fn mark(world: &mut World, who: Actor, mark: Mark) {
    let mind = world.edit::<Mind>(who);
    mind.marks = [Some(mark), mind.marks[0]];
    if let Some(direction) = who.tile.toward(world.thief().tile) {
        world.face(who, direction);
    }
    world.send(Event::Marked { who });
}

/// Marks a shot, lob, cry or ram if it can. Returns whether the creature stays put this turn,
/// which it also does while it waits to lob or cry.
pub fn take_aim(world: &mut World, who: Actor) -> bool {
    let mind = world.mind(who);
    if !matches!(mind.awareness, Awareness::Alert { perceives: true, .. }) {
        return false;
    }
    let thief = world.thief().tile;
    let is_within = |range: u8| who.tile.range_to(thief) <= range.into();
    let is_ready = mind.cooldown == 0;

    if let Some(shot) = world.enabled::<Shot>(who) {
        let has_aim = is_within(shot.range) && has_clear_shot(world, who.tile, thief);
        if has_aim {
            mark(world, who, Mark::Shot(thief - who.tile));
            if is_frenzied(world, who) {
                swing_at_thief(world, who);
            }
            alternate(world, who, true);
        }
        return has_aim;
    }
    if let Some(Lob { range, every, .. }) = world.enabled(who) {
        let has_aim = is_within(range) && world.lighting().sees(who.tile, thief);
        if has_aim
            && is_ready
            && let Some(tile) = landing_beside(world, who.tile, thief)
        {
            mark(world, who, Mark::Lob(tile - who.tile));
            world.edit::<Mind>(who).cooldown = every;
            return true;
        }
        // One that also has a blade closes in between its throws.
        return has_aim && !world.has::<Blade>(who.entity);
    }
    if let Some(Cry { count, every, .. }) = world.enabled(who) {
        if is_ready {
            mark(world, who, Mark::Cry(count));
            world.edit::<Mind>(who).cooldown = every;
        }
        return true;
    }
    if let Some(Ram { range, .. }) = world.enabled(who)
        && is_within(range)
        && let Some(direction) = who.tile.line_to(thief)
        && ram_path(world, who, direction).any(|tile| tile == thief)
    {
        mark(world, who, Mark::Ram(direction));
        return true;
    }
    false
}

/// Marks a melee attack, if the creature has a blade and the thief is within reach.
pub fn raise_blade(world: &mut World, who: Actor) {
    if world.enabled::<Blade>(who).is_some() && !world.is_stone(who) && swing_at_thief(world, who) {
        if is_frenzied(world, who) {
            mark(world, who, Mark::Shot(world.thief().tile - who.tile));
        }
        alternate(world, who, false);
    }
}

fn swing_at_thief(world: &mut World, who: Actor) -> bool {
    let Some(direction) = world.map().reach(who.tile, world.thief().tile) else { return false };
    mark(world, who, Mark::Blade(direction));
    true
}

pub fn is_frenzied(world: &World, who: Actor) -> bool {
    let Some(Alternates { frenzy }) = world.enabled(who) else { return false };
    world.enabled(who).is_some_and(|health: Health| health.current <= frenzy)
}

/// Switches one weapon on and the other off, if the creature has `Alternates`.
pub fn alternate(world: &mut World, who: Actor, is_blade_next: bool) {
    if world.has::<Alternates>(who.entity) {
        world.switch::<Blade>(who, is_blade_next);
        world.switch::<Shot>(who, !is_blade_next);
    }
}

fn has_clear_shot(world: &World, from: Tile, to: Tile) -> bool {
    world.lighting().sees(from, to)
        && sight::find_clear_line(&(world.map().stops_shots | *world.bodies()), from, to).is_some()
}

/// Returns the farthest dry, free tile beside the thief that the thrower has a clear line to.
fn landing_beside(world: &World, thrower: Tile, thief: Tile) -> Option<Tile> {
    let map = world.map();
    let free = Tiles::around(thief) & (map.ground - map.water - *world.bodies());
    free.iter()
        .filter(|&tile| sight::find_clear_line(&map.stops_shots, thrower, tile).is_some())
        .max_by_key(|tile| tile.squared_distance_to(thrower))
}
