use std::{fs, panic};

use super::crash::{guard, take_pending_notice};
use super::flags::{SetupFlags, Simulation};
use super::simulate::simulate;
use crate::bots::BotKind;
use crate::rules::{Command, LAST_FLOOR};
use crate::save::{SavedRun, Store};

#[test]
fn a_panic_leaves_the_last_turn_saved_and_names_its_log_then_and_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let told = guard(Some(folder.path()), || {
        let (mut store, mut saved_run) = (Store::open(folder.path()), SavedRun::new(1, None));
        for _ in 0..3 {
            saved_run.play(Command::Wait).unwrap();
            store.save(&saved_run);
        }
        panic!("the wick is wet");
    });
    let (told, log) = (told.unwrap_err(), folder.path().join("crash.log"));
    assert!(told.contains(log.to_str().unwrap()), "{told}");
    let report = fs::read_to_string(log).unwrap();
    assert!(report.contains("tests.rs:") && report.contains("the wick is wet"), "{report}");
    assert_eq!(Store::open(folder.path()).saved().unwrap().run().turn(), 3);
    assert_eq!([(); 2].map(|()| take_pending_notice(folder.path())), [Some(told), None]);
}

#[test]
fn the_log_makes_its_folder_and_has_the_panic_of_another_thread() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new");
    let told = guard(Some(&folder), || {
        std::thread::spawn(|| panic!("the oil is gone")).join().map_err(panic::resume_unwind)
    });
    assert_eq!(take_pending_notice(&folder), Some(told.unwrap_err()));
    assert!(fs::read_to_string(folder.join("crash.log")).unwrap().contains("the oil is gone"));
}

#[test]
fn a_simulation_accounts_for_every_run_and_repeats_exactly() {
    let setup = SetupFlags { thief: None, difficulty: None };
    let simulation = Simulation {
        bot: BotKind::Random,
        runs: 6,
        seed: u64::MAX - 2,
        floor: 1,
        setup,
        items: Vec::new(),
        json: true,
    };
    let report = |()| serde_json::to_value(simulate(&simulation)).unwrap();
    let [first, second] = [(); 2].map(report);
    let count = |value: &serde_json::Value| value.as_u64().unwrap();
    let floors = first["floors_reached"].as_array().unwrap();
    assert_eq!((floors.len(), floors.iter().map(count).sum()), (LAST_FLOOR.into(), 6));
    let deaths: u64 = first["causes_of_death"].as_object().unwrap().values().map(count).sum();
    assert_eq!(count(&first["wins"]) + deaths, 6);
    for field in ["turns", "causes_of_death"] {
        assert_eq!(first[field], second[field]);
    }
}

#[test]
fn the_windows_icon_holds_the_same_picture_as_the_png() {
    let icon = include_bytes!("../../icon.ico");
    assert!(icon.ends_with(lampthief_assets::ICON_PNG), "make icon.ico again from assets/icon.png");
}

#[test]
#[cfg(unix)]
fn a_linked_crash_log_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("logs/latest", folder.path().join("crash.log")).unwrap();
    guard(Some(folder.path()), || panic!("the glass is cracked")).unwrap_err();
    let report = fs::read_to_string(folder.path().join("logs/latest")).unwrap();
    assert!(
        report.contains("the glass is cracked") && folder.path().join("crash.log").is_symlink()
    );
}
