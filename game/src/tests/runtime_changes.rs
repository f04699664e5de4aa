//! The rules read an entity's components, which can change in play, and never its template.

use super::*;
use crate::rules::components::{Light, Shot, Summons};
use crate::rules::{Kind, Missile};

#[test]
fn a_boss_calls_the_helpers_that_its_component_lists() {
    const HOUND: [Kind; 1] = [Kind::new("hound")];
    let mut scene = fight("@W#g");
    let warden = scene.body('W').actor;
    *scene.run.world_mut().edit(warden) = Summons { at: &[7], kinds: &HOUND };
    assert_eq!(scene.play("e").healths('h'), [2]);
}

#[test]
fn a_shot_that_has_gained_a_glow_flies_as_a_glob() {
    let mut scene = fight("@..a");
    let arbalest = scene.body('a').actor;
    scene.run.world_mut().edit::<Shot>(arbalest).glow = 2;
    let is_glob = |event: &Event| matches!(event, Event::Shot { missile: Missile::Glob, .. });
    assert!(scene.wait(2).events.iter().any(is_glob));
}

#[test]
#[should_panic(expected = "Shot`")]
fn editing_a_missing_component_panics_and_names_it() {
    let mut scene = fight("@k");
    let cutter = scene.body('k').actor;
    scene.run.world_mut().edit::<Shot>(cutter);
}

#[test]
#[should_panic(expected = "Light`")]
fn switching_a_missing_component_panics_and_names_it() {
    let mut scene = fight("@k");
    let cutter = scene.body('k').actor;
    scene.run.world_mut().switch::<Light>(cutter, true);
}
