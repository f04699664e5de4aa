use sprightly_ecs::World;

use crate::fixtures::*;

#[test]
fn commands_wait_for_the_flush_and_then_run_in_order() {
    let mut world = World::new();
    let mut commands = world.commands();
    let torch = commands.spawn((Health(1), Hero));
    commands.insert_bundle(torch, (Light(2), Health(3)));
    commands.insert(torch, Light(4));
    commands.set_enabled::<Light>(torch, false);
    commands.remove::<Hero>(torch);
    assert!(!world.contains(torch));

    assert_eq!(world.flush(), 0);
    let shown = format!("{:?}", world.view(torch).unwrap());
    assert_eq!(shown, "0v1 {Health: Health(3), Light (off): Light(4)}");
}

#[test]
fn a_waiting_spawn_keeps_its_id_from_later_spawns() {
    let mut world = World::new();
    let deferred = world.commands().spawn((Health(1),));
    let bulk = world.spawn_batch([(Health(2),)])[0];
    world.flush();
    assert_eq!((world.get(deferred), world.get(bulk)), (Ok(&Health(1)), Ok(&Health(2))));
}

#[test]
fn commands_for_a_dead_entity_are_counted_and_spare_its_successor() {
    let mut world = World::new();
    let rat = world.spawn((Health(1),));
    world.commands().despawn(rat);
    world.commands().insert(rat, Hero);
    world.despawn(rat).unwrap();
    let heir = world.spawn((Health(2),));

    assert_eq!(world.flush(), 2);
    assert!(world.contains(heir) && !world.has::<Hero>(heir));
}

#[test]
fn a_clone_has_its_own_copy_of_the_waiting_commands() {
    let mut world = World::new();
    world.commands().spawn((Health(1),));
    let mut clone = world.clone();
    clone.flush();
    assert_eq!((world.len(), clone.len()), (0, 1));
    world.flush();
    assert_eq!(healths(&world), [1]);
}
