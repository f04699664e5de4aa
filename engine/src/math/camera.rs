use std::time::Duration;

use glam::Vec2;

/// Which part of the world the screen shows.
///
/// The camera and each sprite snap separately to real screen pixels. So the camera can move in
/// steps finer than an art pixel, stationary sprites never jitter against each other, and a sprite
/// that the camera follows exactly stays on one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(crate) position: Vec2,
    /// Where `position` appears on screen, as a fraction of the logical size.
    pub(crate) anchor: Vec2,
    pub(crate) zoom: f32,
    pub(crate) snapping: bool,
}

impl Camera {
    /// World and logical positions are the same. Every frame starts with this camera.
    pub const SCREEN: Self = Self::with_top_left(Vec2::ZERO);

    /// Shows `position` at the top-left corner of the screen.
    pub const fn with_top_left(position: Vec2) -> Self {
        Self { position, anchor: Vec2::ZERO, zoom: 1.0, snapping: true }
    }

    /// Shows `position` in the middle of the screen.
    pub const fn centered_on(position: Vec2) -> Self {
        Self { anchor: Vec2::splat(0.5), ..Self::with_top_left(position) }
    }

    /// Sets how many logical pixels one world unit covers.
    #[must_use]
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Turns snapping to screen pixels on (the default) or off.
    #[must_use]
    pub const fn snapping(self, snapping: bool) -> Self {
        Self { snapping, ..self }
    }

    /// Shifts what it looks at by `offset`, such as a [`Shake`](crate::Shake)'s.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { position: self.position + offset, ..self }
    }

    /// The world position that it was pointed at.
    pub const fn position(self) -> Vec2 {
        self.position
    }

    /// Moves towards `target`, halving the distance every `half_life` at any frame rate.
    pub fn glide_to(&mut self, target: Vec2, half_life: Duration, delta: Duration) {
        let left =
            if half_life.is_zero() { 0.0 } else { 0.5_f32.powf(delta.div_duration_f32(half_life)) };
        self.position = target + (self.position - target) * left;
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::SCREEN
    }
}
