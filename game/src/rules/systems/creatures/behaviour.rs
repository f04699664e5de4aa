//! The creatures' half of a turn: the order in which they act, and what each one decides.

use std::collections::VecDeque;

use super::awareness::{SEARCH_TURNS, look_for_thief};
use super::pathing::{NextStep, Obstacles, YieldsTo, flank, next_step};
use super::targeting;
use crate::rules::prelude::*;
use crate::rules::systems::combat::attacks;
use crate::rules::systems::combat::movement::step;

/// How far a moth looks for light, and a shroud for a creature to escort, unless it has `Senses`.
const LURE_RANGE: i32 = 10;
const DARK_PACE: u8 = 2;

/// The creature nearest to its goal acts first. Ties go by position, so spawn order never matters.
pub fn acting_order(world: &World) -> Vec<Actor> {
    let mut creatures: Vec<Actor> = world.actors_with::<Mind>().collect();
    creatures.sort_by_cached_key(|&who| {
        (goal(world, who).map_or(0, |goal| who.tile.range_to(goal)), who.tile)
    });
    creatures
}

pub fn creatures_act(world: &mut World) {
    let obstacles = Obstacles::new(world);
    let mut waiting: VecDeque<Entity> = acting_order(world).iter().map(|who| who.entity).collect();
    // This counts the yields since anyone acted, so that creatures in a ring cannot yield for ever.
    let mut yields_in_a_row = 0;
    while let Some(entity) = waiting.pop_front()
        && !world.has_ended()
    {
        let Some(who) = world.actor(entity) else { continue };
        let yields_to = |other| yields_in_a_row <= waiting.len() && waiting.contains(&other);
        if act(world, who, &obstacles, &yields_to) {
            yields_in_a_row = 0;
        } else {
            waiting.push_back(entity);
            yields_in_a_row += 1;
        }
    }
}

/// Plays one creature's turn. The first rule that applies uses the turn, so a new behaviour goes
/// here at its priority. Returns false if the creature waits for one that blocks it to move first.
fn act(world: &mut World, who: Actor, obstacles: &Obstacles, yields_to: YieldsTo<'_>) -> bool {
    let mind = world.edit::<Mind>(who);
    mind.is_reeling = mind.is_dazed;
    let mind = *mind;
    if mind.awareness != Awareness::Calm && world.has::<Asleep>(who.entity) {
        world.commands().remove::<Asleep>(who.entity);
    }
    if mind.is_dazed || world.is_stone(who) || dodge_blast(world, who, obstacles) {
        // A sidestep also wastes an attack, so a dazzled attacker loses one turn more.
        let is_dazed = mind.is_dazed && mind.has_marked();
        *world.edit(who) = Mind { marks: [None; 2], is_dazed, ..mind };
    } else if is_resting(world, who) {
        return true;
    } else if mind.has_marked() {
        attacks::resolve(world, who, obstacles);
    } else if world.has::<ShunsLight>(who.entity) && world.is_lit(who.tile) {
        flee(world, who, obstacles, world.lighting().lit);
    } else if !targeting::take_aim(world, who) {
        return walk(world, who, obstacles, yields_to);
    }
    true
}

fn is_resting(world: &World, who: Actor) -> bool {
    let plods = world.has::<Plods>(who.entity) && world.turn().is_multiple_of(2);
    world.mind(who).awareness == Awareness::Calm && (plods || world.has::<Asleep>(who.entity))
}

/// Moves a creature towards its goal, and marks a melee attack if the thief is then within reach.
/// Returns false if the creature waits for one that blocks it to move first.
fn walk(world: &mut World, mut who: Actor, obstacles: &Obstacles, yields_to: YieldsTo<'_>) -> bool {
    let Some(goal) = goal(world, who) else {
        lose_interest(world, who);
        return true;
    };
    let (start, steps) = (who.tile, steps_per_turn(world, who));
    for _ in 0..steps {
        if has_arrived(world, who, goal) || world.is_stone(who) {
            break;
        }
        // A creature that has already stepped cannot go back into the queue.
        let yields_to = |other| who.tile == start && yields_to(other);
        match next_step(world, who, Tiles::of(goal), obstacles, &yields_to) {
            NextStep::Step(direction) => who = step(world, who, direction),
            NextStep::Yield => return false,
            NextStep::Stuck => break,
        }
    }
    if world.has::<SeeksLight>(who.entity) {
        if who.tile.steps_to(goal) <= 1 {
            targeting::mark(world, who, Mark::Burst);
        }
    } else if look_for_thief(world, who) {
        let can_step = who.tile == start && steps > 0;
        if can_step && let Some(direction) = flank(world, who, obstacles) {
            who = step(world, who, direction);
        }
        targeting::raise_blade(world, who);
    } else if who.tile == start {
        lose_interest(world, who);
    }
    true
}

/// A creature that is not alert takes one step at most. An alert one with a blade takes at least
/// `DARK_PACE` if it starts its turn on an unlit tile.
fn steps_per_turn(world: &World, who: Actor) -> u8 {
    let pace = world.enabled(who).map_or(0, |Pace(steps)| steps);
    if pace == 0 || !world.mind(who).is_alert() {
        return pace.min(1);
    }
    let is_quick = world.enabled::<Blade>(who).is_some() && !world.is_lit(who.tile);
    if is_quick { pace.max(DARK_PACE) } else { pace }
}

/// Steps a human out of the area of a pending blast. Returns whether the creature moved.
fn dodge_blast(world: &mut World, who: Actor, obstacles: &Obstacles) -> bool {
    obstacles.blasts.contains(who.tile)
        && world.has::<Human>(who.entity)
        && flee(world, who, obstacles, obstacles.blasts)
}

/// Takes one step towards the nearest tile outside `area`. Returns whether the creature moved.
fn flee(world: &mut World, who: Actor, obstacles: &Obstacles, area: Tiles) -> bool {
    let safety = obstacles.passable(world, who) - area - *world.bodies();
    let NextStep::Step(direction) = next_step(world, who, safety, obstacles, &|_| false) else {
        return false;
    };
    step(world, who, direction);
    true
}

/// Returns the tile that a creature is heading for.
fn goal(world: &World, who: Actor) -> Option<Tile> {
    let nearest = |tiles: &mut dyn Iterator<Item = Actor>| {
        let near = tiles.map(|it| (who.tile.range_to(it.tile), it.tile));
        let reach = world.enabled(who).map_or(LURE_RANGE, |Senses { range, .. }| range.into());
        near.filter(|(range, _)| (1..=reach).contains(range)).min().map(|(_, tile)| tile)
    };
    if world.has::<Tame>(who.entity) {
        let is_prey = |&it: &Actor| world.mind(it).is_alert() && !world.has::<Tame>(it.entity);
        return nearest(&mut world.actors_with::<Mind>().filter(is_prey));
    }
    if world.has::<SeeksLight>(who.entity) {
        let lures = |&lamp: &Actor| {
            let is_ignored = world.is_creature(lamp)
                || world.is_thief(lamp) && world.kit().has(Relic::Crown)
                || world.has::<Spills>(lamp.entity);
            !is_ignored && world.has::<Flame>(lamp.entity)
        };
        return nearest(&mut world.actors_with::<Light>().filter(lures));
    }
    if world.has::<Gloom>(who.entity)
        && let Some(blade) = nearest(&mut world.actors_with::<Blade>())
    {
        return Some(blade);
    }
    match world.mind(who).awareness {
        Awareness::Alert { last_seen: tile, .. } | Awareness::Searching { tile, .. } => Some(tile),
        Awareness::Calm => world.enabled(who).map(|Patrol { next, .. }| next),
    }
}

fn has_arrived(world: &World, who: Actor, goal: Tile) -> bool {
    let is_unenterable = world.bodies().contains(goal) || !world.map().walkable().contains(goal);
    who.tile == goal || is_unenterable && world.map().reach(who.tile, goal).is_some()
}

/// Updates a creature that has reached its goal, or is stuck, without finding the thief.
fn lose_interest(world: &mut World, who: Actor) {
    let awareness = match world.mind(who).awareness {
        Awareness::Alert { .. } if world.has::<Boss>(who.entity) => return,
        Awareness::Alert { .. } => Awareness::Searching { tile: who.tile, turns: SEARCH_TURNS },
        Awareness::Searching { tile, turns } => {
            world.face(who, world.facing(who).turned(2));
            match turns {
                0 | 1 => Awareness::Calm,
                _ => Awareness::Searching { tile, turns: turns - 1 },
            }
        }
        Awareness::Calm => {
            if let Some(Patrol { next, after, facing }) = world.enabled(who) {
                *world.edit(who) = Patrol { next: after, after: next, facing };
                if next == after && !world.has::<Revolves>(who.entity) {
                    world.face(who, facing);
                }
            }
            return;
        }
    };
    world.edit::<Mind>(who).awareness = awareness;
}

pub fn creatures_recover(world: &mut World) {
    for facing in world.query_mut::<&mut Facing>().with::<Revolves>() {
        facing.0 = facing.0.turned(1);
    }
    for mind in world.query_mut::<&mut Mind>() {
        mind.cooldown = mind.cooldown.saturating_sub(1);
    }
}
