//! The window loop.

use std::any::Any;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use glam::{UVec2, vec2};
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{StartCause, Touch, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, Window, WindowId};

use super::decor::Decor;
use super::events::translate;
use super::host::{self, Host};
use super::pending_redraw::PendingRedraw;
use super::presenter::{Mode, Presenter, pause_after};
use super::surface::WindowSurface;
use super::touch::Finger;
use crate::assets::Assets;
use crate::error::{Error, one_line};
use crate::input::Event;
use crate::math::Rect;
use crate::runner::session::Session;
use crate::runner::{App, Game};
use crate::system::{IS_WEB, Instant};

/// What other threads, or a page's own listeners, send to the loop.
#[allow(dead_code, reason = "each host sends only some")]
pub(super) enum Message {
    Gamepad(Event),
    Input(Event),
    FrameIsDue,
    /// The window or its device has changed, in a way that winit does not report.
    Changed,
    Quit,
}

/// Strips the source file and line that winit puts in its messages, which mean nothing to players.
pub(super) fn no_display(cause: impl std::fmt::Display) -> Error {
    let message = one_line(cause);
    let after_place = message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    Error::NoDisplay { cause: after_place.map_or(message.as_str(), |(_, cause)| cause).to_owned() }
}

pub(super) struct Runner<G> {
    host: Host,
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
    /// A page tells a canvas its size only after it has opened, and no frame runs until then.
    has_had_size: bool,
    is_occluded: bool,
    /// Whether a frame has been lost with its device since one was last shown. Wayland holds back
    /// redraws until it has seen that frame, so the next ones run from the loop's own timer.
    has_lost_frame: bool,
    pending_redraw: PendingRedraw,
    modifiers: ModifiersState,
    finger: Finger,
    has_focus: bool,
    /// Where the input method was last told to appear. `None` while it is switched off.
    caret_px: Option<Rect>,
    decor: Decor,
    has_warned_of_text: bool,
    outcome: Result<(), Error>,
    /// A panic that is waiting for the event loop to return.
    panic: Option<Box<dyn Any + Send>>,
}

impl<G: Game> Runner<G> {
    pub fn new(host: Host, session: Session, assets: Assets, game: G) -> Self {
        Self {
            host,
            session,
            assets,
            game: Some(game),
            surface: None,
            presenter: Presenter::default(),
            last_frame: None,
            next_frame: Instant::now(),
            size: UVec2::ZERO,
            has_had_size: !IS_WEB,
            is_occluded: false,
            has_lost_frame: false,
            pending_redraw: PendingRedraw::REQUESTED,
            modifiers: ModifiersState::empty(),
            finger: Finger::default(),
            has_focus: true,
            caret_px: None,
            decor: Decor::default(),
            has_warned_of_text: false,
            outcome: Ok(()),
            panic: None,
        }
    }

    /// Passes on any panic that was held back.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page's loop never returns"))]
    pub fn into_outcome(mut self) -> Result<(), Error> {
        if let Some(panic) = self.panic.take() {
            panic::resume_unwind(panic);
        }
        self.outcome
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let mut surface = self.host.open_window(event_loop, &self.session.settings)?;
        let mode = mode_for(surface.size(), self.session.settings.vsync);
        self.presenter.open(&mut surface, mode)?;
        self.surface = Some(surface);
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
            (self.session.window_size, self.has_had_size) = (self.size, true);
        }
        self.session.scale_factor = surface.window.scale_factor() as f32;
    }

    fn frame(&mut self) -> Result<(), Error> {
        let (Some(surface), Some(game)) = (&mut self.surface, &mut self.game) else {
            return Ok(());
        };
        if !self.has_had_size {
            self.pending_redraw.on_frame(false, true);
            return Ok(());
        }
        let woken = Instant::now();
        let App { vsync, fullscreen, .. } = self.session.settings;
        // No single signal means "hidden" on every platform.
        let is_hidden =
            self.is_occluded || surface.window.is_minimized() == Some(true) || surface.is_opening();
        let mode = mode_for(self.size, vsync).filter(|_| !is_hidden);
        let image = self.presenter.acquire(surface, mode)?;

        self.session.has_gpu = surface.has_gpu();
        // Read the clock after waiting for the image, so that deltas match the refresh rate.
        let now = Instant::now();
        let delta = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        let viewport = self.session.run_frame(game, &mut self.assets, delta);
        let list = &self.session.list;
        let presented = match image {
            Some(image) => {
                let presented = surface.present(image, list, &mut self.assets, &viewport);
                self.has_lost_frame = presented.is_none();
                presented
            }
            None => {
                surface.skip_frame(&mut self.assets, &viewport);
                None
            }
        };
        let interval = self.host.frame_interval(now, &surface.window);
        self.next_frame = woken + pause_after(presented.is_some(), vsync, interval);
        self.pending_redraw.on_frame(presented.is_some(), is_hidden);
        if let Some(outcome) = presented {
            self.presenter.reset_failures();
            match outcome {
                Ok(stats) => self.session.report(stats),
                Err(error @ Error::TextTooLarge { .. }) => {
                    if !mem::replace(&mut self.has_warned_of_text, true) {
                        log::warn!("{error}");
                    }
                }
                Err(error) => return Err(error),
            }
        }
        if self.session.settings.fullscreen != fullscreen {
            if host::has_fullscreen() {
                surface
                    .window
                    .set_fullscreen((!fullscreen).then_some(Fullscreen::Borderless(None)));
            } else {
                self.session.settings.fullscreen = false;
            }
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

    fn is_due(&self) -> bool {
        self.due().is_some_and(|due| Instant::now() >= due)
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

    fn update_decor(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(surface) = &self.surface {
            let game_side = (&self.session, &mut self.assets);
            self.decor.update(event_loop, &surface.window, game_side, self.has_focus);
        }
    }

    /// The player may have changed fullscreen through the window manager.
    fn on_resize(&mut self) {
        if let Some(surface) = &self.surface {
            self.session.settings.fullscreen = surface.window.fullscreen().is_some();
        }
        self.sync_with_window();
        self.redraw_now();
    }

    /// Runs `work`, and ends the loop if it fails or the game quits. A panic is held back, since
    /// one that unwinds into macOS, from the launch or from a redraw of its own, aborts.
    fn run_or_exit(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) {
        match panic::catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(Ok(())) if !self.session.wants_to_quit => return,
            Ok(outcome) => self.outcome = outcome,
            Err(panic) => self.panic = Some(panic),
        }
        self.host.on_end(&self.outcome);
        event_loop.exit();
    }
}

/// `None` for a window with no area, as a minimised one has on Windows.
fn mode_for(size: UVec2, vsync: bool) -> Option<Mode> {
    (size.min_element() > 0).then_some(Mode { size, vsync })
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

impl<G: Game> ApplicationHandler<Message> for Runner<G> {
    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        match message {
            // Gamepad events reach every program, so ignore presses while another window has focus.
            Message::Gamepad(event) => {
                use crate::input::PadEvent::{Connected, Disconnected};
                if self.has_focus || matches!(event, Event::Pad(_, Connected | Disconnected)) {
                    self.session.receive(event);
                }
            }
            Message::FrameIsDue => self.about_to_wait(event_loop),
            Message::Input(event) => self.session.receive(event),
            Message::Changed => self.on_resize(),
            Message::Quit => event_loop.exit(),
        }
        self.host.set_alarm(self.due());
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, _: StartCause) {
        if self.has_lost_frame && self.is_due() && !event_loop.exiting() {
            self.run_or_exit(event_loop, Self::frame);
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            self.run_or_exit(event_loop, |runner| runner.open(event_loop));
        }
    }

    /// A browser has put the page in its back/forward cache, and will discard it with no notice.
    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.exit();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let WindowEvent::Focused(has_focus) = event {
            self.has_focus = has_focus;
        }
        match event {
            _ if event_loop.exiting() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                self.run_or_exit(event_loop, Self::frame);
                if IS_WEB {
                    self.update_decor(event_loop);
                }
            }
            WindowEvent::ScaleFactorChanged { .. } => {
                if let Some(surface) = &self.surface {
                    self.host.on_new_scale(&surface.window, &self.session.settings);
                }
                self.sync_with_window();
                self.redraw_now();
            }
            WindowEvent::Resized(_) => self.on_resize(),
            WindowEvent::Moved(_) => {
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
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let at_px = vec2(location.x as f32, location.y as f32);
                self.finger.follow(id, phase, at_px, |event| self.session.receive(event));
            }
            event => translate(&event, self.modifiers, |event| self.session.receive(event)),
        }
        self.host.set_alarm(self.due());
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let next_poll = self.poll_files();
        // winit panics if a canvas's cursor is set while it reports a resize, as it may be now.
        if !IS_WEB {
            self.update_decor(event_loop);
        }
        let Some(surface) = &self.surface else { return };
        if self.is_due() {
            surface.window.request_redraw();
            let flow = if self.has_lost_frame { ControlFlow::Poll } else { ControlFlow::Wait };
            return event_loop.set_control_flow(flow);
        }
        let wake = self.due().into_iter().chain(next_poll).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The surface must be dropped while its display is still open. The game is dropped here too,
    /// since quitting from a Mac's menu ends the process without returning from the event loop.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
        // After a panic the unwinding drops it, so that its `Drop` can tell.
        if self.panic.is_none() {
            self.game = None;
        }
    }
}
