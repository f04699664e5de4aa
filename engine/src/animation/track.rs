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
    /// Each has its last value, and the time from the start at which it ends.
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
        self.segments.push((value, self.one_pass().saturating_add(duration), ease));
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
        let time = if self.looping { remainder(time, self.one_pass()) } else { time };
        let (past, rest) = self.segments.split_at(self.segments.partition_point(|it| it.1 <= time));
        let (from, start) = past.last().map_or((self.start, Duration::ZERO), |it| (it.0, it.1));
        let Some(&(to, end, ease)) = rest.first() else { return from };
        let fraction = ease.apply((time - start).div_duration_f32(end - start));
        from * (1.0 - fraction) + to * fraction
    }

    fn one_pass(&self) -> Duration {
        self.segments.last().map_or(Duration::ZERO, |segment| segment.1)
    }
}
