use Direction::East;

use super::*;

#[test]
fn the_bullseye_is_a_beam_that_leaves_the_thief_dark() {
    let scene = sneak("@.....p.", East).with("bullseye").play("open e").lights("..ooooo.");
    assert!(scene.is_alert('p'));
}

#[test]
fn the_ember_heel_lights_the_tile_left_behind() {
    fight(".@...").with("heel").play("open wait close e").lights("oo...").wait(1).lights("-");
    fight(".@...").with("heel").play("wait e").lights("-");
}

#[test]
fn the_burning_glass_sets_a_lit_victim_s_tile_alight() {
    fight("@p.").with("glass").play("e").burns("-");
    assert!(fight("@p.").with("glass").play("open e").burns("..x").healths('p').is_empty());
}

#[test]
fn the_black_cloak_shortens_sight_in_the_dark_and_costs_a_heart() {
    let scene = fight("@.=a").with("cloak").wait(1).marks("-");
    assert_eq!((scene.health(), scene.dungeon().kit().max_health), (7, 7));
    fight("@.=a").wait(1).marks("xxx");
}

#[test]
fn the_mirror_buckler_returns_one_shot_between_beacons() {
    let scene = fight("!@..a").with("buckler").play("open wait wait");
    assert_eq!((scene.health(), scene.healths('a')), (8, vec![1]));
    let scene = scene.wait(2);
    assert_eq!(scene.health(), 7);
    assert!(scene.play("w w wait wait").healths('a').is_empty());
}

#[test]
fn the_iron_shoulder_pushes_two_and_hurts_the_blocker() {
    fight("@p...").with("shoulder").play("e").stands("@..p.");
    assert_eq!(fight("@kk").with("shoulder").play("e").healths('k'), [1, 2]);
}

#[test]
fn the_dancer_s_knife_cuts_a_lit_creature_in_passing() {
    assert_eq!(fight("@p ..").with("knife").play("open s").healths('p'), [1]);
    assert_eq!(fight("@p ..").with("knife").play("s").healths('p'), [2]);
}

#[test]
fn the_thief_s_purse_recharges_a_tool_for_the_first_ambush_kill() {
    let scene = sneak("....@k. .....k.", East).with("purse").play("flare:-4,0 e");
    assert_eq!(scene.play("flare:-4,0 se").refusal("flare:-4,0"), Some(Refusal::Spent));
}

#[test]
fn the_sapper_s_apron_turns_a_blast_into_a_push_and_hastens_the_tide() {
    assert_eq!(fight("...@.").with("apron").play("charge:e").wait(3).stands(".@...").health(), 8);
    let tide_turn = |scene: Scene| scene.play("w w e e s").dungeon().level().tide_turn;
    assert_eq!(tide_turn(fight("!@! .>.").with("apron")) + 10, tide_turn(fight("!@! .>.")));
}

#[test]
fn the_moth_crown_hides_the_lantern_from_moths_and_sets_them_on_foes() {
    sneak("@....m", East).with("crown").play("open").wait(3).stands("@....m");
    let scene = fight("@!....p").with("crown").play("e e").stands("@!m...p").wait(5);
    assert_eq!((scene.health(), scene.healths('p')), (8, vec![]));
}
