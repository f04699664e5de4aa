//! Sweeps a point or a box from the origin against a convex polygon, by its separating faces.
//!
//! Working from the origin keeps the numbers small, so a far corner of the world is as exact as the
//! middle, apart from where the shape starts.

use glam::Vec2;

use super::convex::Convex;
use super::{Hit, round};

/// A moving shape, about its middle.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mover {
    Point,
    /// With half its size.
    Box(Vec2),
    Circle(f32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// As a fraction of the motion.
    pub time: f32,
    /// When it would be deeper than the tolerance. Of two tiles that are met at once, this is
    /// sooner for the one met face on, so nothing catches on the seam between them.
    pub order: f32,
    pub normal: Vec2,
    /// How far to move along the normal at `time`, to undo any rounding that has sunk it.
    pub sunk: f32,
    /// Whether the two overlapped from the start.
    pub is_inside: bool,
}

impl Mover {
    /// A shape that is thinner than the [`tolerance`] would slip down the seam between two tiles.
    #[inline]
    pub fn thickened(self, slack: f32) -> Self {
        match self {
            Self::Point => self,
            Self::Box(half) => Self::Box(half.max(Vec2::splat(2.0 * slack))),
            Self::Circle(radius) => Self::Circle(radius.max(2.0 * slack)),
        }
    }

    /// Half the size of the box around it.
    #[inline]
    pub fn reach(self) -> Vec2 {
        match self {
            Self::Point => Vec2::ZERO,
            Self::Box(half) => half,
            Self::Circle(radius) => Vec2::splat(radius),
        }
    }
}

impl Contact {
    pub fn inside(normal: Vec2) -> Self {
        Self { time: 0.0, order: f32::NEG_INFINITY, normal, sunk: 0.0, is_inside: true }
    }

    #[inline]
    pub fn hit(self, start: Vec2, motion: Vec2) -> Hit {
        let position = start + (motion * self.time + self.normal * self.sunk);
        let (fraction, normal) = (self.time, self.normal);
        Hit { fraction, position, normal, cell: None, object: None, source: 0 }
    }
}

/// How deep a shape at `position` can be in another and only touch it. It is more than a position
/// is rounded by.
#[inline]
pub(crate) fn tolerance(position: Vec2) -> f32 {
    (position.abs().max_element() * 2.0 * f32::EPSILON).max(1.0 / 256.0)
}

/// `offset` moves `target`, and `slack` is the [`tolerance`].
#[inline(always)]
pub(crate) fn cast(
    mover: Mover,
    motion: Vec2,
    target: &Convex,
    offset: Vec2,
    slack: f32,
) -> Option<Contact> {
    match mover {
        Mover::Box(half) if target.points.is_empty() => {
            cast_box_at_rect(half, motion, target, offset, slack)
        }
        Mover::Box(half) => cast_box(half, motion, target, offset, slack),
        Mover::Point => cast_point(motion, target, offset),
        Mover::Circle(radius) if target.points.is_empty() => {
            round::cast(radius, motion, &target.bounds.corners(), offset, slack)
        }
        Mover::Circle(radius) => round::cast(radius, motion, &target.points, offset, slack),
    }
}

/// [`cast_box`] for the commonest target, with both axes at once.
#[inline]
fn cast_box_at_rect(
    half: Vec2,
    motion: Vec2,
    target: &Convex,
    offset: Vec2,
    slack: f32,
) -> Option<Contact> {
    let (before, after) = (target.bounds.min + offset - half, -(target.bounds.max + offset + half));
    let (is_forward, speed) = (motion.cmpgt(Vec2::ZERO), motion.abs());
    let (gap, behind) =
        (Vec2::select(is_forward, before, after), Vec2::select(is_forward, after, before));
    let is_moving = speed.cmpgt(Vec2::splat(1e-6 * speed.element_sum()));
    let enough = Vec2::select(is_moving, speed, Vec2::splat(-slack));
    if (gap.cmpge(enough) | behind.cmpge(Vec2::splat(-slack))).any() {
        return None;
    }
    let times = |distance: Vec2, otherwise: f32| {
        Vec2::select(is_moving, distance / speed, Vec2::splat(otherwise))
    };
    let (time, deep) =
        (times(gap, 0.0).max_element().max(0.0), times(gap + slack, f32::NEG_INFINITY));
    let order = deep.max_element();
    if order >= times(-behind - slack, f32::INFINITY).min_element() {
        return None;
    }
    if order < 0.0 {
        return Some(Contact::inside(nearest_face(half, target, offset)));
    }
    let axis = if deep.x > deep.y { Vec2::X } else { Vec2::Y };
    let normal = Vec2::select(is_forward, Vec2::ZERO - axis, axis);
    Some(Contact { time, order, normal, sunk: axis.dot(speed * time - gap), is_inside: false })
}

fn cast_box(
    half: Vec2,
    motion: Vec2,
    target: &Convex,
    offset: Vec2,
    slack: f32,
) -> Option<Contact> {
    // Motion that has been turned along a slope still leans into it by this much.
    let rounding = 1e-6 * motion.abs().element_sum();
    let (mut time, mut order, mut exit) = (0.0_f32, f32::NEG_INFINITY, f32::INFINITY);
    let mut face = (Vec2::ZERO, 0.0, 0.0);
    target.for_each_gap(half, offset, |normal, gap| {
        let approach = -normal.dot(motion);
        if approach > rounding {
            time = time.max(gap / approach);
            let deep = (gap + slack) / approach;
            if deep > order {
                (order, face) = (deep, (normal, gap, approach));
            }
        } else if gap >= -slack {
            exit = f32::NEG_INFINITY;
        } else if approach < 0.0 {
            exit = exit.min((gap + slack) / approach);
        }
    });
    if time >= 1.0 || order >= exit {
        return None;
    }
    if order < 0.0 {
        return Some(Contact::inside(nearest_face(half, target, offset)));
    }
    // At the tip of a slope it touches the slant and the box's side at once. The slant wins, or a
    // row of slopes would have a wall at every join.
    if face.0.x * face.0.y == 0.0 {
        target.for_each_gap(half, offset, |normal, gap| {
            let approach = -normal.dot(motion);
            if normal.x * normal.y != 0.0 && approach > rounding && gap - approach * time >= -slack
            {
                face = (normal, gap, approach);
            }
        });
    }
    let (normal, gap, approach) = face;
    Some(Contact { time, order, normal, sunk: approach * time - gap, is_inside: false })
}

/// A point has no tolerance, or a ray could run down the seam between two tiles.
fn cast_point(motion: Vec2, target: &Convex, offset: Vec2) -> Option<Contact> {
    let (mut time, mut exit, mut face) = (f32::NEG_INFINITY, f32::INFINITY, Vec2::ZERO);
    target.for_each_gap(Vec2::ZERO, offset, |normal, gap| {
        let approach = -normal.dot(motion);
        if approach > 0.0 && gap / approach > time {
            (time, face) = (gap / approach, normal);
        } else if approach < 0.0 {
            exit = exit.min(gap / approach);
        } else if approach == 0.0 && (gap > 0.0 || (gap == 0.0 && normal.min_element() >= 0.0)) {
            exit = f32::NEG_INFINITY;
        }
    });
    // A line's two faces are met at once, give or take rounding.
    if time > 1.0 || exit <= 0.0 || time > exit * (1.0 + 1e-5) {
        return None;
    }
    if time < 0.0 {
        return Some(Contact::inside(nearest_face(Vec2::ZERO, target, offset)));
    }
    // Where a seam meets a surface, one tile is entered and the other only grazed.
    let order = if exit > time { time } else { time.next_up() };
    Some(Contact { time, order, normal: face, sunk: 0.0, is_inside: false })
}

#[cold]
fn nearest_face(half: Vec2, target: &Convex, offset: Vec2) -> Vec2 {
    let mut nearest = (Vec2::NEG_Y, f32::NEG_INFINITY);
    target.for_each_gap(half, offset, |normal, gap| {
        if gap > nearest.1 {
            nearest = (normal, gap);
        }
    });
    nearest.0
}
