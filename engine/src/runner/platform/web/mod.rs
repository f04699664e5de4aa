//! Runs the window loop in a browser, where the window is a canvas.

mod clipboard;
mod devices;
mod keys;
mod page;

use std::time::Duration;

use glam::{UVec2, ivec2};
use gloo_events::EventListener;
use web_sys::HtmlCanvasElement;
use winit::event::KeyEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys, WindowExtWebSys};
use winit::window::Window;

pub(super) use self::clipboard::SystemClipboard;
pub(super) use self::devices::Devices;
use super::surface::WindowSurface;
use super::window::{Message, Runner, no_display};
use crate::assets::Assets;
use crate::error::Error;
use crate::runner::session::Session;
use crate::runner::{App, Game};
use crate::system::{Instant, describe, document};

/// Returns once the game is made. Nobody can read what `main` returns, so errors are also shown.
pub(in crate::runner) fn run<G: Game + 'static>(
    app: App,
    setup: impl FnOnce(&mut Assets) -> Result<G, Error>,
) -> Result<(), Error> {
    page::show_panics();
    page::reload_on_return();
    document().set_title(&app.title);
    start(app, setup).inspect_err(page::show_error)
}

fn start<G: Game + 'static>(
    app: App,
    setup: impl FnOnce(&mut Assets) -> Result<G, Error>,
) -> Result<(), Error> {
    let mut assets = app.new_assets(false);
    let game = setup(&mut assets)?;
    let session = Session::new(app, false)?;
    let canvas = page::canvas().map_err(|cause| no_display(describe(cause)))?;
    let event_loop = EventLoop::with_user_event().build().map_err(no_display)?;
    wasm_bindgen_futures::spawn_local(async move {
        let proxy = event_loop.create_proxy();
        let devices = match Devices::first(canvas.clone(), proxy.clone()).await {
            Ok(devices) => devices,
            Err(error) => return page::show_error(&error),
        };
        let mut listeners = vec![keys::leave_to_browser(), clipboard::listen(proxy.clone())];
        listeners.extend(["fullscreenchange", "fullscreenerror"].map(|name| {
            let proxy = proxy.clone();
            EventListener::new(&document(), name, move |_| _ = proxy.send_event(Message::Changed))
        }));
        let host = Host { canvas, devices: Some(devices), _listeners: listeners };
        event_loop.spawn_app(Runner::new(host, session, assets, game));
        #[cfg(feature = "gamepad")]
        poll_gamepads(proxy).await;
    });
    Ok(())
}

/// A browser sends no event for a button or a stick.
#[cfg(feature = "gamepad")]
async fn poll_gamepads(proxy: Proxy) {
    const PLUGGED_IN_MS: u32 = 8;
    const UNPLUGGED_MS: u32 = 250;

    let send = |event| proxy.send_event(Message::Gamepad(event)).is_ok();
    let Some(mut pads) = super::gamepads::open(send) else { return };
    loop {
        while let Some(event) = pads.next_event() {
            if !super::gamepads::forward(Some(event), &mut pads, send) {
                return;
            }
        }
        let wait_ms = if pads.gamepads().next().is_some() { PLUGGED_IN_MS } else { UNPLUGGED_MS };
        gloo_timers::future::TimeoutFuture::new(wait_ms).await;
    }
}

type Proxy = EventLoopProxy<Message>;

pub(super) struct Host {
    canvas: HtmlCanvasElement,
    /// `None` once the window has them.
    devices: Option<Devices>,
    _listeners: Vec<EventListener>,
}

impl Host {
    /// The page's style sizes the canvas. Fullscreen needs a gesture, so no game starts in it.
    pub fn open_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        _: &App,
    ) -> Result<WindowSurface, Error> {
        let attributes = Window::default_attributes().with_canvas(Some(self.canvas.clone()));
        let window = event_loop.create_window(attributes.with_active(false)).map_err(no_display)?;
        page::focus(&self.canvas);
        let devices = self.devices.take().expect("the window opens once");
        Ok(WindowSurface::new(window, devices))
    }

    pub fn on_new_scale(&mut self, _: &Window, _: &App) {}

    /// The browser paces every frame by the display.
    pub fn frame_interval(&mut self, _: Instant, _: &Window) -> Duration {
        Duration::ZERO
    }

    pub fn set_alarm(&mut self, _: Option<Instant>) {}

    pub fn on_end(&mut self, outcome: &Result<(), Error>) {
        match outcome {
            Ok(()) => page::show_end(),
            Err(error) => page::show_error(error),
        }
    }
}

/// An iPhone has none, and there winit's request throws an exception that ends the loop.
pub(super) fn has_fullscreen() -> bool {
    document().fullscreen_enabled()
}

/// While Chrome imitates a phone, it gives the canvas's real size at the desktop's own density.
pub(super) fn inner_size(window: &Window) -> UVec2 {
    let (exact, scale) =
        (UVec2::from_array(window.inner_size().into()), window.scale_factor() as f32);
    let Some(canvas) = window.canvas() else { return exact };
    let rounded = ivec2(canvas.client_width(), canvas.client_height()).as_vec2() * scale;
    let is_plausible = exact == UVec2::ZERO || rounded.abs_diff_eq(exact.as_vec2(), scale + 1.0);
    if is_plausible { exact } else { rounded.round().as_uvec2() }
}

pub(super) fn set_title(_: &Window, title: &str) {
    document().set_title(title);
}

/// A browser tells only what a key types with the modifiers that are held.
pub(super) fn key_without_modifiers(
    event: &KeyEvent,
    has_modifiers: bool,
) -> Option<winit::keyboard::Key> {
    (!has_modifiers).then(|| event.logical_key.clone())
}
