//! The benchmark jobs, written for sprightly-ecs.

use sprightly_ecs::{Entity, World};

use crate::job::*;

impl Digest for World {
    fn digest(&mut self) -> u64 {
        digest(self.query::<(&Position, &Velocity, &Health, &Sprite)>())
    }
}

pub const WAYS: &[Way] = &[
    Way { job: Job::Spawn, api: "spawn_batch", run: spawn },
    Way { job: Job::Spawn, api: "spawn_columns", run: spawn_columns },
    Way { job: Job::Iterate, api: "for_each", run: || passes(filled().0, for_each) },
    Way { job: Job::Iterate, api: "for", run: || passes(filled().0, for_loop) },
    Way { job: Job::Iterate, api: "runs", run: || passes(filled().0, runs) },
    Way { job: Job::IterateFragmented, api: "for_each", run: || passes(fragmented(), for_each) },
    Way { job: Job::IterateFragmented, api: "runs", run: || passes(fragmented(), runs) },
    Way { job: Job::AddRemove, api: "insert, remove", run: add_remove },
    Way { job: Job::RandomGet, api: "get", run: random_get },
    Way { job: Job::RandomGet, api: "lookup", run: random_lookup },
    Way { job: Job::Despawn, api: "despawn", run: despawn },
];

fn filled() -> (World, Vec<Entity>) {
    let mut world = World::new();
    let ids = world.spawn_batch(bodies()).to_vec();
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

fn spawn_columns() -> Sample {
    once(World::new(), |world| {
        world.spawn_columns((column(|b| b.0), column(|b| b.1), column(|b| b.2), column(|b| b.3)));
        0
    })
}

fn column<T>(part: impl Fn(Body) -> T) -> Vec<T> {
    bodies().map(part).collect()
}

fn for_each(world: &mut World) {
    world.query_mut::<(&mut Position, &Velocity)>().for_each(|(p, v)| advance(p, v));
}

fn for_loop(world: &mut World) {
    for (p, v) in world.query_mut::<(&mut Position, &Velocity)>() {
        advance(p, v);
    }
}

fn runs(world: &mut World) {
    for (_, (p, v)) in world.query_mut::<(&mut Position, &Velocity)>().runs() {
        advance_all(p, v);
    }
}

fn add_remove() -> Sample {
    let (world, ids) = filled();
    once(world, |world| {
        for (&id, n) in ids.iter().zip(0..) {
            world.insert(id, Burning(n)).unwrap();
        }
        ids.iter().map(|&id| u64::from(world.remove::<Burning>(id).unwrap().0)).sum()
    })
}

fn random_get() -> Sample {
    let (world, ids) = filled();
    let ids = shuffled(ids);
    once(world, |world| ids.iter().map(|&id| u64::from(world.get::<Health>(id).unwrap().0)).sum())
}

fn random_lookup() -> Sample {
    let (world, ids) = filled();
    let ids = shuffled(ids);
    once(world, |world| {
        let healths = world.lookup::<Health>();
        ids.iter().map(|&id| u64::from(healths.get(id).unwrap().0)).sum()
    })
}

fn despawn() -> Sample {
    let (world, ids) = filled();
    once(world, |world| ids.iter().map(|&id| u64::from(world.despawn(id).is_ok())).sum())
}
