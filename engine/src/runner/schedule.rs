//! Decides when a game that redraws on demand needs its next frame.

use std::time::Duration;

/// The largest delta for a frame that follows an idle wait.
const ONE_FRAME: Duration = Duration::from_micros(16_667);

#[derive(Debug)]
pub(super) struct RedrawSchedule {
    /// How long after the latest frame to run the next. `None` means to wait for an event.
    pub next_frame_in: Option<Duration>,
}

impl RedrawSchedule {
    pub fn new() -> Self {
        Self { next_frame_in: Some(Duration::ZERO) }
    }

    pub fn request(&mut self, delay: Duration) {
        self.next_frame_in = Some(self.next_frame_in.map_or(delay, |other| other.min(delay)));
    }

    /// Starts a frame, and returns its delta. A wait that the game requested counts in full, to
    /// keep its timers right. An idle wait counts as one frame, so that nothing leaps on waking.
    pub fn begin(&mut self, real_delta: Duration, max_delta: Duration) -> Duration {
        match self.next_frame_in.take() {
            Some(wait) => real_delta.min(wait.saturating_add(max_delta)),
            None => real_delta.min(ONE_FRAME).min(max_delta),
        }
    }
}
