//! A convex polygon, as the faces that can separate it from a box.

use glam::Vec2;

use crate::math::Rect;

#[derive(Clone, Debug)]
pub(crate) struct Convex {
    pub bounds: Rect,
    /// Its faces that are neither level nor upright: an outward normal, and a point on each.
    slants: Vec<(Vec2, Vec2)>,
    /// Clockwise on screen. Empty for a rectangle, so that making one allocates nothing.
    pub points: Vec<Vec2>,
}

impl Convex {
    pub fn rect(bounds: Rect) -> Self {
        Self { bounds, slants: Vec::new(), points: Vec::new() }
    }

    /// `points` run clockwise on screen. Two make a line with two faces.
    pub fn new(points: Vec<Vec2>) -> Self {
        let mut slants = Vec::new();
        for (from, to) in edges(&points) {
            if from.x != to.x && from.y != to.y {
                slants.push((outward(from, to), from));
            }
        }
        let bounds = points.iter().fold(Rect::NOTHING, |bounds, point| bounds.including(*point));
        if slants.is_empty() { Self::rect(bounds) } else { Self { bounds, slants, points } }
    }

    /// For each face, its normal and its distance from a box of `half` size about the origin, while
    /// this is moved by `offset`. They overlap if every distance is negative. The top comes first.
    #[inline]
    pub fn for_each_gap(&self, half: Vec2, offset: Vec2, mut visit: impl FnMut(Vec2, f32)) {
        let (before, after) = (self.bounds.min + offset - half, -(self.bounds.max + offset + half));
        visit(Vec2::NEG_Y, before.y);
        visit(Vec2::Y, after.y);
        visit(Vec2::NEG_X, before.x);
        visit(Vec2::X, after.x);
        for &(normal, point) in &self.slants {
            visit(normal, -normal.dot(point + offset) - normal.abs().dot(half));
        }
    }
}

/// Each side of a closed outline.
pub(crate) fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// The normal of a side of an outline that runs clockwise on screen.
pub(crate) fn outward(from: Vec2, to: Vec2) -> Vec2 {
    (from - to).perp().normalize_or_zero()
}

/// Whether `point` is within a closed outline, which need not be convex.
pub(crate) fn encloses(points: &[Vec2], point: Vec2) -> bool {
    let crossed = edges(points).filter(|&(from, to)| is_right_of(point, from, to));
    crossed.count() % 2 == 1
}

/// Whether a line to the right from `point` crosses a side.
pub(crate) fn is_right_of(point: Vec2, from: Vec2, to: Vec2) -> bool {
    (from.y > point.y) != (to.y > point.y)
        && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
}
