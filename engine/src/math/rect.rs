use glam::{Affine2, Vec2, vec2};

/// An axis-aligned rectangle. It includes its top and left edges, but not its bottom and right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// Overlaps nothing, and leaves any union unchanged.
    pub(crate) const NOTHING: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    /// Larger than any screen, but finite, so that arithmetic on it gives no NaN.
    pub(crate) const EVERYWHERE: Self = Self { min: Vec2::splat(-1e9), max: Vec2::splat(1e9) };

    /// From the top-left corner and a size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// From the top-left corner and a size, as vectors.
    pub fn from_corner(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// From the middle and a size.
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self::from_corner(center - size / 2.0, size)
    }

    /// Width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether `point` is inside.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two overlap. Rectangles that only touch do not.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    /// The area in both, which may be empty.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Larger by `margin` on every side, or smaller if that is negative.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Shifted by `offset`.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub(crate) fn scaled(self, scale: f32) -> Self {
        Self { min: self.min * scale, max: self.max * scale }
    }

    /// The box around its transformed corners.
    pub(crate) fn transformed(self, transform: Affine2) -> Self {
        let half = self.size() / 2.0;
        let extent = transform.x_axis.abs() * half.x + transform.y_axis.abs() * half.y;
        Self::from_center(transform.transform_point2(self.center()), 2.0 * extent)
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// The smallest rectangle that also holds `point`.
    #[inline]
    pub(crate) fn including(self, point: Vec2) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    pub(crate) fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }
}
