use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::lampthief;

/// Runs a command that must succeed, and returns its stdout and stderr.
fn succeed(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

pub fn state(flags: &[&str]) -> (Value, String) {
    let (json, notices) = succeed(lampthief().arg("--state").args(flags));
    (serde_json::from_str(&json).unwrap(), notices)
}

#[track_caller]
pub fn assert_fails(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{output:?}");
    assert!(message.lines().count() == 1 && message.contains(cause), "{message}");
}

#[test]
fn the_state_follows_the_seed_and_the_commands() {
    let (played, notices) =
        state(&["--floor", "4", "--seed", "23", "--play", "e  E\tne\r\nOpen wait"]);
    assert_eq!(notices, "");
    assert_eq!([&played["turn"], &played["floor"]], [4, 4]);
    assert_eq!(played["player"], json!({"x": 7, "y": 8, "hp": 8}));
    assert_eq!([&played["shutter"], &played["creatures"][0]["kind"]], ["open", "warden"]);

    let [words, same] = ["Old Moth", "oldmoth"].map(|seed| state(&["--seed", seed]).0);
    assert_eq!(words, same);
    let creatures = |seed| state(&["--seed", seed, "--play", "wait wait"]).0["creatures"].clone();
    let is_whole =
        |it: &Value| it["kind"].is_string() && ["x", "y", "hp"].iter().all(|key| it[key].is_u64());
    assert!(creatures("1").as_array().unwrap().iter().filter(|it| is_whole(it)).count() >= 5);
    assert_eq!(creatures("1"), creatures("1"));
    assert_ne!(creatures("1"), creatures("2"));
}

#[test]
fn the_state_says_what_kind_of_run_and_floor_it_is_with_null_for_what_does_not_apply() {
    let facts = |flags: &[&str]| {
        let state = state(&[&["--seed", "23"], flags].concat()).0;
        assert_eq!(
            [&state["stair"]["x"], &state["stair"]["y"]],
            [&state["stairs"][0]["x"], &state["stairs"][0]["y"]]
        );
        let stairs = state["stairs"].as_array().unwrap().len();
        let [thief, difficulty, score, objective, twist, boss] =
            ["thief", "difficulty", "score", "objective", "twist", "boss"]
                .map(|key| state.get(key).unwrap());
        json!([
            thief,
            difficulty,
            score,
            state["layout"].is_string(),
            objective,
            twist,
            boss,
            stairs
        ])
    };
    assert_eq!(facts(&[]), json!(["linkboy", 1, 0, true, "kindle", null, null, 2]));
    assert_eq!(
        facts(&["--floor", "4", "--thief", "Sapper", "--difficulty", "8"]),
        json!(["sapper", 8, 0, false, null, null, "warden", 1])
    );
    let (played, notices) = state(&[
        "--seed",
        "23",
        "--floor",
        "4",
        "--thief",
        "snuffer",
        "--play",
        "take:1 cast:e cast:2,0",
    ]);
    assert_eq!(
        json!([
            played["turn"],
            played["in_hand"],
            played["tools"].as_array().unwrap().len(),
            notices
        ]),
        json!([0, 1, 2, ""])
    );
}

#[test]
fn a_refused_command_is_a_notice_and_takes_no_turn() {
    let (played, notices) =
        state(&["--seed", "23", "--floor", "4", "--play", "w flare:2,0 flare:2,0"]);
    assert_eq!(played["turn"], 1);
    assert_eq!(
        notices,
        "lampthief: command 1 (w) took no turn: Something is in the way.\n\
         lampthief: command 3 (flare:2,0) took no turn: It is spent until your next goal.\n"
    );
}

#[test]
fn a_screenshot_plays_the_commands_once_and_to_the_same_end() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("shot.png");
    let flags = ["--seed", "23", "--floor", "4", "--play", "w e flare:e flare:e"];
    let seen = state(&[&flags[..], &["--screenshot", picture.to_str().unwrap()]].concat());
    assert_eq!((&seen.0["turn"], seen.1.lines().count()), (&json!(2), 2));
    assert_eq!(seen, state(&flags));
}

#[test]
fn simulate_reports_as_a_table_or_as_json() {
    let flags = [
        "simulate",
        "--bot",
        "bump",
        "--runs",
        "3",
        "--seed",
        "5",
        "--thief",
        "glazier",
        "--difficulty",
        "6",
        "--item",
        "mail",
        "--item",
        "cape",
    ];
    let (table, notices) = succeed(lampthief().args(flags));
    assert!(table.contains("3 from seed 5") && notices.is_empty(), "{table}{notices}");
    let report: Value =
        serde_json::from_str(&succeed(lampthief().args(flags).arg("--json")).0).unwrap();
    let deaths = report["causes_of_death"].as_object().unwrap().values().filter_map(Value::as_u64);
    assert_eq!(
        json!([report["bot"], report["runs"], report["wins"], deaths.sum::<u64>()]),
        json!(["bump", 3, 0, 3])
    );
    assert_eq!(
        json!([report["thief"], report["difficulty"], report["items"]]),
        json!(["glazier", 6, ["mail", "cape"]])
    );
}

#[test]
fn a_screenshot_has_the_size_asked_for_and_writes_nothing_else() {
    let home = tempfile::tempdir().unwrap();
    let shoot = |name: &str| {
        let mut command = lampthief();
        command.current_dir(&home).env("HOME", home.path()).env("XDG_DATA_HOME", home.path());
        // The driver's shader cache would count as a file that the game wrote.
        command.env("MESA_SHADER_CACHE_DISABLE", "true");
        succeed(command.args(["--seed", "1", "--size", "1366x768", "--screenshot", name]));
        image::open(home.path().join(name)).unwrap().into_rgba8()
    };
    let picture = shoot("one.png");
    assert_eq!(picture.dimensions(), (1366, 768));
    assert!(picture.pixels().collect::<std::collections::HashSet<_>>().len() > 100);
    assert!(picture == shoot("two.png"));
    assert_eq!(fs::read_dir(&home).unwrap().count(), 2);
}

#[test]
fn broken_settings_are_named_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), "\nscaling = \"huge\"").unwrap();
    let (_, notices) = state(&["--data-dir", folder.path().to_str().unwrap()]);
    assert!(notices.contains("settings.toml: line 2: scaling must be"), "{notices}");
}

#[test]
fn bad_flags_give_one_line() {
    assert_fails(lampthief().args(["--seed", " "]), "a number or some words");
    assert_fails(lampthief().args(["--state", "--play", "e up"]), "\"up\" is not a command");
    assert_fails(lampthief().args(["--size", "0x9"]), "from 1 to 8192");
    assert_fails(lampthief().args(["--floor", "13"]), "1..=12");
    for before in [&[][..], &["simulate"]] {
        assert_fails(
            lampthief().args(before).args(["--thief", "cat"]),
            "linkboy, snuffer, glazier, sapper",
        );
        for number in ["9", "-1", "hard"] {
            assert_fails(
                lampthief().args(before).args(["--difficulty", number]),
                "0, 1, 2, 3, 4, 5, 6, 7, 8",
            );
        }
    }
    assert_fails(lampthief().args(["simulate", "--item", "sword"]), "flare, smoke");
    assert_fails(lampthief().args(["--daily", "--thief", "sapper"]), "cannot be used with");
    assert_fails(
        lampthief().args(["--state", "--play", "flare:3"]),
        "flare needs tiles east and south",
    );
    assert_fails(lampthief().args(["simulate", "--bot", "genius"]), "always-lit");
    assert_fails(lampthief().args(["--watch", "planner", "--state"]), "cannot be used with");
    assert_fails(lampthief().arg("--fly"), "'--fly'");
    assert_fails(
        lampthief().args(["--screenshot", "no/such/folder.png"]),
        "cannot write no/such/folder.png",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_or_no_adapter_gives_one_line() {
    let folder = tempfile::tempdir().unwrap();
    assert_fails(
        lampthief().arg("--data-dir").arg(folder.path()),
        "cannot open a window: neither WAYLAND_DISPLAY",
    );
    let mut command = lampthief();
    command.env("WGPU_BACKEND", "metal").arg("--screenshot").arg(folder.path().join("never.png"));
    assert_fails(&mut command, "no graphics adapter");
}

#[test]
#[cfg(target_os = "linux")]
fn gl_draws_when_vulkan_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = lampthief();
    command.env_remove("WGPU_BACKEND").env("VK_ICD_FILENAMES", folder.path().join("none.json"));
    succeed(command.current_dir(&folder).args(["--size", "640x360", "--screenshot", "title.png"]));
    let picture = image::open(folder.path().join("title.png")).unwrap().into_rgb8();
    assert!(picture.pixels().filter(|pixel| pixel[0] > 200).count() > 3000);
}
