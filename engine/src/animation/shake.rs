use std::time::Duration;

use glam::{Vec2, vec2};

/// How often a shake turns to a new direction.
const SWINGS_PER_SECOND: f32 = 30.0;

/// A screen shake that dies away. Add its [`offset`](Self::offset) to a camera.
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// # let (mut list, delta) = (DrawList::new(), Duration::from_millis(16));
/// let mut shake = Shake::new();
/// shake.start(4.0, Duration::from_millis(220));
/// shake.advance(delta);
/// list.set_camera(Camera::SCREEN.moved(shake.offset()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shake {
    amplitude: f32,
    length: Duration,
    elapsed: Duration,
    /// Counts the shakes and seeds their directions, so that they vary but are reproducible.
    count: u64,
}

impl Shake {
    /// A shake that is not yet active.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shakes by up to `amplitude` for `length`, unless it is already shaking harder.
    pub fn start(&mut self, amplitude: f32, length: Duration) {
        if amplitude.is_finite() && amplitude >= self.current_amplitude() {
            *self = Self { amplitude, length, elapsed: Duration::ZERO, count: self.count + 1 };
        }
    }

    /// Advances by `delta`.
    pub fn advance(&mut self, delta: Duration) {
        self.elapsed = self.elapsed.saturating_add(delta);
    }

    /// Whether it is still shaking.
    pub fn is_active(&self) -> bool {
        self.current_amplitude() > 0.0
    }

    /// How far to move the camera now. The same moment gives the same offset at any frame rate.
    pub fn offset(&self) -> Vec2 {
        let swings = self.elapsed.min(self.length).as_secs_f32() * SWINGS_PER_SECOND;
        // Swings alternate sides, so that random directions never add up to almost no movement.
        let end = |swing: u64| {
            let mut random = fastrand::Rng::with_seed(self.count << 32 ^ swing);
            let side = if swing.is_multiple_of(2) { 1.0 } else { -1.0 };
            vec2(side, side).normalize().rotate(Vec2::from_angle(random.f32() * 2.4 - 1.2))
        };
        let swing = swings as u64;
        end(swing).lerp(end(swing.wrapping_add(1)), swings.fract()) * self.current_amplitude()
    }

    fn current_amplitude(&self) -> f32 {
        let left = self.length.saturating_sub(self.elapsed);
        if left.is_zero() { 0.0 } else { self.amplitude * left.div_duration_f32(self.length) }
    }
}
