//! Bringing back a run from the History page, with real files.

use std::fs;

use super::*;
use crate::rules::Command;
use crate::save::Tone;

/// Saves a run of each seed in turn, so that all but the last are set aside. Each is one turn old.
fn with_runs(seeds: impl IntoIterator<Item = u64>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path());
    store.finish_tutorial();
    for seed in seeds {
        let mut saved_run = SavedRun::new(seed, Some(4));
        saved_run.play(Command::Wait).unwrap();
        store.save(&saved_run);
    }
    folder
}

#[test]
fn each_device_alone_brings_back_a_run_and_then_the_one_that_it_displaced() {
    for buttons in [None, Some(("Down", "Enter")), Some(("PadDown", "PadSouth"))] {
        let folder = with_runs([1, 2, 3]);
        for seed in [1, 3] {
            let mut player = Player::in_folder(&folder);
            for label in ["History", "Bring back a run", &format!("Seed {seed}")] {
                match buttons {
                    Some((next, accept)) => {
                        player.focus(label, next);
                        player.press(accept);
                    }
                    None => player.click(label),
                }
            }
            assert_eq!((player.run().seed(), player.run().turn()), (seed, 1), "{buttons:?}");
            assert!(player.play().menus.pages.is_empty());
            assert_eq!(player.play().store.profile().history.len(), 2);
        }
    }
}

#[test]
fn a_run_too_old_for_the_history_page_can_be_brought_back() {
    let mut store = Store::default();
    (0..=201).for_each(|seed| store.save(&SavedRun::new(seed, Some(4))));
    let mut player = Player::new(Start { store, ..Start::default() });
    ["History", "Bring back a run"].into_iter().for_each(|label| player.click(label));
    player.focus("Page", "PadUp");
    player.press("PadLeft PadDown PadSouth");
    assert_eq!(player.run().seed(), 0);
}

#[test]
fn only_a_run_that_has_a_file_is_offered() {
    let folder = with_runs([1, 2]);
    fs::remove_dir_all(folder.path().join("replaced")).unwrap();
    let mut player = Player::in_folder(&folder);
    player.click("History");
    assert!(player.shows("Left on floor 4") && !player.shows("Bring back"));
}

#[test]
fn a_game_that_is_not_saving_does_not_promise_to_keep_a_run() {
    let folder = with_runs([1]);
    let promises = [(); 2].map(|()| Player::in_folder(&folder)).map(|mut player| {
        ["New run", "Begin"].into_iter().for_each(|label| player.click(label));
        (player.shows("will be set aside"), player.shows("may be lost"))
    });
    assert_eq!(promises, [(true, false), (false, true)]);
}

#[test]
fn a_double_click_opens_one_page_and_brings_back_a_run_without_a_turn() {
    let folder = with_runs(1..=17);
    let mut player = Player::in_folder(&folder);
    for label in ["History", "Bring back a run", "Seed 12"] {
        assert!(player.play().screen.is_none(), "{label}");
        player.double_click(player.place_of_widget(label));
    }
    player.settle();
    assert_eq!((player.run().seed(), player.run().turn()), (12, 1));
    assert!(player.screen().session.saved_run.log.lines().all(|it| it.tone != Tone::Quiet));
}

#[test]
fn keys_reach_every_part_of_a_history_that_scrolls() {
    let folder = with_runs(1..=17);
    let mut player = Player::in_folder(&folder);
    player.click("History");
    assert!(player.shows("Seed 16 · 1 turn ·"));
    player.press("Enter PageDown Down");
    let focused = player.0.widget(player.focused()).unwrap();
    assert!(focused.visible == focused.area && focused.label != "Seed 15", "{focused:?}");
    player.press("End Enter");
    assert_eq!(player.run().seed(), 1);
}

#[test]
fn bringing_back_a_run_is_good_news_that_stays_out_of_its_log() {
    let folder = with_runs([1, 2]);
    let mut player = Player::in_folder(&folder);
    ["History", "Bring back a run", "Seed 1"].into_iter().for_each(|label| player.click(label));
    player.play().flush_saves();
    player.tick();
    let banners = player.play().notices.banners(None);
    let expected = [
        ("Run brought back, at turn 1.".to_owned(), Tone::Gain),
        (strings().saves.replaced.clone(), Tone::Plain),
    ];
    assert_eq!(banners, expected);
    assert!(
        player.screen().session.saved_run.log.lines().all(|it| !it.said.text().contains("aside"))
    );
}

#[test]
fn a_run_that_is_dropped_on_the_title_screen_is_imported() {
    let folder = tempfile::tempdir().unwrap();
    Store::open(folder.path()).save(&SavedRun::new(77, None));
    let drop_on = |player: &mut Player, name| {
        player.0.send(Event::FileDropped(folder.path().join(name)));
        player.tick();
        player.play().store.saved().map(|saved| saved.run().seed())
    };
    let mut player = Player::on_floor(2);
    assert_eq!(drop_on(&mut player, "run.json"), Some(SEED));
    let mut player = Player::at_title();
    assert_eq!(drop_on(&mut player, "lock"), None);
    assert_eq!(drop_on(&mut player, "run.json"), Some(77));
}
