use std::time::Duration;

use glam::{Affine2, BVec2, Vec2};

use super::Rect;

/// A glide keeps pace with its target once their steps differ by less than this fraction.
const PACE_TOLERANCE: f32 = 0.1;

/// Which part of the world the screen shows.
///
/// The camera and each sprite snap separately to real screen pixels. So the camera can move in
/// steps finer than an art pixel, and stationary sprites never jitter against each other. A sprite
/// is steady too if the camera was made at its position, or [glides](Self::glide_to) after it.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub(crate) position: Vec2,
    /// This point snaps as a sprite does, and then the offset from it to `position` snaps.
    /// That steadies a sprite on it, but would shake the world unless the two move together.
    pub(crate) followed: Vec2,
    /// The target of the latest glide, and the axes along which it kept pace with a moving one.
    target: Vec2,
    keeps_pace: BVec2,
    /// Where `position` appears on screen, as a fraction of the size of its area.
    pub(crate) anchor: Vec2,
    pub(crate) zoom: f32,
    pub(crate) radians: f32,
    /// The part of the logical screen that it draws on, if not all of it.
    pub(crate) area: Option<Rect>,
    /// What it has been kept within. Snapping must not bring in a pixel from outside.
    pub(crate) bounds: Option<Rect>,
    pub(crate) snapping: bool,
    pub(crate) is_art: bool,
    /// The axes along which `followed` is known to be a sprite. At art resolution, holding that
    /// steady means moving in whole art pixels, as it does.
    pub(crate) holds_sprite: BVec2,
}

impl Camera {
    /// World and logical positions are the same. Every frame starts with this camera.
    pub const SCREEN: Self = Self::with_top_left(Vec2::ZERO);

    /// Shows `position` at the top-left corner of the screen.
    pub const fn with_top_left(position: Vec2) -> Self {
        Self {
            position,
            followed: position,
            target: position,
            keeps_pace: BVec2::FALSE,
            anchor: Vec2::ZERO,
            zoom: 1.0,
            radians: 0.0,
            area: None,
            bounds: None,
            snapping: true,
            is_art: false,
            holds_sprite: BVec2::FALSE,
        }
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

    /// Turns it clockwise about its position, so the world appears to turn the other way.
    #[must_use]
    pub const fn rotated(self, radians: f32) -> Self {
        Self { radians: self.radians + radians, ..self }
    }

    /// Makes `area` of the logical screen its whole screen, for a split screen or a minimap.
    ///
    /// Drawing is clipped to the area, and parallax, lights, the mouse and screen shaders follow it.
    #[must_use]
    pub const fn viewport(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Moves it as little as it takes to show nothing outside `bounds`. Along an axis where the
    /// bounds are too small for that, it centres them.
    ///
    /// `screen` is [`Frame::screen`](crate::Frame::screen). Set the zoom, rotation and viewport
    /// first, and add any shake afterwards.
    #[must_use]
    pub fn kept_within(self, bounds: Rect, screen: Rect) -> Self {
        let size = self.area.unwrap_or(screen).size() / self.zoom;
        let shown = Rect::from_corner(-self.anchor * size, size);
        let shown = shown.transformed(Affine2::from_angle(self.radians));
        let (min, max) = (bounds.min - shown.min, bounds.max - shown.max);
        let clamped = self.position.max(min).min(max);
        let position = Vec2::select(min.cmpgt(max), (min + max) / 2.0, clamped);
        Self { bounds: Some(bounds), ..self.stopped_at(position, position.cmpne(self.position)) }
    }

    /// Turns snapping to screen pixels on (the default) or off.
    #[must_use]
    pub const fn snapping(self, snapping: bool) -> Self {
        Self { snapping, ..self }
    }

    /// Draws sprites at the logical size and enlarges the result, which fills far fewer pixels in a
    /// large window. They then land on whole logical pixels, and turn and scale in them. Above a zoom of
    /// 1, they land on whole pixels of the world instead.
    ///
    /// The camera still moves by real pixels, unless it [glides](Self::glide_to) at a hero's pace or
    /// is [`following`](Self::following) one. Text stays sharp, over the sprites of its own layer.
    #[must_use]
    pub const fn art_resolution(self, is_art: bool) -> Self {
        Self { is_art, ..self }
    }

    /// Shifts what it looks at by `offset`, such as a [`Shake`](crate::Shake)'s.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Self {
        let position = self.position + offset;
        // Landing exactly on a whole unit is a clamp to a map's edge, where the camera stands still.
        let is_clamped = position.cmpeq(position.round()) & offset.cmpne(Vec2::ZERO);
        let bounds = self.bounds.map(|bounds| bounds.moved(offset));
        Self { bounds, ..self.stopped_at(position, is_clamped) }
    }

    /// Moves it, and makes it stand still along the axes that have stopped.
    fn stopped_at(self, position: Vec2, has_stopped: BVec2) -> Self {
        let followed = Vec2::select(has_stopped, position, self.followed);
        let [keeps_pace, holds_sprite] =
            [self.keeps_pace, self.holds_sprite].map(|it| it & !has_stopped);
        Self { position, followed, keeps_pace, holds_sprite, ..self }
    }

    /// For a camera that [glides](Self::glide_to) to some other point than the hero, such as one
    /// ahead: keeps a sprite at `position` steady. It has no effect while the camera stands still.
    /// At [art resolution](Self::art_resolution), a camera made at the hero's position needs it too.
    #[must_use]
    pub fn following(self, position: Vec2) -> Self {
        let followed = Vec2::select(self.keeps_pace, position, self.followed);
        Self { followed, holds_sprite: followed.cmpeq(position), ..self }
    }

    pub(crate) fn placed(self, position: Vec2, followed: Vec2) -> Self {
        Self { position, followed, ..self }
    }

    /// The world position that it was pointed at.
    pub const fn position(self) -> Vec2 {
        self.position
    }

    /// Where its position appears: `(0, 0)` is the top left of its screen, and `(1, 1)` the bottom right.
    pub const fn anchor_point(self) -> Vec2 {
        self.anchor
    }

    /// Its [`zoom`](Self::zoom).
    pub const fn zoom_factor(self) -> f32 {
        self.zoom
    }

    /// How far it has been [`rotated`](Self::rotated), in radians.
    pub const fn rotation(self) -> f32 {
        self.radians
    }

    /// Its [`viewport`](Self::viewport), or `None` if it has the whole screen.
    pub const fn viewport_area(self) -> Option<Rect> {
        self.area
    }

    /// Whether [`snapping`](Self::snapping) is on.
    pub const fn is_snapping(self) -> bool {
        self.snapping
    }

    /// Whether it draws at [`art_resolution`](Self::art_resolution).
    pub const fn is_art_resolution(self) -> bool {
        self.is_art
    }

    /// Moves towards `target`, halving the distance every `half_life` at any frame rate.
    pub fn glide_to(&mut self, target: Vec2, half_life: Duration, delta: Duration) {
        let position = target + (self.position - target) * fraction_left(half_life, delta);
        let (own_step, its_step) = (position - self.position, target - self.target);
        self.keeps_pace = (own_step - its_step).abs().cmplt(its_step.abs() * PACE_TOLERANCE);
        // Letting go of a target that has just stopped could step the world back by a pixel.
        let follows = self.keeps_pace | self.followed.cmpeq(target);
        self.followed = Vec2::select(follows, target, position);
        self.holds_sprite = follows;
        (self.position, self.target) = (position, target);
    }
}

/// How much of a distance is left after `delta`, if it halves every `half_life`.
pub(super) fn fraction_left(half_life: Duration, delta: Duration) -> f32 {
    if half_life.is_zero() { 0.0 } else { 0.5_f32.powf(delta.div_duration_f32(half_life)) }
}

/// Cameras are equal when they show the same picture.
impl PartialEq for Camera {
    fn eq(&self, other: &Self) -> bool {
        let shown = |it: &Self| (it.position, it.followed, it.anchor, it.zoom, it.snapping);
        let art = |it: &Self| it.is_art.then_some(it.holds_sprite);
        shown(self) == shown(other)
            && (self.radians, self.area, self.bounds) == (other.radians, other.area, other.bounds)
            && art(self) == art(other)
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::SCREEN
    }
}
