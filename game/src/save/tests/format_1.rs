//! Saves that format 1 wrote. Every later version must open them, so never regenerate them.

use super::{Sandbox, results};
use crate::bots::{Bot, BotKind};
use crate::rules::{Command, Deed, Kind, Map, Objective, Outcome, Relic, Setup, Thief, Tile, Tool};
use crate::save::{Record, RunResult, Store, Tone};

const MID_FIGHT: &str = include_str!("format-1/mid-fight.json");

fn open(run: &str) -> (Sandbox, Store) {
    let sandbox = Sandbox::new();
    sandbox.write("run.json", run);
    sandbox.write("profile.json", include_str!("format-1/profile.json"));
    let mut store = sandbox.open();
    assert_eq!(store.take_notices(), []);
    (sandbox, store)
}

#[test]
fn the_mid_fight_save_opens_and_its_marked_attacks_land() {
    let mut saved_run = open(MID_FIGHT).1.saved().unwrap().clone();
    let (run, dungeon) = (saved_run.run(), saved_run.run().dungeon());
    assert_eq!((run.seed(), run.floor(), run.turn()), (20_270_131, 3, 233));
    assert_eq!((saved_run.daily, saved_run.practice), ("2027-01-31".parse().ok(), None));
    assert_eq!(
        (saved_run.is_assisted, saved_run.met.len(), saved_run.kills[&Kind::new("cutter")]),
        (true, 6, 5)
    );
    assert_eq!((dungeon.thief().tile, dungeon.health()), (Tile { x: 25, y: 6 }, 8));
    assert_eq!((dungeon.creatures().count(), dungeon.threats().count()), (10, 5));
    assert!(dungeon.is_shutter_open() && dungeon.progress().is_stair_open);
    assert_eq!(Vec::from_iter(dungeon.kit().ready_tools()), [Tool::Flare]);
    assert_eq!(Vec::from_iter(dungeon.kit().relics()), [Relic::Apron]);
    let last = saved_run.log.lines().next_back().unwrap();
    assert_eq!(
        (last.turn, last.tone, &*last.said.text()),
        (233, Tone::Triumph, "The Arbalest falls.")
    );
    assert_eq!(saved_run.log.lines().len(), 170);

    saved_run.play(Command::Wait).unwrap();
    assert_eq!(saved_run.run().dungeon().health(), 3);
}

#[test]
fn saves_from_the_other_biomes_and_from_boss_fights_open_and_play_to_the_end() {
    for (file, floor_turn_and_creatures, resident) in [
        (include_str!("format-1/floor-4.json"), (4, 14, 5), "warden"),
        (include_str!("format-1/floor-7.json"), (7, 618, 13), "troll"),
        (include_str!("format-1/floor-10.json"), (10, 925, 14), "lens"),
        (include_str!("format-1/floor-12.json"), (12, 7, 5), "sun"),
    ] {
        let mut run = open(file).1.saved().unwrap().run().clone();
        let kinds = Vec::from_iter(run.dungeon().creatures().map(|(who, ..)| who.kind));
        assert_eq!((run.floor(), run.turn(), kinds.len()), floor_turn_and_creatures);
        assert!(kinds.contains(&Kind::new(resident)), "{kinds:?}");
        while run.outcome().is_none() {
            run.play(Command::Wait).unwrap();
        }
    }
}

#[test]
fn a_released_run_is_described_and_scored_and_plays_on_through_new_floors_to_its_end() {
    for (file, boss, descents) in [
        (MID_FIGHT, None, 2),
        (include_str!("format-1/floor-4.json"), Some("warden"), 0),
        (include_str!("format-1/floor-7.json"), None, 6),
        (include_str!("format-1/floor-12.json"), Some("sun"), 0),
    ] {
        let (sandbox, mut store) = open(file);
        let mut saved_run = store.saved().unwrap().clone();
        let (run, level) = (saved_run.run(), saved_run.run().dungeon().level());
        assert_eq!((run.setup(), run.tally().count(Deed::Descent)), (Setup::default(), descents));
        assert_eq!(
            (level.way.boss, level.way.objective),
            (boss.map(Kind::new), boss.is_none().then_some(Objective::Kindle))
        );

        let (first, mut bot) = (run.floor(), Bot::new(BotKind::Careful, 0));
        while saved_run.run().outcome().is_none() {
            saved_run.play(bot.choose(saved_run.run())).unwrap();
        }
        assert!(saved_run.run().floor() > first || saved_run.run().outcome() == Some(Outcome::Won));
        store.save(&saved_run);
        drop(store);
        let record = sandbox.open().profile().history.last().unwrap().clone();
        assert_eq!(
            (record.id, record.details.unwrap().score),
            (saved_run.id, saved_run.run().score())
        );
    }
}

#[test]
fn a_released_history_stays_whole_and_earns_what_it_shows() {
    let earned = |profile: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("profile.json", profile);
        sandbox.open().finish_tutorial();
        let history = |text: &str| {
            serde_json::from_str::<serde_json::Value>(text).unwrap()["data"]["history"].take()
        };
        assert!(sandbox.read("profile.json").ends_with("\"version\":3}"));
        assert_eq!(history(&sandbox.read("profile.json")), history(profile));
        let unlocks = sandbox.open().unlocks();
        let feats = unlocks.feats().filter(|it| it.1).map(|(feat, _)| &*feat.id);
        (
            Vec::from_iter(feats).join(" "),
            Thief::ALL.map(|it| unlocks.lock_on(it).is_none()),
            unlocks.max_difficulty(),
        )
    };
    let open = [true, true, true, false];
    assert_eq!(
        earned(include_str!("format-1/won-profile.json")),
        (
            "first-stair out-of-gaol dry-feet last-door morning warden mother sun".to_owned(),
            open,
            2
        )
    );
    // Its only win was practice.
    assert_eq!(
        earned(include_str!("format-1/profile.json")),
        ("first-stair out-of-gaol dry-feet warden mother".to_owned(), open, 1)
    );
}

#[test]
fn every_terrain_keeps_its_symbol() {
    let row = r#".#TBGH%?co+'="x~,v_|;/\<>#####"#;
    let saved = serde_json::json!({ "terrain": vec![row; 19], "pitch": ["#"], "gas": ["", "  #"] });
    let map: Map = serde_json::from_value(saved.clone()).unwrap();
    assert_eq!(serde_json::to_value(map).unwrap(), saved);
}

#[test]
fn the_profile_opens() {
    let (_sandbox, store) = open(include_str!("format-1/floor-12.json"));
    let profile = store.profile();
    assert_eq!(
        results(&store),
        [RunResult::Lost, RunResult::Won, RunResult::Lost, RunResult::Abandoned]
    );
    assert_eq!((profile.is_tutorial_done, profile.met.len()), (true, 18));
    let expected = Record {
        id: 89_915_593_737_449,
        seed: 20_270_131,
        daily: "2027-01-31".parse().ok(),
        practice: None,
        is_assisted: true,
        ended: "2026-12-25".parse().unwrap(),
        outcome: RunResult::Lost,
        cause: Some("cutter".to_owned()),
        floor: 10,
        turns: 928,
        tools: vec![Tool::Flare, Tool::Flash],
        relics: vec![Relic::Bullseye, Relic::Buckler, Relic::Apron],
        kills: profile.history[0].kills.clone(),
        details: None,
    };
    assert_eq!(profile.history[0], expected);
    assert_eq!(
        (profile.history[1].practice, store.kills(Kind::new("arbalest"))),
        (Some(12), 34 + 1)
    );
}

#[test]
fn the_saved_run_has_its_kills_counted_once_even_if_the_history_has_it_too() {
    assert_eq!(open(MID_FIGHT).1.kills(Kind::new("arbalest")), 9 + 1);
}
