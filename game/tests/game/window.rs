//! Plays in a real window.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, OPENING, Running, eventually};

#[test]
fn the_game_plays_in_a_real_window() {
    let desktop = Desktop::start();
    let mut game = Running::start(&mut desktop.game());
    desktop.await_picture("", OPENING);

    desktop.press("d Right e space s");
    desktop.await_picture("e e ne open wait", OPENING);

    desktop.xdotool("getactivewindow windowmove 0 0 windowsize 1366 768").unwrap();
    desktop.await_picture("e e ne open wait", (1366, 768));

    // This point is the middle of the tile east of the thief.
    let window = desktop.xdotool("getactivewindow").unwrap();
    desktop.xdotool(&format!("mousemove --window {window} 304 346 click 1 sleep 1")).unwrap();
    desktop.await_picture("e e ne open wait e", (1366, 768));

    desktop.xdotool("getactivewindow windowsize 10 10").unwrap();
    desktop.await_picture("e e ne open wait e", (640, 360));

    desktop.press("F11");
    desktop.await_picture("e e ne open wait e", (1600, 900));
    let settings = fs::read_to_string(desktop.data().join("settings.toml")).unwrap();
    assert!(settings.contains("fullscreen = true"));

    // Up wraps from the pause menu's first button to its last, which is Quit.
    desktop.press("Escape sleep 1 key Up sleep 1 key Return");
    assert!(game.await_exit().success());
}

#[test]
fn the_window_shows_the_same_picture_after_its_device_is_lost() {
    let desktop = Desktop::start();
    let mut game =
        Running::start(desktop.game().env("SPRIGHTLY_LOSE_DEVICE", "5").stderr(Stdio::piped()));
    let mut lines = BufReader::new(game.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(
        lines.by_ref().filter(|line| line.contains("the device is lost")).take(2).count(),
        2
    );
    desktop.await_picture("", OPENING);
    assert!(game.0.try_wait().unwrap().is_none());
}

#[test]
fn input_during_start_up_does_not_crash_the_game() {
    let desktop = Desktop::start();
    let _flood = desktop.flood_with_keys();
    for _ in 0..12 {
        await_window(&desktop, &mut Running::start(&mut desktop.game()));
    }
}

/// `run` returns only after it has dropped the game, so a clean exit shows that it did.
#[test]
fn a_signal_ends_the_run_as_closing_the_window_does() {
    let desktop = Desktop::start();
    // A logout sends the last two together.
    for signals in ["INT", "HUP", "TERM HUP"] {
        let mut game = Running::start(&mut after_env("--default-signal", &desktop.game()));
        await_window(&desktop, &mut game);
        game.signal(signals);
        let status = game.await_exit();
        assert!(status.success(), "{signals}: {status}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored_and_the_others_still_work() {
    let desktop = Desktop::start();
    let mut game = Running::start(&mut after_env("--ignore-signal=HUP", &desktop.game()));
    await_window(&desktop, &mut game);
    game.signal("HUP");
    desktop.await_picture("", OPENING);
    desktop.press("d");
    desktop.await_picture("e", OPENING);
    game.signal("TERM");
    assert!(game.await_exit().success());
}

/// The same command, started through `env` with this flag.
fn after_env(flag: &str, command: &Command) -> Command {
    let mut outer = Command::new("env");
    outer.arg(flag).arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => outer.env(name, value),
            None => outer.env_remove(name),
        };
    }
    outer
}

fn await_window(desktop: &Desktop, game: &mut Running) {
    let search = format!("search --onlyvisible --pid {}", game.0.id());
    eventually("the window", || {
        assert_eq!(game.0.try_wait().unwrap(), None);
        desktop.xdotool(&search)
    });
}
