//! The creatures that climb out of grates when an alarm is raised.

use crate::rules::prelude::*;
use crate::rules::world::spawn::spawn;

/// Yields the hunters who would answer the alarm on a tile. The tinderbox spares one at a beacon.
pub fn hunters_of(world: &World, alarm: Tile) -> impl Iterator<Item = Hunter> {
    let is_spared =
        world.kit().has(Relic::Tinderbox) && world.tiles_with::<Beacon>().contains(alarm);
    let hunters = world.level().hunters.iter().filter(move |hunter| hunter.alarm == alarm);
    hunters.skip(is_spared.into()).copied()
}

pub fn call_hunters(world: &mut World, alarm: Tile) {
    for Hunter { kind, grate, delay, .. } in Vec::from_iter(hunters_of(world, alarm)) {
        if delay > 0 {
            world.spawn((grate, Due { kind, turns: delay }));
        } else {
            spawn_hunter(world, kind, grate);
        }
    }
}

pub fn late_hunters_enter(world: &mut World) {
    let mut entering = Vec::new();
    for (entity, &grate, due) in world.query_mut::<(Entity, &Tile, &mut Due)>() {
        due.turns -= 1;
        if due.turns == 0 {
            entering.push((grate, due.kind, entity));
        }
    }
    entering.sort_by_key(|&(grate, ..)| grate);
    for (grate, kind, entity) in entering {
        world.commands().despawn(entity);
        spawn_hunter(world, kind, grate);
    }
}

/// Spawns a creature that knows where the thief is, on the free tile nearest to `near`.
/// It loses its first turn. Returns `None` if no tile is free.
pub fn spawn_hunter(world: &mut World, kind: Kind, near: Tile) -> Option<Actor> {
    let free = world.map().ground - *world.bodies();
    let tile = match free.contains(near) {
        true => near,
        false => free.iter().min_by_key(|tile| tile.squared_distance_to(near))?,
    };
    let who = spawn(world, kind, tile);
    world.edit::<Mind>(who).awareness = if world.has::<SeeksLight>(who.entity) {
        Awareness::Calm
    } else {
        Awareness::Alert { last_seen: world.thief().tile, perceives: true }
    };
    world.edit::<Mind>(who).is_dazed = true;
    if world.kit().has(Relic::Caltrops) {
        let health = world.edit::<Health>(who);
        health.current = (health.current - 1).max(1);
    }
    if !world.has::<Elusive>(world.thief_entity()) && !world.kit().has(Relic::Slippers) {
        world.insert(who.entity, Senses::UNERRING).expect("it has just been spawned");
    }
    world.send(Event::Entered { who });
    Some(who)
}
