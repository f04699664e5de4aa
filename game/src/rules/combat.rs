//! What the player and the creatures do alike: moving, hurting and dying.

use sprightly_ecs::{Entity, World};

use super::components::{Health, Player, player, standing_on};
use super::{Actor, Direction, Event, Map, Outcome, Tile};

/// Whether a body on `from` could move one tile that way.
pub(super) fn has_room(world: &World, from: Tile, direction: Direction) -> bool {
    world.resource::<Map>().is_open(from, direction)
        && standing_on(world, from + direction).is_none()
}

pub(super) fn step(world: &mut World, who: Actor, direction: Direction) -> Actor {
    let to = who.tile + direction;
    world.send(Event::Stepped { who, to });
    place(world, who, to)
}

pub(super) fn place(world: &mut World, who: Actor, tile: Tile) -> Actor {
    if let Ok(place) = world.get_mut::<Tile>(who.entity) {
        *place = tile;
    }
    Actor { tile, ..who }
}

/// Hits whoever is on the next tile that way, friend or foe. Returns them if they survive.
pub(super) fn attack(
    world: &mut World,
    who: Actor,
    direction: Direction,
    damage: u8,
) -> Option<Actor> {
    let reaches = world.resource::<Map>().is_open(who.tile, direction);
    let victim = standing_on(world, who.tile + direction).filter(|_| reaches);
    world.send(Event::Attacked { who, direction, hit: victim.map(|victim| (victim, damage)) });
    let victim = victim?;
    let health = world.get_mut::<Health>(victim.entity).ok()?;
    health.0 = health.0.saturating_sub(damage);
    if health.0 > 0 {
        return Some(victim);
    }
    world.send(Event::Died { who: victim });
    if victim.entity == player(world).entity {
        world.insert_resource(Outcome::Lost { to: who.kind });
    }
    None
}

pub(super) fn remove_the_dead(world: &mut World) {
    let (creatures, mut rest) = world.split::<(Entity, &Health)>();
    for (entity, _) in creatures.without::<Player>().filter(|(_, health)| health.0 == 0) {
        rest.commands().despawn(entity);
    }
}

pub(super) fn notice_victory(world: &mut World) {
    if world.query::<&Health>().without::<Player>().next().is_none() {
        world.insert_resource(Outcome::Won);
    }
}
