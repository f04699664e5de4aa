use super::*;
use crate::rules::{LAST_FLOOR, Outcome, Relic, WeaponOrder};

fn arena(map: &str) -> Scene {
    let mut blueprint = drawn_floor(map);
    blueprint.level.is_arena = true;
    Scene::on(blueprint)
}

#[test]
fn the_warden_takes_turns_to_sweep_and_to_shoot() {
    let weapon_order = |scene: &Scene| scene.dungeon().weapon_order(scene.body('W').actor).unwrap();
    let scene = arena(".... .@W. ....");
    assert_eq!(weapon_order(&scene), WeaponOrder::BladeThenShot);
    let scene = scene.play("open wait").marks(".x.. .x.. .x..").play("w");
    assert_eq!((scene.health(), weapon_order(&scene)), (8, WeaponOrder::ShotThenBlade));
    assert_eq!(scene.wait(1).marks(".... xx.. ....").play("n").health(), 7);
}

#[test]
fn the_warden_cannot_be_ambushed_calls_for_help_and_ends_with_both_weapons() {
    let scene = arena("@W#g #### g###").wounded('W', 8).play("e");
    assert_eq!(
        (scene.healths('W'), scene.healths('a'), scene.healths('k')),
        (vec![6], vec![2], vec![3])
    );
    let scene = arena("@W").wounded('W', 3).wait(2);
    assert_eq!(scene.health(), 5);
}

#[test]
fn a_boss_s_fall_heals_opens_the_stair_and_offers_three_relics() {
    let scene = arena(">@W").wounded('@', 2).wounded('W', 1).play("e");
    assert_eq!(scene.health(), 8);
    let relics = [Relic::Bullseye, Relic::Heel, Relic::Glass].map(|it| Some(Item::Relic(it)));
    assert_eq!(scene.dungeon().kit().offer.unwrap().items, relics);
    assert_eq!(scene.play("take:2 w").run.floor(), 2);
}

#[test]
fn the_troll_mother_moves_two_and_deals_two_until_light_stops_her() {
    assert_eq!(arena("@....M").wait(1).stands("@..M..").wait(2).health(), 6);
    arena("@.....M").play("open").wait(4).stands("@..M...");
    assert_eq!(arena("@M#").play("e").healths('M'), [12]);
}

#[test]
fn only_a_blast_hurts_the_troll_mother_and_each_wound_frees_two_moths() {
    let scene = arena("...@.M###g ########g#").play("open charge:e w w w");
    assert_eq!((scene.healths('M'), scene.bodies('m').len()), (vec![9], 2));
}

#[test]
fn an_arena_s_beacon_gives_a_charge_and_opens_no_stair() {
    let scene = arena("!@!#W").play("w w e e");
    assert_eq!(
        (scene.dungeon().kit().charges, scene.dungeon().progress().is_stair_open),
        (3, false)
    );
}

#[test]
fn the_false_sun_lights_all_but_shadows_and_moves_every_fourth_turn() {
    let scene = arena("F@S.1 ##... ##..2").lights("..ooo ##ooo ##ooo").wait(3);
    scene.stands("F@S.1 ##... ##...").wait(1).stands("F@S.. ##... ##..1");
    assert_eq!(arena("F@..1").wait(4).health(), 4);
    assert_eq!(arena("F.@1#").play("e").healths('1'), [1]);
}

#[test]
fn a_sun_lens_breaks_only_from_the_dark_and_takes_its_part_of_the_light() {
    assert_eq!(arena("F@..1").play("w").healths('F'), [3]);
    let scene = arena("F@S..1...F ########## ########## gggg######");
    let scene = scene.lights("..oooooooo").play("w w");
    assert_eq!((scene.healths('F'), scene.bodies('k').len()), (vec![3], 2));
    assert_eq!(scene.dungeon().lighting().lit & drawn("oooooooooo", "o"), drawn(".....ooooo", "o"));
}

#[test]
fn the_last_lens_ends_the_false_sun_and_the_last_stair_wins() {
    let mut blueprint = drawn_floor("F@S.1 #>### ##### .ggg.");
    (blueprint.level.is_arena, blueprint.level.number) = (true, LAST_FLOOR);
    let scene = Scene::on(blueprint).wounded('F', 1).play("w");
    assert!(scene.healths('1').is_empty());
    assert_eq!(scene.play("s").run.outcome(), Some(Outcome::Won));
}

#[test]
fn the_lamplighter_throws_a_flare_beside_the_thief_and_closes_in_until_the_next() {
    let scene = arena(".@.....L").wait(2);
    assert_eq!(scene.objects("flare"), drawn("x.......", "x"));
    scene.wait(1).stands(".@...L..");
}

#[test]
fn the_widow_must_be_struck_in_the_dark_and_dodged_in_the_light() {
    let full = arena("@V.").healths('V')[0];
    assert_eq!(
        [arena("@V.").play("open e").healths('V'), arena("@V.").play("e").healths('V')],
        [[full], [full - 1]]
    );
    let scene = arena(".@V").wait(1);
    assert_eq!([scene.clone().play("w").health(), scene.play("open w").health()], [6, 8]);
}

#[test]
fn the_glassblower_s_furnace_burns_for_five_turns_and_dies_for_five() {
    let scene = arena("@#B..").wait(4).lights("..ooo");
    assert_eq!(scene.body('B').countdown, Some(1));
    scene.wait(1).lights("-").wait(5).lights("..ooo");
}

#[test]
fn the_glassblower_s_run_stops_after_four_tiles() {
    let scene = arena("....@..B ........").wait(1).marks("...xxxx. ........");
    assert_eq!(scene.play("s").stands("...B.... ....@...").health(), 8);
}

#[test]
fn the_seed_chooses_a_boss_s_helpers() {
    let mut blueprint = drawn_floor("@W#g #### g###");
    (blueprint.level.is_arena, blueprint.level.helpers) = (true, 1);
    let scene = Scene::on(blueprint).wounded('W', 8).play("e");
    assert_eq!(
        (scene.bodies('i').len(), scene.bodies('h').len(), scene.bodies('a').len()),
        (1, 1, 0)
    );
}
