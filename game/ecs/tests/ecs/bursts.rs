//! Bursts of events and timers: nothing is lost, and the memory comes back.

use std::iter;
use std::ops::Range;

use serde_json::json;
use sprightly_ecs::{Action, App, Delay, EventReader, Schema, TimerFired, World};

use crate::events::{Received, read, receive};
use crate::fixtures::*;

const BURST: u32 = 50_000;
const CAP: u32 = 1 << 20;

fn send(world: &mut World, numbers: Range<u32>) {
    numbers.for_each(|n| world.send(Hit(n)));
}

#[track_caller]
fn assert_all(received: &[Result<u32, u64>], numbers: Range<u32>) {
    let (count, first) = (received.len(), received.first());
    assert!(received.iter().copied().eq(numbers.map(Ok)), "{count} events, from {first:?}");
}

/// How many events the world keeps.
fn kept(world: &World) -> usize {
    EventReader::<Hit>::new().read(&world.clone()).flatten().count()
}

/// A world whose reader "system" has kept up with 5,000 events, so that the oldest are dropped.
fn long_game() -> World {
    let mut world = World::new();
    for n in 0..5000 {
        world.send(Hit(n));
        assert_eq!(receive(&mut world, "system"), [Ok(n)]);
    }
    assert!((1024..=1280).contains(&kept(&world)));
    world
}

/// The bytes that a new world holds after `play`.
fn bytes_held(play: impl FnOnce(&mut World)) -> i64 {
    let mut world = World::new();
    allocation_counter::measure(|| play(&mut world)).bytes_current
}

#[test]
fn a_first_burst_reaches_readers_that_start_one_after_another() {
    let mut world = World::new();
    send(&mut world, 0..BURST);
    assert_all(&receive(&mut world, "first"), 0..BURST);
    send(&mut world, BURST..2 * BURST);
    assert_all(&receive(&mut world, "first"), BURST..2 * BURST);
    world.advance_turn();
    assert_all(&receive(&mut world, "second"), 0..2 * BURST);
    assert_all(&read(&mut EventReader::new(), &world), 0..2 * BURST);
}

#[test]
fn readers_that_looked_before_anything_was_sent_can_lag_behind_another() {
    for named in [true, false] {
        let (mut world, mut outside) = (World::new(), EventReader::new());
        let mut look = |world: &mut World| -> Received {
            if named { receive(world, "rare") } else { read(&mut outside, world) }
        };
        assert_eq!(look(&mut world), []);
        for n in 0..5000 {
            world.send(Hit(n));
            receive(&mut world, "eager");
        }
        assert_all(&look(&mut world), 0..5000);
    }
}

#[test]
fn an_outside_reader_and_its_clone_get_a_burst_from_a_world_or_its_clone() {
    let world = long_game();
    let reader = EventReader::from_now(&world);
    for mut world in [world.clone(), world] {
        let mut readers = [reader.clone(), reader.clone()];
        send(&mut world, 0..BURST);
        assert_all(&receive(&mut world, "system"), 0..BURST);
        for reader in &mut readers {
            world.advance_turn();
            assert_all(&read(reader, &world), 0..BURST);
        }
    }
}

#[test]
fn a_dropped_reader_holds_nothing() {
    let mut world = long_game();
    let reader = EventReader::<Hit>::from_now(&world);
    send(&mut world, 0..BURST);
    receive(&mut world, "system");
    assert_eq!(kept(&world), BURST as usize);
    drop(reader);
    world.advance_turn();
    assert_eq!(kept(&world), 1024);

    let bytes = bytes_held(|world| {
        (0..BURST).for_each(|_| drop(EventReader::<Hit>::from_now(world)));
    });
    assert!(bytes < 1000, "{bytes}");
}

#[test]
fn an_unread_burst_survives_a_save() {
    let mut world = long_game();
    send(&mut world, 0..BURST);
    assert_all(&receive(&mut reload(&schema(), &world), "system"), 0..BURST);
}

#[test]
fn a_save_that_never_set_a_limit_loses_no_burst() {
    let mut saved = to_json(&schema(), &World::new());
    saved["events"]["hit"] =
        json!({ "kept": [], "dropped": 9000, "limit": 1024, "readers": [["system", 9000]] });
    let mut world = schema().load(saved).unwrap();
    send(&mut world, 0..BURST);
    assert_all(&receive(&mut world, "system"), 0..BURST);
}

#[test]
fn a_type_that_was_only_read_need_not_be_declared() {
    let mut world = World::new();
    receive(&mut world, "system");
    assert!(Schema::new().save(&world).is_ok());
    world.send(Hit(0));
    assert!(Schema::new().save(&world).is_err());
}

#[test]
fn a_reader_past_the_cap_is_told_how_many_it_missed() {
    let mut world = World::new();
    receive(&mut world, "slow");
    send(&mut world, 0..CAP + 3);
    let received = receive(&mut world, "slow");
    assert_eq!(received[0], Err(3));
    assert_all(&received[1..], 3..CAP + 3);
}

#[test]
fn a_reader_that_has_gone_away_holds_nothing_until_it_returns() {
    let mut world = World::new();
    receive(&mut world, "gone");
    send(&mut world, 0..2 * CAP);
    assert_eq!(kept(&world), 1024);

    assert_eq!(receive(&mut world, "gone")[0], Err(u64::from(2 * CAP - 1024)));
    send(&mut world, 0..BURST);
    assert_all(&receive(&mut world, "gone"), 0..BURST);
}

#[test]
fn the_memory_of_a_burst_of_events_comes_back() {
    let named = bytes_held(|world| {
        send(world, 0..4 * BURST);
        (0..300).for_each(|_| drop(receive(world, "system")));
    });
    let outside = bytes_held(|world| {
        let mut reader = EventReader::new();
        send(world, 0..4 * BURST);
        for _ in 0..300 {
            read(&mut reader, world);
            App::new().update(world);
        }
    });
    let limited = bytes_held(|world| {
        send(world, 0..4 * BURST);
        world.set_event_limit::<Hit>(8);
    });
    assert!(named.max(outside).max(limited) < 10_000, "{named}, {outside}, {limited}");
}

#[test]
fn timers_that_are_due_together_all_fire_in_order() {
    let names: Vec<_> = (0..20_000).map(|n| n.to_string()).collect();
    let mut world = World::new();
    for name in &names {
        world.start_timer(name.clone(), Delay::Turns(1));
    }
    world.advance_turn();
    let fired = iter::from_fn(|| world.receive::<TimerFired>("test"));
    assert!(fired.map(|event| event.unwrap().name().to_owned()).eq(names));
}

#[test]
fn the_memory_of_a_burst_of_actions_comes_back() {
    #[derive(Clone)]
    struct Idle;
    impl Action for Idle {
        fn run(self, _: &mut World, _: &str) {}
    }
    let bytes = bytes_held(|world| {
        (0..20_000).for_each(|_| world.schedule("soon", Delay::Turns(1), Idle));
        world.schedule("later", Delay::Turns(9), Idle);
        world.advance_turn();
    });
    assert!(bytes < 150_000, "{bytes}");
}
