//! Damaged saves, and saves that were edited and given a correct checksum.

use std::thread;

use serde_json::{Value, json};
use sprightly_ecs::{Component, Entity, World};

use crate::rules::testing::Access as _;

use super::*;
use crate::bots::any_command;
use crate::content;
use crate::content::tests::drawn_run;
use crate::rules::components::{
    Alternates, Beacon, Blade, Boss, Facing, Flying, Fuse, Health, Lifetime, Light, Mind, Pace,
    SeeksLight, Shot, Snuffs, Solid, Spills,
};
use crate::rules::{Direction, Kind, Random, Run};
use crate::save::{Notice, Profile, format};

/// Opens a file and returns the notice. It uses a 1 MiB stack, as the main thread has on Windows.
fn error_message(name: &str, bytes: &[u8]) -> String {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path(name), bytes).unwrap();
    let open = move || sandbox.open().take_notices();
    let notices = thread::Builder::new().stack_size(1 << 20).spawn(open).unwrap().join().unwrap();
    assert!(matches!(notices[..], [Notice { kind: NoticeKind::Damaged(_), .. }]), "{notices:?}");
    assert!(notices[0].to_string().contains(name));
    notices[0].to_string()
}

fn forged(change: impl FnOnce(&mut Value)) -> String {
    let mut file: Value = serde_json::from_str(include_str!("format-1/floor-12.json")).unwrap();
    change(&mut file["data"]);
    error_message("run.json", &format::encode(&file["data"]).unwrap())
}

#[test]
fn a_run_that_lacks_any_resource_is_damaged() {
    let names = "map level kit ending progress bodies lighting tide thief command";
    for name in names.split(' ') {
        let error_message = forged(|data| {
            data["run"]["dungeon"]["resources"].as_object_mut().unwrap().remove(name).unwrap();
        });
        assert!(error_message.contains("the floor lacks"), "{error_message}");
    }
}

#[test]
fn a_run_with_a_value_that_play_cannot_bring_about_is_damaged() {
    let tile = json!({ "x": 1, "y": 1 });
    let flare_as_hunter = json!({ "beacon": tile, "kind": "flare", "grate": tile });
    for (path, value, cause) in [
        ("/practice", json!(13), "practice floor"),
        ("/kills/focus", json!(u32::MAX), "number of kills"),
        ("/log/0/text", json!("a".repeat(5000)), "line in its log"),
        ("/run/turn", json!(u64::MAX), "turn"),
        ("/run/dungeon/resources/level/number", json!(0), "number"),
        ("/run/dungeon/resources/level/ring/0/x", json!(-1), "tile in its level"),
        ("/run/dungeon/resources/kit/charges", json!(255), "kit"),
        ("/run/dungeon/resources/progress/kindled", json!(255), "progress"),
        ("/run/dungeon/resources/thief", json!(4_294_967_296_u64), "thief"),
        ("/run/dungeon/components/kind/2/0", json!("dragon"), "kind"),
        ("/run/dungeon/resources/level/hunters", json!([flare_as_hunter]), "hunter"),
        ("/run/dungeon/components/tile/2/0/y", json!(19), "tile"),
        ("/run/dungeon/components/light/6/0/radius", json!(6), "light"),
        ("/run/dungeon/components/mind/14/0/marks/0/shot/0", json!(i32::MIN), "mind"),
        ("/run/dungeon/components/blade/4/0/damage", json!(255), "blade"),
        ("/run/dungeon/outline/tables/17/off/0/0", json!("tile"), "switch"),
    ] {
        let error_message = forged(|data| *data.pointer_mut(path).expect(path) = value);
        assert!(error_message.contains(&format!("an impossible {cause}")), "{error_message}");
    }
}

#[test]
fn an_unknown_creature_in_a_run_or_a_profile_is_damage() {
    assert!(forged(|data| data["met"] = json!(["dragon"])).contains("there is no `dragon`"));
    for said in [json!({ "dies": "dragon" }), json!({ "twist": "dragons" })] {
        let mut line = said;
        (line["turn"], line["tone"]) = (json!(1), json!("plain"));
        assert!(forged(|data| data["log"] = json!([line])).contains("impossible line in its log"));
    }
    let profile = json!({ "history": [], "met": ["dragon"], "is_tutorial_done": false });
    let message = error_message("profile.json", &format::encode(&profile).unwrap());
    assert!(message.contains("there is no `dragon`"), "{message}");
}

#[test]
fn a_floor_that_lacks_a_component_which_a_system_edits_is_an_error() {
    fn without<T: Component>(kind: &str) -> String {
        let mut run = drawn_run("@*!W");
        let who = run.world_mut().actors_with::<Kind>().find(|it| it.kind.id() == kind).unwrap();
        run.world_mut().remove::<T>(who.entity).unwrap();
        let saved = serde_json::to_value(run).unwrap();
        Run::load(content::builtin(), saved).unwrap_err().to_string()
    }
    for message in [
        without::<Light>("thief"),
        without::<Facing>("thief"),
        without::<Light>("brazier"),
        without::<Light>("beacon"),
        without::<Facing>("warden"),
        without::<Health>("warden"),
        without::<Shot>("warden"),
    ] {
        assert!(message.contains("an impossible"), "{message}");
    }
}

#[test]
fn a_floor_with_components_added_or_removed_is_refused_or_plays_without_a_panic() {
    fn flip<T: Component>(world: &mut World, entity: Entity, component: T) {
        if world.remove::<T>(entity).is_err() {
            world.insert(entity, component).unwrap();
        }
    }
    let changes: [fn(&mut World, Entity); 16] = [
        |world, it| flip(world, it, Mind::default()),
        |world, it| flip(world, it, Health { current: 2, max: 2 }),
        |world, it| flip(world, it, Facing(Direction::West)),
        |world, it| flip(world, it, Light::Radius(2)),
        |world, it| flip(world, it, Fuse { turns_left: 3, length: 3 }),
        |world, it| flip(world, it, Lifetime(2)),
        |world, it| flip(world, it, Blade { damage: 1, sweeps: true }),
        |world, it| flip(world, it, Alternates { frenzy: 1 }),
        |world, it| flip(world, it, Pace(2)),
        |world, it| flip(world, it, Solid),
        |world, it| flip(world, it, Spills),
        |world, it| flip(world, it, Beacon),
        |world, it| flip(world, it, Boss),
        |world, it| flip(world, it, SeeksLight),
        |world, it| flip(world, it, Snuffs),
        |world, it| flip(world, it, Flying),
    ];
    let mut loaded = 0;
    for seed in 0..1000 {
        let (mut run, mut random) = (drawn_run("k~*.m ~.@!_ a*~.W s._Rg"), Random::new(seed, 0));
        let entities: Vec<Entity> = run.world_mut().query::<Entity>().collect();
        for _ in 0..2 {
            random.pick(&changes).unwrap()(run.world_mut(), random.pick(&entities).unwrap());
        }
        if let Ok(mut run) = Run::load(content::builtin(), serde_json::to_value(run).unwrap()) {
            loaded += 1;
            (0..40).for_each(|_| _ = run.play(any_command(&mut random)));
        }
    }
    assert!((200..900).contains(&loaded), "{loaded}");
}

#[test]
fn an_empty_deep_or_enormous_file_is_damaged() {
    for name in ["run.json", "profile.json"] {
        for (text, cause) in [
            (String::new(), "EOF"),
            ("[".repeat(100_000), "recursion limit"),
            ("[],".repeat(600_000), "far larger"),
            (" ".repeat(33 << 20), "far larger"),
        ] {
            assert!(error_message(name, text.as_bytes()).contains(cause), "{cause}");
        }
    }
}

#[test]
fn kills_too_many_to_count_stop_at_the_most() {
    let mut profile: Profile = format::decode(include_bytes!("format-1/profile.json")).unwrap();
    let kind = *profile.met.first().unwrap();
    profile.history.iter_mut().for_each(|record| _ = record.kills.insert(kind, u32::MAX));
    assert_eq!(Store::in_memory(profile).kills(kind), u32::MAX);
}
