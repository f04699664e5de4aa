use std::time::Duration;

use glam::{Vec2, vec2};

use super::Camera;
use super::camera::fraction_left;

/// How quickly the look-ahead swings round when the hero turns.
const LEAD_HALF_LIFE: Duration = Duration::from_millis(250);

/// Follows a hero with a camera, through a dead zone and looking ahead. The hero stays steady.
///
/// ```
/// # use sprightly::prelude::*;
/// # fn frame(frame: &mut Frame, hero: Vec2, level: Rect) {
/// let mut follow = Follow::new(hero).dead_zone(40.0, 30.0).look_ahead(32.0, 0.0);
///
/// // In each frame:
/// follow.advance(hero, frame.delta());
/// frame.set_camera(follow.camera().kept_within(level, frame.screen()));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Follow {
    camera: Camera,
    hero: Vec2,
    /// The middle of the dead zone.
    focus: Vec2,
    dead_zone: Vec2,
    look_ahead: Vec2,
    /// The way that the dead zone was last pushed, and how much of that is shown yet.
    heading: Vec2,
    lead: Vec2,
    half_life: Duration,
}

impl Follow {
    /// Starts centred on `hero`, with no dead zone and no look-ahead.
    pub const fn new(hero: Vec2) -> Self {
        Self {
            camera: Camera::centered_on(hero),
            hero,
            focus: hero,
            dead_zone: Vec2::ZERO,
            look_ahead: Vec2::ZERO,
            heading: Vec2::ZERO,
            lead: Vec2::ZERO,
            half_life: Duration::from_millis(80),
        }
    }

    /// Sets the size of the box in which the hero can move while the camera stays, in world units.
    pub const fn dead_zone(self, width: f32, height: f32) -> Self {
        Self { dead_zone: vec2(width.max(0.0), height.max(0.0)), ..self }
    }

    /// Sets how far it looks ahead of the hero along each axis, in world units. It goes on looking
    /// that way when the hero stops.
    pub const fn look_ahead(self, x: f32, y: f32) -> Self {
        Self { look_ahead: vec2(x, y), ..self }
    }

    /// Sets the time in which it halves its distance from where it should be. It starts at 80 ms.
    pub const fn half_life(self, half_life: Duration) -> Self {
        Self { half_life, ..self }
    }

    /// Moves the camera after the hero. A position that is not finite is ignored.
    pub fn advance(&mut self, hero: Vec2, delta: Duration) {
        if !hero.is_finite() {
            return;
        }
        let focus = self.focus.max(hero - self.dead_zone / 2.0).min(hero + self.dead_zone / 2.0);
        let pushed = (focus - self.focus) * self.look_ahead.abs();
        self.heading = pushed.try_normalize().unwrap_or(self.heading);
        self.lead = self.heading.lerp(self.lead, fraction_left(LEAD_HALF_LIFE, delta));
        (self.hero, self.focus) = (hero, focus);
        self.camera.glide_to(focus + self.lead * self.look_ahead, self.half_life, delta);
    }

    /// Centres it on `hero` at once, as after a teleport.
    pub fn jump_to(&mut self, hero: Vec2) {
        let Self { dead_zone, look_ahead, half_life, .. } = *self;
        *self = Self { dead_zone, look_ahead, half_life, ..Self::new(hero) };
    }

    /// The camera to draw with. Give it any zoom, viewport, bounds and shake.
    pub fn camera(&self) -> Camera {
        self.camera.following(self.hero)
    }
}
