//! The rule that each difficulty adds, and that the one before it lacks.

use super::*;
use crate::rules::testing::generate_floor;
use crate::rules::{Hunter, Kind, MAX_DIFFICULTY, Setup};

fn at(difficulty: u8, map: &str) -> Scene {
    let mut blueprint = drawn_floor(map);
    blueprint.level.setup.difficulty = difficulty;
    Scene::on(blueprint).alerted()
}

/// Measures something at the difficulty before `step`, at `step`, and at the hardest.
fn around<T>(step: u8, measure: impl Fn(u8) -> T) -> [T; 3] {
    [step - 1, step, MAX_DIFFICULTY].map(measure)
}

/// Adds up something over ten generated floors.
fn total(difficulty: u8, count: impl Fn(&Blueprint) -> usize) -> usize {
    let setup = Setup { difficulty, ..Setup::default() };
    (0..10).map(|seed| count(&generate_floor(content::builtin(), seed, 6, 0, setup))).sum()
}

#[test]
fn gentle_calls_fewer_hunters_and_its_stairs_heal_more() {
    let health = |difficulty| at(difficulty, "!@! .>.").wounded('@', 2).play("w w e e s").health();
    assert_eq!([0, 1].map(health), [5, 3]);
    let [gentle, standard] = [0, 1].map(|it| total(it, |floor| floor.level.hunters.len()));
    assert!(4 * gentle < 3 * standard, "{gentle} and {standard}");
}

#[test]
fn a_second_wave_is_shown_at_its_grates_and_enters_after_its_count() {
    let is_late = |hunter: &&Hunter| hunter.delay > 0;
    let late =
        |difficulty| total(difficulty, |floor| floor.level.hunters.iter().filter(is_late).count());
    assert_eq!(around(2, |it| late(it) > 0), [false, true, true]);

    let mut blueprint = drawn_floor("@!#.");
    let (alarm, grate) = (Tile { x: 1, y: 0 }, Tile { x: 3, y: 0 });
    blueprint.level.hunters = vec![Hunter { alarm, kind: Kind::new("hound"), grate, delay: 3 }];
    let scene = Scene::on(blueprint).play("e e wait").stands("@!#.");
    assert_eq!(
        Vec::from_iter(scene.dungeon().due_hunters().map(|(at, due)| (at, due.turns))),
        [(grate, 1)]
    );
    scene.wait(1).stands("@!#h");
}

#[test]
fn wick_cutters_put_out_flares_whatever_their_kind() {
    let burns = |difficulty| !at(difficulty, "@..h").play("flare:2,0").objects("flare").is_empty();
    assert_eq!(around(3, burns), [true, false, false]);
}

#[test]
fn a_shadow_clad_blade_can_be_wounded_only_in_the_light() {
    let health = |difficulty, light| at(difficulty, "@k#").play(light).play("e").healths('k')[0];
    assert_eq!(around(4, |it| health(it, "close")), [1, 3, 3]);
    assert_eq!(health(4, "open"), 1);
    assert_eq!(at(4, "@x.").play("e").healths('x'), [2], "or nothing could wound a Shade");
}

#[test]
fn deep_wounds_come_only_from_attacks_that_follow() {
    let lost = |difficulty, map, light| 8 - at(difficulty, map).play(light).wait(2).health();
    assert_eq!(
        around(5, |it| [lost(it, "@k", "close"), lost(it, "@.a", "open")]),
        [[2, 1], [3, 2], [3, 2]]
    );
    assert_eq!([lost(5, "@k", "open"), lost(5, "@.a", "close")], [1, 1]);
}

#[test]
fn alarmed_chests_have_hunters_who_come_when_they_are_opened() {
    let alarmed = |floor: &Blueprint| {
        let chest = floor.spawns.iter().find(|(kind, _)| *kind == Kind::CHEST).unwrap().1.after;
        usize::from(floor.level.hunters.iter().any(|hunter| hunter.alarm == chest))
    };
    assert_eq!(around(6, |it| total(it, alarmed)), [0, 10, 10]);
    let mut blueprint = drawn_floor("@$#.");
    let (alarm, grate) = (Tile { x: 1, y: 0 }, Tile { x: 3, y: 0 });
    blueprint.level.hunters = vec![Hunter { alarm, kind: Kind::new("hound"), grate, delay: 0 }];
    Scene::on(blueprint).play("e").stands("@.#h");
}

#[test]
fn a_spring_tide_comes_twenty_turns_sooner() {
    let [before, spring, _] = around(7, |it| total(it, |floor| floor.level.tide_turn as usize));
    assert_eq!(before - spring, 10 * 20);
}

#[test]
fn lamp_bearers_light_the_thief_that_they_aim_at() {
    let follows =
        |difficulty| at(difficulty, "@..a").wait(1).dungeon().threats().next().unwrap().follows;
    assert_eq!([7, 8].map(follows), [false, true]);
}
