//! Awareness, ambushes and noise.

use Direction::{East, West};

use super::*;
use crate::rules::components::Patrol;

#[test]
fn the_lantern_alerts_whoever_it_lights_and_that_uses_their_turn() {
    let scene = sneak("@..k..a", East).play("open wait").stands("@..k..a");
    assert!(scene.is_alert('k') && !scene.is_alert('a'));
}

#[test]
fn a_cone_finds_a_thief_who_is_lit_within_eight_or_adjacent() {
    let is_seen = |map, facing, commands| sneak(map, facing).play(commands).is_alert('k');
    assert!(is_seen("@.......k", West, "open wait"));
    assert!(!is_seen("@........k", West, "open wait"));
    assert!(!is_seen("@....#..k", West, "open wait"));
    assert!(!is_seen("@.k", West, "wait"));
    assert!(is_seen("@k", West, "wait"));
    assert!(!is_seen("@k", East, "wait"));
}

#[test]
fn the_cone_that_is_shown_is_the_cone_that_notices() {
    let room = "....... ...#... ..k.... ....... .......";
    for tile in drawn(room, ".").iter() {
        let mut blueprint = drawn_floor(&format!("{room} @######"));
        (blueprint.start, blueprint.spawns[0].1.facing) = (tile, East);
        let scene = Scene::on(blueprint);
        let is_watched = scene.dungeon().watched_by(scene.body('k').actor).contains(tile);
        assert_eq!(scene.play("flare:0,0").is_alert('k'), is_watched, "{tile:?}");
    }
}

#[test]
fn an_ambush_deals_three_with_no_push_and_no_noise() {
    let scene = sneak("@t..", East).play("e").stands("@t..");
    assert_eq!((scene.healths('t'), scene.noises()), (vec![3], vec![]));
    assert!(scene.is_alert('t'), "it survived");
}

#[test]
fn an_alert_creature_perceives_within_three_or_within_eight_if_the_thief_is_lit() {
    let is_aiming = |map, commands| fight(map).play(commands).body('a').mind.has_marked();
    assert!(is_aiming("@..a", "wait"));
    assert!(!is_aiming("@....a", "wait"));
    assert!(is_aiming("@....a", "open wait"));
}

#[test]
fn a_creature_that_has_lost_the_thief_searches_four_turns_and_goes_back() {
    let mut scene = fight("@###### ##....k");
    let last_seen = Tile { x: 3, y: 1 };
    for mind in scene.run.world_mut().query_mut::<&mut Mind>() {
        mind.awareness = Awareness::Alert { last_seen, perceives: false };
    }
    let scene = scene.wait(3).stands("@###### ##.k...");
    assert_eq!(scene.body('k').mind.awareness, Awareness::Searching { tile: last_seen, turns: 4 });
    scene.wait(4).stands("@###### ##.k...").wait(3).stands("@###### ##....k");
}

#[test]
fn a_patrol_walks_to_and_fro() {
    let mut blueprint = drawn_floor("@#### ##k..");
    blueprint.spawns[0].1 = Patrol { next: Tile { x: 4, y: 1 }, ..blueprint.spawns[0].1 };
    Scene::on(blueprint).wait(2).stands("@#### ##..k").wait(3).stands("@#### ##k..");
}

#[test]
fn noise_spreads_by_walking_distance() {
    let is_searching = |map| {
        let scene = sneak(map, East).play("e");
        matches!(scene.body('k').mind.awareness, Awareness::Searching { .. })
    };
    assert!(is_searching("@~..k"));
    assert!(!is_searching("@~...k"));
    assert!(!is_searching("@~#k ..#. ...."));
    assert_eq!(fight("@k.").play("e").noises(), [4]);
    assert_eq!(fight("@!").play("e e").noises(), [8]);
    assert_eq!(fight("....@.").play("charge:e w w w").noises(), [10]);
}

#[test]
fn a_preview_and_a_bot_know_nothing_of_unseen_creatures() {
    let scene = fight("@.a#k");
    let known: Vec<_> =
        scene.dungeon().as_known().creatures().map(|it| String::from(it.0.kind)).collect();
    assert_eq!(known, ["arbalest"]);
}

#[test]
fn a_preview_keeps_the_visible_light_of_an_unseen_lamp() {
    let scene = sneak("w#. .#. ..@", Direction::South);
    assert!(!scene.dungeon().is_visible(scene.body('w').actor));
    let (after, _) = scene.run.preview(Command::Shutter { is_open: false }).unwrap();
    assert_eq!(after.lighting().lit, drawn("... o.. oo.", "o"));
}
