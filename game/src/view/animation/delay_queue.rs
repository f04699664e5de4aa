use std::time::Duration;

/// Holds items until their delay has passed.
pub struct DelayQueue<T>(Vec<(Duration, T)>);

impl<T> DelayQueue<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn add(&mut self, delay: Duration, item: T) {
        self.0.push((delay, item));
    }

    /// Makes every item due now.
    pub fn skip_delays(&mut self) {
        self.advance(Duration::MAX);
    }

    pub fn advance(&mut self, delta: Duration) {
        self.0.iter_mut().for_each(|(delay, _)| *delay = delay.saturating_sub(delta));
    }

    pub fn take_due(&mut self) -> impl Iterator<Item = T> {
        self.0.extract_if(.., |(delay, _)| delay.is_zero()).map(|(_, item)| item)
    }
}
