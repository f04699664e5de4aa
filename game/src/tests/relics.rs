use Direction::East;

use super::*;
use crate::rules::{Hunter, Kind};

#[test]
fn the_bullseye_is_a_beam_that_leaves_the_thief_dark() {
    let scene = sneak("@.....p.", East).with("bullseye").play("open e").lights("..ooooo.");
    assert!(scene.is_alert('p'));
}

#[test]
fn the_bullseye_turns_to_a_blade_so_that_a_sidestep_dodges_it() {
    let scene = fight("@k. ... ...").with("bullseye").wait(1).play("open s");
    assert_eq!(scene.health(), 8);
    assert!(!scene.dungeon().lighting().lit.contains(scene.dungeon().thief().tile));
}

#[test]
fn the_ember_heel_lights_the_tile_left_behind_and_makes_creatures_there_reel() {
    fight(".@...").with("heel").play("open wait close e").lights("oo...").wait(1).lights("-");
    fight(".@...").with("heel").play("wait e").lights("-");
    assert!(fight("K@...").with("heel").play("open wait close e").body('K').mind.is_reeling);
}

#[test]
fn the_burning_glass_sets_a_lit_victim_s_tile_alight() {
    fight("@p.").with("glass").play("e").burns("-");
    assert!(fight("@p.").with("glass").play("open e").burns("..x").healths('p').is_empty());
}

#[test]
fn the_black_cloak_shortens_sight_in_the_dark() {
    fight("@.=a").with("cloak").wait(1).marks("-");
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
fn the_thief_s_purse_takes_a_chest_s_second_item_before_the_choice() {
    let mut blueprint = drawn_floor("@$");
    blueprint.level.way.loot = Item::all().collect();
    let scene = Scene::on(blueprint).with("purse");
    let [first, second, _] = scene.dungeon().loot().unwrap();
    let scene = scene.play("e");
    let kit = scene.dungeon().kit();
    assert!(!kit.can_take(second.unwrap()));
    assert_eq!((kit.offer.unwrap().items[0], scene.count(Deed::Choice)), (first, 0));
}

#[test]
fn the_sapper_s_apron_turns_a_blast_into_a_push() {
    assert_eq!(fight("...@.").with("apron").play("charge:e").wait(3).stands(".@...").health(), 8);
}

#[test]
fn the_moth_crown_hides_the_lantern_from_moths_and_sets_them_on_foes() {
    sneak("@....m", East).with("crown").play("open").wait(3).stands("@....m");
    let scene = fight("@!....p").with("crown").play("e e").stands("@!m...p").wait(5);
    assert_eq!((scene.health(), scene.healths('p')), (8, vec![]));
}

#[test]
fn felt_slippers_silence_steps_and_strikes_and_pass_in_front_of_a_guard() {
    assert_eq!(fight("@~p.").with("slippers").play("e e").noises(), [0; 0]);
    let is_noticed = |scene: Scene| scene.play("w").is_alert('k');
    assert!(is_noticed(sneak("k.@", East)) && !is_noticed(sneak("k.@", East).with("slippers")));
}

#[test]
fn the_spiked_gauntlet_stops_a_pinned_blade_but_no_boss() {
    let health = |map: &str, relic| fight(map).with(relic).wait(1).play("e").health();
    assert_eq!(
        [health("@k#", "horn"), health("@k#", "gauntlet"), health("@L#", "gauntlet")],
        [6, 8, 6]
    );
}

#[test]
fn the_spiked_gauntlet_strikes_through_a_shield() {
    assert_eq!(fight("@P.").with("gauntlet").play("e").healths('P'), [3]);
}

#[test]
fn the_garrotte_ambushes_a_creature_that_lost_its_turn() {
    let health = |relic| fight("@K.").with("flash-plus").with(relic).play("flash e").healths('K');
    assert_eq!([health("horn"), health("garrotte")], [[4], [2]]);
}

#[test]
fn the_duellist_s_cape_makes_a_lit_blade_reel_and_sets_up_the_garrotte() {
    let scene = fight(".@K ...").with("cape").with("garrotte").play("open wait s wait").marks("-");
    assert!(scene.body('K').mind.is_reeling);
    assert_eq!(scene.play("ne").healths('K'), [2]);
}

#[test]
fn salamander_skin_spares_the_thief_and_doubles_fire_for_others() {
    let scene = fight("@e").with("salamander").with("pitch-plus").play("pitch:0,0");
    assert_eq!((scene.health(), scene.healths('e')), (8, vec![1]));
}

#[test]
fn the_tinderbox_kindles_at_once_and_the_powder_horn_then_gives_a_charge() {
    let scene = fight("@!").with("tinderbox").with("horn").play("e");
    assert_eq!((scene.dungeon().progress().kindled, scene.dungeon().kit().charges), (1, 3));
}

#[test]
fn the_tinderbox_spares_one_hunter_at_a_beacon_and_none_at_a_chest() {
    let mut blueprint = drawn_floor("!@$#...");
    let (kind, grate) = (Kind::new("cutter"), Tile { x: 5, y: 0 });
    let hunters = [0, 0, 2, 2].map(|x| Hunter { alarm: Tile { x, y: 0 }, kind, grate, delay: 0 });
    blueprint.level.hunters = hunters.into();
    let scene = Scene::on(blueprint).with("tinderbox");
    assert_eq!(["w", "e"].map(|step| scene.clone().play(step).bodies('k').len()), [1, 2]);
}

#[test]
fn the_wide_wick_widens_the_lantern_and_the_flare() {
    fight("@.....").with("wick").play("open").lights("ooooo.");
    fight("@........").with("wick").play("flare:4,0").lights(".ooooooo.");
}

#[test]
fn the_pilgrim_s_flask_heals_more_on_the_stair() {
    assert_eq!(fight("!@! .>.").with("flask").wounded('@', 3).play("w w e e s").health(), 5);
}

#[test]
fn bright_mail_turns_one_attack_between_goals_and_only_in_the_light() {
    let scene = fight("@..a").with("mail");
    assert_eq!(scene.clone().wait(2).health(), 7);
    let scene = scene.play("open").wait(2);
    assert_eq!([scene.health(), scene.wait(2).health()], [8, 7]);
}

#[test]
fn the_soot_mask_stops_shots_from_following_beyond_three() {
    let health = |map: &str| fight(map).with("mask").play("open wait s").health();
    assert_eq!([health("@..a ...."), health("@...a .....")], [7, 8]);
}

#[test]
fn the_corpse_candle_lights_where_a_creature_died_and_makes_its_neighbours_reel() {
    fight("@r..").with("candle").play("e").lights(".oo.").wait(1).lights("-");
    assert!(fight("@r. ..K").with("candle").play("e").body('K').mind.is_reeling);
}

#[test]
fn caltrops_wound_hunters_but_never_kill() {
    let scene = fight("@W#g #### g###").with("caltrops").wounded('W', 8).play("e");
    assert_eq!((scene.healths('a'), scene.healths('k')), (vec![1], vec![2]));
}

#[test]
fn the_stiletto_cuts_deeper_from_the_dark_into_the_light() {
    let health =
        |commands| fight("@R...").with("stiletto").with("bullseye").play(commands).healths('R');
    assert_eq!([health("e"), health("open e")], [[3], [2]]);
}
