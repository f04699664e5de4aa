//! The title screen and its pages, with real files.

use std::fs;

use super::*;
use crate::rules::Direction;
use crate::save::{RunResult, today};

fn playing_seed_7(folder: &tempfile::TempDir) -> Player {
    let mut player = Player::in_folder(folder);
    ["Daily and chosen seeds", "7", "Play this seed"]
        .into_iter()
        .for_each(|label| player.click(label));
    player.click("Choose later");
    player
}

#[test]
fn continue_resumes_and_a_new_run_asks_before_it_replaces_one() {
    let folder = tempfile::tempdir().unwrap();
    assert!(!Player::in_folder(&folder).shows("Continue"));
    playing_seed_7(&folder).press("S Space S");
    let mut player = Player::in_folder(&folder);
    player.click("New run");
    player.press("Enter Enter Esc");
    player.click("Continue");
    assert_eq!((player.run().turn(), player.run().dungeon().is_shutter_open()), (2, true));
    player.press("Esc");
    ["New run", "Begin", "Start the new run"].into_iter().for_each(|label| player.click(label));
    assert_eq!(
        (player.run().turn(), player.play().store.profile().history[0].outcome),
        (0, RunResult::Abandoned)
    );
    player.press("Esc Esc");
    ["Back to the title", "History"].into_iter().for_each(|label| player.click(label));
    assert!(player.shows("Left on floor 1") && player.shows("Seed 7 · 2 turns"));
}

#[test]
fn a_second_copy_shows_for_good_that_it_is_not_saving() {
    let folder = tempfile::tempdir().unwrap();
    let mut players = [(); 2].map(|()| playing_seed_7(&folder));
    let banners = players.each_mut().map(|player| {
        (0..100).for_each(|_| player.0.skip_frame(Duration::from_millis(200)));
        player.play().notices.lines(player.play().store.problem())
    });
    assert_eq!(banners, [vec![], vec!["Not saving: the game is open twice."]]);
}

#[test]
fn words_and_the_day_are_seeds() {
    let seeds = ["Black Water", " blackwater ", "42", "tide"].map(|typed| {
        let mut player = Player::at_title();
        player.click("Daily and chosen seeds");
        player.click("Seed");
        player.0.type_text(typed);
        player.press("Enter");
        player.run().seed()
    });
    assert!(seeds[0] == seeds[1] && seeds[2] == 42 && seeds[3] != seeds[0]);
    let mut player = Player::at_title();
    let before = today();
    player.press("Down Enter Enter");
    let day = player.screen().session.saved_run.daily.unwrap();
    assert!(
        [before, today()].contains(&day)
            && player.run().seed() == day.strftime("%Y%m%d").to_string().parse::<u64>().unwrap()
    );
}

#[test]
fn the_bestiary_names_only_what_has_been_met() {
    let mut player = Player::on_floor(4);
    player.press("Esc");
    player.click("Bestiary");
    assert!(player.shows("Met 1 of 26") && !player.shows("Watchman"));
    player.focus("Warden", "Down");
    assert!(player.shows("Health 9"));
}

#[test]
fn settings_and_bindings_take_effect_and_are_there_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::in_folder(&folder);
    ["Settings", "Assist mode"].into_iter().for_each(|label| player.click(label));
    player.focus("Music", "Up");
    player.press("Left Left");
    ["Controls", "North"].into_iter().for_each(|label| player.click(label));
    player.press("Esc");
    player.rest();
    player.click("North");
    player.press("W");
    player.click("North-east");
    (0..30).for_each(|_| player.0.skip_frame(Duration::from_millis(200)));
    assert!(player.shows("Reset all"), "waiting leaves it as it was");
    drop(player);

    let text = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(
        text.contains("music_volume = 60\n") && text.contains("bind_cancel = [\"PadEast\"]\n"),
        "{text}"
    );
    let mut player = playing_seed_7(&folder);
    let settings = &player.play().settings.file.settings;
    assert!(
        settings.assist
            && settings.bindings.action(Key::Escape) == Some(Action::Go(Direction::North))
    );
    player.press("X");
    let from = player.screen().session.thief();
    player.press("W Esc");
    assert_eq!(player.screen().session.thief(), from + Direction::North);
}

#[test]
fn a_bad_setting_is_shown_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), "\nshake = 'lots'").unwrap();
    let lines = Player::in_folder(&folder).play().notices.lines(None);
    assert!(
        lines.len() == 1 && lines[0].starts_with("settings.toml: line 2: shake must be"),
        "{lines:?}"
    );
}

#[test]
fn a_notice_from_before_the_start_is_a_banner() {
    let start = Start { notice: Some("It crashed.".to_owned()), ..Start::default() };
    let player = Player::new(start);
    assert_eq!(player.play().notices.lines(None), ["It crashed."]);
}

#[test]
fn the_setting_follows_a_desktop_that_makes_the_window_fullscreen() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), Default::default());
    let on_desktop = |assets: &mut Assets| {
        let file = SettingsFile::open(Some(folder.path()));
        let mut play = Play::new(assets, Start { settings: file, ..Start::default() })?;
        Ok(move |frame: &mut Frame<'_>| {
            if frame.elapsed() == 2 * FRAME {
                frame.set_fullscreen(true);
            }
            play.frame(frame);
        })
    };
    let mut run = app(&settings).headless(on_desktop).unwrap();
    let is_saved = || SettingsFile::open(Some(folder.path())).settings.fullscreen;
    (0..3).for_each(|_| run.skip_frame(FRAME));
    assert!(is_saved());
    run.tap(Key::F11);
    (0..2).for_each(|_| run.skip_frame(FRAME));
    assert!(!is_saved());
}

#[test]
fn a_menu_opens_on_its_first_choice_and_going_back_returns_to_the_last() {
    let mut player = Player::at_title();
    for label in ["Settings", "Controls"] {
        player.focus(label, "Up");
        player.press("Enter");
    }
    for label in ["Controls", "Settings"] {
        player.press("Esc");
        assert_eq!(player.focused(), label);
    }
    player.press("Enter");
    assert_eq!(player.focused(), "Language");
    player.press("Esc");
    ["New run", "Begin"].into_iter().for_each(|label| player.click(label));
    for (label, keys) in [("New run", "Enter Enter"), ("Back to the title", "Enter")] {
        player.press("Esc");
        player.press("PadStart");
        assert_eq!(player.focused(), "Continue");
        player.focus(label, "Up");
        player.press(keys);
    }
    assert!(player.play().screen.is_none() && player.focused() == "Continue");
}
