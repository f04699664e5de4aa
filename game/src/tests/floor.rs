//! Charges, beacons, the stair, the tide and the thief's health.

use super::*;
use crate::rules::{Cause, Hunter, Kind, Outcome, Relic, Setup, Tool};

#[test]
fn a_charge_goes_off_after_three_more_actions() {
    let scene = fight("@.%").play("charge:e wait wait").lights("oo#");
    assert_eq!((scene.health(), scene.dungeon().kit().charges), (8, 1));
    let scene = scene.wait(1);
    assert_eq!((scene.health(), scene.terrain(2, 0)), (5, Terrain::Scorch));
    assert_eq!(scene.play("charge:e").refusal("charge:e"), Some(Refusal::NoCharges));
}

#[test]
fn a_charge_can_be_pushed_and_kindles_a_beacon() {
    let scene = fight("@..!").play("charge:e e");
    assert_eq!(scene.objects("charge"), drawn("..x.", "x"));
    let scene = scene.wait(2);
    assert_eq!((scene.health(), scene.dungeon().progress().kindled), (8, 1));
}

#[test]
fn one_blast_sets_off_another() {
    let scene = fight("..@. ....").play("charge:e charge:se w");
    assert!(scene.dungeon().blasts().all(|blast| blast.turns_left == 1), "and both counts say so");
    let scene = scene.play("w");
    assert_eq!((scene.noises(), scene.objects("charge")), (vec![10, 10], Tiles::NONE));
}

#[test]
fn humans_step_out_of_a_marked_blast_and_beasts_do_not() {
    let after = |map| sneak(map, Direction::East).play("charge:e w w w");
    assert_eq!(after("...@.k..").healths('k'), [3]);
    assert_eq!(after("...@.R..").healths('R'), [1]);
}

#[test]
fn kindling_takes_two_actions_in_a_row_and_recharges_tools() {
    let kindled = |commands| fight("@!").play(commands).dungeon().progress().kindled;
    assert_eq!(["kindle", "kindle wait kindle", "e open kindle"].map(kindled), [0, 0, 1]);
    let scene = fight("@!").play("flare:0,0");
    assert_eq!(scene.refusal("flare:0,0"), Some(Refusal::Spent));
    let scene = scene.play("e e");
    assert_eq!((scene.refusal("flare:0,0"), scene.refusal("e")), (None, Some(Refusal::Blocked)));
}

#[test]
fn a_beacon_blazes_for_four_turns_and_then_sinks() {
    fight("@!.....").play("e e wait wait").lights("oooooo.").wait(1).lights("ooo....");
}

#[test]
fn a_beacon_calls_its_own_hunters_who_always_know_where_the_thief_is() {
    let mut blueprint = drawn_floor("!@!#..... ...#..... .........");
    let (kind, grate) = (Kind::new("cutter"), Tile { x: 8, y: 0 });
    blueprint.level.hunters = vec![Hunter { alarm: Tile { x: 2, y: 0 }, kind, grate, delay: 0 }];
    let scene = Scene::on(blueprint).play("w w").stands("!@!#..... ...#..... .........");
    let scene = scene.play("e e").stands("!@!#....k ...#..... .........").play("sw").wait(9);
    assert_eq!(scene.body('k').actor.tile.steps_to(scene.thief()), 1);
}

#[test]
fn two_beacons_open_the_stair_which_heals_and_gives_a_charge() {
    let scene = fight("!@! .>.").wounded('@', 3).play("w w s n");
    assert_eq!(scene.run.floor(), 1);
    let scene = scene.play("e e s");
    assert_eq!((scene.run.floor(), scene.health(), scene.dungeon().kit().charges), (2, 4, 3));
}

#[test]
fn the_third_beacon_offers_a_prize_that_must_be_chosen() {
    let scene = fight("!@! .!.").wounded('@', 3).play("w w e e s s");
    let items = [Item::Tool(Tool::Smoke), Item::Tool(Tool::Hook), Item::Healing].map(Some);
    assert_eq!(scene.dungeon().kit().offer.unwrap().items, items);
    assert_eq!(scene.refusal("wait"), Some(Refusal::MustChoose));
    assert_eq!(scene.clone().play("take:3 wait").health(), 5);
    assert_eq!(scene.play("take:1").refusal("smoke:0,0"), None);

    let full = fight("!@! .!.").with("smoke").with("hook").play("w w e e s s");
    assert_eq!(full.dungeon().kit().offer.unwrap().items[0], Some(Item::Relic(Relic::Bullseye)));
}

#[test]
fn a_run_starts_with_the_flare_and_a_choice_that_can_wait() {
    let mut run = Run::new(content::builtin(), 1, 1, Setup::default());
    run.play(Command::Wait).unwrap();
    run.play(Command::Take(1)).unwrap();
    let kit = run.dungeon().kit();
    assert_eq!((run.dungeon().health(), kit.charges, kit.ready_tools().count()), (8, 2, 2));
    assert!(kit.slot(Tool::Flare).is_some() && kit.offer.is_none());
}

#[test]
fn the_tide_spreads_a_step_every_two_turns_and_hurts_only_the_thief() {
    let scene = sneak("p=@.......", Direction::West).play("e e e e e e e").wait(52);
    assert_eq!(scene.dungeon().tide(), Tiles::NONE);
    let scene = scene.wait(1);
    assert_eq!(scene.dungeon().tide(), drawn("..x.......", "x"));
    let scene = scene.wait(14);
    assert_eq!((scene.dungeon().tide().len(), scene.health()), (10, 8));
    let scene = scene.wait(8);
    assert_eq!(
        (scene.run.outcome(), scene.healths('p')),
        (Some(Outcome::Lost(Cause::Tide)), vec![2])
    );
}
