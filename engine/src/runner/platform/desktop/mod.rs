//! Runs the window loop on Linux, Windows and macOS.

mod alarm;
mod devices;
mod frame_cap;
#[cfg(target_os = "linux")]
mod input_pause;
#[cfg(target_os = "linux")]
mod key_labels;
mod opening;
mod shutdown;
mod variables;

use std::time::{Duration, Instant};

pub(super) use arboard::Clipboard as SystemClipboard;
use glam::UVec2;
use winit::event::KeyEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::Window;

use self::alarm::Alarm;
pub(super) use self::devices::Devices;
use self::frame_cap::FrameCap;
use self::opening::WaylandSizing;
use self::variables::Variables;
use super::surface::WindowSurface;
use super::window::{Message, Runner, no_display};
use crate::assets::Assets;
use crate::error::Error;
use crate::runner::session::Session;
use crate::runner::{App, Game};

pub(in crate::runner) fn run<G: Game>(
    mut app: App,
    setup: impl FnOnce(&mut Assets) -> Result<G, Error>,
) -> Result<(), Error> {
    let variables = Variables::read()?;
    app.recording = variables.record.clone().or(app.recording);
    app.saves = variables.saves.clone().or(app.saves);
    if variables.is_off_screen() {
        return variables.run_off_screen(app.headless(setup)?);
    }
    let mut assets = app.new_assets(false);
    let game = setup(&mut assets)?;

    let event_loop = {
        #[cfg(target_os = "linux")]
        let _pause = input_pause::InputPause::start();
        EventLoop::with_user_event().build().map_err(no_display)?
    };
    let proxy = event_loop.create_proxy();
    shutdown::listen(move || proxy.send_event(Message::Quit).is_ok());
    #[cfg(feature = "gamepad")]
    listen_to_gamepads(event_loop.create_proxy());
    let proxy = event_loop.create_proxy();
    let ring = move || proxy.send_event(Message::FrameIsDue).is_ok();
    let host = Host { alarm: cfg!(windows).then(|| Alarm::new(ring)), ..Host::default() };
    let mut session = Session::new(app, false)?;
    for event in first_events() {
        session.receive(event);
    }
    let mut runner = Runner::new(host, session, assets, game);
    let ended = event_loop.run_app(&mut runner);
    runner.into_outcome().and(ended.map_err(no_display))
}

fn first_events() -> Vec<crate::input::Event> {
    #[cfg(target_os = "linux")]
    if let Some(labels) = key_labels::from_x11() {
        return labels;
    }
    Vec::new()
}

/// Gamepads have a thread of their own, so that their events can wake an idle window.
#[cfg(feature = "gamepad")]
fn listen_to_gamepads(proxy: winit::event_loop::EventLoopProxy<Message>) {
    let read = move || {
        let send = |event| proxy.send_event(Message::Gamepad(event)).is_ok();
        if let Some(mut pads) = super::gamepads::open(send) {
            while super::gamepads::forward(pads.next_event_blocking(None), &mut pads, send) {}
        }
    };
    if let Err(cause) = std::thread::Builder::new().name("gamepads".to_owned()).spawn(read) {
        log::warn!("gamepads will not work: {cause}");
    }
}

#[derive(Default)]
pub(super) struct Host {
    frame_cap: FrameCap,
    /// While a title bar is dragged or its menu is open, Windows runs a loop of its own. That never
    /// calls `about_to_wait` and ignores our timeout, but it does deliver messages and redraws.
    alarm: Option<Alarm>,
    wayland_sizing: Option<WaylandSizing>,
}

impl Host {
    pub fn open_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        settings: &App,
    ) -> Result<WindowSurface, Error> {
        let (attributes, wayland_sizing) = opening::attributes(event_loop, settings);
        self.wayland_sizing = wayland_sizing;
        let window = event_loop.create_window(attributes).map_err(no_display)?;
        Ok(WindowSurface::new(window, Devices::new(event_loop.owned_display_handle())))
    }

    pub fn on_new_scale(&mut self, window: &Window, settings: &App) {
        if let Some(sizing) = &mut self.wayland_sizing {
            sizing.on_new_scale(window, settings);
        }
    }

    /// The minimum time between frames.
    pub fn frame_interval(&mut self, now: Instant, window: &Window) -> Duration {
        // All monitors count, since X11's `current_monitor` keeps the rate that it first had.
        self.frame_cap.interval(now, || {
            window.available_monitors().map(|monitor| monitor.refresh_rate_millihertz())
        })
    }

    pub fn set_alarm(&mut self, time: Option<Instant>) {
        if let Some(alarm) = &mut self.alarm {
            alarm.set(time);
        }
    }

    /// Nothing is shown here, since `run` returns the outcome.
    pub fn on_end(&mut self, _: &Result<(), Error>) {}
}

pub(super) fn has_fullscreen() -> bool {
    true
}

pub(super) fn inner_size(window: &Window) -> UVec2 {
    UVec2::from_array(window.inner_size().into())
}

pub(super) fn set_title(window: &Window, title: &str) {
    // X11 takes a C string.
    window.set_title(&title.replace('\0', ""));
}

pub(super) fn key_without_modifiers(event: &KeyEvent, _: bool) -> Option<winit::keyboard::Key> {
    Some(event.key_without_modifiers())
}
