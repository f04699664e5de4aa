//! Creates entities from their templates, and removes them.

use sprightly_ecs::Component;

use crate::rules::is_creature_kind;
use crate::rules::prelude::*;

pub fn spawn(world: &mut World, kind: Kind, tile: Tile) -> Actor {
    fn insert(world: &mut World, who: Actor, component: Option<impl Component>) {
        if let Some(component) = component {
            world.commands().insert(who.entity, component);
        }
    }

    let templates = &world.content().templates;
    let template = &templates[&kind];
    let health = Health { current: template.max_health(), max: template.max_health() };
    let entity = match template.health {
        Some(_) => world.spawn((kind, tile, health, Facing(Direction::East), Solid)),
        None => world.spawn((kind, tile)),
    };
    let who = Actor { entity, kind, tile };
    insert(world, who, is_creature_kind(templates, kind).then(Mind::default));
    insert(world, who, template.pace);
    insert(world, who, template.light);
    insert(world, who, template.blade);
    insert(world, who, template.shot);
    insert(world, who, template.lob);
    insert(world, who, template.ram);
    insert(world, who, template.cry);
    insert(world, who, template.senses);
    insert(world, who, template.alternates);
    insert(world, who, template.lifetime);
    insert(world, who, template.fuse.map(|length| Fuse { turns_left: length, length }));
    insert(world, who, template.rattle);
    insert(world, who, template.summons());
    template.traits.iter().for_each(|marker| marker.insert(world, entity));
    world.flush();

    if world.has::<Solid>(entity) {
        world.resource_mut::<Bodies>().0.insert(tile);
    }
    if world.has::<Beacon>(entity) {
        world.switch::<Light>(who, false);
    }
    if world.has::<Boss>(entity) {
        world.edit::<Mind>(who).awareness = Awareness::Alert { last_seen: tile, perceives: false };
    }
    who
}

/// Spawns a creature that always knows where the thief is, on the free tile nearest to `near`.
/// The creature loses its first turn. Returns `None` if no tile is free.
pub fn spawn_hunter(world: &mut World, kind: Kind, near: Tile) -> Option<Actor> {
    let free = world.map().ground - *world.bodies();
    let who = spawn(world, kind, free.iter().min_by_key(|tile| tile.squared_distance_to(near))?);
    world.edit::<Mind>(who).awareness = if world.has::<SeeksLight>(who.entity) {
        Awareness::Calm
    } else {
        Awareness::Alert { last_seen: world.thief().tile, perceives: true }
    };
    world.edit::<Mind>(who).is_dazed = true;
    world.insert(who.entity, Senses::UNERRING).expect("it has just been spawned");
    world.send(Event::Entered { who });
    Some(who)
}

pub fn despawn(world: &mut World, entity: Entity) {
    if world.has::<Solid>(entity)
        && let Ok(&tile) = world.get::<Tile>(entity)
    {
        world.resource_mut::<Bodies>().0.remove(tile);
    }
    world.despawn(entity).expect("an entity is despawned only once");
}
