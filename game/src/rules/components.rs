//! What entities are made of, beside their `Kind` and their `Tile`.

use sprightly_ecs::{Entity, World};

use super::{Actor, Direction, Tile};
use crate::content::Kind;

#[derive(Clone, Copy, Debug)]
pub(super) struct Player;

#[derive(Clone, Copy, Debug)]
pub(super) struct Health(pub u8);

/// Steps a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace(pub u8);

/// A melee attack, and its damage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blade(pub u8);

/// An attack that lands next turn. It is a direction, so it moves when its bearer is pushed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark(pub Direction);

pub(super) fn spawn(world: &mut World, kind: Kind, tile: Tile) -> Entity {
    let line_up = kind.line_up();
    let entity = world.spawn((kind, tile, Health(line_up.health.get())));
    let mut commands = world.commands();
    if let Some(steps) = line_up.pace {
        commands.insert(entity, Pace(steps));
    }
    if let Some(damage) = line_up.blade {
        commands.insert(entity, Blade(damage));
    }
    world.flush();
    entity
}

/// Everyone with health left.
pub(super) fn living(world: &World) -> impl Iterator<Item = Actor> {
    let all = world.query::<(Entity, &Kind, &Tile, &Health)>();
    all.filter(|(.., health)| health.0 > 0).map(|(entity, &kind, &tile, _)| Actor {
        entity,
        kind,
        tile,
    })
}

pub(super) fn standing_on(world: &World, tile: Tile) -> Option<Actor> {
    living(world).find(|actor| actor.tile == tile)
}

/// The player, who stays in the world even when dead.
pub(super) fn player(world: &World) -> Actor {
    let found = world.query::<(Entity, &Kind, &Tile)>().with::<Player>().single();
    let (entity, &kind, &tile) = found.expect("a run has one player");
    Actor { entity, kind, tile }
}
