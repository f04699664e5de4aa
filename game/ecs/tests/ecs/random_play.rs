//! Applies random operations to a world that is cloned and reloaded along the way. The world must
//! agree with the naive model, and with a second world that is never copied.

use std::iter;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use sprightly_ecs::{Component, Delay, Entity, World};

use crate::fixtures::*;
use crate::model::{Model, Part, Parts};

const EVENT_LIMIT: usize = 4;

/// A component that holds a number. `INDEX` is its index in the model's `Parts`.
trait Numbered: Component {
    const INDEX: usize;
    fn new(number: u32) -> Self;
    fn number(&self) -> u32;
}

macro_rules! numbered {
    ($($type:ident at $index:literal: $new:expr, $number:expr;)*) => {$(
        impl Numbered for $type {
            const INDEX: usize = $index;
            fn new(number: u32) -> Self {
                $new(number)
            }
            fn number(&self) -> u32 {
                $number(self)
            }
        }
    )*};
}

numbered! {
    Health at 0: Health, |it: &Health| it.0;
    Light at 1: Light, |it: &Light| it.0;
    String at 2: |n: u32| n.to_string(), |it: &String| it.parse().unwrap();
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Insert(u32),
    Remove,
    SetEnabled(bool),
    Set(u32),
}

#[derive(Clone, Debug)]
enum Op {
    Spawn(u32),
    SpawnBatch(u32),
    SpawnColumns(u32),
    Despawn(Index),
    Change(Index, usize, Change),
    InsertPair(Index, u32),
    /// Disables the `Light` of every nth entity, to make runs that cross 64-row bitmask words.
    Stripe(usize),
    /// Changes each enabled `Health` in a query, and replaces some entities through commands.
    Sweep,
    Send(u32),
    Receive,
    Schedule(u64, u32),
    Turn,
    Clone,
    CloneFrom,
    Reload,
}

fn ops() -> impl Strategy<Value = Vec<Op>> {
    let (number, who) = (|| 0..1000_u32, any::<Index>);
    let change = prop_oneof![
        number().prop_map(Change::Insert),
        Just(Change::Remove),
        any::<bool>().prop_map(Change::SetEnabled),
        number().prop_map(Change::Set),
    ];
    let plain = vec![Op::Sweep, Op::Receive, Op::Turn, Op::Clone, Op::CloneFrom, Op::Reload];
    let op = prop_oneof![
        4 => number().prop_map(Op::Spawn),
        1 => (1..80_u32).prop_map(Op::SpawnBatch),
        1 => (1..5_u32).prop_map(Op::SpawnColumns),
        4 => who().prop_map(Op::Despawn),
        16 => (who(), 0..3_usize, change).prop_map(|(who, index, how)| Op::Change(who, index, how)),
        2 => (who(), number()).prop_map(|(who, n)| Op::InsertPair(who, n)),
        1 => (1..70_usize).prop_map(Op::Stripe),
        4 => number().prop_map(Op::Send),
        2 => (0..4_u64, number()).prop_map(|(turns, n)| Op::Schedule(turns, n)),
        9 => prop::sample::select(plain),
    ];
    vec(op, 1..80)
}

fn on(number: u32) -> Part {
    Some((number, true))
}

fn value_if_on(part: Part) -> Option<u32> {
    part.and_then(|(number, on)| on.then_some(number))
}

fn change<T: Numbered>(world: &mut World, model: &mut Model, entity: Entity, change: Change) {
    // The world and the model each return the old value, or `None` if the change fails.
    let old = world.get::<T>(entity).ok().map(T::number);
    let actual = match change {
        Change::Insert(n) => world.insert(entity, T::new(n)).ok().map(|()| old),
        Change::Remove => world.remove::<T>(entity).ok().map(|it| Some(it.number())),
        Change::SetEnabled(on) => world.set_enabled::<T>(entity, on).ok().map(|()| old),
        Change::Set(n) => world.get_mut(entity).ok().map(|it| *it = T::new(n)).map(|()| old),
    };
    let expected = model.edit(entity, |parts| {
        let part = &mut parts[T::INDEX];
        let old = part.map(|(number, _)| number);
        match change {
            Change::Insert(n) => *part = on(n),
            Change::Remove => _ = part.take()?,
            Change::SetEnabled(on) => part.as_mut()?.1 = on,
            Change::Set(n) => part.as_mut()?.0 = n,
        }
        Some(old)
    });
    assert_eq!(actual, expected.flatten());
}

fn sweep(world: &mut World, model: &mut Model) {
    let mut spawned = Vec::new();
    let (query, mut rest) = world.split::<(Entity, &mut Health, Option<&Light>)>();
    query.for_each(|(entity, health, light)| {
        health.0 += light.map_or(1, |light| light.0);
        if health.0.is_multiple_of(5) {
            rest.commands().despawn(entity);
            spawned.push(rest.commands().spawn((Light(health.0),)));
        }
    });
    assert_eq!(world.flush(), 0);

    let mut spawned = spawned.into_iter();
    for (entity, parts) in model.rows().collect::<Vec<_>>() {
        let Some(health) = value_if_on(parts[0]) else { continue };
        let health = health + value_if_on(parts[1]).unwrap_or(1);
        model.edit(entity, |parts| parts[0] = on(health));
        if health.is_multiple_of(5) {
            model.despawn(entity);
            model.spawn(spawned.next().unwrap(), [None, on(health), None]);
        }
    }
    assert_eq!(spawned.next(), None);
}

fn receive(world: &mut World, model: &mut Model) {
    let oldest = model.events.len().saturating_sub(EVENT_LIMIT).max(model.events_read);
    let missed = (oldest > model.events_read).then(|| Err((oldest - model.events_read) as u64));
    let expected = missed.into_iter().chain(model.events[oldest..].iter().map(|&n| Ok(Hit(n))));
    let actual = iter::from_fn(|| world.receive("reader")).map(|it| it.map_err(|it| it.count));
    assert_eq!(actual.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    model.events_read = model.events.len();
}

fn turn(world: &mut World, model: &mut Model) {
    world.advance_turn();
    model.turn += 1;
    let mut due: Vec<_> = model.actions.extract_if(.., |action| action.0 <= model.turn).collect();
    due.sort_by_key(|action| action.0);
    let expected: Vec<_> = due.iter().map(|action| format!("later {}", action.1)).collect();
    assert_eq!(take_log(world), expected);
}

fn apply(op: &Op, world: &mut World, model: &mut Model) {
    match *op {
        Op::Spawn(n) if n % 4 == 0 => model.spawn(world.spawn(()), [None; 3]),
        Op::Spawn(n) => model.spawn(world.spawn((n.to_string(), Health(n))), [on(n), None, on(n)]),
        Op::SpawnBatch(count) => {
            let ids = world.spawn_batch((0..count).map(|n| (Light(n), Health(n + 1))));
            (0..count).for_each(|n| model.spawn(ids[n as usize], [on(n + 1), on(n), None]));
        }
        Op::SpawnColumns(count) => {
            let ids = world.spawn_columns(((0..count).map(Light).collect::<Vec<_>>(),));
            (0..count).for_each(|n| model.spawn(ids[n as usize], [None, on(n), None]));
        }
        Op::Despawn(who) => {
            let entity = *who.get(&model.ids);
            assert_eq!(world.despawn(entity).is_ok(), model.despawn(entity));
        }
        Op::Change(who, index, how) => {
            let entity = *who.get(&model.ids);
            [change::<Health>, change::<Light>, change::<String>][index](world, model, entity, how);
        }
        Op::InsertPair(who, n) => {
            let entity = *who.get(&model.ids);
            let expected = model.edit(entity, |parts| parts[1..].fill(on(n)));
            assert_eq!(world.insert_bundle(entity, (n.to_string(), Light(n))).ok(), expected);
        }
        Op::Stripe(step) => {
            for entity in model.ids.clone().into_iter().step_by(step) {
                change::<Light>(world, model, entity, Change::SetEnabled(false));
            }
        }
        Op::Sweep => sweep(world, model),
        Op::Send(n) => {
            world.send(Hit(n));
            model.events.push(n);
        }
        Op::Receive => receive(world, model),
        Op::Schedule(turns, n) => {
            world.schedule("later", Delay::Turns(turns), Note(n));
            model.actions.push((model.turn + turns, n));
        }
        Op::Turn => turn(world, model),
        Op::Clone | Op::CloneFrom | Op::Reload => {}
    }
}

fn part<T: Numbered>(world: &World, entity: Entity) -> Part {
    world.get::<T>(entity).ok().map(|it| (it.number(), world.is_enabled::<T>(entity)))
}

fn check(world: &World, model: &Model) {
    let parts =
        |id| -> Parts { [part::<Health>, part::<Light>, part::<String>].map(|of| of(world, id)) };
    let rows: Vec<_> = order(world).into_iter().map(|id| (id, parts(id))).collect();
    assert_eq!(rows, model.rows().collect::<Vec<_>>());
    assert_eq!(model.ids.iter().filter(|&&id| world.contains(id)).count(), rows.len());
    assert_eq!(world.len(), rows.len());

    let expected: Vec<_> = model
        .rows()
        .filter_map(|(id, parts)| match parts.map(value_if_on) {
            [health, Some(light), None] => Some((id, light, health)),
            _ => None,
        })
        .collect();
    let query = || world.query::<(Entity, &Light, Option<&Health>)>().without::<String>();
    let plain =
        |(id, light, health): (_, &Light, Option<&Health>)| (id, light.0, health.map(|it| it.0));
    assert_eq!(query().map(plain).collect::<Vec<_>>(), expected);
    let in_runs = query().runs().flat_map(|(ids, (_, lights, healths))| {
        (0..ids.len()).map(move |row| (ids[row], &lights[row], healths.map(|all| &all[row])))
    });
    assert_eq!(in_runs.map(plain).collect::<Vec<_>>(), expected);
    let by_id = rows.iter().filter_map(|row| query().get(row.0).ok());
    assert_eq!(by_id.map(plain).collect::<Vec<_>>(), expected);
}

fn start() -> (World, Model) {
    let (mut world, mut model) = (World::new(), Model::default());
    world.set_event_limit::<Hit>(EVENT_LIMIT);
    model.spawn(world.spawn((Health(0),)), [on(0), None, None]);
    (world, model)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0x5eed),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_play_with_clones_and_reloads_agrees_with_a_naive_model(ops in ops()) {
        let schema = schema().component::<String>("text");
        let (mut world, mut model) = start();
        let (mut twin, mut twin_model) = start();
        // This world's component ids differ, so `clone_from` must replace its stores.
        let mut spare = World::new();
        spare.spawn((Hero, String::new()));

        for op in &ops {
            match op {
                Op::Clone => world = world.clone(),
                Op::CloneFrom => {
                    spare.clone_from(&world);
                    std::mem::swap(&mut world, &mut spare);
                }
                Op::Reload => world = reload(&schema, &world),
                _ => {}
            }
            apply(op, &mut world, &mut model);
            apply(op, &mut twin, &mut twin_model);
            check(&world, &model);
        }
        prop_assert_eq!(model.ids, twin_model.ids);
        prop_assert_eq!(to_json(&schema, &world), to_json(&schema, &twin));
    }
}
