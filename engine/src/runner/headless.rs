use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use glam::{UVec2, Vec2, uvec2};

use super::session::Session;
use super::{App, Cursor, Game};
use crate::assets::Assets;
use crate::error::Error;
use crate::gpu::{Canvas, Stats};
use crate::image::Pixels;
use crate::input::{Button, Event, MouseButton};
use crate::math::Viewport;
use crate::ui::Widget;

const FRAMES_PER_SECOND: f64 = 60.0;

/// A game running off screen, from [`App::headless`]. Nothing happens until you ask for a frame.
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// let game = |frame: &mut Frame| {
///     let is_lit = frame.input().pressed(Key::Space);
///     frame.set_background(if is_lit { Color::WHITE } else { Color::BLACK });
/// };
/// let mut run = App::new("Lamp").window_size(64, 64).headless(|_| Ok(game))?;
/// run.tap(Key::Space);
/// run.frame(Duration::from_millis(16))?;
/// assert_eq!(run.pixels()?.get(0, 0), Color::WHITE);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Headless<G> {
    game: G,
    pub(super) session: Session,
    /// Behind a lock, since reading the picture may have to replace a lost device.
    canvas: Mutex<Canvas>,
    /// The viewport that the session's list was rendered with, or `None` if it was not rendered.
    rendered: Option<Viewport>,
}

impl<G: Game> Headless<G> {
    pub(super) fn new(settings: App, assets: Assets, game: G) -> Result<Self, Error> {
        let canvas = Canvas::with_assets(assets)?;
        let mut session = Session::new(settings, true)?;
        session.has_gpu = canvas.has_gpu();
        Ok(Self { game, session, canvas: Mutex::new(canvas), rendered: None })
    }

    /// Queues an event for the next frame.
    pub fn send(&mut self, event: Event) {
        self.session.receive(event);
    }

    /// Queues a press and a release.
    pub fn tap(&mut self, button: impl Into<Button>) {
        let button = button.into();
        self.press(button);
        self.release(button);
    }

    /// Queues a press. The button is held until it is released.
    pub fn press(&mut self, button: impl Into<Button>) {
        self.send(Event::Pressed(button.into()));
    }

    /// Queues a release.
    pub fn release(&mut self, button: impl Into<Button>) {
        self.send(Event::Released(button.into()));
    }

    /// Queues typed text.
    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.send(Event::Typed(letter)));
    }

    /// Queues a move of the mouse to a logical position.
    pub fn move_mouse(&mut self, position: Vec2) {
        self.send(Event::MouseMoved(self.session.viewport().window_from_logical(position)));
    }

    /// Queues a left click at a logical position.
    pub fn click_at(&mut self, position: Vec2) {
        self.move_mouse(position);
        self.tap(MouseButton::Left);
    }

    /// Queues a left click on the [widget](Self::widget) with this label. It is an error if all of
    /// the widget is scrolled out of view, or under another pane or a modal one's veil.
    pub fn click(&mut self, label: &str) -> Result<(), Error> {
        let index = self.find_widget(label)?;
        let visible = self.widgets()[index].visible.intersection(self.session.viewport().screen());
        if visible.is_empty() {
            return Err(Error::NoSuch { what: format!("part of {label:?} in view") });
        }
        let part = self.session.widgets.as_ref().and_then(|all| all.clear_part(index, visible));
        let part = part.ok_or_else(|| Error::NoSuch {
            what: format!("part of {label:?} that another pane leaves clear"),
        })?;
        self.click_at(part.center());
        Ok(())
    }

    /// Every widget that the latest frame showed.
    pub fn widgets(&self) -> &[Widget] {
        self.session.widgets.as_ref().map_or(&[], |snapshot| &snapshot.widgets)
    }

    /// The topmost widget with this label in the latest frame. The error lists the labels shown.
    pub fn widget(&self, label: &str) -> Result<&Widget, Error> {
        Ok(&self.widgets()[self.find_widget(label)?])
    }

    fn find_widget(&self, label: &str) -> Result<usize, Error> {
        self.widgets().iter().rposition(|widget| widget.label == label).ok_or_else(|| {
            let labels = self.widgets().iter().map(|widget| widget.label.as_str());
            let labels: Vec<_> = labels.filter(|label| !label.is_empty()).collect();
            Error::NoSuch { what: format!("widget labelled {label:?} among {labels:?}") }
        })
    }

    /// Resizes the simulated window. As with a real one, each side is at least 1, and at most what
    /// the device can draw.
    pub fn resize(&mut self, width: u32, height: u32) {
        let max_side = lock(&self.canvas).max_side();
        self.session.window_size = uvec2(width, height).min(UVec2::splat(max_side));
    }

    /// Sets the simulated display's scale factor.
    pub fn set_scale_factor(&mut self, scale_factor: f32) {
        self.session.scale_factor = scale_factor;
    }

    /// Runs and renders one frame, `delta` after the previous one.
    pub fn frame(&mut self, delta: Duration) -> Result<Stats, Error> {
        let viewport = self.run_game(delta);
        self.render(viewport)
    }

    fn run_game(&mut self, delta: Duration) -> Viewport {
        self.rendered = None;
        self.session.run_frame(&mut self.game, lock(&self.canvas).assets(), delta)
    }

    fn render(&mut self, viewport: Viewport) -> Result<Stats, Error> {
        let mut canvas = lock(&self.canvas);
        self.rendered = Some(viewport);
        let stats = canvas.render(&self.session.list, &viewport)?;
        self.session.report(stats);
        Ok(stats)
    }

    /// Runs a recorded frame. Returns whether it was rendered.
    #[cfg(feature = "recording")]
    pub(super) fn replay_frame(
        &mut self,
        delta: Duration,
        is_shown: bool,
        is_last: bool,
    ) -> Result<bool, Error> {
        self.rendered = None;
        let mut canvas = lock(&self.canvas);
        if is_last {
            canvas.assets().make_next_text_exact();
        }
        let viewport = self.session.run_exact_frame(&mut self.game, canvas.assets(), delta);
        if !(is_shown || self.session.wants_to_quit || canvas.assets().is_reading()) {
            canvas.skip_frame(&viewport);
            return Ok(false);
        }
        drop(canvas);
        self.render(viewport).map(|_| true)
    }

    /// Runs one frame without rendering it, which is far quicker.
    pub fn skip_frame(&mut self, delta: Duration) {
        let viewport = self.run_game(delta);
        lock(&self.canvas).skip_frame(&viewport);
    }

    /// Runs `time` at about 60 frames a second, and at least one frame. It renders only the last,
    /// and any in which the game is waiting for [pixels](crate::PendingPixels).
    ///
    /// With [`App::redraw_on_demand`], the frames between the first and the last run only if the
    /// game requests them, as in a window. Sound does not move on: see [`audio`](Self::audio).
    pub fn run_for(&mut self, time: Duration) -> Result<Stats, Error> {
        let count = (time.as_secs_f64() * FRAMES_PER_SECOND).round().max(1.0) as u32;
        let (tick, mut waited) = (time / count, Duration::ZERO);
        for number in 1..count {
            waited += tick;
            if number == 1
                || self.next_frame_in().is_some_and(|next_frame_in| next_frame_in <= waited)
            {
                let viewport = self.run_game(mem::take(&mut waited));
                if lock(&self.canvas).assets().is_reading() {
                    self.render(viewport)?;
                } else {
                    lock(&self.canvas).skip_frame(&viewport);
                }
            }
        }
        lock(&self.canvas).assets().make_next_text_exact();
        self.frame(waited + (time - tick * (count - 1)))
    }

    /// How long a window would wait before its next frame. `None` means that it would wait for
    /// input, which happens only with [`App::redraw_on_demand`].
    pub fn next_frame_in(&self) -> Option<Duration> {
        self.session.next_frame_in()
    }

    /// The game's sound, which [`Audio::mix`](crate::Audio::mix) turns into samples.
    #[cfg(feature = "sound")]
    pub fn audio(&mut self) -> &mut crate::sound::Audio {
        &mut self.session.audio
    }

    /// The latest rendered frame.
    pub fn pixels(&self) -> Result<Pixels, Error> {
        match &self.rendered {
            Some(viewport) => lock(&self.canvas).pixels_of(&self.session.list, viewport),
            None => lock(&self.canvas).pixels(),
        }
    }

    /// The title that a window would have.
    pub fn title(&self) -> &str {
        &self.session.settings.title
    }

    /// The cursor that a window would have.
    pub fn cursor(&self) -> Cursor {
        self.session.cursor
    }

    /// Whether a window would confine the cursor.
    pub fn is_cursor_confined(&self) -> bool {
        self.session.confines_cursor
    }

    /// Whether the game has asked to quit.
    pub fn has_quit(&self) -> bool {
        self.session.wants_to_quit
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Mutable access to the game.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }
}

/// A canvas is still whole after a game has panicked, so poisoning is ignored.
fn lock(canvas: &Mutex<Canvas>) -> MutexGuard<'_, Canvas> {
    canvas.lock().unwrap_or_else(PoisonError::into_inner)
}
