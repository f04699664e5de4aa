//! Placeholders in the strings, and player's text that must not be read as a placeholder.

use std::fs;

use sprightly::Input;

use super::*;
use crate::locale::fill;
use crate::view::Art;

const BRACES: &str = "{name} {count} {shutter}";

#[test]
fn what_is_filled_in_is_never_filled_again() {
    assert_eq!(fill("{name}: {count}", BRACES, BRACES).to_string(), format!("{BRACES}: {BRACES}"));
    let (art, mut input) = (Art::load(&mut Assets::new()).unwrap(), Input::new());
    input.receive(Event::KeyLabel(Key::G, '{'));
    let theme = Theme { art: &art, settings: &Settings::default() };
    assert_eq!(theme.with_prompts(&input, "{travel}wait} {wait} {name} }{"), "{wait} S {name} }{");
}

#[test]
fn braces_from_a_file_or_the_keyboard_are_shown_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), format!("bind_log = '{BRACES}'")).unwrap();
    let mut player = Player::in_folder(&folder);
    assert!(player.play().notices.lines(None)[0].contains(BRACES));
    ["Daily and chosen seeds", "Seed"].into_iter().for_each(|label| player.click(label));
    player.0.type_text(BRACES);
    player.press("Enter");
    assert_eq!(player.run().seed(), u64::from(crc32fast::hash(b"{name}{count}{shutter}")));
}

#[test]
fn the_strings_name_only_real_buttons_and_every_usual_one_that_bears_a_word() {
    let names = &strings().buttons;
    for name in names.keys() {
        assert_eq!(&name.parse::<Button>().unwrap().to_string(), name);
    }
    for &button in Settings::default().bindings.iter().flat_map(|(_, buttons)| buttons) {
        let is_word = Input::new().label(button).chars().any(char::is_lowercase);
        assert!(!is_word || names.contains_key(&button.to_string()), "{button}");
    }
}
