use std::time::Duration;

use glam::Vec2;

/// Which part of the world the screen shows.
///
/// The camera and each sprite snap separately to real screen pixels. So the camera can move in
/// steps finer than an art pixel, and stationary sprites never jitter against each other. A sprite
/// on the point that the camera [follows](Self::following) is steady too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(crate) position: Vec2,
    /// This point snaps as a sprite does, and then the offset from it to `position` snaps.
    pub(crate) followed: Vec2,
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
        Self { position, followed: position, anchor: Vec2::ZERO, zoom: 1.0, snapping: true }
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

    /// Keeps a sprite at `position` steady on screen while both it and the camera move. It does not
    /// move the camera.
    ///
    /// A camera already follows the point that it was made with, or last glided to. Use this when
    /// that is not the hero's own position, as with a camera that glides to a point ahead.
    #[must_use]
    pub const fn following(self, position: Vec2) -> Self {
        Self { followed: position, ..self }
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
        self.followed = target;
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::SCREEN
    }
}
