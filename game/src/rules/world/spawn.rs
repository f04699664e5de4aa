//! Brings things into the world from their line-ups, and takes them out.

use sprightly_ecs::{Component, World};

use super::access::{Access, Bodies};
use super::components::{
    Awareness, Beacon, Boss, Facing, Health, Light, Mind, SeeksLight, Senses, Solid, Summons,
};
use crate::content::{Kind, content};
use crate::rules::{Actor, Direction, Event, Tile, Tiles};

pub fn spawn(world: &mut World, kind: Kind, tile: Tile) -> Actor {
    fn give(world: &mut World, who: Actor, component: Option<impl Component>) {
        component.into_iter().for_each(|component| world.commands().insert(who.entity, component));
    }

    let template = kind.template();
    let entity = match template.health {
        Some(health) => {
            world.spawn((kind, tile, Health(health.get()), Facing(Direction::East), Solid))
        }
        None => world.spawn((kind, tile)),
    };
    let who = Actor { entity, kind, tile };
    give(world, who, kind.is_creature().then(Mind::default));
    give(world, who, template.pace);
    give(world, who, template.light);
    give(world, who, template.blade);
    give(world, who, template.shot);
    give(world, who, template.lob);
    give(world, who, template.ram);
    give(world, who, template.cry);
    give(world, who, template.senses);
    give(world, who, template.alternates);
    give(world, who, template.lifetime);
    give(world, who, template.fuse);
    give(world, who, template.rattle);
    give(world, who, template.summons.as_ref().map(|_| Summons));
    template.traits.iter().for_each(|component| component.give(world, entity));
    world.flush();

    if world.has::<Solid>(entity) {
        world.resource_mut::<Bodies>().0.insert(tile);
    }
    if world.has::<Beacon>(entity) {
        world.switch::<Light>(who, false);
    }
    if world.has::<Boss>(entity) {
        world.edit(who, |mind: &mut Mind| {
            mind.awareness = Awareness::Alert { last_seen: tile, perceives: false };
        });
    }
    who
}

/// Brings in a hunter on the free ground nearest to `near`. It loses its first turn.
pub fn spawn_hunter(world: &mut World, kind: Kind, near: Tile) -> Option<Actor> {
    let free: Tiles = world.map().ground - *world.bodies();
    let who = spawn(world, kind, free.iter().min_by_key(|tile| tile.squared_distance_to(near))?);
    let awareness = if world.has::<SeeksLight>(who.entity) {
        Awareness::Calm
    } else {
        Awareness::Alert { last_seen: world.thief().tile, perceives: true }
    };
    world.edit(who, |mind: &mut Mind| *mind = Mind { awareness, is_dazed: true, ..*mind });
    world.insert(who.entity, Senses::UNERRING).ok()?;
    world.send(Event::Entered { who });
    Some(who)
}

pub fn spawn_charge(world: &mut World, tile: Tile) {
    spawn(world, content().bestiary.named.charge, tile);
}

pub fn despawn(world: &mut World, who: Actor) {
    if let (true, Ok(&tile)) = (world.has::<Solid>(who.entity), world.get::<Tile>(who.entity)) {
        world.resource_mut::<Bodies>().0.remove(tile);
    }
    world.despawn(who.entity).ok();
}
