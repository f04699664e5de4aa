//! Overlap, ray and swept tests between rectangles and circles.
//!
//! To test against a map, or to move a body through one, use [`Solids`](crate::Solids).
//!
//! ```
//! use sprightly::prelude::*;
//!
//! let ball = Circle::new(vec2(0.0, 5.0), 2.0);
//! let wall = Rect::new(10.0, 0.0, 1.0, 10.0);
//! assert!(!collision::overlaps(ball, wall));
//! let hit = collision::sweep(ball, vec2(100.0, 0.0), wall).unwrap();
//! assert_eq!((hit.position, hit.normal), (vec2(8.0, 5.0), Vec2::NEG_X));
//! ```

pub(crate) mod cast;
pub(crate) mod convex;
mod round;

use glam::{IVec2, Vec2};

use self::cast::{Mover, cast, tolerance};
use self::convex::Convex;
use super::Rect;

/// A disc, for [collision](crate::collision). To draw one, use [`Shape`](crate::Shape).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// Half its width.
    pub radius: f32,
}

impl Circle {
    /// From the middle and a radius.
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }
}

/// What can be tested. Pass a [`Rect`], a [`Circle`] or a point wherever one is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Collider {
    /// As in [`Rect::contains`], a point on a top or left edge is inside.
    Point(Vec2),
    /// A rectangle that is not turned.
    Rect(Rect),
    /// A circle.
    Circle(Circle),
}

/// Where a ray or a moving shape first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How much of the motion came first, from 0 to 1. It is 0 for what overlaps at the start.
    pub fraction: f32,
    /// Where the ray ends, or where the middle of the moving shape stops.
    pub position: Vec2,
    /// The direction out of what was hit. Its length is 1.
    pub normal: Vec2,
    /// The cell, if it hit a map's tile or value.
    pub cell: Option<IVec2>,
    /// The [id](crate::MapObject::id), if it hit a map's object.
    pub object: Option<u32>,
    /// Which layer or rectangle of the [`Solids`](crate::Solids) it hit, counting from 0 in the
    /// order that they were added.
    pub source: usize,
}

/// Whether two shapes overlap. Those that only touch do not.
#[inline]
#[must_use]
pub fn overlaps(first: impl Into<Collider>, second: impl Into<Collider>) -> bool {
    use Collider::{Circle as Disc, Point, Rect as Area};
    let is_within = |circle: Circle, point: Vec2, extra: f32| {
        circle.center.distance_squared(point) < (circle.radius + extra).powi(2)
    };
    match (first.into(), second.into()) {
        (Area(a), Area(b)) => a.overlaps(b),
        (Disc(a), Disc(b)) => is_within(a, b.center, b.radius),
        (Disc(disc), Area(area)) | (Area(area), Disc(disc)) => {
            is_within(disc, disc.center.max(area.min).min(area.max), 0.0)
        }
        (Point(point), Area(area)) | (Area(area), Point(point)) => area.contains(point),
        (Point(point), Disc(disc)) | (Disc(disc), Point(point)) => is_within(disc, point, 0.0),
        (Point(a), Point(b)) => a == b,
    }
}

/// Where the line from `from` to `to` first meets `target`.
#[must_use]
pub fn ray(from: Vec2, to: Vec2, target: impl Into<Collider>) -> Option<Hit> {
    sweep(from, to - from, target)
}

/// Where `moving` first meets `target` as it moves by `motion`, however far that is. Sliding along
/// it, or leaving it, is no hit. If both move, pass the difference of their motions.
#[must_use]
pub fn sweep(
    moving: impl Into<Collider>,
    motion: Vec2,
    target: impl Into<Collider>,
) -> Option<Hit> {
    let ((start, mover), (center, still)) = (moving.into().split(), target.into().split());
    if !(start + motion + center).is_finite() {
        return None;
    }
    let (offset, slack) = (center - start, tolerance(start));
    let centered = |half: Vec2| Convex::rect(Rect { min: -half, max: half });
    let contact = match (mover, still) {
        (_, Mover::Box(half)) => cast(mover, motion, &centered(half), offset, slack)?,
        // Seen from the box, the other shape moves the other way.
        (Mover::Box(half), _) => {
            let contact = cast(still, -motion, &centered(half), -offset, slack)?;
            cast::Contact { normal: -contact.normal, ..contact }
        }
        _ => round::cast(mover.reach().x + still.reach().x, motion, &[Vec2::ZERO], offset, slack)?,
    };
    Some(contact.hit(start, motion))
}

impl Collider {
    /// Its middle, and its shape about that.
    #[inline]
    pub(crate) fn split(self) -> (Vec2, Mover) {
        match self {
            Self::Point(point) => (point, Mover::Point),
            Self::Rect(area) => (area.center(), Mover::Box(area.size().abs() / 2.0)),
            Self::Circle(disc) => (disc.center, Mover::Circle(disc.radius.abs())),
        }
    }
}

impl From<Vec2> for Collider {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

impl From<Rect> for Collider {
    fn from(area: Rect) -> Self {
        Self::Rect(area)
    }
}

impl From<Circle> for Collider {
    fn from(circle: Circle) -> Self {
        Self::Circle(circle)
    }
}
