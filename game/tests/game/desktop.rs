//! An X server of its own for each test of a real window. It needs Xvfb, openbox and xdotool.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::lampthief;

/// This seed's floor has the Warden to the east, and the thief against the west wall.
const RUN: [&str; 5] = ["--seed", "23", "--floor", "4", "--whole-floor"];
/// The window opens at this size, which nearly fills the desktop.
pub const OPENING: (u32, u32) = (1520, 820);

/// A child process that is stopped when the test ends, even by a panic.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|cause| panic!("{command:?}: {cause}")))
    }

    /// Sends each of these signals. One shell sends them all, so that they arrive together.
    pub fn signal(&self, names: &str) {
        let script = format!("for name in {names}; do kill -s $name {}; done", self.0.id());
        Command::new("sh").args(["-c", &script]).status().ok();
    }

    pub fn await_exit(&mut self) -> ExitStatus {
        eventually("the process to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // SIGTERM is used instead of SIGKILL, so that an X server removes its socket. A game that has
        // hung needs a second one.
        let mut checks = 0;
        while matches!(self.0.try_wait(), Ok(None)) {
            if checks % 200 == 0 {
                self.signal("TERM");
            }
            checks += 1;
            thread::sleep(Duration::from_millis(10));
        }
    }
}

pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(100));
    }
}

pub struct Desktop {
    _window_manager: Running,
    _server: Running,
    display: String,
    folder: TempDir,
}

impl Desktop {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let flags = [
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "1600x900x24",
            "-fbdir",
        ];
        let mut server = Running::start(
            Command::new("Xvfb")
                .args(flags)
                .arg(folder.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let window_manager = Running::start(
            Command::new("openbox")
                .env("DISPLAY", &display)
                .env("HOME", folder.path())
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        let desktop = Self { _window_manager: window_manager, _server: server, display, folder };
        eventually("the window manager", || desktop.xdotool("get_num_desktops"));
        desktop
    }

    /// The command that plays `RUN` on this desktop.
    pub fn game(&self) -> Command {
        let mut command = lampthief();
        command.env("DISPLAY", &self.display).args(RUN).arg("--data-dir").arg(self.data());
        command
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn xdotool(&self, words: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(words.split(' '))
            .output()
            .expect("xdotool");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Presses Shift as fast as the server takes it, until the result is dropped.
    pub fn flood_with_keys(&self) -> Running {
        let words = "key --delay 0 --repeat-delay 0 --repeat 1000000000 shift";
        Running::start(Command::new("xdotool").env("DISPLAY", &self.display).args(words.split(' ')))
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}")).unwrap();
    }

    /// Waits until the side panel, which has no animation, matches a screenshot of the same run.
    pub fn await_picture(&self, commands: &str, (width, height): (u32, u32)) {
        let path = self.folder.path().join("expected.png");
        let mut shoot = lampthief();
        shoot.args(RUN).args(["--play", commands, "--size", &format!("{width}x{height}")]);
        assert!(shoot.arg("--screenshot").arg(&path).status().unwrap().success());
        let expected = image::open(path).unwrap().into_rgb8();
        eventually(&format!("the picture after {commands:?} at {width}x{height}"), || {
            let (left, top) = self.window_corner()?;
            // The screen, as an XWD file: a header of big-endian words, a palette, and BGRX rows.
            let screen = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
            let word = |index: usize| u32::from_be_bytes(screen.as_chunks().0[index]);
            let shown = |x: u32, y: u32| {
                let at = (word(0) + word(19) * 12 + (top + y) * word(12) + (left + x) * 4) as usize;
                screen.get(at..at + 3).map(|bgr| [bgr[2], bgr[1], bgr[0]])
            };
            let mut panel = expected.enumerate_pixels().filter(|(x, ..)| *x > width * 3 / 4);
            panel.all(|(x, y, pixel)| shown(x, y) == Some(pixel.0)).then_some(())
        });
    }

    /// This uses the pointer, because xdotool's own geometry counts the window's frame twice.
    fn window_corner(&self) -> Option<(u32, u32)> {
        let window = self.xdotool("getactivewindow")?;
        let place = self.xdotool(&format!("mousemove --window {window} 0 0 getmouselocation"))?;
        let mut numbers = place.split(' ').map(|field| field.get(2..)?.parse().ok());
        numbers.next()?.zip(numbers.next()?)
    }
}
