//! Quits when the system asks the process to end, so that the game is dropped.

use std::thread;

/// `quit` returns false once the event loop has gone.
pub(super) fn listen(quit: impl Fn() -> bool + Send + 'static) {
    let thread = thread::Builder::new().name("shutdown".to_owned());
    if let Err(cause) = thread.spawn(move || wait_for_requests(quit)) {
        warn(cause);
    }
}

fn warn(cause: impl std::fmt::Display) {
    log::warn!("the game will not be dropped if the system ends it: {cause}");
}

#[cfg(unix)]
fn wait_for_requests(quit: impl Fn() -> bool) {
    use std::time::{Duration, Instant};

    /// A signal this soon after the first is part of the same request: a logout sends two.
    const SAME_REQUEST: Duration = Duration::from_secs(1);

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mut signals = match signal_hook::iterator::Signals::new(unclaimed_signals(&status)) {
        Ok(signals) => signals,
        Err(cause) => return warn(cause),
    };
    let mut first_request = None;
    for signal in signals.forever() {
        match first_request {
            None if quit() => first_request = Some(Instant::now()),
            Some(first) if first.elapsed() < SAME_REQUEST => {}
            // The game has hung, or the run is over. A handler cannot be removed, so imitate none.
            _ => signal_hook::low_level::emulate_default_handler(signal).unwrap_or_else(warn),
        }
    }
}

/// The signals that the process neither handles nor ignores, by the text of Linux's status file.
/// With no such file, signal-hook still calls an earlier handler, and SIGHUP is left to `nohup`.
#[cfg(unix)]
fn unclaimed_signals(status: &str) -> Vec<std::ffi::c_int> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mask = |name| {
        let digits = status.lines().find_map(|line| line.strip_prefix(name))?;
        u128::from_str_radix(digits.trim(), 16).ok()
    };
    let (Some(ignored), Some(caught)) = (mask("SigIgn:"), mask("SigCgt:")) else {
        return vec![SIGINT, SIGTERM];
    };
    let is_free = |signal: &i32| (ignored | caught) & (1 << (signal - 1)) == 0;
    [SIGHUP, SIGINT, SIGTERM].into_iter().filter(is_free).collect()
}

/// Windows tells each top-level window of a logoff, and may end the process once all have answered.
/// winit answers at once and sends no event, so a hidden window holds its answer back.
#[cfg(all(windows, target_env = "msvc"))]
fn wait_for_requests(quit: impl Fn() -> bool + 'static) {
    use std::time::Duration;

    use winsafe::prelude::*;
    use winsafe::{co, gui};

    /// How long Windows waits for an answer. The process usually ends by itself well before.
    const PATIENCE: Duration = Duration::from_secs(5);

    let window = gui::WindowMain::new(gui::WindowMainOpts {
        size: (0, 0),
        style: co::WS::POPUP,
        ex_style: co::WS_EX::TOOLWINDOW,
        ..Default::default()
    });
    window.on().wm(co::WM::ENDSESSION, move |message| {
        let is_ending = message.wparam != 0;
        if is_ending && quit() {
            thread::sleep(PATIENCE);
        }
        Ok(0)
    });
    if let Err(cause) = window.run_main(Some(co::SW::HIDE)) {
        warn(cause);
    }
}

#[cfg(not(any(unix, all(windows, target_env = "msvc"))))]
fn wait_for_requests(_: impl Fn() -> bool) {}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_signal_that_the_program_handles_or_ignores_is_left_to_it() {
        let free = |ignored: u64, caught: u64| {
            unclaimed_signals(&format!("SigIgn:\t{ignored:016x}\nSigCgt:\t{caught:016x}\n"))
        };
        assert_eq!(free(0x1000, 0x440), [1, 2, 15]);
        assert_eq!(free(0x1, 0x4000), [2]);
        assert_eq!(free(0, 0x2), [1, 15]);
        assert_eq!(unclaimed_signals(""), [2, 15]);
    }
}
