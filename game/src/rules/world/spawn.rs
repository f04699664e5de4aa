//! Creates entities from their templates, and removes them.

use sprightly_ecs::Component;

use crate::rules::prelude::*;
use crate::rules::systems::environment::fire::flame_turns;
use crate::rules::{MAX_RADIUS, is_creature_kind};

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
    let (mut light, mut lifetime) = (template.light, template.lifetime);
    if template.has(Trait::Flame) {
        let reach = templates[&world.level().setup.thief.kind()].flame_reach;
        light = light.map(|light| in_draught(world, light).widened(reach));
        lifetime = lifetime.map(|Lifetime(turns)| Lifetime(flame_turns(world, turns)));
    }
    let beam = world.difficulty().shooter_beam.min(MAX_RADIUS);
    if beam > 0 && template.shot.is_some() && template.pace.is_some() && template.blade.is_none() {
        light = light.or(Some(Light::Beam(beam)));
    }
    insert(world, who, light);
    insert(world, who, template.blade);
    insert(world, who, template.shot);
    insert(world, who, template.lob);
    insert(world, who, template.ram);
    insert(world, who, template.cry);
    insert(world, who, template.senses);
    insert(world, who, template.alternates);
    insert(world, who, lifetime);
    insert(world, who, template.fuse.map(|length| Fuse { turns_left: length, length }));
    insert(world, who, template.rattle);
    insert(world, who, template.summons(world.level().helpers));
    insert(world, who, template.aimed);
    insert(world, who, template.throws);
    insert(world, who, template.reflects);
    let snuffs = template.blade.is_some() && world.difficulty().blades_snuff;
    insert(world, who, snuffs.then_some(Snuffs));
    template.traits.iter().for_each(|marker| marker.insert(world, entity));
    world.flush();

    if world.has::<Solid>(entity) {
        world.resource_mut::<Bodies>().0.insert(tile);
    }
    if world.has::<Beacon>(entity) && !world.has::<StartsLit>(entity) {
        world.switch::<Light>(who, false);
    }
    if world.has::<Boss>(entity) {
        world.edit::<Mind>(who).awareness = Awareness::Alert { last_seen: tile, perceives: false };
    }
    who
}

/// Returns a flame's light as it burns on this floor.
pub fn in_draught(world: &World, light: Light) -> Light {
    if world.has_draught() { light.widened(-1) } else { light }
}

pub fn despawn(world: &mut World, entity: Entity) {
    if world.has::<Solid>(entity)
        && let Ok(&tile) = world.get::<Tile>(entity)
    {
        world.resource_mut::<Bodies>().0.remove(tile);
    }
    world.despawn(entity).expect("an entity is despawned only once");
}
