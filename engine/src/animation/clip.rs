use std::sync::Arc;
use std::time::Duration;

use super::Timer;
use crate::draw::Sprite;
use crate::image::Image;
use crate::math::time::remainder;

/// Frames, each with its own duration, and the order they play in. It loops unless told otherwise.
///
/// A clip is a pure function of time, counted in whole nanoseconds, so it shows the same frame at
/// the same moment at any frame rate. Clones share their frames.
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// # let frames = [Image::WHITE; 3];
/// let wave = Clip::even(frames, Duration::from_millis(100)).ping_pong().times(2);
/// assert_eq!(wave.duration(), Some(Duration::from_millis(500))); // 0 1 2 1 0
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Clip {
    frames: Arc<[(Image, Duration)]>,
    reversed: bool,
    ping_pong: bool,
    passes: Option<u32>,
}

impl Clip {
    /// From frames and how long each is shown.
    ///
    /// # Panics
    ///
    /// If there are no frames.
    pub fn new(frames: impl IntoIterator<Item = (Image, Duration)>) -> Self {
        let frames: Arc<[_]> = frames.into_iter().collect();
        assert!(!frames.is_empty(), "a clip needs at least one frame");
        Self { frames, reversed: false, ping_pong: false, passes: None }
    }

    /// Like [`new`](Self::new), with the same duration for each frame.
    pub fn even(frames: impl IntoIterator<Item = Image>, each: Duration) -> Self {
        Self::new(frames.into_iter().map(|frame| (frame, each)))
    }

    /// Plays the frames backwards.
    pub fn reversed(self) -> Self {
        Self { reversed: !self.reversed, ..self }
    }

    /// Plays forwards and then backwards, without showing an end frame twice.
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// Plays one pass, then holds the last frame.
    pub fn once(self) -> Self {
        self.times(1)
    }

    /// Plays this many passes, at least one. As in Aseprite, a ping-pong there and back is two.
    pub fn times(self, passes: u32) -> Self {
        Self { passes: Some(passes.max(1)), ..self }
    }

    /// Plays for ever.
    pub fn looping(self) -> Self {
        Self { passes: None, ..self }
    }

    /// How long it plays, or `None` if it loops.
    pub fn duration(&self) -> Option<Duration> {
        let passes = self.passes?;
        let whole = self.total(self.forward_steps());
        if !self.is_ping_pong() {
            return Some(whole.saturating_mul(passes));
        }
        // A later pass skips its first frame, which the pass before it has just shown.
        let (first, last) =
            (self.frames[self.index(0)].1, self.frames[self.index(self.frames.len() - 1)].1);
        let back = whole.saturating_sub(last).saturating_mul(passes / 2);
        let out = whole.saturating_sub(first).saturating_mul((passes - 1) / 2);
        Some(whole.saturating_add(back).saturating_add(out))
    }

    /// The frame shown `time` after the start.
    pub fn frame_at(&self, time: Duration) -> Image {
        let last = self.frames.len() - 1;
        let ends_at_start =
            self.is_ping_pong() && self.passes.is_some_and(|passes| passes % 2 == 0);
        let final_frame = self.frames[self.index(if ends_at_start { 0 } else { last })].0;
        if self.duration().is_some_and(|duration| time >= duration) {
            return final_frame;
        }
        let way_back = if self.ping_pong { 1..last } else { 0..0 };
        let cycle = self.forward_steps().chain(way_back.rev());
        let mut left = remainder(time, self.total(cycle.clone()));
        for (image, duration) in cycle.map(|step| self.frames[self.index(step)]) {
            match left.checked_sub(duration) {
                Some(rest) => left = rest,
                None => return image,
            }
        }
        final_frame
    }

    fn is_ping_pong(&self) -> bool {
        self.ping_pong && self.frames.len() > 1
    }

    fn forward_steps(&self) -> std::ops::Range<usize> {
        0..self.frames.len()
    }

    fn index(&self, step: usize) -> usize {
        if self.reversed { self.frames.len() - 1 - step } else { step }
    }

    fn total(&self, steps: impl Iterator<Item = usize>) -> Duration {
        let durations = steps.map(|step| self.frames[self.index(step)].1);
        durations.fold(Duration::ZERO, Duration::saturating_add)
    }
}

/// A [`Clip`] being played.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    clip: Clip,
    timer: Timer,
}

impl Animation {
    /// Starts `clip` from its beginning.
    pub fn new(clip: Clip) -> Self {
        Self { timer: Timer::new(clip.duration().unwrap_or(Duration::MAX)), clip }
    }

    /// Switches to `clip`, unless that is already playing. It can be called every frame.
    pub fn play(&mut self, clip: &Clip) {
        if self.clip != *clip {
            *self = Self::new(clip.clone());
        }
    }

    /// Starts again from the beginning.
    pub fn restart(&mut self) {
        self.timer.restart();
    }

    /// Advances by `delta`. Returns true exactly once: on the call that reaches the end.
    pub fn advance(&mut self, delta: Duration) -> bool {
        self.timer.advance(delta)
    }

    /// Whether the end has been reached. A looping clip has none.
    pub fn is_finished(&self) -> bool {
        self.timer.is_finished()
    }

    /// The frame shown now.
    pub fn frame(&self) -> Image {
        self.clip.frame_at(self.timer.elapsed())
    }

    /// A sprite of the frame shown now.
    pub fn at(&self, x: f32, y: f32) -> Sprite {
        self.frame().at(x, y)
    }
}
