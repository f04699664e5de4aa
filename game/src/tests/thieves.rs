//! The Snuffer, the Glazier and the Sapper. Every other scenario is played by the Linkboy.

use super::*;
use crate::rules::testing::Progress;
use crate::rules::{Hunter, Kind, LightControl, Setup, Thief};

fn calm(thief: Thief, map: &str) -> Scene {
    let mut blueprint = drawn_floor(map);
    blueprint.level.setup.thief = thief;
    blueprint.spawns.iter_mut().for_each(|(_, patrol)| patrol.facing = Direction::East);
    Scene::on(blueprint)
}

fn in_hand(scene: &Scene) -> u8 {
    let LightControl::Throw { in_hand, .. } = scene.dungeon().light_control() else { panic!() };
    in_hand
}

#[test]
fn the_snuffer_lights_a_blade_with_a_thrown_flame_and_stays_dark() {
    let scene = calm(Thief::Snuffer, "..@w..").alerted().wait(1);
    assert_eq!(scene.refusal("open"), Some(Refusal::Lanternless));
    assert_eq!(scene.clone().play("w").health(), scene.health() - 2);
    let scene = calm(Thief::Snuffer, "..@h..").alerted().wait(1).play("cast:2,0").lights("...ooo");
    assert_eq!((scene.run.turn(), in_hand(&scene)), (1, 2));
    assert_eq!(scene.clone().play("w").health(), scene.health());
}

#[test]
fn the_snuffer_runs_out_of_flames_and_a_goal_gives_them_back() {
    let scene = calm(Thief::Snuffer, "!@....").play("cast:2,0 cast:3,0 cast:4,0");
    assert_eq!(scene.refusal("cast:3,0"), Some(Refusal::NothingToThrow));
    assert_eq!(in_hand(&scene.play("w w")), 3);
}

#[test]
fn the_snuffer_steals_from_a_brazier_a_torch_a_lamp_a_fuse_and_her_own_flame() {
    for (map, first, theft) in [
        ("....#@*", "", "cast:1,0"),
        ("....#T# ....#@.", "", "cast:0,-1"),
        ("....#@w...", "", "cast:1,0"),
        ("....#@.", "charge:e", "cast:1,0"),
    ] {
        let mut scene = calm(Thief::Snuffer, map).play(first);
        scene.run.world_mut().resource_mut::<Progress>().flames_spent = 2;
        assert!(!scene.dungeon().lighting().lit.is_empty(), "{map}");
        assert_eq!(in_hand(&scene.play(theft).lights("-")), 2, "{map}");
    }
    let scene = calm(Thief::Snuffer, "@..").play("cast:1,0");
    assert_eq!([in_hand(&scene.clone()), in_hand(&scene.play("cast:1,0").lights("-"))], [2, 3]);
}

#[test]
fn flames_shrink_from_the_snuffer_and_spread_round_the_sapper() {
    calm(Thief::Snuffer, "*.....@").lights("oo.....");
    calm(Thief::Sapper, "*.....@").lights("oooo...");
}

#[test]
fn hunters_can_lose_the_snuffer_and_a_thief_in_felt_slippers() {
    let finds = |thief, relic| {
        let mut blueprint = drawn_floor("!@#....... #.#####.## #.#####.## #.......##");
        blueprint.level.setup.thief = thief;
        let (alarm, grate) = (Tile { x: 0, y: 0 }, Tile { x: 9, y: 0 });
        blueprint.level.hunters =
            vec![Hunter { alarm, kind: Kind::new("cutter"), grate, delay: 0 }];
        let awareness = Scene::on(blueprint).with(relic).play("w w wait").body('k').mind.awareness;
        matches!(awareness, Awareness::Alert { perceives: true, .. })
    };
    assert!(finds(Thief::Linkboy, "horn"));
    assert!(!finds(Thief::Snuffer, "horn") && !finds(Thief::Linkboy, "slippers"));
}

#[test]
fn the_tide_comes_later_for_the_snuffer() {
    let tide_turn = |thief| {
        let run = Run::new(content::builtin(), 1, 2, Setup { thief, ..Setup::default() });
        run.dungeon().level().tide_turn
    };
    assert_eq!(tide_turn(Thief::Snuffer), tide_turn(Thief::Linkboy) + 20);
}

#[test]
fn the_glazier_s_beam_keeps_its_aim_as_he_moves_and_never_lights_him() {
    let scene = calm(Thief::Glazier, "....@....").play("cast:e").lights(".....ooo.");
    let scene = scene.play("w").lights("....ooo..").play("cast:w").lights("ooo......");
    assert_eq!(scene.play("close").lights("-").run.turn(), 1);
}

#[test]
fn a_mirror_spreads_the_beam_round_the_glazier_and_stops_shots() {
    let scene = calm(Thief::Glazier, "..@..").play("mirror:1,0").lights("-");
    scene.play("cast:e").lights(".o.oo").play("cast:w").lights("oo...");
    let shot_at = |scene: Scene| scene.alerted().wait(1).play("mirror:1,0");
    let scene = shot_at(calm(Thief::Glazier, "@..a"));
    assert_eq!((scene.health(), scene.healths('a')), (7, vec![2]));
    assert_eq!(shot_at(calm(Thief::Glazier, "@..a").with("mirror-plus")).healths('a'), [1]);
}

#[test]
fn a_mirror_that_has_gone_leaves_its_tile_free() {
    let scene = calm(Thief::Glazier, "@.#").play("mirror:1,0");
    assert_eq!(scene.refusal("e"), Some(Refusal::Blocked));
    scene.wait(15).play("e").stands(".@#");
}

#[test]
fn the_sapper_pushes_but_never_wounds() {
    let healths = |scene: Scene| scene.play("e").healths('p');
    assert_eq!(healths(calm(Thief::Sapper, "@p#")), [2], "not even by ambush");
    assert_eq!(healths(calm(Thief::Sapper, "@p#").alerted()), [2]);
    assert!(healths(calm(Thief::Sapper, "@p_")).is_empty());
}

#[test]
fn a_squib_is_a_lamp_that_nobody_heeds_and_it_comes_back() {
    let scene = calm(Thief::Sapper, "@..k...").play("cast:2,0").lights("oooooo.");
    assert_eq!((in_hand(&scene), scene.refusal("cast:2,0")), (0, Some(Refusal::NothingToThrow)));
    let turns = scene.dungeon().blasts().next().unwrap().turns_left;
    let scene = scene.wait(turns.into());
    assert_eq!(
        (scene.healths('k'), in_hand(&scene), scene.dungeon().kit().charges),
        (vec![1], 1, 2)
    );
    assert_eq!(calm(Thief::Sapper, "@~").refusal("cast:1,0"), Some(Refusal::Wet));
}

#[test]
fn no_thief_is_offered_what_she_cannot_use() {
    for (thief, seed) in Thief::ALL.into_iter().cycle().zip(0..12) {
        let run = Run::new(content::builtin(), seed, 2, Setup { thief, ..Setup::default() });
        let (level, spurned) =
            (run.dungeon().level(), &content::builtin().templates[&thief.kind()].spurns);
        let later = level.ways_down.iter().flat_map(|way| &way.loot);
        assert!(
            level.prizes.iter().chain(&level.way.loot).chain(later).all(|it| !spurned.contains(it))
        );
        assert!(level.prizes.len() > 20);
    }
}
