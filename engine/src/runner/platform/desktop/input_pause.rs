//! Holds back an X server's input while winit starts.
//!
//! winit asks for raw input before it first calls libXi. If an event arrives during that call, libXi
//! 1.8 (as in Debian 12) can crash, so a moving mouse is enough. libXi 1.8.3 is not affected.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, GrabMode};
use x11rb::{CURRENT_TIME, NONE};

/// The whole desktop's input waits, so it resumes after this long even if winit has hung.
const MAX_PAUSE: Duration = Duration::from_millis(500);

/// The server queues input until this is dropped, and then delivers all of it as usual.
pub(super) struct InputPause {
    _resume: mpsc::Sender<()>,
}

impl InputPause {
    pub(super) fn start() -> Option<Self> {
        // winit takes Wayland if either of these is set.
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
            return None;
        }
        let (server, screen) = x11rb::connect(None).ok()?;
        let root = server.setup().roots.get(screen)?.root;
        // A synchronous grab of the pointer can freeze the keyboard too, without taking its focus.
        let (events, frozen) = (EventMask::NO_EVENT, GrabMode::SYNC);
        let grab =
            server.grab_pointer(false, root, events, frozen, frozen, NONE, NONE, CURRENT_TIME);
        grab.ok()?.reply().ok()?;
        let (resume, resumed) = mpsc::channel();
        let hold = move || {
            resumed.recv_timeout(MAX_PAUSE).ok();
            // The grab ends with its connection.
            drop(server);
        };
        thread::Builder::new().name("input pause".into()).spawn(hold).ok()?;
        Some(Self { _resume: resume })
    }
}
