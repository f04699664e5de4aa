//! The benchmark jobs, written for hecs.

use hecs::{ColumnBatchBuilder, ColumnBatchType, Component, Entity, PreparedQuery, World};

use crate::job::*;

impl Digest for World {
    fn digest(&mut self) -> u64 {
        digest(self.query_mut::<(&Position, &Velocity, &Health, &Sprite)>())
    }
}

pub const WAYS: &[Way] = &[
    Way { job: Job::Spawn, api: "spawn_batch", run: spawn },
    Way { job: Job::Spawn, api: "spawn_column_batch, by row", run: || spawn_columns(by_row) },
    Way { job: Job::Spawn, api: "spawn_column_batch, by column", run: || spawn_columns(by_column) },
    Way { job: Job::Iterate, api: "for_each", run: || passes(filled().0, for_each) },
    Way { job: Job::Iterate, api: "for", run: || passes(filled().0, for_loop) },
    Way { job: Job::Iterate, api: "archetype columns", run: || passes(filled().0, columns) },
    Way { job: Job::IterateFragmented, api: "for_each", run: || passes(fragmented(), for_each) },
    Way { job: Job::IterateFragmented, api: "PreparedQuery", run: || prepared(fragmented()) },
    Way {
        job: Job::IterateFragmented,
        api: "archetype columns",
        run: || passes(fragmented(), columns),
    },
    Way { job: Job::AddRemove, api: "insert_one, remove_one", run: add_remove },
    Way {
        job: Job::RandomGet,
        api: "get",
        run: || random(|world, id| *world.get::<&Health>(id).unwrap()),
    },
    Way {
        job: Job::RandomGet,
        api: "query_one_mut",
        run: || random(|world, id| *world.query_one_mut::<&Health>(id).unwrap()),
    },
    Way { job: Job::RandomGet, api: "view_mut", run: random_view },
    Way { job: Job::Despawn, api: "despawn", run: despawn },
];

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

fn spawn_columns(write: impl Fn(&ColumnBatchBuilder)) -> Sample {
    once(World::new(), |world| {
        let mut types = ColumnBatchType::new();
        types.add::<Position>().add::<Velocity>().add::<Health>().add::<Sprite>();
        let batch = types.into_batch(ENTITIES as u32);
        write(&batch);
        world.spawn_column_batch(batch.build().unwrap());
        0
    })
}

fn by_row(batch: &ColumnBatchBuilder) {
    let (mut positions, mut velocities) = (batch.writer().unwrap(), batch.writer().unwrap());
    let (mut healths, mut sprites) = (batch.writer().unwrap(), batch.writer().unwrap());
    for (position, velocity, health, sprite) in bodies() {
        positions.push(position).unwrap();
        velocities.push(velocity).unwrap();
        healths.push(health).unwrap();
        sprites.push(sprite).unwrap();
    }
}

fn by_column(batch: &ColumnBatchBuilder) {
    fn column<T: Component + std::fmt::Debug>(
        batch: &ColumnBatchBuilder,
        part: impl Fn(Body) -> T,
    ) {
        let mut writer = batch.writer().unwrap();
        bodies().for_each(|body| writer.push(part(body)).unwrap());
    }
    column(batch, |b| b.0);
    column(batch, |b| b.1);
    column(batch, |b| b.2);
    column(batch, |b| b.3);
}

fn for_each(world: &mut World) {
    world.query_mut::<(&mut Position, &Velocity)>().into_iter().for_each(|(p, v)| advance(p, v));
}

fn for_loop(world: &mut World) {
    for (p, v) in world.query_mut::<(&mut Position, &Velocity)>() {
        advance(p, v);
    }
}

fn prepared(world: World) -> Sample {
    let mut query = PreparedQuery::<(&mut Position, &Velocity)>::new();
    passes(world, |world| query.query_mut(world).for_each(|(p, v)| advance(p, v)))
}

fn columns(world: &mut World) {
    for table in world.archetypes() {
        if let (Some(mut p), Some(v)) = (table.get::<&mut Position>(), table.get::<&Velocity>()) {
            advance_all(&mut p, &v);
        }
    }
}

fn add_remove() -> Sample {
    let (world, ids) = filled();
    once(world, |world| {
        for (&id, n) in ids.iter().zip(0..) {
            world.insert_one(id, Burning(n)).unwrap();
        }
        ids.iter().map(|&id| u64::from(world.remove_one::<Burning>(id).unwrap().0)).sum()
    })
}

fn random(get: impl Fn(&mut World, Entity) -> Health) -> Sample {
    let (world, ids) = filled();
    let ids = shuffled(ids);
    once(world, |world| ids.iter().map(|&id| u64::from(get(world, id).0)).sum())
}

fn random_view() -> Sample {
    let (world, ids) = filled();
    let ids = shuffled(ids);
    once(world, |world| {
        let view = world.view_mut::<&Health>();
        ids.iter().map(|&id| u64::from(view.get(id).unwrap().0)).sum()
    })
}

fn despawn() -> Sample {
    let (world, ids) = filled();
    once(world, |world| ids.iter().map(|&id| u64::from(world.despawn(id).is_ok())).sum())
}
