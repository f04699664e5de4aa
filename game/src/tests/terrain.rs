use Direction::{East, West};

use super::*;
use crate::rules::Slant;

#[test]
fn a_brazier_is_pushed_and_spills_when_it_cannot_be() {
    let scene = fight("... @*. ...").play("e");
    assert_eq!(scene.objects("brazier"), drawn("... ..x ...", "x"));
    let scene = scene.play("e e").burns("..x ..x ..x");
    assert_eq!(scene.objects("brazier"), Tiles::NONE);
}

#[test]
fn fire_hurts_spreads_through_fuel_and_lasts_four_turns() {
    let scene = fight("@*# #\"# #\"# #+#").play("e").burns(".x# #x# #x# #.#");
    let scene = scene.play("e").burns(".x# #x# #x# #x#");
    assert_eq!((scene.health(), scene.terrain(1, 3)), (7, Terrain::Scorch));
    assert_eq!(scene.play("w").wait(3).burns("-").health(), 7);
}

#[test]
fn a_pit_kills_what_is_pushed_in_but_not_a_boss_or_the_thief() {
    assert!(fight("@k_").play("e").healths('k').is_empty());
    assert_eq!(fight("@W_").play("e").healths('W'), [7]);
    assert_eq!(fight("@_").refusal("e"), Some(Refusal::Pit));
    fight("@__.n").play("open wait wait").stands("@__.n");
}

#[test]
fn doors_block_light_until_a_human_opens_them() {
    fight("@+..").play("open").lights("oo..").play("e w").lights("oooo");
    assert_eq!(fight("@.+k").wait(1).terrain(2, 0), Terrain::OpenDoor);
    fight("@.+h").wait(3).stands("@.+h");
}

#[test]
fn bars_pass_light_and_shots_and_glass_passes_only_light() {
    assert_eq!(fight("@=a").play("open wait wait").lights("ooo").stands("@=a").health(), 7);
    assert_eq!(fight("@|a").play("open wait wait").lights("ooo").stands("@|a").health(), 8);
}

#[test]
fn shallows_drown_a_fuse_and_shards_crunch() {
    assert_eq!(fight("@~").refusal("charge:e"), Some(Refusal::Wet));
    assert_eq!(fight("@.~").play("charge:e e").objects("charge"), Tiles::NONE);
    assert_eq!(fight("@;").play("e").noises(), [3]);
}

#[test]
fn moss_glows_for_three_turns_after_a_step() {
    fight("@,...").play("e e").lights("ooo..").play("e").lights("-");
}

#[test]
fn a_flame_in_gas_starts_a_fuse_of_one_turn() {
    let lit = fight("@::.").play("e wait open wait");
    assert_eq!(
        lit.dungeon().blasts().map(|it| (it.turns_left, it.area)).collect::<Vec<_>>(),
        [(1, drawn("@xx.", "x"))]
    );
    assert_eq!(lit.clone().wait(1).health(), 5);
    assert_eq!(lit.play("w").health(), 8);
}

#[test]
fn vents_refill_every_eight_turns() {
    let scene = fight("@..:v:").play("flare:3,0").wait(6);
    assert_eq!(scene.dungeon().map().gas, Tiles::NONE);
    assert_eq!(scene.wait(1).dungeon().map().gas, drawn("...xxx", "x"));
}

#[test]
fn a_mirror_turns_a_beam_and_a_strike_flips_it() {
    let scene = sneak("#..# e./@ #..#", East).lights("#.o# .oo. #..#");
    let scene = scene.play("w").wait(7).lights("#..# .oo. #.o#");
    assert_eq!(scene.terrain(2, 1), Terrain::Mirror(Slant::Falling));
    sneak("#..# @/.e #..#", West).lights("#..# .oo. #o.#");
}

#[test]
fn a_screen_casts_a_shadow_and_can_be_pushed() {
    fight("@S..").play("open").lights("oo..").play("e").lights("ooo.");
    assert_eq!(fight("@S#").refusal("e"), Some(Refusal::Blocked));
}
