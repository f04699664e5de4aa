use std::any::type_name;

use sprightly_ecs::{Entity, QueryError, With, Without, World};

use crate::fixtures::*;

/// A hero with a light, a lamp, and a rat.
fn cast() -> (World, [Entity; 3]) {
    let mut world = World::new();
    let ids = [
        world.spawn((Health(5), Light(3), Hero)),
        world.spawn((Light(2),)),
        world.spawn((Health(1),)),
    ];
    (world, ids)
}

#[test]
fn optional_with_and_without_terms_choose_the_entities() {
    let (world, [hero, lamp, rat]) = cast();
    let lights: Vec<_> = world.query::<(&Light, Option<&Health>)>().collect();
    assert_eq!(lights, [(&Light(3), Some(&Health(5))), (&Light(2), None)]);
    assert_eq!(world.query::<With<Entity, Light>>().collect::<Vec<_>>(), [hero, lamp]);
    assert_eq!(world.query::<Without<Entity, Light>>().collect::<Vec<_>>(), [rat]);
    assert_eq!(world.query::<Entity>().with::<Light>().without::<Hero>().single(), Ok(lamp));
}

#[test]
fn a_type_that_was_never_stored_is_absent() {
    let (mut world, _) = cast();
    assert_eq!(world.query_mut::<&mut Hit>().count(), 0);
    assert_eq!(
        world.query_mut::<Option<&mut Hit>>().without::<Hit>().filter(Option::is_none).count(),
        3
    );
}

#[test]
fn single_says_whether_none_or_several_match() {
    let (world, _) = cast();
    let (none, many) = (world.query::<&Hit>().single(), world.query::<&Light>().single());
    let Err(QueryError::NoMatch { query, .. }) = none else { panic!("{none:?}") };
    assert_eq!(query, type_name::<&Hit>());
    let Err(QueryError::ManyMatches { count, query, .. }) = many else { panic!("{many:?}") };
    assert_eq!((count, query), (2, type_name::<&Light>()));
}

#[test]
fn get_tells_a_mismatch_from_a_dead_entity() {
    let (mut world, [hero, lamp, rat]) = cast();
    world.despawn(rat).unwrap();
    let (get, name) = (|entity| world.query::<&Health>().get(entity), type_name::<&Health>());
    assert_eq!(get(hero), Ok(&Health(5)));
    let Err(QueryError::Mismatch { entity, query, .. }) = get(lamp) else { panic!("the lamp") };
    assert_eq!((entity, query), (lamp, name));
    let Err(QueryError::NoSuchEntity { entity, query, .. }) = get(rat) else { panic!("the rat") };
    assert_eq!((entity, query), (rat, name));
}

#[test]
fn several_entities_can_be_changed_at_once_but_none_twice() {
    let (mut world, [hero, _, rat]) = cast();
    let bat = world.spawn((Health(2),));
    let found = world.query_mut::<&mut Health>().get_disjoint([bat, hero, rat]).unwrap();
    assert_eq!(found.map(|health| health.0), [2, 5, 1]);

    let twice = world.query_mut::<&mut Health>().get_disjoint([rat, hero, rat]);
    let Err(QueryError::Repeated { entity, query, .. }) = twice else { panic!("{twice:?}") };
    assert_eq!((entity, query), (rat, type_name::<&mut Health>()));
}

#[test]
fn a_component_that_is_off_keeps_its_value_and_its_place() {
    let (mut world, ids @ [hero, lamp, _]) = cast();
    world.set_enabled::<Light>(hero, false).unwrap();
    assert_eq!(world.query::<Entity>().with::<Light>().single(), Ok(lamp));
    assert_eq!(world.query::<Option<&Light>>().without::<Light>().get(hero), Ok(None));
    assert_eq!((world.get(hero), order(&world)), (Ok(&Light(3)), ids.to_vec()));

    world.set_enabled::<Light>(hero, true).unwrap();
    assert_eq!(world.query::<&Light>().collect::<Vec<_>>(), [&Light(3), &Light(2)]);
}

#[test]
fn runs_break_only_at_switches_that_the_query_mentions() {
    let mut world = World::new();
    let ids = world.spawn_batch((0..200).map(|n| (Health(n), Light(n)))).to_vec();
    for row in [0, 63, 64, 127, 199] {
        world.set_enabled::<Light>(ids[row], false).unwrap();
    }
    let mut spans = Vec::new();
    for (entities, (healths, lights)) in world.query_mut::<(&mut Health, &Light)>().runs() {
        let first = lights[0].0 as usize;
        assert_eq!(entities, &ids[first..first + healths.len()]);
        spans.push(first..first + lights.len());
    }
    assert_eq!(spans, [1..63, 65..127, 128..199]);
    assert_eq!(world.query::<&Health>().runs().count(), 1);
}

#[test]
fn for_each_and_count_go_on_from_where_next_stopped() {
    let (mut world, _) = cast();
    world.spawn((Health(6), Light(0), Hero));
    let started = || {
        let mut query = world.query::<(&Health,)>();
        query.next();
        query
    };
    assert_eq!(started().count(), 2);
    assert_eq!(started().fold(0, |digits, (health,)| digits * 10 + health.0), 61);
}

#[test]
fn a_component_can_be_read_twice_or_written_and_filtered_on() {
    let (mut world, _) = cast();
    assert_eq!(world.query_mut::<(&Light, &mut Health, &Light)>().count(), 1);
    assert_eq!(world.query_mut::<&mut Light>().with::<Light>().count(), 2);
}

#[test]
#[should_panic(expected = "fixtures::Health` twice, once mutably")]
fn aliasing_panics_even_in_an_empty_world() {
    let _ = World::new().query_mut::<(&Health, Option<(Entity, &mut Health)>)>();
}

#[test]
#[should_panic(expected = "is used as one component")]
fn a_tuple_as_a_filter_panics_instead_of_matching_everything() {
    let _ = World::new().query::<Entity>().without::<(Hero, Light)>();
}

#[test]
#[should_panic(expected = "after its first item")]
fn narrowing_a_started_query_panics() {
    let (world, _) = cast();
    let mut query = world.query::<&Light>();
    query.next();
    let _ = query.with::<Hero>();
}

#[test]
fn the_rest_reads_what_the_query_reads_and_writes_what_it_leaves() {
    let (mut world, [hero, _, rat]) = cast();
    let (lights, mut rest) = world.split::<(Entity, &Light)>();
    for (entity, light) in lights {
        let total: u32 = rest.query::<&Light>().map(|light| light.0).sum();
        assert_eq!(rest.get(entity), Ok(light));
        assert_eq!(rest.has::<Hero>(entity), entity == hero);
        rest.get_mut::<Health>(rat).unwrap().0 += total * light.0;
    }
    assert_eq!(world.get(rat), Ok(&Health(26)));
}

#[test]
#[should_panic(expected = "fixtures::Light` while the query writes it")]
fn the_rest_cannot_read_what_the_query_writes() {
    let (mut world, [.., rat]) = cast();
    let _ = world.split::<&mut Light>().1.get::<Light>(rat);
}

#[test]
#[should_panic(expected = "fixtures::Light` while the query borrows it")]
fn the_rest_cannot_write_what_the_query_reads() {
    let (mut world, [hero, ..]) = cast();
    let _ = world.split::<&Light>().1.get_mut::<Light>(hero);
}

#[test]
fn twelve_components_can_be_borrowed_in_any_order() {
    let mut world = World::new();
    let entity =
        world.spawn((1u8, 2u16, 3u32, 4u64, 5u128, 6i8, 7i16, 8i32, 9i64, 10i128, 'k', true));
    world.insert(entity, Health(13)).unwrap();
    type Late<'a> = (&'a mut bool, &'a i8, &'a mut u8, &'a i128, &'a mut u32, &'a char);
    type Early<'a> = (&'a u16, &'a mut i64, &'a u128, &'a mut i16, &'a u64, &'a mut i32);

    let (query, rest) = world.split::<(Late, Early)>();
    let (late, early) = query.single().unwrap();
    assert_eq!(late, (&mut true, &6, &mut 1, &10, &mut 3, &'k'));
    assert_eq!(early, (&2, &mut 9, &5, &mut 7, &4, &mut 8));
    assert_eq!(rest.get(entity), Ok(&Health(13)));
}

#[test]
fn a_query_finds_its_rows_among_hundreds_of_tables() {
    #[derive(Clone, Debug)]
    struct Bit<const N: u32>;
    fn give<const N: u32>(world: &mut World, entity: Entity, number: u32) {
        if number >> N & 1 == 1 {
            world.insert(entity, Bit::<N>).unwrap();
        }
    }
    let mut world = World::new();
    for number in 0..256_u32 {
        let entity = world.spawn((number,));
        let gifts = [
            give::<0>, give::<1>, give::<2>, give::<3>, give::<4>, give::<5>, give::<6>, give::<7>,
        ];
        gifts.iter().for_each(|give| give(&mut world, entity, number));
    }
    let found: Vec<u32> =
        world.query::<&u32>().with::<Bit<7>>().without::<Bit<0>>().copied().collect();
    assert_eq!(found, Vec::from_iter((128..256).step_by(2)));
    assert_eq!(world.query::<Entity>().count(), 256);
}

#[test]
#[should_panic(expected = "the filter `&ecs::fixtures::Hero` is a reference")]
fn narrowing_by_a_reference_panics() {
    let _ = cast().0.query::<&Health>().without::<&Hero>();
}

#[test]
#[should_panic(expected = "the filter `&ecs::fixtures::Hero` is a reference")]
fn a_filter_term_with_a_reference_panics() {
    let _ = cast().0.query::<With<&Health, &Hero>>();
}

#[test]
fn a_string_literal_can_be_a_filter() {
    let (mut world, _) = cast();
    let bat = world.spawn(("bat",));
    assert_eq!(world.query::<Entity>().with::<&str>().single(), Ok(bat));
}
