use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::flags::{assert_fails, state};
use crate::lampthief;

fn state_in(folder: &TempDir, flags: &[&str]) -> (Value, String) {
    state(&[&["--data-dir", folder.path().to_str().unwrap()], flags].concat())
}

#[track_caller]
fn assert_cannot_continue(folder: &TempDir, cause: &str) {
    assert_fails(
        lampthief().args(["--continue", "--state", "--data-dir"]).arg(folder.path()),
        cause,
    );
}

#[test]
fn a_run_played_in_parts_is_the_run_played_at_once() {
    let (folder, run) = (tempdir().unwrap(), ["--seed", "23", "--floor", "4", "--play"]);
    state_in(&folder, &[&run[..], &["e e open"]].concat());
    let picture = folder.path().join("continued.png");
    state_in(&folder, &["--continue", "--play", "ne", "--screenshot", picture.to_str().unwrap()]);
    assert!(picture.is_file());
    let whole = state(&[&run[..], &["e e open ne wait"]].concat());
    assert_eq!(state_in(&folder, &["--continue", "--play", "wait"]), whole);
    assert_eq!(state_in(&folder, &[]), whole, "no flags also continue");
}

#[test]
fn nothing_to_continue_is_one_line_with_the_reason() {
    let folder = tempdir().unwrap();
    assert_cannot_continue(&folder, "no saved run");
    state_in(&folder, &["--floor", "4", "--play", &"wait ".repeat(40)]);
    assert_cannot_continue(&folder, "no saved run");
    fs::write(folder.path().join("run.json"), r#"{"version": 99}"#).unwrap();
    assert_cannot_continue(&folder, "run.json: it has format 99");
    assert_fails(lampthief().args(["--continue", "--seed", "1"]), "cannot be used with");
}

#[test]
fn a_daily_run_sets_another_aside_and_has_its_date_for_a_seed() {
    let folder = tempdir().unwrap();
    state_in(&folder, &["--seed", "1"]);
    let (daily, notices) = state_in(&folder, &["--daily"]);
    assert!(notices.contains("set aside") && notices.contains("run-1-"), "{notices}");
    let file: Value =
        serde_json::from_slice(&fs::read(folder.path().join("run.json")).unwrap()).unwrap();
    assert_eq!(daily["seed"].to_string(), file["data"]["daily"].as_str().unwrap().replace('-', ""));

    state_in(&folder, &["--continue", "--play", "wait"]);
    let (again, _) = state_in(&folder, &["--daily"]);
    let is_same_day = again["seed"] == daily["seed"];
    assert_eq!(again["turn"], u64::from(is_same_day), "the day's run goes on");
}

#[test]
fn killing_the_process_loses_at_most_the_turn_in_play() {
    // Each refusal reports on stderr that a turn is over. The free commands keep the game saving.
    let script = "wait take:9 ".repeat(30) + &"open shut ".repeat(1000);
    for reported in 1..=20 {
        let folder = tempdir().unwrap();
        let mut command = lampthief();
        command
            .args(["--seed", "1", "--state", "--play", &script, "--data-dir"])
            .arg(folder.path());
        let mut game = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut reports = BufReader::new(game.stderr.take().unwrap()).lines();
        assert_eq!(reports.by_ref().take(reported).count(), reported);
        // The delay varies, so that the process is killed at different steps of a save.
        std::thread::sleep(Duration::from_micros(150) * reported as u32);
        game.kill().unwrap();
        assert!(!game.wait().unwrap().success());

        let played = (reported + reports.count()) as u64;
        let (continued, notices) = state_in(&folder, &["--continue"]);
        assert!((played..=played + 1).contains(&continued["turn"].as_u64().unwrap()));
        assert_eq!(notices, "");
    }
}

#[test]
fn continue_opens_on_the_run_and_no_flag_opens_on_the_title() {
    let folder = tempfile::tempdir().unwrap();
    let top_bar = |flags: &[&str]| {
        let path = folder.path().join("shot.png");
        let mut command = lampthief();
        command.args(flags).args(["--size", "640x360", "--data-dir"]).arg(folder.path());
        assert!(command.arg("--screenshot").arg(&path).status().unwrap().success());
        image::open(path).unwrap().crop_imm(0, 0, 640, 20)
    };
    let played = top_bar(&["--seed", "1", "--play", "wait"]);
    assert_eq!([&["--continue"][..], &[]].map(|flags| top_bar(flags) == played), [true, false]);
}

#[test]
fn asking_for_the_state_alone_starts_no_run() {
    let folder = tempdir().unwrap();
    assert_eq!(state_in(&folder, &[]).0["turn"], 0);
    assert_cannot_continue(&folder, "no saved run");
}

#[test]
fn a_run_that_cannot_be_set_aside_is_not_said_to_be_and_stays_the_saved_run() {
    let folder = tempdir().unwrap();
    state_in(&folder, &["--seed", "1", "--play", "wait"]);
    fs::write(folder.path().join("replaced"), "in the way").unwrap();
    let (_, notices) = state_in(&folder, &["--seed", "2"]);
    assert!(notices.contains("Not saving") && !notices.contains("set aside"), "{notices}");
    let (state, notices) = state_in(&folder, &["--continue"]);
    assert_eq!((&state["seed"], &state["turn"], &*notices), (&1.into(), &1.into(), ""));
}
