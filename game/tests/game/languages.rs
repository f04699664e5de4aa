//! Choosing a language from the system, the settings or a flag, and trying a new translation.

use std::fs;
use std::path::Path;

use crate::flags::assert_fails;
use crate::lampthief;

/// Returns what the game prints on stderr for a step into a wall.
fn refusal(folder: &Path, system: &str, flags: &[&str]) -> String {
    let mut command = lampthief();
    command.env("LANGUAGE", system).args(flags).arg("--data-dir").arg(folder);
    let output = command.args(["--seed", "23", "--floor", "4", "--play", "w", "--state"]).output();
    String::from_utf8(output.unwrap().stderr).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn the_system_chooses_until_the_setting_or_the_flag_does() {
    let folder = tempfile::tempdir().unwrap();
    let is_japanese = |text: String| text.chars().any(|letter| letter > '\u{3000}');
    assert!(is_japanese(refusal(folder.path(), "ja_JP.UTF-8", &[])));
    fs::write(folder.path().join("settings.toml"), "language = \"en\"").unwrap();
    assert!(refusal(folder.path(), "ja_JP.UTF-8", &[]).contains("Something is in the way."));
    assert!(is_japanese(refusal(folder.path(), "en", &["--language", "JA", "--whole-floor"])));
    let settings = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert_eq!(settings, "language = \"en\"", "a flag is not saved");
    assert_fails(lampthief().args(["--state", "--language", "fr"]), "give one of en, es, ja");
}

#[test]
fn a_built_in_translation_can_be_printed_to_correct_it() {
    let spanish = lampthief().args(["strings", "es"]).output().unwrap().stdout;
    assert!(String::from_utf8(spanish).unwrap().contains("language-name = Español"));
    assert_fails(lampthief().args(["strings", "fr"]), "give one of en, es, ja");
}

#[test]
fn the_printed_strings_are_a_translation_to_edit_and_a_mistake_in_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let english = String::from_utf8(lampthief().arg("strings").output().unwrap().stdout).unwrap();
    let try_with = |words: &str| {
        let german = english.replace("Something is in the way.", words);
        fs::write(folder.path().join("de.ftl"), german).unwrap();
        refusal(folder.path(), "en", &["--language", "de"])
    };
    assert_eq!(
        try_with("Etwas steht im Weg.").lines().collect::<Vec<_>>(),
        ["lampthief: command 1 (w) took no turn: Etwas steht im Weg."]
    );
    let line = english.lines().position(|it| it.starts_with("refusal-blocked")).unwrap() + 1;
    let told = try_with("Etwas { $steht }");
    assert!(
        told.contains(&format!("de.ftl: line {line}: \"steht\""))
            && told.contains("Something is in"),
        "{told}"
    );
}
