//! Plays a recording through a headless run.

use std::time::Duration;

use super::{Line, Recording};
use crate::error::Error;
use crate::runner::{Game, Headless};

impl<G: Game> Headless<G> {
    /// Runs a recording's frames, with its input, window size and [seed](crate::Frame::seed), until
    /// it ends or the game quits. It renders only the last, and any in which the game is waiting
    /// for pixels. Sound is mixed and dropped, so that it keeps time.
    ///
    /// Play it on a new run, and the game does what it did, unless it reads something else, such
    /// as its saves or the clock.
    ///
    /// ```no_run
    /// # use sprightly::prelude::*;
    /// # let game = |_: &mut Frame| {};
    /// let mut run = App::new("Test").headless(|_| Ok(game))?;
    /// run.play(&sprightly::Recording::load("tests/stuck-in-wall.jsonl")?)?;
    /// run.pixels()?.check_against("tests/free-again.png", 2)?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn play(&mut self, recording: &Recording) -> Result<(), Error> {
        self.play_with(recording, |_| {})
    }

    /// Like [`play`](Self::play), and `watch` sees the game after each frame.
    pub fn play_with(
        &mut self,
        recording: &Recording,
        mut watch: impl FnMut(&G),
    ) -> Result<(), Error> {
        let after_frame = |run: &Self, _| {
            watch(run.game());
            Ok(())
        };
        self.play_frames(recording, |_| false, after_frame)
    }

    /// `is_shown` is given each frame's time, and `after_frame` whether it was rendered.
    pub(super) fn play_frames(
        &mut self,
        recording: &Recording,
        mut is_shown: impl FnMut(Duration) -> bool,
        mut after_frame: impl FnMut(&Self, bool) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut frames_left, mut time) = (recording.frame_count(), Duration::ZERO);
        for line in &recording.lines {
            match *line {
                Line::Seed(seed) => self.session.seed = seed,
                Line::Window(window) => {
                    self.resize(window.size[0], window.size[1]);
                    self.set_scale_factor(window.scale_factor);
                    self.session.has_gpu = window.has_gpu;
                    self.session.settings.fullscreen = window.is_fullscreen;
                }
                // What a paste typed is in the recording already.
                Line::Event(ref event) => self.session.receive_exactly(event.clone()),
                Line::Frame(nanos) => {
                    let delta = Duration::from_nanos(nanos);
                    (frames_left, time) = (frames_left - 1, time + delta);
                    #[cfg(feature = "sound")]
                    self.session.audio.skip(delta);
                    let is_wanted = is_shown(time) || frames_left == 0;
                    let is_rendered = self.replay_frame(delta, is_wanted, frames_left == 0)?;
                    after_frame(self, is_rendered)?;
                }
                Line::End => {}
            }
            if self.has_quit() {
                break;
            }
        }
        Ok(())
    }
}
