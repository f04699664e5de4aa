//! The deeds that feats and the score count.

use super::*;
use crate::rules::components::Mark;
use crate::rules::{Deed, Offset, Tally};

/// Lets an arbalest shoot at a lit thief, with another creature between them.
fn shot_through(map: &str) -> Scene {
    let mut scene = fight(map).play("open");
    let arbalest = scene.body('a').actor;
    scene.run.world_mut().edit::<Mind>(arbalest).marks[0] = Some(Mark::Shot(Offset(-2, 0)));
    scene.wait(1)
}

#[test]
fn each_trick_is_counted_when_it_is_done_and_not_otherwise() {
    let scenes = [
        (Deed::AmbushKill, sneak("@a.", Direction::East).play("e")),
        (Deed::PitKill, fight("@k_").play("e")),
        (Deed::FireKill, fight("@.=r").with("pitch-plus").play("pitch:3,0")),
        (Deed::Crossfire, shot_through("@ra")),
        (Deed::DoubleBlast, fight("...@.p .....p").play("charge:e w w w")),
        (Deed::StoneCover, shot_through("@ta")),
        (Deed::BlastedBeacon, fight("...@.!").play("charge:e w w w")),
        (Deed::DoubleDodge, fight("@k =a").with("flash").play("open wait flash")),
    ];
    for (index, (_, scene)) in scenes.iter().enumerate() {
        let counts = scenes.each_ref().map(|(deed, _)| scene.count(*deed));
        assert_eq!(
            counts,
            std::array::from_fn(|other| u32::from(other == index)),
            "{:?}",
            scenes[index].0
        );
    }
}

#[test]
fn a_stair_counts_the_turns_to_spare_a_clean_floor_and_a_last_heart() {
    let leave = |scene: Scene| {
        let scene = scene.play("w w e e s");
        [Deed::Descent, Deed::SpareTurn, Deed::CleanFloor, Deed::LastHeart]
            .map(|deed| scene.count(deed))
    };
    let on_floor_2 = |map| {
        let mut blueprint = drawn_floor(map);
        blueprint.level.number = 2;
        Scene::on(blueprint).alerted()
    };
    assert_eq!(leave(on_floor_2("!@! .>.")), [1, 56, 1, 0]);
    assert_eq!(leave(on_floor_2("!@! .>. .a.")), [1, 56, 0, 0]);
    assert_eq!(leave(fight("!@! .>.").wounded('@', 1)), [1, 56, 0, 1]);
}

#[test]
fn the_score_adds_up_deeds_and_rises_with_the_difficulty() {
    let mut tally = Tally::default();
    for (deed, times) in [
        (Deed::Descent, 12),
        (Deed::Boss, 3),
        (Deed::Chest, 2),
        (Deed::SpareTurn, 100),
        (Deed::Kill, 50),
    ] {
        tally.add(deed, times);
    }
    assert_eq!([tally.score(false, 1), tally.score(true, 1)], [2000, 3000]);
    assert_eq!([0, 5, 8].map(|difficulty| tally.score(true, difficulty)), [2250, 6000, 8250]);
}
