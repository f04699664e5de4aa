use serde_json::{Value, json};
use sprightly_ecs::{Entity, LoadError, TypeKind, World};

use crate::fixtures::*;
use crate::snapshots::sample;

/// Loads the sample with the part at a JSON pointer replaced.
fn load_with(pointer: &str, part: Value) -> Result<World, LoadError> {
    let mut saved = to_json(&schema(), &sample());
    *saved.pointer_mut(pointer).unwrap() = part;
    schema().load(saved)
}

fn refusal(pointer: &str, part: Value) -> LoadError {
    load_with(pointer, part).unwrap_err()
}

fn load_text(text: &str) -> Result<World, LoadError> {
    schema().load(&mut serde_json::Deserializer::from_str(text))
}

const FIRST_ID: u64 = 1 << 32;

#[test]
fn an_index_used_twice_is_refused() {
    let cases = [
        ("/outline/tables/1/entities/0", json!(FIRST_ID)),
        ("/outline/free/0", json!(2 * FIRST_ID)),
        ("/outline/retired", json!([0])),
    ];
    for (pointer, part) in cases {
        let error = refusal(pointer, part);
        assert!(matches!(error, LoadError::DuplicateId { index: 0, .. }), "{pointer}: {error}");
    }
}

#[test]
fn a_ragged_column_is_refused() {
    assert!(matches!(
        refusal("/components/health/1", json!([2, 3])),
        LoadError::RaggedColumn { table: 1, component, entities: 1, values: 2, .. }
            if component == "health"
    ));
}

#[test]
fn an_unknown_name_is_refused_wherever_it_is() {
    let cases = [
        ("/components", json!({ "mana": [] }), TypeKind::Component),
        ("/outline/tables/1/components/0", json!("mana"), TypeKind::Component),
        ("/outline/tables/0/off/0/0", json!("mana"), TypeKind::Component),
        ("/resources", json!({ "mana": 1 }), TypeKind::Resource),
        ("/events", json!({ "mana": 1 }), TypeKind::Event),
        ("/outline/timers/1/action", json!("mana"), TypeKind::Action),
    ];
    for (pointer, part, kind) in cases {
        let error = refusal(pointer, part);
        let LoadError::UnknownName { kind: found, name, .. } = &error else { panic!("{error}") };
        assert_eq!((*found, name.as_str()), (kind, "mana"));
    }
}

#[test]
fn a_later_version_is_refused() {
    assert!(matches!(refusal("/version", json!(2)), LoadError::UnknownVersion { version: 2, .. }));
}

#[test]
fn parts_that_contradict_each_other_are_refused() {
    let empty = json!({ "components": [], "placeholders": [], "entities": [], "off": [] });
    let bare = |tables| {
        json!({
            "tables": tables, "free": [], "retired": [], "turn": 0,
            "elapsed": { "secs": 0, "nanos": 0 }, "timers": [],
        })
    };
    let mut crowded = empty.clone();
    crowded["placeholders"] = (0..2000).map(|n| n.to_string()).collect();
    let mut doubled = empty.clone();
    doubled["placeholders"] = json!(["Ghost", "Ghost"]);
    let cases = [
        ("/outline", bare(json!([doubled])), "a placeholder twice"),
        ("/outline/free", json!([]), "index 1 is not living, free or retired"),
        ("/outline/retired", json!([u32::MAX]), "index 3 is not living, free or retired"),
        ("/outline/free/0", json!(FIRST_ID + 1), "has never been used"),
        ("/outline", bare(json!([empty, empty])), "repeats an earlier table"),
        ("/outline", bare(json!([crowded])), "too many placeholders"),
        ("/outline/tables/1/components", json!(["health", "health"]), "twice"),
        ("/outline/tables/1/components", json!(["hero"]), "values of `hero` are missing"),
        ("/outline/tables/1/placeholders", json!(["Ghost"]), "has entities but no \"Ghost\""),
        ("/outline/tables/1/off", json!([["light", [0]]]), "to switch off in row 0"),
        ("/outline/tables/0/off/0/1", json!([1]), "to switch off in row 1"),
        ("/components/health", json!([[5]]), "no column for table 1"),
        ("/components/light", json!([[3], []]), "columns that are in no table"),
        ("/outline/timers/1", json!({ "name": "dusk", "remaining": { "turns": 1 } }), "two timers"),
        ("/actions/note", json!([]), "has no value"),
        ("/actions/note", json!([7, 8]), "values that nothing schedules"),
        ("/events/hit/limit", json!(0), "limit of 0"),
        ("/events/hit/dropped", json!(u64::MAX), "too many dropped"),
        ("/events/hit/readers/0/1", json!(2), "past the last"),
        ("/events/hit/readers", json!([["twin", 0], ["twin", 1]]), "two readers"),
    ];
    for (pointer, part, reason) in cases {
        let error = refusal(pointer, part);
        let LoadError::Inconsistent { message, .. } = &error else { panic!("{pointer}: {error}") };
        assert!(message.contains(reason), "{pointer}: {message}");
    }
}

#[test]
fn a_value_of_the_wrong_type_is_reported_with_its_name() {
    let error = refusal("/components/light/0/0", json!("bright"));
    assert!(
        matches!(&error, LoadError::Malformed { message, .. } if message.contains("component `light`")),
        "{error}"
    );
}

#[test]
fn repeated_and_missing_keys_are_refused() {
    let text = to_json(&schema(), &sample()).to_string();
    let cases = [
        ("\"note\":[7]", "\"note\":[7],\"note\":[7]", "`note` appears twice"),
        ("\"version\":1", "\"version\":1,\"version\":1", "duplicate field `version`"),
        ("\"resources\":{\"log\":[\"begun\"]},", "", "missing field `resources`"),
    ];
    for (old, new, reason) in cases {
        let error = load_text(&text.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn a_truncated_snapshot_is_malformed() {
    let text = to_json(&schema(), &sample()).to_string();
    for length in 0..text.len() {
        assert!(matches!(load_text(&text[..length]), Err(LoadError::Malformed { .. })), "{length}");
    }
}

fn pointers(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(n, item)| pointers(item, format!("{path}/{n}"), found))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| pointers(item, format!("{path}/{key}"), found))
        }
        _ => {}
    }
    found.push(path);
}

#[test]
fn any_part_replaced_by_any_other_is_refused_or_gives_a_sound_world() {
    let saved = to_json(&schema(), &sample());
    let mut paths = Vec::new();
    pointers(&saved, String::new(), &mut paths);
    let extremes = [json!(u32::MAX), json!(u64::MAX), json!(-1)];
    let parts: Vec<_> =
        paths.iter().map(|path| saved.pointer(path).unwrap()).chain(&extremes).collect();

    let mut accepted = 0;
    for (path, &part) in paths.iter().flat_map(|path| parts.iter().map(move |part| (path, part))) {
        let Ok(mut world) = load_with(path, part.clone()) else { continue };
        accepted += 1;
        world.send(Hit(0));
        _ = world.receive::<Hit>("reader");
        (0..5).for_each(|_| world.advance_turn());
        world.spawn((Health(0), Light(0)));
        assert_eq!(order(&reload(&schema(), &world)), order(&world), "{path} = {part}");
        for entity in world.query::<Entity>().collect::<Vec<_>>() {
            world.despawn(entity).unwrap();
        }
        assert!(world.is_empty(), "{path} = {part}");
    }
    assert!(accepted >= paths.len(), "each part in its own place must load");
}
