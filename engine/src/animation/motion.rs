use std::time::Duration;

use glam::Vec2;

use super::{Timer, Track};
use crate::draw::Sprite;

/// [`Track`]s for a sprite's opacity, rotation, offset and scale, played together.
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// # let (slash, mut list, delta) = (Image::WHITE, DrawList::new(), Duration::ZERO);
/// let time = Duration::from_millis(120);
/// let mut swing = Motion::new()
///     .rotation(Track::new(-0.5).to(0.5, time, Ease::Out))
///     .opacity(Track::new(1.0).to(0.0, time, Ease::In));
///
/// swing.advance(delta);
/// list.draw(swing.apply(slash.at(40.0, 40.0)));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Motion {
    opacity: Track<f32>,
    rotation: Track<f32>,
    offset: Track<Vec2>,
    scale: Track<Vec2>,
    timer: Timer,
}

impl Motion {
    /// A motion that changes nothing.
    pub const fn new() -> Self {
        Self {
            opacity: Track::new(1.0),
            rotation: Track::new(0.0),
            offset: Track::new(Vec2::ZERO),
            scale: Track::new(Vec2::ONE),
            timer: Timer::new(Duration::ZERO),
        }
    }

    /// Multiplies the sprite's opacity.
    pub fn opacity(self, opacity: Track<f32>) -> Self {
        Self { opacity, ..self }.timed()
    }

    /// Adds to the sprite's rotation, in radians.
    pub fn rotation(self, rotation: Track<f32>) -> Self {
        Self { rotation, ..self }.timed()
    }

    /// Adds to the sprite's position.
    pub fn offset(self, offset: Track<Vec2>) -> Self {
        Self { offset, ..self }.timed()
    }

    /// Multiplies the sprite's width and height.
    pub fn scale(self, scale: Track<Vec2>) -> Self {
        Self { scale, ..self }.timed()
    }

    /// Advances by `delta`. Returns true exactly once: on the call that ends the longest track.
    pub fn advance(&mut self, delta: Duration) -> bool {
        self.timer.advance(delta)
    }

    /// Starts again from the beginning.
    pub fn restart(&mut self) {
        self.timer.restart();
    }

    /// Whether every track has ended. A looping one never does.
    pub fn is_finished(&self) -> bool {
        self.timer.is_finished()
    }

    /// Returns `sprite` with the tracks' current values applied.
    pub fn apply(&self, mut sprite: Sprite) -> Sprite {
        let time = self.timer.elapsed();
        sprite.opacity *= self.opacity.value_at(time);
        sprite.size *= self.scale.value_at(time);
        sprite.rotated(self.rotation.value_at(time)).moved(self.offset.value_at(time))
    }

    fn timed(self) -> Self {
        let Self { opacity, rotation, offset, scale, .. } = &self;
        let durations =
            [opacity.duration(), rotation.duration(), offset.duration(), scale.duration()];
        let longest = durations.map(|it| it.unwrap_or(Duration::MAX)).into_iter().max();
        Self { timer: Timer::new(longest.unwrap_or_default()), ..self }
    }
}

impl Default for Motion {
    fn default() -> Self {
        Self::new()
    }
}
