//! The window loop.

use std::any::Any;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, Window, WindowId};

use super::alarm::Alarm;
use super::decor::Decor;
use super::events::translate;
use super::frame_cap::FrameCap;
use super::opening::{self, WaylandSizing};
use super::pending_redraw::PendingRedraw;
use super::presenter::{Mode, Presenter, pause_after};
use super::surface::WindowSurface;
use crate::assets::Assets;
use crate::error::{Error, one_line};
use crate::math::Rect;
use crate::runner::session::Session;
use crate::runner::{App, Game};

/// What other threads send to the loop.
enum Message {
    #[cfg(feature = "gamepad")]
    Gamepad(crate::input::Event),
    FrameIsDue,
    Quit,
}

pub(crate) fn run(settings: App, assets: Assets, game: impl Game) -> Result<(), Error> {
    let event_loop = {
        #[cfg(target_os = "linux")]
        let _pause = super::input_pause::InputPause::start();
        EventLoop::with_user_event().build().map_err(no_display)?
    };
    let proxy = event_loop.create_proxy();
    super::shutdown::listen(move || proxy.send_event(Message::Quit).is_ok());
    #[cfg(feature = "gamepad")]
    {
        let proxy = event_loop.create_proxy();
        super::gamepads::listen(move |event| proxy.send_event(Message::Gamepad(event)).is_ok());
    }
    let proxy = event_loop.create_proxy();
    let ring = move || proxy.send_event(Message::FrameIsDue).is_ok();
    let mut runner = Runner {
        session: Session::new(settings, false)?,
        assets,
        game: Some(game),
        surface: None,
        presenter: Presenter::default(),
        last_frame: None,
        next_frame: Instant::now(),
        frame_cap: FrameCap::default(),
        alarm: cfg!(windows).then(|| Alarm::new(ring)),
        size: UVec2::ZERO,
        wayland_sizing: None,
        is_occluded: false,
        has_lost_frame: false,
        pending_redraw: PendingRedraw::REQUESTED,
        modifiers: ModifiersState::empty(),
        has_focus: true,
        caret_px: None,
        decor: Decor::default(),
        has_warned_of_text: false,
        outcome: Ok(()),
        panic: None,
    };
    #[cfg(target_os = "linux")]
    for label in super::key_labels::from_x11().unwrap_or_default() {
        runner.session.receive(label);
    }
    let ended = event_loop.run_app(&mut runner);
    if let Some(panic) = runner.panic.take() {
        panic::resume_unwind(panic);
    }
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
    frame_cap: FrameCap,
    /// While a title bar is dragged or its menu is open, Windows runs a loop of its own. That never
    /// calls `about_to_wait` and ignores our timeout, but it does deliver messages and redraws.
    alarm: Option<Alarm>,
    /// The window's size. It is zero while minimised on Windows, but the game keeps its old size.
    size: UVec2,
    wayland_sizing: Option<WaylandSizing>,
    is_occluded: bool,
    /// Whether a frame has been lost with its device since one was last shown. Wayland holds back
    /// redraws until it has seen that frame, so the next ones run from the loop's own timer.
    has_lost_frame: bool,
    pending_redraw: PendingRedraw,
    modifiers: ModifiersState,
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
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let (attributes, wayland_sizing) = opening::attributes(event_loop, &self.session.settings);
        self.wayland_sizing = wayland_sizing;
        let window = event_loop.create_window(attributes).map_err(no_display)?;
        let mut surface = WindowSurface::new(window, event_loop.owned_display_handle());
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
            self.session.window_size = self.size;
        }
        self.session.scale_factor = surface.window.scale_factor() as f32;
    }

    fn frame(&mut self) -> Result<(), Error> {
        let (Some(surface), Some(game)) = (&mut self.surface, &mut self.game) else {
            return Ok(());
        };
        let woken = Instant::now();
        let App { vsync, fullscreen, .. } = self.session.settings;
        // Check both, since no single signal means "hidden" on every platform.
        let is_hidden = self.is_occluded || surface.window.is_minimized() == Some(true);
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
        // All monitors count, since X11's `current_monitor` keeps the rate that it first had.
        let interval = self.frame_cap.interval(now, || {
            surface.window.available_monitors().map(|monitor| monitor.refresh_rate_millihertz())
        });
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

    fn set_alarm(&mut self) {
        let due = self.due();
        if let Some(alarm) = &mut self.alarm {
            alarm.set(due);
        }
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
            #[cfg(feature = "gamepad")]
            Message::Gamepad(event) => {
                use crate::input::Event::Pad;
                use crate::input::PadEvent::{Connected, Disconnected};
                if self.has_focus || matches!(event, Pad(_, Connected | Disconnected)) {
                    self.session.receive(event);
                }
            }
            Message::FrameIsDue => self.about_to_wait(event_loop),
            Message::Quit => event_loop.exit(),
        }
        self.set_alarm();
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

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let WindowEvent::Focused(has_focus) = event {
            self.has_focus = has_focus;
        }
        match event {
            _ if event_loop.exiting() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => self.run_or_exit(event_loop, Self::frame),
            WindowEvent::ScaleFactorChanged { .. } => {
                if let (Some(sizing), Some(surface)) = (&mut self.wayland_sizing, &self.surface) {
                    sizing.on_new_scale(&surface.window, &self.session.settings);
                }
                self.sync_with_window();
                self.redraw_now();
            }
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => {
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
        self.set_alarm();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let next_poll = self.poll_files();
        let Some(surface) = &self.surface else { return };
        let game_side = (&self.session, &mut self.assets);
        self.decor.update(event_loop, &surface.window, game_side, self.has_focus);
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
