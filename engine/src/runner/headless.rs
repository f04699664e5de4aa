use std::time::Duration;

use glam::{UVec2, uvec2};

use super::session::Session;
use crate::{App, Assets, Button, Canvas, Error, Event, Game, Pixels, Stats};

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
    session: Session,
    canvas: Canvas,
}

impl<G: Game> Headless<G> {
    pub(super) fn new(settings: App, assets: Assets, game: G) -> Result<Self, Error> {
        Ok(Self { game, session: Session::new(settings), canvas: Canvas::with_assets(assets)? })
    }

    /// Queues an event for the next frame.
    pub fn send(&mut self, event: Event) {
        self.session.receive(event);
    }

    /// Queues a press and a release.
    pub fn tap(&mut self, button: impl Into<Button>) {
        let button = button.into();
        self.send(Event::Pressed(button));
        self.send(Event::Released(button));
    }

    /// Resizes the pretend window. As with a real one, each side is kept within what the device
    /// can draw, and is at least 1.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.session.window_size = uvec2(width, height).min(UVec2::splat(self.canvas.max_side()));
    }

    /// Sets the pretend display's scale factor.
    pub fn set_scale_factor(&mut self, scale_factor: f32) {
        self.session.scale_factor = scale_factor;
    }

    /// Runs and renders one frame, `delta` after the previous one.
    pub fn frame(&mut self, delta: Duration) -> Result<Stats, Error> {
        let viewport = self.session.play(&mut self.game, self.canvas.assets(), delta);
        self.session.stats = self.canvas.render(&self.session.list, &viewport)?;
        Ok(self.session.stats)
    }

    /// Runs one frame without rendering it, which is far quicker.
    pub fn skip_frame(&mut self, delta: Duration) {
        self.session.play(&mut self.game, self.canvas.assets(), delta);
    }

    /// The latest rendered frame.
    pub fn pixels(&self) -> Result<Pixels, Error> {
        self.canvas.pixels()
    }

    /// Whether the game has asked to quit.
    pub fn has_quit(&self) -> bool {
        self.session.wants_to_quit
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, to change.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }
}
