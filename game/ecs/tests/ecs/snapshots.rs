use std::any::type_name;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;
use sprightly_ecs::{Delay, SaveError, Schema, Snapshot, TypeKind, World};

use crate::fixtures::*;

/// A world with something in every part of a snapshot.
pub fn sample() -> World {
    let mut world = World::new();
    let hero = world.spawn((Light(3), Health(5)));
    world.set_enabled::<Light>(hero, false).unwrap();
    let gone = world.spawn_batch([(Health(1),), (Health(2),)])[0];
    world.despawn(gone).unwrap();
    log(&mut world, "begun");
    world.send(Hit(4));
    _ = world.receive::<Hit>("reader");
    world.start_timer("dusk", Delay::Turns(3));
    world.schedule("bell", Delay::Turns(5), Note(7));
    world.advance_turn();
    world
}

/// Players keep saves across releases, so this exact JSON must always load.
#[test]
fn the_saved_layout_is_stable() {
    let id = |index: u64, generation: u64| generation << 32 | index;
    let saved = json!({
        "version": 1,
        "outline": {
            "tables": [
                {
                    "components": ["health", "light"], "placeholders": [],
                    "entities": [id(0, 1)], "off": [["light", [0]]],
                },
                { "components": ["health"], "placeholders": [], "entities": [id(2, 1)], "off": [] },
            ],
            "free": [id(1, 2)],
            "retired": [],
            "turn": 1,
            "elapsed": { "secs": 0, "nanos": 0 },
            "timers": [
                { "name": "dusk", "remaining": { "turns": 2 }, "action": null },
                { "name": "bell", "remaining": { "turns": 4 }, "action": "note" },
            ],
        },
        "components": { "health": [[5], [2]], "light": [[3]] },
        "resources": { "log": ["begun"] },
        "events": {
            "hit": { "kept": [4], "dropped": 0, "limit": 1024, "readers": [["reader", 1]] },
        },
        "actions": { "note": [7] },
    });
    assert_eq!(to_json(&schema(), &sample()), saved);
    assert_eq!(to_json(&schema(), &schema().load(&saved).unwrap()), saved);
}

#[test]
fn the_saved_layout_of_timers_transients_and_placeholders_is_stable() {
    let schema = Schema::new()
        .transient_component::<Light>("light")
        .transient_resource::<Log>("log")
        .transient_event::<Hit>("hit");
    let mut world = World::new();
    let lamp = world.spawn((Light(1), Hero));
    world.remove::<Hero>(lamp).unwrap();
    log(&mut world, "unsaved");
    world.send(Hit(1));
    world.start_timer("dawn", Delay::Time(Duration::from_secs(1)));
    world.start_timer("dusk", Delay::Time(Duration::from_secs(3)));
    world.advance_time(Duration::from_secs(1));

    let (hero, lamp) = (type_name::<Hero>(), 1_u64 << 32);
    let left = json!({ "time": { "secs": 2, "nanos": 0 } });
    let saved = json!({
        "version": 1,
        "outline": {
            "tables": [
                { "components": ["light"], "placeholders": [hero], "entities": [], "off": [] },
                { "components": ["light"], "placeholders": [], "entities": [lamp], "off": [] },
            ],
            "free": [],
            "retired": [],
            "turn": 0,
            "elapsed": { "secs": 1, "nanos": 0 },
            "timers": [{ "name": "dusk", "remaining": left, "action": null }],
        },
        "components": { "light": "transient" },
        "resources": { "log": "transient" },
        "events": {
            "sprightly-ecs/timer-fired": {
                "kept": [{ "name": "dawn" }], "dropped": 0, "limit": 1024, "readers": [],
            },
            "hit": { "kept": [], "dropped": 1, "limit": 1024, "readers": [] },
        },
        "actions": {},
    });
    assert_eq!(to_json(&schema, &world), saved);
    assert_eq!(to_json(&schema, &schema.load(&saved).unwrap()), saved);
}

#[test]
fn a_format_that_writes_structs_as_lists_loads() {
    let saved = to_json(&schema(), &sample());
    let fields = ["version", "outline", "components", "resources", "events", "actions"];
    let loaded = schema().load(json!(fields.map(|field| &saved[field]))).unwrap();
    assert_eq!(to_json(&schema(), &loaded), saved);
}

#[test]
fn a_type_can_be_renamed_while_its_declared_name_stays() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Vigour(u32);
    let mut world = World::new();
    let rat = world.spawn((Health(3),));
    let renamed = Schema::new().component::<Hero>("new").component::<Vigour>("health");
    assert_eq!(renamed.load(to_json(&schema(), &world)).unwrap().get(rat), Ok(&Vigour(3)));
}

#[test]
fn saving_names_any_undeclared_type() {
    fn assert_refused<T>(kind: TypeKind, add: impl FnOnce(&mut World)) {
        let mut world = World::new();
        add(&mut world);
        let error = Schema::new().save(&world).unwrap_err();
        let SaveError::Undeclared { kind: found, type_name: name, .. } = &error else {
            panic!("{error}")
        };
        assert_eq!((*found, name.as_str()), (kind, type_name::<T>()));
    }
    assert_refused::<Hero>(TypeKind::Component, |world| _ = world.spawn((Hero,)));
    assert_refused::<Log>(TypeKind::Resource, |world| log(world, "unsaved"));
    assert_refused::<Hit>(TypeKind::Event, |world| world.send(Hit(1)));
    assert_refused::<Note>(TypeKind::Action, |world| {
        world.schedule("bell", Delay::Turns(1), Note(1))
    });
}

#[test]
fn saving_refuses_to_lose_waiting_commands() {
    let mut world = World::new();
    world.commands().spawn(());
    assert!(matches!(schema().save(&world), Err(SaveError::PendingCommands { count: 1, .. })));
}

#[test]
fn transient_values_load_as_defaults_in_the_same_order() {
    let schema = Schema::new()
        .component::<Health>("health")
        .transient_component::<Light>("light")
        .transient_resource::<Log>("log")
        .transient_resource::<Hero>("absent");
    let mut world = World::new();
    world.spawn((Health(1),));
    let lit = world.spawn((Health(2), Light(9)));
    world.spawn((Health(3),));
    log(&mut world, "unsaved");

    let loaded = reload(&schema, &world);
    assert_eq!((healths(&loaded), loaded.get(lit)), (vec![1, 3, 2], Ok(&Light(0))));
    assert_eq!(loaded.get_resource(), Some(&Log::default()));
    assert_eq!(loaded.get_resource::<Hero>(), None);
}

#[test]
fn an_undeclared_component_that_is_gone_still_keeps_its_tables_place() {
    #[derive(Clone, Debug)]
    struct Acting;
    let mut world = World::new();
    let first = world.spawn((Health(1), Acting));
    world.remove::<Acting>(first).unwrap();

    let loaded = reload(&schema(), &reload(&schema(), &world));
    for mut world in [world, loaded] {
        world.spawn((Health(2), Acting));
        assert_eq!(healths(&world), [2, 1]);
        assert!(schema().save(&world).is_err());
    }
}

#[test]
fn a_world_can_be_one_field_of_a_saved_game() {
    #[derive(Serialize)]
    struct Saving<'w> {
        world: Snapshot<'w>,
    }
    #[derive(Deserialize)]
    struct Loading {
        #[serde(deserialize_with = "load")]
        world: World,
    }
    fn load<'de, D: Deserializer<'de>>(input: D) -> Result<World, D::Error> {
        schema().load(input).map_err(serde::de::Error::custom)
    }
    let text = serde_json::to_string(&Saving { world: schema().save(&sample()).unwrap() }).unwrap();
    assert_eq!(healths(&serde_json::from_str::<Loading>(&text).unwrap().world), [5, 2]);
}

#[test]
#[should_panic(expected = "the component name `health` is declared twice")]
fn declaring_a_name_twice_panics() {
    let _ = schema().component::<Hit>("health");
}

#[test]
#[should_panic(expected = "declared as both `health` and `vigour`")]
fn declaring_a_type_twice_panics() {
    let _ = schema().transient_component::<Health>("vigour");
}
