use Direction::{East, North, West};

use super::*;

#[test]
fn a_watchman_s_lamp_lights_a_cone_and_leaves_him_dark() {
    sneak("....... w.....@ .......", East).lights(".oooo.. .oooo.. .oooo..");
    assert!(sneak("w...@", East).wait(1).is_alert('w'));
}

#[test]
fn an_arbalest_steps_or_marks_but_not_both_and_reaches_six() {
    let scene = fight("@......a").play("open wait").stands("@.....a.").marks("-");
    assert_eq!(scene.wait(1).marks("xxxxxx..").wait(1).health(), 7);
}

#[test]
fn a_cutter_slips_round_to_a_dark_tile() {
    fight("*.k. ...@ ....").lights("ooo. ooo. oo..").wait(1).stands("*..k ...@ ....");
    fight("*.h. ...@ ....").wait(1).stands("*.h. ...@ ....");
}

#[test]
fn an_alert_cutter_puts_out_flares_and_braziers_within_two() {
    let scene = fight("@.=k=*").play("flare:1,0").lights("-");
    assert_eq!(scene.objects("flare"), Tiles::NONE);
    sneak("@.=k=*", East).play("flare:1,0").lights("oooooo");
}

#[test]
fn a_hound_senses_within_five_and_moves_two() {
    assert!(!sneak("@.....h", East).wait(1).is_alert('h'));
    sneak("@....h", East).wait(2).stands("@..h..");
}

#[test]
fn a_crier_counts_two_turns_and_calls_from_afar() {
    let scene = sneak("@.r..............k", East).play("open wait wait wait");
    assert!(scene.noises().is_empty());
    let scene = scene.wait(2).stands("@.r.............k.");
    assert_eq!(scene.noises(), [16]);
}

#[test]
fn a_sapper_lobs_a_charge_beside_the_thief_every_five_turns() {
    let scene = fight("....@...s").play("open wait").marks("...x.....").wait(1);
    assert_eq!(scene.objects("charge"), drawn("...x", "x"));
    assert!(!scene.clone().play("e e wait").body('s').mind.has_marked());
    assert!(scene.play("e e wait wait").body('s').mind.has_marked());
}

#[test]
fn a_lurker_finds_the_thief_in_the_dark_and_keeps_out_of_light() {
    assert!(sneak("@#......l", East).wait(1).is_alert('l'));
    assert_eq!(fight("@.l").wait(2).health(), 6);
    fight("@.....l").play("open").wait(4).stands("@...l..");
    fight("@.l...").play("open").wait(4).stands("@...l.");
}

#[test]
fn a_moth_flies_to_the_nearest_light_and_bursts() {
    sneak("@..._m", East).wait(2).stands("@..._m");
    let scene = sneak("@..._m", East).play("flare:2,0").wait(1).stands("@..m_.").marks("..xx_.");
    scene.wait(1).burns("..xx_.").stands("@..._.");
}

#[test]
fn a_lit_troll_is_stone_that_only_blasts_hurt() {
    assert_eq!(fight("@t").wait(2).health(), 6);
    let scene = fight("@t..").play("open").lights("oo..").wait(2).play("e").stands("@.t.");
    assert_eq!((scene.health(), scene.healths('t')), (8, vec![6]));
    assert_eq!(scene.play("charge:e").wait(3).healths('t'), [3]);
}

#[test]
fn a_troll_s_mark_stays_on_show_while_the_shutter_makes_it_stone() {
    let scene = fight("@t").wait(1).play("open").marks("x.");
    assert!(scene.dungeon().threats().all(|threat| threat.is_dormant));
}

#[test]
fn a_spitter_is_rooted_and_makes_its_victim_glow_four_turns() {
    let scene = fight("#@..p #.### #.###").wait(2).stands("#@..p").lights("#o");
    assert_eq!(scene.health(), 8);
    scene.play("s s wait").lights("#. #. #o").wait(1).lights("-");
}

#[test]
fn an_angler_stays_in_water_and_drags_the_thief_to_its_lure() {
    let scene = fight("@..~~n").play("open wait").stands("@..~n~").wait(2).stands("...@n~");
    assert_eq!(scene.play("close").lights("...ooo").health(), 7);
    fight("@.....~n").play("open").wait(4).stands("@.....n~");
}

#[test]
fn a_shroud_escorts_a_blade_and_cancels_the_light_round_it() {
    let scene = fight("..@k..d .......").play("open wait");
    assert_eq!(scene.body('d').actor.tile.x, 5);
    fight(".@kd ....").play("open").lights("oo.. oo..");
    assert_eq!(fight(".@kd ....").play("open wait w").health(), 6);
}

#[test]
fn a_pavise_cannot_be_struck_from_the_front() {
    assert_eq!(fight("@P.").play("e").stands("@P.").healths('P'), [4]);
    assert_eq!(fight("@P. ...").play("open wait se n").healths('P'), [2]);
}

#[test]
fn a_ram_runs_its_line_to_the_first_obstacle_and_breaks_glass() {
    let marked = fight("|.@..R ......").play("open wait").marks("|xxxx. ......");
    assert_eq!(marked.clone().wait(1).stands("|.@R.. ......").health(), 6);
    let dodged = marked.play("s").stands("|R.... ..@...");
    assert_eq!((dodged.health(), dodged.terrain(0, 0)), (8, Terrain::Shards));
}

#[test]
fn a_lens_turns_each_turn_and_raises_the_alarm() {
    let scene = sneak("... e.@", North).lights("o.. ...").wait(1).lights(".o. ...").wait(1);
    assert!(scene.noises().is_empty());
    assert_eq!(scene.lights("... .oo").wait(1).noises(), [8]);
    sneak("e.........@", East).lights(".oooooooo..");
    fight("@e.").play("e").stands("@.e");
}

#[test]
fn a_shade_can_be_hurt_only_while_unlit() {
    assert_eq!(fight("@x.").play("open e").healths('x'), [3]);
    assert_eq!(fight("@x.").play("e").healths('x'), [2]);
    assert!(sneak("x@", West).play("w").healths('x').is_empty());
}
