use std::collections::VecDeque;

use sprightly_ecs::{Entity, World};

use super::combat::{attack, step};
use super::components::{Blade, Mark, Pace, living, player, standing_on};
use super::path::Routes;
use super::{Actor, Direction, Event, Map, Outcome};

/// Nearest to the player first, by walking. Ties go by place on the board, never by age.
pub(super) fn acting_order(world: &World) -> Vec<Actor> {
    let thief = player(world);
    let routes = Routes::to(world.resource::<Map>(), thief.tile, &[]);
    let mut creatures: Vec<Actor> =
        living(world).filter(|actor| actor.entity != thief.entity).collect();
    creatures.sort_by_key(|actor| (routes.cost(actor.tile).unwrap_or(u32::MAX), actor.tile));
    creatures
}

pub(super) fn creatures_act(world: &mut World) {
    let mut waiting: VecDeque<Entity> =
        acting_order(world).iter().map(|actor| actor.entity).collect();
    // Counts those who have stood aside since anyone acted, so that a ring of them ends.
    let mut stood_aside = 0;
    while let Some(entity) = waiting.pop_front()
        && world.get_resource::<Outcome>().is_none()
    {
        let Some(who) = living(world).find(|actor| actor.entity == entity) else { continue };
        let blocker =
            next_step(world, who).and_then(|direction| standing_on(world, who.tile + direction));
        if stood_aside <= waiting.len()
            && blocker.is_some_and(|blocker| waiting.contains(&blocker.entity))
        {
            waiting.push_back(entity);
            stood_aside += 1;
        } else {
            act(world, who);
            stood_aside = 0;
        }
    }
}

fn act(world: &mut World, mut who: Actor) {
    let blade = world.get::<Blade>(who.entity).ok().copied();
    if let (Ok(Mark(direction)), Some(Blade(damage))) = (world.remove::<Mark>(who.entity), blade) {
        attack(world, who, direction, damage);
        return;
    }
    for _ in 0..world.get::<Pace>(who.entity).map_or(0, |pace| pace.0) {
        match next_step(world, who) {
            Some(direction) if standing_on(world, who.tile + direction).is_none() => {
                who = step(world, who, direction)
            }
            _ => break,
        }
    }
    if let Some(direction) = reach(world, who)
        && blade.is_some()
    {
        world.commands().insert(who.entity, Mark(direction));
        world.send(Event::Marked { who, direction });
    }
}

/// The way that a blade would have to swing to hit the player, if it could.
fn reach(world: &World, who: Actor) -> Option<Direction> {
    let direction = who.tile.direction_to(player(world).tile)?;
    world.resource::<Map>().is_open(who.tile, direction).then_some(direction)
}

/// The way that a creature wants to go, which may be occupied.
fn next_step(world: &World, who: Actor) -> Option<Direction> {
    if world.has::<Mark>(who.entity) || reach(world, who).is_some() {
        return None;
    }
    let others: Vec<_> =
        living(world).map(|actor| actor.tile).filter(|&tile| tile != who.tile).collect();
    Routes::to(world.resource::<Map>(), player(world).tile, &others).best_step(who.tile)
}
