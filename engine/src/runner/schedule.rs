//! Decides when a game that redraws on demand needs its next frame.

use std::time::Duration;

/// The most game time that a frame takes after a sleep that the game did not ask to end.
const ONE_FRAME: Duration = Duration::from_micros(16_667);

#[derive(Debug)]
pub(super) struct Pace {
    /// How long after the latest frame the next is wanted. `None` is not until something happens.
    wanted: Option<Duration>,
}

impl Pace {
    pub fn new() -> Self {
        Self { wanted: Some(Duration::ZERO) }
    }

    pub fn wanted(&self) -> Option<Duration> {
        self.wanted
    }

    pub fn ask(&mut self, delay: Duration) {
        self.wanted = Some(self.wanted.map_or(delay, |other| other.min(delay)));
    }

    /// Starts a frame, and returns the game time that it takes. A wait that the game asked for
    /// counts in full, so its timers keep time. An idle one does not, so nothing leaps on waking.
    pub fn begin(&mut self, real_delta: Duration, max_delta: Duration) -> Duration {
        let most =
            self.wanted.take().map_or(ONE_FRAME.min(max_delta), |it| it.saturating_add(max_delta));
        real_delta.min(most)
    }
}
