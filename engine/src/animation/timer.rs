use std::time::Duration;

use crate::math::time::remainder;

/// Counts up to a duration, once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    duration: Duration,
    elapsed: Duration,
    finished: bool,
}

impl Timer {
    /// A timer that has just started.
    pub const fn new(duration: Duration) -> Self {
        Self { duration, elapsed: Duration::ZERO, finished: false }
    }

    /// Advances by `delta`. Returns true exactly once: on the call that reaches the end.
    pub fn advance(&mut self, delta: Duration) -> bool {
        let was_finished = self.finished;
        self.elapsed = self.elapsed.saturating_add(delta).min(self.duration);
        self.finished = self.elapsed == self.duration;
        self.finished && !was_finished
    }

    /// Starts again from zero.
    pub fn restart(&mut self) {
        *self = Self::new(self.duration);
    }

    /// The next advance reports the end, even if this reaches it.
    pub(super) fn set_elapsed(&mut self, elapsed: Duration) {
        *self = Self { elapsed: elapsed.min(self.duration), ..Self::new(self.duration) };
    }

    /// Whether [`advance`](Self::advance) has reached the end.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The time since it started, up to its duration.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How far it has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.duration.is_zero() { 1.0 } else { self.elapsed.div_duration_f32(self.duration) }
    }
}

/// Ticks at a steady period, without drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    period: Duration,
    since_tick: Duration,
}

impl Interval {
    /// The first tick comes after one period. With a zero period it never ticks.
    pub const fn new(period: Duration) -> Self {
        Self { period, since_tick: Duration::ZERO }
    }

    /// Advances by `delta`, and returns how many ticks fell within it.
    pub fn advance(&mut self, delta: Duration) -> u32 {
        let total = self.since_tick.saturating_add(delta);
        self.since_tick = remainder(total, self.period);
        let ticks = total.as_nanos().checked_div(self.period.as_nanos()).unwrap_or(0);
        ticks.try_into().unwrap_or(u32::MAX)
    }
}

/// Lets something happen at most once a period.
///
/// Time left over from the frame in which it became ready counts towards the next wait, so holding
/// the fire button gives the same rate at any frame rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cooldown {
    period: Duration,
    since_use: Duration,
}

impl Cooldown {
    /// A cooldown that is ready.
    pub const fn new(period: Duration) -> Self {
        Self { period, since_use: period }
    }

    /// Advances by `delta`.
    pub fn advance(&mut self, delta: Duration) {
        // Time that passes while it is already ready does not shorten the next wait.
        self.since_use =
            if self.is_ready() { self.period } else { self.since_use.saturating_add(delta) };
    }

    /// Whether [`trigger`](Self::trigger) would succeed.
    pub fn is_ready(&self) -> bool {
        self.since_use >= self.period
    }

    /// If it is ready, starts the wait and returns true.
    pub fn trigger(&mut self) -> bool {
        let left_over = self.since_use.checked_sub(self.period);
        self.since_use = left_over.unwrap_or(self.since_use);
        left_over.is_some()
    }

    /// The time until it is ready.
    pub fn remaining(&self) -> Duration {
        self.period.saturating_sub(self.since_use)
    }
}
