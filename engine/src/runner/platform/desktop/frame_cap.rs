//! Limits the frame rate where the driver's vsync does not.

use std::time::{Duration, Instant};

/// No system sends an event for every change of refresh rate, so it is read this often.
const READ_INTERVAL: Duration = Duration::from_secs(1);
const DEFAULT_MILLIHERTZ: u32 = 60_000;
/// A lower rate is not a real one: Windows reports 0 or 1 Hz for "the hardware's default".
const MIN_MILLIHERTZ: u32 = 20_000;
const MAX_MILLIHERTZ: u32 = 1_000_000;

#[derive(Default)]
pub(super) struct FrameCap {
    last_read: Option<Instant>,
    interval: Duration,
}

impl FrameCap {
    /// The minimum time between frames: 90% of the fastest monitor's period, so that vsync sets the
    /// pace wherever it works. `read_millihertz` gives each monitor's rate.
    pub fn interval<Rates: IntoIterator<Item = Option<u32>>>(
        &mut self,
        now: Instant,
        read_millihertz: impl FnOnce() -> Rates,
    ) -> Duration {
        if self.last_read.is_none_or(|last| now - last >= READ_INTERVAL) {
            let rates = read_millihertz().into_iter().map(|rate| match rate {
                Some(rate @ MIN_MILLIHERTZ..) => rate.min(MAX_MILLIHERTZ),
                _ => DEFAULT_MILLIHERTZ,
            });
            self.interval = Duration::from_secs(900) / rates.max().unwrap_or(DEFAULT_MILLIHERTZ);
            self.last_read = Some(now);
        }
        self.interval
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_absurd_rate_is_not_believed_and_the_fastest_monitor_counts() {
        for (rates, micros) in [
            (&[][..], 15_000),
            (&[None], 15_000),
            (&[Some(0)], 15_000),
            (&[Some(1_000)], 15_000),
            (&[Some(24_000)], 37_500),
            (&[Some(u32::MAX)], 900),
            (&[Some(30_000), Some(144_000), None], 6_250),
        ] {
            let interval = FrameCap::default().interval(Instant::now(), || rates.to_vec());
            assert_eq!(interval.as_micros(), micros, "{rates:?}");
        }
    }

    #[test]
    fn a_new_rate_is_followed_within_a_second_with_no_event() {
        let (mut cap, start) = (FrameCap::default(), Instant::now());
        let intervals = [(0, 30), (999, 120), (1000, 120)].map(|(millis, hertz)| {
            cap.interval(start + Duration::from_millis(millis), || [Some(hertz * 1000)]).as_micros()
        });
        assert_eq!(intervals, [30_000, 30_000, 7_500]);
    }
}
