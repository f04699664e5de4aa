//! What each tool's upgrade adds. The mirror's is in `thieves.rs`.

use super::*;

/// Returns the thief's health after a marked attack, with a tool and then with its upgrade.
fn health_after(map: &str, tool: &str, aim: &str) -> [u8; 2] {
    [tool.to_owned(), format!("{tool}-plus")]
        .map(|id| fight(map).with(&id).wait(1).play(&format!("{tool}{aim}")).health())
}

#[test]
fn the_star_shell_is_wider_and_lasts_twice_as_long() {
    fight("@........")
        .with("flare-plus")
        .play("flare:4,0")
        .wait(14)
        .lights(".ooooooo.")
        .wait(1)
        .lights("-");
}

#[test]
fn choking_smoke_a_thunder_clacker_and_a_white_flash_each_stop_an_unlit_blade() {
    for (tool, aim) in [("smoke", ":1,0"), ("clacker", ":0,0"), ("flash", "")] {
        assert_eq!(health_after("@k", tool, aim), [6, 8], "{tool}");
    }
}

#[test]
fn the_iron_shod_pole_stops_those_that_it_passes() {
    assert_eq!(health_after("@k.", "pole", ":2,0"), [6, 8]);
}

#[test]
fn the_barbed_hook_wounds_and_stops_its_catch() {
    let scene = fight("@..k").with("hook-plus").play("hook:e").stands("@k..").marks("-");
    assert_eq!(scene.healths('k'), [2]);
}

#[test]
fn burning_pitch_lands_alight() {
    fight("@....").with("pitch-plus").play("pitch:3,0").burns("..xxx");
}

#[test]
fn forge_bellows_push_three_tiles() {
    fight("@p....").with("bellows-plus").play("bellows:e").stands("@...p.");
}

#[test]
fn the_spare_lamp_leaves_the_thief_her_lantern() {
    let scene = fight("@.......").with("tripod-plus").play("tripod e e e e e e").lights("oooo....");
    scene.play("open").lights("oooooooo").wait(9).lights("...ooooo");
}

#[test]
fn the_brass_plunger_gives_a_charge() {
    assert_eq!(
        fight("..@.").with("plunger-plus").play("charge:e w plunger").dungeon().kit().charges,
        2
    );
}

#[test]
fn an_upgrade_is_offered_only_for_a_tool_that_is_held_and_makes_it_ready() {
    let scene = fight("@.").play("flare:1,0");
    let can_take =
        |scene: &Scene, id: &str| scene.dungeon().kit().can_take(id.to_owned().try_into().unwrap());
    assert!(can_take(&scene, "flare-plus") && !can_take(&scene, "smoke-plus"));
    let scene = scene.with("flare-plus");
    assert!(scene.refusal("flare:1,0").is_none() && !can_take(&scene, "flare-plus"));
}

#[test]
fn a_stout_heart_is_one_more_up_to_ten() {
    let scene = fight("@").wounded('@', 5).with("vessel").with("vessel");
    assert_eq!((scene.health(), scene.dungeon().kit().max_health), (7, 10));
    assert!(!scene.dungeon().kit().can_take(Item::Vessel));
}
