//! Each twist, on a generated floor or a drawn one.

use super::*;
use crate::rules::components::Patrol;
use crate::rules::testing::attempts;
use crate::rules::{Kind, Objective, Random, Setup, Way};

/// Makes ten Kindle floors of the Gaol with a twist, or with none for "".
fn floors(twist: &str) -> Vec<Blueprint> {
    let twist = Some(twist.to_owned()).filter(|id| !id.is_empty());
    let (way, mut random) =
        (Way { objective: Some(Objective::Kindle), twist, ..Way::default() }, Random::new(1, 0));
    attempts(content::builtin(), 1, 2, &way, "grid", Setup::default(), &mut random)
        .flatten()
        .take(10)
        .collect()
}

fn total(twist: &str, count: impl Fn(Blueprint) -> usize) -> usize {
    floors(twist).into_iter().map(count).sum()
}

fn twisted(twist: &str, map: &str) -> Scene {
    let mut blueprint = drawn_floor(map);
    blueprint.level.way.twist = Some(twist.to_owned());
    Scene::on(blueprint)
}

fn lit_tiles(floor: Blueprint) -> usize {
    let dungeon = Scene::on(floor).dungeon().as_known();
    (dungeon.lighting().lit - dungeon.sight()).len()
}

fn count_of(id: &str) -> impl Fn(Blueprint) -> usize {
    move |floor| floor.spawns.iter().filter(|(kind, _)| *kind == Kind::new(id)).count()
}

#[test]
fn in_a_blackout_no_torch_or_brazier_burns() {
    twisted("blackout", "@..*..").lights("-");
    assert_eq!(total("blackout", |floor| floor.map.torches().count()), 0);
    assert!(total("", |floor| floor.map.torches().count()) > 10);
}

#[test]
fn a_floodlit_floor_is_far_brighter() {
    assert!(2 * total("floodlit", lit_tiles) > 3 * total("", lit_tiles));
}

#[test]
fn kennels_hold_three_loose_hounds() {
    assert!(floors("kennels").into_iter().map(count_of("hound")).all(|hounds| hounds >= 3));
}

#[test]
fn an_early_tide_comes_sooner() {
    let turns = |twist| total(twist, |floor| floor.level.tide_turn as usize) / 10;
    assert!((25..=45).contains(&(turns("") - turns("early-tide"))));
}

#[test]
fn a_powder_store_s_kegs_become_charges_when_struck_blasted_or_burnt() {
    assert_eq!(total("powder-store", count_of("keg")), 60);
    let scene = fight("@q...").play("e");
    assert_eq!((scene.objects("charge"), scene.objects("keg")), (drawn("..x", "x"), Tiles::NONE));
    assert_eq!(fight("...@.q").play("charge:e w w w").objects("charge"), drawn(".....x", "x"));
    assert_eq!(
        fight("@..q").with("pitch-plus").play("pitch:3,0").objects("charge"),
        drawn("...x", "x")
    );
}

#[test]
fn sleepers_see_and_sense_nothing_until_noise_or_the_lantern_wakes_them() {
    let scene = twisted("sleepers", "@*.h.").wait(3);
    assert!(!scene.is_alert('h') && scene.dungeon().watched_by(scene.body('h').actor).is_empty());
    assert!(scene.play("open wait").is_alert('h'));
    assert!(twisted("sleepers", "@~..h").play("e wait").is_alert('h'));
}

#[test]
fn a_draught_shortens_every_flame_s_reach_and_life() {
    twisted("draught", "@.....*...").play("open").lights("ooo..ooo..");
    twisted("draught", "@.....").play("flare:3,0 wait wait").lights("..ooo.").wait(1).lights("-");
}

#[test]
fn at_a_change_of_guard_the_guards_walk_far() {
    let is_long = |(_, patrol): &&(Kind, Patrol)| patrol.next.steps_to(patrol.after) > 9;
    let walkers = |twist| total(twist, |floor| floor.spawns.iter().filter(is_long).count());
    assert!(walkers("") == 0 && walkers("change-of-guard") > 10);
}
