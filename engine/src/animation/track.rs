use std::ops::{Add, Mul};
use std::time::Duration;

use super::Ease;
use crate::math::time::remainder;

/// A number or vector that changes over time, in eased segments. It is a pure function of time.
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// let ms = Duration::from_millis;
/// let fade = Track::new(1.0).hold(ms(100)).to(0.0, ms(200), Ease::Linear);
/// assert_eq!(fade.value_at(ms(200)), 0.5);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Track<T> {
    start: T,
    segments: Vec<(T, Duration, Ease)>,
    looping: bool,
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Track<T> {
    /// A track that stays at `start`.
    pub const fn new(start: T) -> Self {
        Self { start, segments: Vec::new(), looping: false }
    }

    /// Adds a segment that reaches `value` after `duration`.
    pub fn to(mut self, value: T, duration: Duration, ease: Ease) -> Self {
        self.segments.push((value, duration, ease));
        self
    }

    /// Adds a segment in which nothing changes.
    pub fn hold(self, duration: Duration) -> Self {
        let value = self.segments.last().map_or(self.start, |segment| segment.0);
        self.to(value, duration, Ease::Step)
    }

    /// Starts again whenever it ends, instead of keeping its last value.
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// How long it plays, or `None` if it loops.
    pub fn duration(&self) -> Option<Duration> {
        (!self.looping).then(|| self.one_pass())
    }

    /// The value `time` after the start.
    pub fn value_at(&self, time: Duration) -> T {
        let mut left = if self.looping { remainder(time, self.one_pass()) } else { time };
        let mut from = self.start;
        for &(to, duration, ease) in &self.segments {
            if left < duration {
                let fraction = ease.apply(left.div_duration_f32(duration));
                return from * (1.0 - fraction) + to * fraction;
            }
            left -= duration;
            from = to;
        }
        from
    }

    fn one_pass(&self) -> Duration {
        self.segments.iter().map(|segment| segment.1).fold(Duration::ZERO, Duration::saturating_add)
    }
}
