use std::any::type_name;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde_json::json;
use sprightly_ecs::{App, ComponentError, Entity, NoSuchEntity, Schema, World};

use crate::fixtures::*;

#[test]
fn an_optional_id_is_eight_bytes() {
    assert_eq!(size_of::<Option<Entity>>(), 8);
}

#[test]
fn a_lookup_answers_as_a_get_does_in_every_table() {
    let mut world = World::new();
    let gone = world.spawn(());
    assert_eq!(world.lookup::<u8>().get(gone), world.get::<u8>(gone));
    let ids = [
        gone,
        world.spawn((1_u8,)),
        world.spawn((2_u16,)),
        world.spawn((3_u8, 4_u16)),
        world.spawn((5_u8, 6_u16)),
        world.spawn(()),
    ];
    world.despawn(gone).unwrap();
    let found = ids.map(|id| world.lookup::<u16>().get(id).ok().copied());
    assert_eq!(found, [None, None, Some(2), Some(4), Some(6), None]);
    for id in ids {
        assert_eq!(world.lookup::<u8>().get(id), world.get::<u8>(id));
        assert_eq!(world.lookup::<u16>().get(id), world.get::<u16>(id));
        assert_eq!(world.lookup::<u32>().get(id), world.get::<u32>(id));
    }
}

#[test]
fn an_id_survives_as_bits_and_generation_zero_is_no_id() {
    let mut world = World::new();
    let id = world.spawn_batch([(), ()])[1];
    assert_eq!(Entity::from_bits(id.to_bits()), Some(id));
    assert_eq!(Entity::from_bits(1), None);
    assert!(serde_json::from_str::<Entity>("1").is_err());
}

#[test]
fn a_stale_id_does_not_reach_the_entity_that_reuses_its_slot() {
    let mut world = World::new();
    let old = world.spawn((Health(1),));
    world.despawn(old).unwrap();
    let new = world.spawn((Health(2),));

    assert_eq!(new.index(), old.index());
    assert!(!world.contains(old) && !world.has::<Health>(old));
    assert_eq!(world.despawn(old), Err(NoSuchEntity(old)));
    assert_eq!(world.insert(old, Hero), Err(NoSuchEntity(old)));
    assert_eq!(world.get(new), Ok(&Health(2)));
}

#[test]
fn a_slot_is_retired_before_its_generation_wraps() {
    let last = Entity::from_bits(u64::from(u32::MAX) << 32).unwrap();
    let mut saved = to_json(&schema(), &World::new());
    saved["outline"]["free"] = json!([last]);
    let mut world = schema().load(saved).unwrap();

    assert_eq!(world.spawn(()), last);
    world.despawn(last).unwrap();
    let mut loaded = reload(&schema(), &world);
    assert_eq!((world.spawn(()).index(), loaded.spawn(()).index()), (1, 1));
}

#[test]
fn errors_name_the_entity_and_the_component() {
    let mut world = World::new();
    let (entity, component) = (world.spawn((Hero,)), type_name::<Health>());
    let missing = world.get::<Health>(entity).unwrap_err();
    assert_eq!(missing.to_string(), format!("entity 0v1 has no `{component}`"));

    world.despawn(entity).unwrap();
    assert!(matches!(
        world.remove::<Health>(entity),
        Err(ComponentError::NoSuchEntity { entity: id, component: name, .. })
            if (id, name) == (entity, component)
    ));
}

#[test]
fn every_value_is_dropped_exactly_once() {
    let value = Arc::new(());
    let mut world = World::new();
    let ids = world.spawn_batch((0..4).map(|_| (Arc::clone(&value), Hero))).to_vec();
    world.despawn(ids[0]).unwrap();
    world.remove::<Arc<()>>(ids[1]).unwrap();
    world.insert_bundle(ids[2], (Arc::clone(&value), Health(1))).unwrap();
    assert_eq!(Arc::strong_count(&value), 3);
    drop(world);
    assert_eq!(Arc::strong_count(&value), 1);
}

#[test]
fn a_batch_of_unknown_length_is_spawned_whole() {
    let mut world = World::new();
    let ids = world.spawn_batch((0..10).filter(|n| n % 3 == 0).map(|n| (Health(n),))).to_vec();
    assert_eq!((order(&world), healths(&world)), (ids, vec![0, 3, 6, 9]));
}

#[test]
fn a_batch_that_panics_keeps_the_entities_before_the_panic() {
    let mut world = World::new();
    world.spawn((Health(9), Hero));
    let bundles = (0..5).map(|n| if n < 2 { (Health(n), Hero) } else { panic!("bad input") });
    assert!(catch_unwind(AssertUnwindSafe(|| world.spawn_batch(bundles).len())).is_err());

    assert_eq!(healths(&world), [9, 0, 1]);
    assert_eq!(world.get(order(&world)[2]), Ok(&Health(1)));
}

#[test]
fn columns_join_the_end_of_their_table() {
    let mut world = World::new();
    world.spawn_columns((vec![Health(1)], vec![Hero]));
    let ids = world.spawn_columns((vec![Hero; 2], vec![Health(2), Health(3)])).to_vec();
    assert_eq!(healths(&world), [1, 2, 3]);
    assert_eq!(world.get(ids[1]), Ok(&Health(3)));
}

#[test]
#[should_panic(expected = "differ in length: [1, 2]")]
fn columns_of_unequal_length_panic() {
    World::new().spawn_columns((vec![Health(1)], vec![Hero; 2]));
}

#[test]
fn a_refused_spawn_costs_no_id() {
    let mut world = World::new();
    assert!(catch_unwind(AssertUnwindSafe(|| world.spawn((Hero, Hero)))).is_err());
    assert_eq!(reload(&schema(), &world).spawn(()).index(), 0);
}

#[test]
#[should_panic(expected = "repeats a component")]
fn a_bundle_that_repeats_a_type_panics() {
    World::new().spawn((Health(1), Hero, Health(2)));
}

#[test]
#[should_panic(expected = "use `insert_bundle`")]
fn a_tuple_is_not_mistaken_for_one_component() {
    let mut world = World::new();
    let entity = world.spawn(());
    world.insert(entity, (Health(1), Hero)).unwrap();
}

#[test]
fn tables_stay_right_as_component_types_multiply() {
    #[derive(Clone, Debug, PartialEq)]
    struct Numbered<const N: u32>(u32);
    let mut world = World::new();
    let entity = world.spawn((Health(1),));
    macro_rules! check {
        ($($n:literal)*) => {
            $(world.insert(entity, Numbered::<$n>($n)).unwrap();)*
            $(assert_eq!(world.remove(entity), Ok(Numbered::<$n>($n)));)*
        };
    }
    check!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
    assert_eq!(healths(&world), [1]);
}

#[test]
fn a_view_shows_every_component_by_name() {
    let mut world = World::new();
    let hero = world.spawn((Light(4), vec![Hero], Health(3)));
    world.set_enabled::<Light>(hero, false).unwrap();

    let shown: Vec<_> = (world.view(hero).unwrap().components())
        .map(|it| format!("{} = {:?}, {}", it.name(), it.value(), it.is_enabled()))
        .collect();
    let list = format!("Vec<{}> = [Hero], true", type_name::<Hero>());
    assert_eq!(shown, ["Health = Health(3), true", "Light = Light(4), false", &list]);
}

#[test]
fn one_app_and_schema_serve_clones_on_several_threads() {
    let mut app = App::new();
    app.add_system(sprightly_ecs::Stage::Update, |world| {
        world.query_mut::<&mut Health>().for_each(|health| health.0 += 1);
    });
    let mut world = World::new();
    world.spawn((Health(0),));

    let (app, world, schema): (_, _, &Schema) = (&app, &world, &schema());
    let play = |turns| {
        let mut own = world.clone();
        (0..turns).for_each(|_| app.update(&mut own));
        reload(schema, &own)
    };
    let played = std::thread::scope(|scope| {
        [2, 5].map(|turns| scope.spawn(move || play(turns))).map(|bot| bot.join().unwrap())
    });
    assert_eq!([world, &played[0], &played[1]].map(healths), [[0], [2], [5]]);
}
