use std::iter;

use sprightly_ecs::{App, EventReader, Stage, World};

use crate::fixtures::*;

/// What a reader got: `Ok` holds an event's number, and `Err` a count of missed events.
pub type Received = Vec<Result<u32, u64>>;

pub fn receive(world: &mut World, name: &'static str) -> Received {
    let events = iter::from_fn(|| world.receive::<Hit>(name));
    events.map(|event| event.map(|hit| hit.0).map_err(|missed| missed.count)).collect()
}

pub fn read(reader: &mut EventReader<Hit>, world: &World) -> Received {
    reader.read(world).map(|event| event.map(|hit| hit.0).map_err(|missed| missed.count)).collect()
}

#[test]
fn readers_in_every_stage_see_each_event_once() {
    let mut app = App::new();
    let stages = [(Stage::PreUpdate, "early"), (Stage::PostUpdate, "late"), (Stage::Draw, "draw")];
    for (stage, name) in stages {
        app.add_system(stage, move |world| {
            for hit in receive(world, name) {
                log(world, format!("{name} {}", hit.unwrap()));
            }
        });
    }
    app.add_system(Stage::Update, |world| {
        world.send(Hit(world.turn() as u32));
        world.advance_turn();
    });

    let mut world = World::new();
    app.update(&mut world);
    app.update(&mut world);
    app.draw(&mut world);
    app.draw(&mut world);
    assert_eq!(take_log(&mut world), ["late 0", "early 0", "late 1", "draw 0", "draw 1"]);
}

#[test]
fn a_lagging_reader_is_told_once_what_it_missed() {
    let mut world = World::new();
    world.set_event_limit::<Hit>(2);
    (0..5).for_each(|n| world.send(Hit(n)));

    let mut reader = EventReader::new();
    assert_eq!(read(&mut reader, &world), [Err(3), Ok(3), Ok(4)]);
    assert_eq!(receive(&mut world, "slow"), [Err(3), Ok(3), Ok(4)]);
    world.send(Hit(5));
    assert_eq!(read(&mut reader, &world), [Ok(5)]);
}

#[test]
fn a_limit_of_1024_is_still_a_limit_after_loading() {
    let mut world = World::new();
    world.set_event_limit::<Hit>(1024);
    for mut world in [reload(&schema(), &world), world] {
        (0..2000).for_each(|n| world.send(Hit(n)));
        assert_eq!(receive(&mut world, "slow")[..2], [Err(975), Ok(975)]);
    }
}

#[test]
fn events_that_a_reader_does_not_reach_stay_unread() {
    let mut world = World::new();
    (0..2).for_each(|n| world.send(Hit(n)));
    let mut reader = EventReader::new();
    assert_eq!(reader.read(&world).next(), Some(Ok(&Hit(0))));
    assert_eq!(read(&mut reader, &world), [Ok(1)]);
}

#[test]
fn a_reader_from_now_sees_only_what_a_preview_adds() {
    let mut world = World::new();
    world.send(Hit(1));
    let mut preview = world.clone();
    preview.send(Hit(2));
    assert_eq!(read(&mut EventReader::from_now(&world), &preview), [Ok(2)]);
    assert_eq!(receive(&mut world, "real"), [Ok(1)]);
}

#[test]
fn clones_and_snapshots_keep_a_wrapped_ring_and_its_readers() {
    let mut world = World::new();
    world.set_event_limit::<Hit>(4);
    (0..5).for_each(|n| world.send(Hit(n)));
    receive(&mut world, "system");
    world.send(Hit(5));

    for mut copy in [world.clone(), reload(&schema(), &world)] {
        copy.send(Hit(6));
        assert_eq!(receive(&mut copy, "system"), [Ok(5), Ok(6)]);
        assert_eq!(receive(&mut copy, "new"), [Err(3), Ok(3), Ok(4), Ok(5), Ok(6)]);
    }
}

#[test]
fn transient_events_are_reported_as_missed_after_loading() {
    let mut world = World::new();
    world.send(Hit(0));
    receive(&mut world, "behind");
    world.send(Hit(1));
    receive(&mut world, "caught up");

    let mut loaded = reload(&sprightly_ecs::Schema::new().transient_event::<Hit>("hit"), &world);
    assert_eq!(receive(&mut loaded, "behind"), [Err(1)]);
    assert_eq!(receive(&mut loaded, "caught up"), []);
}
