use Direction::East;

use super::*;

#[test]
fn a_flare_lights_radius_two_for_eight_turns() {
    fight("@.......").play("flare:4,0").wait(6).lights("..ooooo.").wait(1).lights("-");
    assert_eq!(fight("@|..").refusal("flare:3,0"), Some(Refusal::OutOfReach));
}

#[test]
fn smoke_blocks_sight_and_light_for_five_turns() {
    let scene = fight("@....=a").with("smoke").play("open smoke:2,0").lights("o").wait(3);
    assert!(!scene.dungeon().is_visible(scene.body('a').actor));
    let scene = scene.marks("-").wait(1).lights("oooo");
    assert!(scene.dungeon().is_visible(scene.body('a').actor));
}

#[test]
fn the_hook_pulls_the_first_body_on_a_line() {
    sneak("@...p.", East).with("hook").play("hook:e").stands("@p....");
    assert!(sneak("@._.p", East).with("hook").play("hook:e").healths('p').is_empty());
    assert_eq!(fight("@cp").with("hook").refusal("hook:e"), Some(Refusal::NoTarget));
    let scene = fight("@...! .....").with("hook");
    assert_eq!(
        [scene.refusal("hook:e"), scene.refusal("hook:2,1")],
        [Refusal::NoTarget, Refusal::NotInLine].map(Some)
    );
}

#[test]
fn the_clacker_draws_creatures_two_turns_later() {
    let scene = sneak("@.........k", East).with("clacker").play("clacker:5,0 wait");
    assert!(scene.noises().is_empty());
    scene.wait(3).stands("@.......k..");
}

#[test]
fn the_pole_jumps_over_anything_but_walls() {
    sneak("@_=.", East).with("pole").play("pole:3,0").stands("._=@");
    let scene = fight("@#... .....").with("pole");
    assert_eq!(
        [scene.refusal("pole:2,0"), scene.refusal("pole:0,1")],
        [Refusal::Blocked, Refusal::OutOfReach].map(Some)
    );
}

#[test]
fn flash_powder_costs_lit_creatures_their_marks_and_a_turn() {
    let marked = fight("@k").with("flash").wait(1);
    assert_eq!(marked.clone().play("flash").health(), 6);
    let dazzled = marked.clone().play("open flash").marks("-");
    assert!(dazzled.body('k').mind.is_dazed);
    assert!(dazzled.wait(1).marks("-").wait(1).body('k').mind.has_marked());
}

#[test]
fn pitch_is_laid_in_a_cross_and_burns_on_water() {
    let scene = fight("#.~.# @*~~~ #.~.#").with("pitch").play("pitch:3,0");
    assert_eq!(scene.dungeon().map().pitch, drawn("#..x# ..xxx #..x#", "x"));
    fight("@*# #~# #~# #~#").with("pitch").play("pitch:1,0 e").burns("xx# #x# #.# #.#");
}

#[test]
fn bellows_push_a_cone_and_put_out_braziers() {
    let scene = sneak(".*.. @pp. ....", East).with("bellows").play("bellows:e");
    assert_eq!(scene.stands(".... @.pp ....").lights("-").objects("brazier"), drawn("..x.", "x"));
}

#[test]
fn the_tripod_holds_the_lantern_until_the_thief_steps_back_onto_it() {
    let scene = fight("@......").with("tripod").play("tripod e e e e").lights("oooo...");
    assert_eq!(scene.refusal("open"), Some(Refusal::NoLantern));
    scene.play("w w w w e").lights("ooooo..").play("close").lights("-");
}

#[test]
fn the_plunger_sets_off_every_charge_in_sight() {
    let scene = sneak("@..R", East).with("plunger");
    assert_eq!(scene.refusal("plunger"), Some(Refusal::NoTarget));
    assert_eq!(scene.play("charge:e e plunger").healths('R'), [1]);
}

#[test]
fn a_direction_takes_the_pole_to_the_nearest_landing() {
    fight("@....").with("pole").play("pole:e").stands("..@..");
    fight("@._..").with("pole").play("POLE:E").stands(".._@.");
    assert_eq!(fight("@.__.").with("pole").refusal("pole:e"), Some(Refusal::Blocked));
}

#[test]
fn a_direction_throws_as_far_as_the_tool_can_go() {
    let landing = |map| fight(map).command("flare:e").to_string();
    assert_eq!(
        ["@.......", "@...#...", "@._"].map(landing),
        ["flare:5,0", "flare:3,0", "flare:1,0"]
    );
    assert_eq!(fight("@#.").refusal("flare:e"), Some(Refusal::Blocked));
    assert!("flash:e".parse::<ScriptCommand>().is_err());
}
