//! Faults that a Vulkan driver reports, through the stand-in for its loader in `failing_vulkan.c`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use sprightly::Canvas;
use sprightly::prelude::*;
use tempfile::TempDir;

use crate::desktop::{Desktop, OPENING, Running, eventually};
use crate::lampthief;

// Vulkan's results.
const SUCCESS: i32 = 0;
const INITIALIZATION_FAILED: i32 = -3;
const DEVICE_LOST: i32 = -4;
const SURFACE_LOST: i32 = -1_000_000_000;
const OUT_OF_DATE: i32 = -1_000_001_004;

const ALWAYS: u32 = 999_999;
const SUBMIT: &str = "vkQueueSubmit";
const PRESENT: &str = "vkQueuePresentKHR";
const ACQUIRE: &str = "vkAcquireNextImageKHR";
const WAIT: &str = "vkWaitSemaphores";
const POLL: &str = "vkGetSemaphoreCounterValue";
const NEW_SWAPCHAIN: &str = "vkCreateSwapchainKHR";
const NEW_DEVICE: &str = "vkCreateDevice";

/// The file through which the driver is told to fail. It removes the file once it has.
struct Fault(PathBuf);

impl Fault {
    fn request(&self, function: &str, skip: u32, times: u32, result: i32) {
        let draft = self.0.with_extension("draft");
        fs::write(&draft, format!("{function} {skip} {times} {result}\n")).unwrap();
        fs::rename(draft, &self.0).unwrap();
    }

    fn has_happened(&self) -> bool {
        !self.0.exists()
    }
}

struct Driver {
    folder: TempDir,
    fault: Fault,
}

impl Driver {
    fn build() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let loader = Command::new("cc").arg("-print-file-name=libvulkan.so.1").output().unwrap();
        let loader = String::from_utf8(loader.stdout).unwrap();
        assert!(loader.starts_with('/'), "the Vulkan loader is not installed");
        let mut compile = Command::new("cc");
        compile
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game/failing_vulkan.c"))
            .arg(format!("-DREAL_LOADER=\"{}\"", loader.trim()))
            // Keep it loaded, since it remembers the lost device while the engine opens Vulkan anew.
            .args(["-shared", "-fPIC", "-ldl", "-Wl,-z,nodelete", "-o"])
            .arg(folder.path().join("libvulkan.so.1"));
        assert!(compile.status().unwrap().success());
        Self { fault: Fault(folder.path().join("fault")), folder }
    }

    /// Starts `command` on this driver, and may fall back on the other `backends`.
    fn start(&self, command: &mut Command, backends: &str) -> Running {
        let log = fs::File::create(self.folder.path().join("log")).unwrap();
        Running::start(
            command
                .env("LD_LIBRARY_PATH", self.folder.path())
                .env("VULKAN_FAULT", &self.fault.0)
                .env("WGPU_BACKEND", backends)
                .env("RUST_LOG", "sprightly=info")
                .env("RUST_BACKTRACE", "0")
                .stdout(log.try_clone().unwrap())
                .stderr(log),
        )
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// The backend of each device that the game has opened.
    fn backends(&self) -> Vec<&'static str> {
        let backend = |line: &str| if line.contains(", Gl in") { "gl" } else { "vulkan" };
        self.log().lines().filter(|line| line.contains("drawing with")).map(backend).collect()
    }

    /// Waits for the requested fault. Meanwhile it does `nudge` to the window, with xdotool.
    fn await_fault(&self, desktop: &Desktop, game: &mut Running, nudge: &str) {
        eventually("the fault", || {
            assert_eq!(game.0.try_wait().unwrap(), None, "{}", self.log());
            desktop.xdotool(nudge);
            self.fault.has_happened().then_some(())
        });
    }

    fn await_frames(&self, desktop: &Desktop, game: &mut Running) {
        self.fault.request(PRESENT, 1, 1, SUCCESS);
        self.await_fault(desktop, game, REDRAW);
    }
}

const REDRAW: &str = "key shift";
const SHRINK: &str = "getactivewindow windowsize 640 360";
const GROW: &str = "getactivewindow windowsize 700 400";

#[test]
fn a_window_survives_one_fault_after_another() {
    let (desktop, driver) = (Desktop::start(), Driver::build());
    driver.fault.request(NEW_DEVICE, 0, 2, DEVICE_LOST);
    let mut game = driver.start(&mut desktop.game(), "vulkan");
    driver.await_fault(&desktop, &mut game, REDRAW);
    driver.await_frames(&desktop, &mut game);
    let mut devices = 1;
    for (function, times, result, nudge) in [
        (NEW_SWAPCHAIN, 1, SURFACE_LOST, SHRINK),
        (NEW_SWAPCHAIN, 1, DEVICE_LOST, GROW),
        (NEW_SWAPCHAIN, 2, INITIALIZATION_FAILED, SHRINK),
        (ACQUIRE, 1, DEVICE_LOST, REDRAW),
        (ACQUIRE, 1, SURFACE_LOST, REDRAW),
        (ACQUIRE, 1, OUT_OF_DATE, REDRAW),
        (SUBMIT, 1, DEVICE_LOST, REDRAW),
        (WAIT, 1, DEVICE_LOST, REDRAW),
        (POLL, 1, DEVICE_LOST, REDRAW),
        (PRESENT, 1, DEVICE_LOST, REDRAW),
    ] {
        driver.fault.request(function, 0, times, result);
        driver.await_fault(&desktop, &mut game, nudge);
        driver.await_frames(&desktop, &mut game);
        devices += usize::from(result == DEVICE_LOST);
        assert_eq!(driver.backends().len(), devices, "{function} {result}: {}", driver.log());
    }

    let window = desktop.xdotool("getactivewindow").unwrap();
    desktop.xdotool(&format!("windowminimize --sync {window}")).unwrap();
    driver.fault.request(SUBMIT, 2, 1, DEVICE_LOST);
    eventually("a device while minimised", || (driver.backends().len() > devices).then_some(()));
    desktop.xdotool(&format!("windowactivate --sync {window}")).unwrap();
    // A key that is sent while the window is still being restored may not reach it.
    desktop.await_picture("", (640, 360));

    desktop.press("d");
    desktop.await_picture("e", (640, 360));
    game.signal("TERM");
    assert!(game.await_exit().success());
    assert!(!driver.log().contains("panicked"), "{}", driver.log());
}

#[test]
fn a_window_survives_a_loss_before_its_first_frame_is_shown() {
    let (desktop, driver) = (Desktop::start(), Driver::build());
    for function in [NEW_SWAPCHAIN, ACQUIRE, SUBMIT, PRESENT] {
        driver.fault.request(function, 0, 1, DEVICE_LOST);
        let mut game = driver.start(&mut desktop.game(), "vulkan");
        driver.await_fault(&desktop, &mut game, REDRAW);
        driver.await_frames(&desktop, &mut game);
    }
}

#[test]
fn a_refused_swapchain_moves_the_game_to_gl() {
    let (desktop, driver) = (Desktop::start(), Driver::build());
    driver.fault.request(NEW_SWAPCHAIN, 0, ALWAYS, INITIALIZATION_FAILED);
    let mut game = driver.start(&mut desktop.game(), "vulkan");
    assert_eq!(game.await_exit().code(), Some(1));
    assert!(driver.log().contains("cannot draw on the window"), "{}", driver.log());

    let _game = driver.start(&mut desktop.game(), "vulkan,gl");
    desktop.await_picture("", OPENING);
    assert_eq!(driver.backends(), ["gl"]);
}

#[test]
fn a_swapchain_that_is_refused_from_a_resize_on_moves_the_game_to_gl() {
    let (desktop, driver) = (Desktop::start(), Driver::build());
    let mut game = driver.start(&mut desktop.game(), "vulkan,gl");
    driver.await_frames(&desktop, &mut game);
    driver.fault.request(NEW_SWAPCHAIN, 0, ALWAYS, INITIALIZATION_FAILED);
    eventually("the window", || desktop.xdotool(SHRINK));
    desktop.await_picture("", (640, 360));
    assert_eq!(driver.backends(), ["vulkan", "gl"]);
}

#[test]
fn a_screenshot_survives_a_loss_as_it_is_read() {
    let driver = Driver::build();
    let path = driver.folder.path().join("shot.png");
    let shoot = || {
        let mut command = lampthief();
        command.args(["--seed", "7", "--size", "640x360", "--screenshot"]).arg(&path);
        assert!(driver.start(&mut command, "vulkan").await_exit().success(), "{}", driver.log());
        fs::read(&path).unwrap()
    };
    let expected = shoot();
    driver.fault.request(WAIT, 0, 1, DEVICE_LOST);
    assert!(shoot() == expected && driver.fault.has_happened());
}

/// A driver is chosen when a process starts, so this runs the calling test again in a new one.
fn on_failing_driver(test: impl FnOnce(Fault)) {
    if let Some(path) = env::var_os("VULKAN_FAULT") {
        return test(Fault(path.into()));
    }
    let (driver, mut command) = (Driver::build(), Command::new(env::current_exe().unwrap()));
    command.args(["--exact", thread::current().name().unwrap()]);
    driver.start(&mut command, "vulkan").await_exit();
    assert!(driver.log().contains(" 1 passed"), "{}", driver.log());
}

/// Runs `work` with the device lost at each of its calls to the driver in turn.
fn lose_at_each_call(fault: &Fault, mut work: impl FnMut()) {
    for function in [SUBMIT, POLL, WAIT] {
        for skip in 0.. {
            fault.request(function, skip, 1, DEVICE_LOST);
            work();
            if !fault.has_happened() {
                assert!(skip > 0, "{function} is never called");
                break;
            }
        }
    }
    fs::remove_file(&fault.0).unwrap();
}

fn square() -> Sprite {
    Rect::new(0.0, 0.0, 4.0, 4.0).filled(Color::WHITE)
}

#[test]
fn a_headless_game_gives_its_picture_wherever_the_device_is_lost() {
    on_failing_driver(|fault| {
        let game = |frame: &mut Frame| frame.draw(square());
        let mut run = App::new("Test").window_size(8, 8).headless(|_| Ok(game)).unwrap();
        let mut check = || {
            run.frame(Duration::ZERO).unwrap();
            let pixels = run.pixels().unwrap();
            assert_eq!([pixels.get(3, 3), pixels.get(4, 4)], [Color::WHITE, Color::BLACK]);
        };
        lose_at_each_call(&fault, &mut check);
        fault.request(SUBMIT, 0, 3, DEVICE_LOST);
        check();
        assert!(fault.has_happened());
    });
}

#[test]
fn gpu_timing_goes_on_wherever_the_device_is_lost() {
    on_failing_driver(|fault| {
        let (mut canvas, mut list) = (Canvas::new().unwrap(), DrawList::new());
        list.draw(square());
        canvas.start_gpu_timing();
        let mut time_a_frame = || {
            canvas.render(&list, &Viewport::unscaled(8, 8)).unwrap();
            canvas.wait().unwrap();
            canvas.gpu_time().unwrap()
        };
        lose_at_each_call(&fault, || assert!(time_a_frame().or_else(&mut time_a_frame).is_some()));
    });
}
