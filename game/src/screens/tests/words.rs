//! Prompts, languages, and a player's text that must not be read as a placeholder.

use std::fs;

use sprightly::Input;

use super::*;
use crate::locale::{KEY_MARK, Languages};
use crate::view::Art;

const BRACES: &str = "{ $name } {count} { KEY(\"wait\") }";

#[test]
fn prompts_name_the_buttons_of_the_device_in_use() {
    let (art, mut input) = (Art::load(&mut Assets::new()).unwrap(), Input::new());
    let theme = Theme { art: &art, settings: &Settings::default() };
    let message = "|shutter|, |wait|, {wait}".replace('|', &KEY_MARK.to_string());
    let prompts = [
        Event::Pressed(Key::A.into()),
        Event::Pressed(MouseButton::Left.into()),
        Event::Pad(0, PadEvent::Pressed(PadButton::South)),
    ]
    .map(|event| {
        input.receive(event);
        theme.with_prompts(&input, &message)
    });
    assert_eq!(
        prompts,
        ["Space, S, {wait}", "Right click, click its button below, {wait}", "X, Y, {wait}"]
    );
}

#[test]
fn the_language_changes_in_play_and_the_log_follows_it() {
    let folder = tempfile::tempdir().unwrap();
    let (settings, saved_run) =
        (SettingsFile::open(Some(folder.path())), Some(SavedRun::new(SEED, Some(4))));
    let languages = Languages::find(None, ["ja-JP".to_owned()].into_iter());
    let mut player = Player::new(Start { saved_run, settings, languages, ..Start::default() });
    player.press("A Esc");
    player.click("設定");
    let lines = ["Right", "Right", "Right"].map(|key| {
        player.press(key);
        player.last_line()
    });
    let expected = ["en", "es", "ja"]
        .map(|code| Languages::default().choose(Some(code)).strings().refusals.blocked.clone());
    assert_eq!(lines, expected);
    assert!(lines[0] != lines[1] && lines[1] != lines[2]);
    assert_eq!(SettingsFile::language_in(Some(folder.path())).as_deref(), Some("ja"));
}

#[test]
fn braces_from_a_file_or_the_keyboard_are_shown_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), format!("bind_log = '{BRACES}'")).unwrap();
    let mut player = Player::in_folder(&folder);
    assert!(player.play().notices.lines(None)[0].contains(&BRACES.to_lowercase()));
    ["Daily and chosen seeds", "Seed"].into_iter().for_each(|label| player.click(label));
    player.0.type_text(BRACES);
    player.press("Enter");
    assert_eq!(player.run().seed(), u64::from(crc32fast::hash(b"{$name}{count}{key(\"wait\")}")));
}

#[test]
fn the_strings_name_only_real_buttons_and_every_usual_one_that_bears_a_word() {
    for line in lampthief_assets::ENGLISH.text.lines().filter_map(|it| it.strip_prefix("button-")) {
        let name = line.split(' ').next().unwrap();
        assert_eq!(name.parse::<Button>().unwrap().to_string(), name);
    }
    for &button in Settings::default().bindings.iter().flat_map(|(_, buttons)| buttons) {
        let is_word = Input::new().label(button).chars().any(char::is_lowercase);
        assert!(!is_word || strings().button(&button.to_string()).is_some(), "{button}");
    }
}
