use std::panic::{AssertUnwindSafe, catch_unwind};

use sprightly_ecs::World;

use crate::fixtures::*;

#[test]
fn a_world_holds_one_resource_of_a_type() {
    let mut world = World::new();
    assert_eq!(world.insert_resource(Light(1)), None);
    assert_eq!(world.insert_resource(Light(2)), Some(Light(1)));
    world.resource_mut::<Light>().0 += 1;
    assert_eq!(world.remove_resource(), Some(Light(3)));
    assert_eq!(world.get_resource::<Light>(), None);
}

#[test]
#[should_panic(expected = "no resource `ecs::fixtures::Light`")]
fn a_missing_resource_panics_with_its_name() {
    World::new().resource::<Light>();
}

#[test]
fn a_scoped_resource_returns_even_after_a_panic() {
    let mut world = World::new();
    world.insert_resource(Light(1));
    let scope = AssertUnwindSafe(|| {
        world.resource_scope(|_, light: &mut Light| {
            light.0 = 2;
            panic!("a failing system");
        })
    });
    assert!(catch_unwind(scope).is_err());
    assert_eq!(world.get_resource(), Some(&Light(2)));
}

#[test]
fn clone_from_leaves_exactly_the_sources_resources() {
    let (mut source, mut target) = (World::new(), World::new());
    source.insert_resource(Light(1));
    source.insert_resource(Hero);
    target.insert_resource(Light(2));
    target.insert_resource(Health(3));

    target.clone_from(&source);
    source.resource_mut::<Light>().0 = 9;
    assert_eq!((target.get_resource(), target.get_resource()), (Some(&Light(1)), Some(&Hero)));
    assert_eq!(target.get_resource::<Health>(), None);
}
