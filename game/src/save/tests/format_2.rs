//! Saves that format 2 wrote. Every later version must open them, so never regenerate them.

use super::Sandbox;
use crate::bots::{Bot, BotKind};
use crate::rules::{Deed, Kind, Objective, Setup, Thief, Tool};

#[test]
fn a_run_of_each_thief_and_objective_opens_and_plays_to_its_end() {
    use {Objective::*, Thief::*};
    for (file, thief, difficulty, objective, twist, creatures) in [
        (include_str!("format-2/floor-2.json"), Linkboy, 0, Kindle, "sleepers", 9),
        (include_str!("format-2/floor-5.json"), Snuffer, 8, Snuff, "sleepers", 12),
        (include_str!("format-2/floor-7.json"), Glazier, 3, Carry, "kennels", 11),
        (include_str!("format-2/floor-10.json"), Sapper, 5, Lift, "sleepers", 32),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("run.json", file);
        let mut store = sandbox.open();
        assert_eq!(store.take_notices(), []);
        let mut run = store.saved().unwrap().run().clone();
        let way = &run.dungeon().level().way;
        assert_eq!((run.setup(), run.turn()), (Setup { thief, difficulty }, 30));
        assert_eq!((way.objective, way.twist.as_deref()), (Some(objective), Some(twist)));
        assert_eq!(run.dungeon().creatures().count(), creatures);

        let mut bot = Bot::new(BotKind::Novice, 0);
        while run.outcome().is_none() {
            run.play(bot.choose(&run)).unwrap();
        }
    }
}

#[test]
fn a_boss_fight_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("run.json", include_str!("format-2/floor-8.json"));
    let run = sandbox.open().saved().unwrap().run().clone();
    assert_eq!((run.floor(), run.turn(), run.dungeon().creatures().count()), (8, 9, 3));
    assert_eq!(run.dungeon().level().way.boss, Some(Kind::new("widow")));
}

#[test]
fn the_profile_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("profile.json", include_str!("format-2/profile.json"));
    let store = sandbox.open();
    let details = store.profile().history[0].details.as_ref().unwrap();
    assert_eq!(details.setup, Setup { thief: Thief::Sapper, difficulty: 0 });
    assert_eq!((details.score, details.tally.count(Deed::Choice)), (3192, 13));
    assert_eq!(details.wounds, [0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 1, 3]);
    assert_eq!(details.upgrades, [Tool::Smoke]);
}
