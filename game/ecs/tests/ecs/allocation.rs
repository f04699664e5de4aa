use sprightly_ecs::{Action, App, Delay, Entity, Stage, TimerFired, World};

use crate::fixtures::*;

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[derive(Clone)]
struct Snuff(Entity);

impl Action for Snuff {
    fn run(self, world: &mut World, _: &str) {
        world.despawn(self.0).unwrap();
    }
}

/// A system that uses every feature with a `reserve` method. Each entity lives for ten turns.
fn busy_turn(world: &mut World) {
    let wisp = world.spawn((Health(1),));
    world.insert(wisp, Light(1)).unwrap();
    world.set_enabled::<Light>(wisp, world.turn().is_multiple_of(2)).unwrap();
    world.schedule("snuff", Delay::Turns(10), Snuff(wisp));
    world.start_timer("tick", Delay::Turns(1));
    let moth = world.spawn_batch([(Health(2), Light(2))])[0];
    world.remove::<Light>(moth).unwrap();
    world.despawn(moth).unwrap();

    let (lit, mut rest) = world.split::<(Entity, &mut Health)>();
    for (entity, health) in lit.with::<Light>() {
        health.0 += rest.resource::<Light>().0;
        rest.send(Hit(health.0));
        rest.commands().insert(entity, Light(health.0));
    }
    world.flush();
    world.resource_scope(|world, _: &mut Light| while world.receive::<Hit>("reader").is_some() {});
    world.advance_turn();
}

#[test]
fn play_allocates_nothing_once_room_is_reserved() {
    let mut app = App::new();
    app.add_system(Stage::Update, busy_turn);
    let mut world = World::new();
    world.insert_resource(Light(1));
    world.reserve::<(Health,)>(1);
    world.reserve::<(Health, Light)>(11);
    world.commands().reserve::<(Light,)>(10);
    world.reserve_events::<Hit>(16, 1);
    world.reserve_events::<TimerFired>(16, 0);
    world.reserve_timers(1);
    world.reserve_actions::<Snuff>(10);

    assert_eq!(allocations(|| (0..500).for_each(|_| app.update(&mut world))), 0);
    assert_eq!(world.len(), 9);
}

fn small_world(entities: u32) -> World {
    let mut world = World::new();
    world.spawn((Health(9), Light(3), Hero));
    world.spawn_batch((1..entities).map(|n| (Health(n),)));
    world.insert_resource(Light(1));
    world.send(Hit(1));
    world.start_timer(String::from("owned"), Delay::Turns(3));
    world
}

#[test]
fn a_clone_allocates_for_each_column_and_not_for_each_entity() {
    let counts = [30, 3000].map(small_world).map(|world| allocations(|| drop(world.clone())));
    assert_eq!(counts[0], counts[1]);
    assert!(counts[0] <= 25, "{counts:?}");
}

#[test]
fn resetting_a_scratch_world_allocates_nothing() {
    let world = small_world(30);
    let mut scratch = world.clone();
    let mut preview = || {
        scratch.clone_from(&world);
        let rat = scratch.query::<Entity>().without::<Hero>().next().unwrap();
        scratch.commands().spawn((Health(1),));
        scratch.despawn(rat).unwrap();
        scratch.send(Hit(2));
        scratch.flush();
    };
    preview();
    assert_eq!(allocations(|| (0..10).for_each(|_| preview())), 0);
}

#[test]
fn resetting_to_a_world_with_waiting_actions_and_commands_allocates_nothing() {
    let mut world = small_world(30);
    world.schedule("bell", Delay::Turns(5), Note(1));
    world.commands().spawn((Health(1),));
    let mut scratch = world.clone();
    assert_eq!(allocations(|| scratch.clone_from(&world)), 0);
}

#[test]
fn reserving_one_at_a_time_does_not_copy_everything_each_time() {
    let mut world = World::new();
    let count = allocations(|| {
        for _ in 0..10_000 {
            world.reserve_actions::<Snuff>(1);
            world.commands().reserve::<(Light,)>(1);
        }
    });
    assert!(count < 100, "{count}");

    let wisp = world.spawn(());
    let fill = || {
        for _ in 0..10_000 {
            world.schedule("snuff", Delay::Turns(1), Snuff(wisp));
            world.commands().insert(wisp, Light(1));
        }
        world.cancel("snuff");
    };
    assert_eq!(allocations(fill), 0);
}
