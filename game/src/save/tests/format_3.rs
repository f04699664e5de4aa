//! Saves that format 3 wrote. Every later version must open them, so never regenerate them.

use super::Sandbox;
use crate::locale::{Languages, speak};

#[test]
fn a_run_opens_and_its_log_is_worded_in_any_language() {
    let sandbox = Sandbox::new();
    sandbox.write("run.json", include_str!("format-3/floor-3.json"));
    sandbox.write("profile.json", include_str!("format-3/profile.json"));
    let mut store = sandbox.open();
    assert_eq!(store.take_notices(), []);
    assert_eq!(Vec::from_iter(&store.profile().told), ["kind-arbalest"]);
    let (saved_run, languages) = (store.saved().unwrap(), Languages::default());
    assert_eq!((saved_run.run().turn(), saved_run.log.lines().len()), (36, 22));
    let lines = ["en", "es"].map(|code| {
        speak(languages.choose(Some(code)).strings());
        saved_run.log.lines().nth(16).unwrap().said.text()
    });
    assert_eq!(lines, ["The Slinger misses.", "El Hondero falla."]);
}

#[test]
fn a_released_log_keeps_its_english_through_a_new_save_in_another_language() {
    let sandbox = Sandbox::new();
    sandbox.write("run.json", include_str!("format-1/mid-fight.json"));
    speak(Languages::default().choose(Some("ja")).strings());
    let mut store = sandbox.open();
    let released = store.saved().unwrap().clone();
    store.save(&released);
    drop(store);
    assert!(sandbox.read("run.json").ends_with("\"version\":3}"));
    let log = sandbox.open().saved().unwrap().log.clone();
    assert_eq!(log, released.log);
    assert_eq!(log.lines().next_back().unwrap().said.text(), "The Arbalest falls.");
}
