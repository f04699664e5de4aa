//! Saves that format 1 wrote. Every later version must open them, so never regenerate them.

use super::{Sandbox, results};
use crate::rules::{Command, Kind, Map, Relic, Tile, Tool};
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
    assert_eq!((last.turn, last.tone, &*last.text), (233, Tone::Triumph, "The Arbalest falls."));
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
