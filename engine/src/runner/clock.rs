use std::time::Duration;

use crate::math::time::remainder;

/// Game time: adds up the frames' deltas, and divides the total into fixed steps.
#[derive(Debug)]
pub(super) struct Clock {
    step: Option<Duration>,
    unstepped: Duration,
    pub delta: Duration,
    pub elapsed: Duration,
}

impl Clock {
    pub fn new(step: Option<Duration>) -> Self {
        Self { step, unstepped: Duration::ZERO, delta: Duration::ZERO, elapsed: Duration::ZERO }
    }

    pub fn advance(&mut self, delta: Duration) {
        self.delta = delta;
        self.elapsed = self.elapsed.saturating_add(self.delta);
        if let Some(step) = self.step {
            // Drop steps that the game did not take, as when paused, so they do not pile up.
            self.unstepped = remainder(self.unstepped, step).saturating_add(self.delta);
        }
    }

    /// Takes one step, if one is due, and returns its length.
    pub fn take_step(&mut self) -> Option<Duration> {
        self.unstepped = self.unstepped.checked_sub(self.step?)?;
        self.step
    }

    pub fn until_next_step(&self) -> Option<Duration> {
        self.step.map(|step| step - remainder(self.unstepped, step))
    }

    pub fn step_fraction(&self) -> f32 {
        self.step.map_or(0.0, |step| remainder(self.unstepped, step).div_duration_f32(step))
    }
}
