//! The benchmark jobs, written for bevy_ecs. They bypass change detection, which the others lack.

use bevy_ecs::prelude::{Component, DetectChangesMut, Entity, World};

use crate::job::*;

impl Digest for World {
    fn digest(&mut self) -> u64 {
        digest(self.query::<(&Position, &Velocity, &Health, &Sprite)>().iter(self))
    }
}

pub const WAYS: &[Way] = &[
    Way { job: Job::Spawn, api: "spawn_batch", run: spawn },
    Way { job: Job::Iterate, api: "for_each", run: || for_each(filled().0) },
    Way { job: Job::Iterate, api: "for", run: || for_loop(filled().0) },
    Way { job: Job::Iterate, api: "contiguous_iter_mut", run: || contiguous(filled().0) },
    Way { job: Job::IterateFragmented, api: "for_each", run: || for_each(fragmented()) },
    Way {
        job: Job::IterateFragmented,
        api: "contiguous_iter_mut",
        run: || contiguous(fragmented()),
    },
    Way { job: Job::AddRemove, api: "insert, take", run: add_remove },
    Way { job: Job::AddRemove, api: "insert_batch, take", run: || add_batch(Burning, |it| it.0) },
    Way { job: Job::AddRemove, api: "sparse set", run: || add_batch(SparseBurning, |it| it.0) },
    Way { job: Job::RandomGet, api: "get", run: random_get },
    Way { job: Job::RandomGet, api: "Query::get", run: random_query },
    Way { job: Job::Despawn, api: "despawn", run: despawn },
];

/// A sparse-set component, which is Bevy's storage for components that are often added and removed.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct SparseBurning(u32);

fn filled() -> (World, Vec<Entity>) {
    let mut world = World::new();
    let ids = world.spawn_batch(bodies()).collect();
    (world, ids)
}

fn fragmented() -> World {
    let mut world = World::new();
    spawn_fragments!(world);
    world
}

fn spawn() -> Sample {
    once(World::new(), |world| {
        world.spawn_batch(bodies());
        0
    })
}

fn for_each(mut world: World) -> Sample {
    let mut query = world.query::<(&mut Position, &Velocity)>();
    passes(world, |world| {
        query.iter_mut(world).for_each(|(mut p, v)| advance(p.bypass_change_detection(), v));
    })
}

fn for_loop(mut world: World) -> Sample {
    let mut query = world.query::<(&mut Position, &Velocity)>();
    passes(world, |world| {
        for (mut p, v) in query.iter_mut(world) {
            advance(p.bypass_change_detection(), v);
        }
    })
}

fn contiguous(mut world: World) -> Sample {
    let mut query = world.query::<(&mut Position, &Velocity)>();
    passes(world, |world| {
        for (mut p, v) in query.contiguous_iter_mut(world).unwrap() {
            advance_all(p.bypass_change_detection(), v);
        }
    })
}

fn add_remove() -> Sample {
    let (world, ids) = filled();
    once(world, |world| {
        for (&id, n) in ids.iter().zip(0..) {
            world.entity_mut(id).insert(Burning(n));
        }
        ids.iter().map(|&id| u64::from(world.entity_mut(id).take::<Burning>().unwrap().0)).sum()
    })
}

fn add_batch<C: Component>(wrap: impl Fn(u32) -> C, unwrap: impl Fn(C) -> u32) -> Sample {
    let (world, ids) = filled();
    once(world, |world| {
        world.insert_batch(ids.iter().zip(0..).map(|(&id, n)| (id, wrap(n))));
        ids.iter().map(|&id| u64::from(unwrap(world.entity_mut(id).take().unwrap()))).sum()
    })
}

fn random_get() -> Sample {
    let (world, ids) = filled();
    let ids = shuffled(ids);
    once(world, |world| ids.iter().map(|&id| u64::from(world.get::<Health>(id).unwrap().0)).sum())
}

fn random_query() -> Sample {
    let (mut world, ids) = filled();
    let (ids, mut state) = (shuffled(ids), world.query::<&Health>());
    once(world, |world| {
        let query = state.query(world);
        ids.iter().map(|&id| u64::from(query.get(id).unwrap().0)).sum()
    })
}

fn despawn() -> Sample {
    let (world, ids) = filled();
    once(world, |world| ids.iter().map(|&id| u64::from(world.despawn(id))).sum())
}
