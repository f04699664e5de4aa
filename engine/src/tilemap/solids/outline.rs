//! Finds the sides of a long outline that are near a place, without testing them all.

use glam::{Vec2, Vec2Swizzles};

use super::Piece;
use crate::math::Rect;
use crate::math::collision::convex::{Convex, is_right_of};

const BRANCHES: usize = 8;

/// Boxes around runs of parts, then boxes around runs of those, and so on. The sides of an outline
/// follow one another, so the boxes are small with no sorting.
#[derive(Clone, Debug)]
pub(super) struct PartTree(Vec<Vec<Rect>>);

impl PartTree {
    pub fn new(parts: &[Convex]) -> Self {
        let mut levels: Vec<Vec<Rect>> = Vec::new();
        if parts.len() > BRANCHES {
            levels.push(parts.chunks(BRANCHES).map(|run| around(run, |it| it.bounds)).collect());
        }
        while let Some(level) = levels.last().filter(|level| level.len() > BRANCHES) {
            levels.push(level.chunks(BRANCHES).map(|run| around(run, |it| *it)).collect());
        }
        Self(levels)
    }
}

impl Piece {
    /// Visits the index of each part whose box touches `area`, in order.
    pub(super) fn for_each_part_near(&self, area: Rect, mut visit: impl FnMut(usize)) {
        self.descend(self.tree.0.len(), 0, area, &mut visit);
    }

    /// The ends of a part, if it has one for each side.
    pub(super) fn side(&self, index: usize) -> (Vec2, Vec2) {
        (self.outline[index], self.outline[(index + 1) % self.outline.len()])
    }

    /// Whether a point is within it, if it has a part for each side. That is when a line from the
    /// point crosses an odd number of them. The line goes the short way, to pass few.
    pub(super) fn encloses(&self, point: Vec2) -> bool {
        let is_wide = self.bounds.size().x > self.bounds.size().y;
        let turned = |at: Vec2| if is_wide { at.yx() } else { at };
        let (start, mut is_within) = (turned(point), false);
        let line = Rect { min: point, max: turned(start.with_x(f32::INFINITY)) };
        self.for_each_part_near(line, |index| {
            let [from, to] = <[Vec2; 2]>::from(self.side(index)).map(turned);
            is_within ^= is_right_of(start, from, to);
        });
        is_within
    }

    fn descend(&self, height: usize, first: usize, area: Rect, visit: &mut impl FnMut(usize)) {
        let touches = |it: Rect| it.min.cmple(area.max).all() && it.max.cmpge(area.min).all();
        let Some(below) = height.checked_sub(1) else {
            let run = self.parts.iter().enumerate().skip(first).take(BRANCHES);
            return run.filter(|it| touches(it.1.bounds)).for_each(|it| visit(it.0));
        };
        for (index, &bounds) in self.tree.0[below].iter().enumerate().skip(first).take(BRANCHES) {
            if touches(bounds) {
                self.descend(below, index * BRANCHES, area, visit);
            }
        }
    }
}

fn around<T>(items: &[T], bounds: impl Fn(&T) -> Rect) -> Rect {
    let boxes = items.iter().map(bounds);
    boxes.fold(Rect::NOTHING, |all, it| all.including(it.min).including(it.max))
}
