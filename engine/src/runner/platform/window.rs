//! The window loop.

use std::mem;
use std::time::{Duration, Instant};

use glam::{UVec2, uvec2};
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, Icon, Window, WindowId};

use super::events::translate;
use super::pending_redraw::PendingRedraw;
use super::presenter::{Presenter, pause_after};
use super::surface::WindowSurface;
use crate::assets::Assets;
use crate::error::{Error, one_line};
use crate::input::Event;
use crate::math::Rect;
use crate::runner::session::Session;
use crate::runner::{App, Game};

/// The refresh rate to assume if the display does not report one.
const DEFAULT_MILLIHERTZ: u32 = 60_000;

pub(crate) fn run(settings: App, assets: Assets, game: impl Game) -> Result<(), Error> {
    let event_loop = EventLoop::with_user_event().build().map_err(no_display)?;
    #[cfg(feature = "gamepad")]
    {
        let proxy = event_loop.create_proxy();
        super::gamepads::listen(move |event| proxy.send_event(event).is_ok());
    }
    let mut runner = Runner {
        session: Session::new(settings, false),
        assets,
        game: Some(game),
        surface: None,
        presenter: Presenter::default(),
        last_frame: None,
        next_frame: Instant::now(),
        size: UVec2::ZERO,
        millihertz: None,
        is_occluded: false,
        pending_redraw: PendingRedraw::REQUESTED,
        modifiers: ModifiersState::empty(),
        has_focus: true,
        caret_px: None,
        has_warned_of_text: false,
        outcome: Ok(()),
    };
    #[cfg(target_os = "linux")]
    for label in super::key_labels::from_x11().unwrap_or_default() {
        runner.session.receive(label);
    }
    let ended = event_loop.run_app(&mut runner);
    runner.outcome.and(ended.map_err(no_display))
}

/// Strips the source file and line that winit puts in its messages, which mean nothing to players.
fn no_display(cause: impl std::fmt::Display) -> Error {
    let message = one_line(cause);
    let after_place = message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    Error::NoDisplay { cause: after_place.map_or(message.as_str(), |(_, cause)| cause).to_owned() }
}

struct Runner<G> {
    session: Session,
    assets: Assets,
    /// `None` once it is exiting.
    game: Option<G>,
    surface: Option<WindowSurface>,
    presenter: Presenter,
    last_frame: Option<Instant>,
    next_frame: Instant,
    /// The window's size. It is zero while minimised on Windows, but the game keeps its old size.
    size: UVec2,
    /// The display's refresh rate, if it has reported one.
    millihertz: Option<u32>,
    is_occluded: bool,
    pending_redraw: PendingRedraw,
    modifiers: ModifiersState,
    has_focus: bool,
    /// Where the input method was last told to appear. `None` while it is switched off.
    caret_px: Option<Rect>,
    has_warned_of_text: bool,
    outcome: Result<(), Error>,
}

impl<G: Game> Runner<G> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let settings = &self.session.settings;
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let scale_factor = monitor.as_ref().map_or(1.0, |it| it.scale_factor() as f32);
        let desktop = monitor.map(|monitor| uvec2(monitor.size().width, monitor.size().height));
        let min_size = settings.min_window_size.or(settings.logical_size).unwrap_or(UVec2::ONE);
        let physical = |size: UVec2| PhysicalSize::new(size.x, size.y);
        let attributes = Window::default_attributes()
            .with_title(&settings.title)
            .with_inner_size(physical(settings.first_window_size(desktop, scale_factor)))
            .with_min_inner_size(physical(min_size))
            .with_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)))
            .with_window_icon(settings.icon.as_ref().and_then(|icon| {
                Icon::from_rgba(icon.as_bytes().to_vec(), icon.size().x, icon.size().y).ok()
            }))
            .with_visible(false);
        // Wayland finds a window's desktop entry, and so its icon, by this name.
        #[cfg(target_os = "linux")]
        let attributes = {
            let program = std::env::current_exe().unwrap_or_default();
            let name = program.file_stem().unwrap_or_default().to_string_lossy();
            winit::platform::wayland::WindowAttributesExtWayland::with_name(
                attributes, &*name, &*name,
            )
        };
        let window = event_loop.create_window(attributes).map_err(no_display)?;
        self.surface = Some(WindowSurface::new(window, event_loop.owned_display_handle())?);
        self.sync_with_window();
        // The first frame builds the pipelines, which is slow, so draw it while still hidden.
        self.frame()?;
        if let Some(surface) = &self.surface {
            surface.window.set_visible(true);
        }
        self.last_frame = None;
        self.redraw_now();
        Ok(())
    }

    fn redraw_now(&mut self) {
        (self.next_frame, self.pending_redraw) = (Instant::now(), PendingRedraw::REQUESTED);
    }

    fn sync_with_window(&mut self) {
        let Some(surface) = &self.surface else { return };
        self.size = surface.size();
        if self.size.min_element() > 0 {
            self.session.window_size = self.size;
        }
        self.session.scale_factor = surface.window.scale_factor() as f32;
        self.millihertz = refresh_rate(&surface.window);
    }

    fn frame(&mut self) -> Result<(), Error> {
        let (Some(surface), Some(game)) = (&mut self.surface, &mut self.game) else {
            return Ok(());
        };
        let woken = Instant::now();
        let App { vsync, fullscreen, .. } = self.session.settings;
        // Check both, since no single signal means "hidden" on every platform.
        let is_hidden = self.is_occluded || surface.window.is_minimized() == Some(true);
        let size = self.size;
        let image = if is_hidden { None } else { self.presenter.acquire(surface, size, vsync)? };

        // Read the clock after waiting for the image, so that deltas match the refresh rate.
        let now = Instant::now();
        let delta = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        let viewport = self.session.run_frame(game, &mut self.assets, delta);
        let list = &self.session.list;
        let presented = image.and_then(|it| surface.present(it, list, &mut self.assets, &viewport));
        // 90% of the refresh period. It limits the frame rate where the driver's vsync does not.
        let interval = Duration::from_secs(900) / self.millihertz.unwrap_or(DEFAULT_MILLIHERTZ);
        self.next_frame = woken + pause_after(presented.is_some(), vsync, interval);
        self.pending_redraw.on_frame(presented.is_some(), is_hidden);
        if let Some(outcome) = presented {
            self.presenter.reset_failures();
            // Wayland reports a window's monitor only once it is shown, and sends no event for it.
            self.millihertz = self.millihertz.or_else(|| refresh_rate(&surface.window));
            match outcome {
                Ok(stats) => self.session.stats = stats,
                Err(error @ Error::TextTooLarge { .. }) => {
                    if !mem::replace(&mut self.has_warned_of_text, true) {
                        log::warn!("{error}");
                    }
                }
                Err(error) => return Err(error),
            }
        }
        if self.session.settings.fullscreen != fullscreen {
            surface.window.set_fullscreen((!fullscreen).then_some(Fullscreen::Borderless(None)));
        }
        let caret_px = self.session.caret_area.map(|Rect { min, max }| Rect {
            min: viewport.window_from_logical(min),
            max: viewport.window_from_logical(max),
        });
        update_ime(&surface.window, mem::replace(&mut self.caret_px, caret_px), caret_px);
        Ok(())
    }

    fn due(&self) -> Option<Instant> {
        let requested = match self.last_frame {
            Some(last) if !self.pending_redraw.is_pending() => {
                last.checked_add(self.session.next_frame_in()?)?
            }
            _ => self.next_frame,
        };
        Some(requested.max(self.next_frame))
    }

    /// Reloads changed assets while the game is idle. Returns when to check again.
    fn poll_files(&mut self) -> Option<Instant> {
        #[cfg(feature = "hot-reload")]
        if self.assets.is_watching_files() {
            let count = self.assets.reload_count();
            self.assets.reload_changed();
            if self.assets.reload_count() != count {
                self.pending_redraw = PendingRedraw::REQUESTED;
            }
            return Some(Instant::now() + super::presenter::HIDDEN_INTERVAL);
        }
        None
    }

    fn exit_if_done(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Error>) {
        if outcome.is_err() || self.session.wants_to_quit {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

fn refresh_rate(window: &Window) -> Option<u32> {
    window.current_monitor()?.refresh_rate_millihertz().filter(|rate| *rate > 0)
}

fn update_ime(window: &Window, old_px: Option<Rect>, new_px: Option<Rect>) {
    if old_px.is_some() != new_px.is_some() {
        window.set_ime_allowed(new_px.is_some());
    }
    if old_px != new_px
        && let Some(caret) = new_px
    {
        let corner = PhysicalPosition::new(caret.min.x, caret.min.y);
        window.set_ime_cursor_area(corner, PhysicalSize::new(caret.size().x, caret.size().y));
    }
}

impl<G: Game> ApplicationHandler<Event> for Runner<G> {
    /// Gamepad events reach every program, so ignore presses while another window has focus.
    fn user_event(&mut self, _: &ActiveEventLoop, event: Event) {
        use crate::input::PadEvent::{Connected, Disconnected};
        if self.has_focus || matches!(event, Event::Pad(_, Connected | Disconnected)) {
            self.session.receive(event);
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            let outcome = self.open(event_loop);
            self.exit_if_done(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let WindowEvent::Focused(has_focus) = event {
            self.has_focus = has_focus;
        }
        match event {
            _ if event_loop.exiting() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let outcome = self.frame();
                self.exit_if_done(event_loop, outcome);
            }
            WindowEvent::Resized(_)
            | WindowEvent::Moved(_)
            | WindowEvent::ScaleFactorChanged { .. } => {
                // The player may have changed fullscreen through the window manager.
                if let (WindowEvent::Resized(_), Some(surface)) = (event, &self.surface) {
                    self.session.settings.fullscreen = surface.window.fullscreen().is_some();
                }
                self.sync_with_window();
                self.redraw_now();
            }
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = is_occluded;
                self.redraw_now();
            }
            // On some desktops, gaining focus is the only sign that a window was restored.
            WindowEvent::Focused(true) => self.redraw_now(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            event => translate(&event, self.modifiers, |event| self.session.receive(event)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let next_poll = self.poll_files();
        let Some(surface) = &self.surface else { return };
        let due = self.due();
        if due.is_some_and(|due| Instant::now() >= due) {
            surface.window.request_redraw();
            return event_loop.set_control_flow(ControlFlow::Wait);
        }
        let wake = due.into_iter().chain(next_poll).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The surface must be dropped while its display is still open. The game is dropped here too,
    /// since quitting from a Mac's menu ends the process without returning from the event loop.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
        self.game = None;
    }
}
