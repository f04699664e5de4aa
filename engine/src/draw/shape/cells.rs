//! Cuts a large outline into rectangles that each hold only the edges near them. Without that, a
//! shape would cost its area times its edges.

use std::ops::Range;

use glam::Vec2;

use super::table::Point;
use crate::math::Rect;

/// A cell is split while its points times its logical pixels are more than this.
pub(super) const MAX_WORK: f32 = 32_768.0;
/// In logical pixels.
const MIN_SIDE: f32 = 4.0;
/// A shape's cells hold at most this many points for each of its own, and the spare ones on top.
/// Only a dense scribble gets there.
const MAX_GROWTH: usize = 16;
const SPARE_POINTS: usize = 1 << 16;

pub(super) struct Splitter<'a, Emit> {
    /// A stack of outlines. It starts with the whole one.
    pub points: &'a mut Vec<Point>,
    pub is_stroke: bool,
    /// How far from an edge a pixel can be and still depend on it, in world units.
    pub reach: f32,
    /// Logical pixels in a world unit.
    pub zoom: f32,
    /// Takes each cell that shows something, and its points.
    pub emit: Emit,
}

impl<Emit: FnMut(Rect, &[Point])> Splitter<'_, Emit> {
    pub fn run(mut self, area: Rect) {
        let whole = 0..self.points.len();
        let budget = MAX_GROWTH * whole.len() + SPARE_POINTS;
        let within = self.cut(whole, area, &[0, 1, 2, 3]);
        self.split(area, within, budget);
    }

    fn split(&mut self, cell: Rect, own: Range<usize>, budget: usize) {
        if own.is_empty() {
            return;
        }
        if !self.is_stroke
            && let Some(is_inside) = self.uniform_fill(own.clone(), cell.grown(self.reach))
        {
            if is_inside {
                // Only edges to a pixel's right count, so the right side stands for the rectangle.
                let [_, top, bottom, _] = cell.grown(self.reach).corners();
                (self.emit)(cell, &[Point::new(top, true), Point::new(bottom, false)]);
            }
            return;
        }
        let size = cell.size() * self.zoom;
        let (axis, middle) = (usize::from(size.y > size.x), cell.center());
        let [mut first, mut second] = [cell; 2];
        (first.max[axis], second.min[axis]) = (middle[axis], middle[axis]);
        let is_cheap = own.len() as f32 * size.x * size.y <= MAX_WORK || size[axis] <= MIN_SIDE;
        // Far from the origin, a cell can be too small to have a middle.
        if is_cheap || first.is_empty() || second.is_empty() {
            return (self.emit)(cell, &self.points[own]);
        }
        let top = self.points.len();
        let in_first = self.cut(own.clone(), first, &[axis + 2]);
        let in_second = self.cut(own.clone(), second, &[axis]);
        let total = in_first.len() + in_second.len();
        if total > budget {
            (self.emit)(cell, &self.points[own]);
        } else {
            for (half, points) in [(first, in_first), (second, in_second)] {
                let fraction = points.len() as f64 / total as f64;
                self.split(half, points, (budget as f64 * fraction) as usize);
            }
        }
        self.points.truncate(top);
    }

    /// Pushes what `cell` needs of an outline. Only its `sides` cut the outline: 0 and 1 are the
    /// left and the top, and 2 and 3 the right and the bottom.
    fn cut(&mut self, mut outline: Range<usize>, cell: Rect, sides: &[usize]) -> Range<usize> {
        let near = cell.grown(self.reach);
        if self.is_stroke {
            return self.lines_near(outline, near);
        }
        for &side in sides {
            let (axis, sign) = (side % 2, if side < 2 { 1.0 } else { -1.0 });
            let limit = if side < 2 { near.min[axis] } else { near.max[axis] };
            outline = self.clip(outline, axis, limit, sign);
        }
        outline
    }

    /// A run that is cut short gets a cap, but only where that is out of reach.
    fn lines_near(&mut self, outline: Range<usize>, near: Rect) -> Range<usize> {
        let (start, middle, half) = (self.points.len(), near.center(), near.size() / 2.0);
        let mut is_open = false;
        for index in outline.skip(1) {
            let (from, to) = (self.points[index - 1].position, self.points[index]);
            let along = to.position - from;
            let is_near = to.is_first == 0
                && from.min(to.position).cmple(near.max).all()
                && from.max(to.position).cmpge(near.min).all()
                && along.perp_dot(middle - from).abs() <= along.perp().abs().dot(half);
            if is_near {
                match self.points.last_mut() {
                    Some(last) if is_open => last.is_last = 0,
                    _ => self.points.push(Point::new(from, true)),
                }
                self.points.push(Point { is_last: 1, ..to });
            }
            is_open = is_near;
        }
        start..self.points.len()
    }

    /// Sutherland and Hodgman's clipping, to where `sign * (point[axis] - limit)` is not negative.
    /// It keeps the winding of every point on that side.
    fn clip(&mut self, outline: Range<usize>, axis: usize, limit: f32, sign: f32) -> Range<usize> {
        let start = self.points.len();
        let is_kept = |point: Vec2| sign * (point[axis] - limit) >= 0.0;
        let mut run = start;
        for index in outline.clone().skip(1) {
            let (from, to) = (self.points[index - 1].position, self.points[index]);
            if to.is_first != 0 {
                run = self.close(run);
                continue;
            }
            if is_kept(from) != is_kept(to.position) {
                let [from, to] = [from, to.position].map(|it| it.to_array().map(f64::from));
                let fraction = (f64::from(limit) - from[axis]) / (to[axis] - from[axis]);
                let (mut crossing, other) = (Vec2::splat(limit), 1 - axis);
                crossing[other] = (from[other] + (to[other] - from[other]) * fraction) as f32;
                self.extend(run, crossing);
            }
            if is_kept(to.position) {
                self.extend(run, to.position);
            }
        }
        start..self.close(run)
    }

    /// Points in a row along an axis become one edge, or they would pile up on a cell's sides.
    fn extend(&mut self, run: usize, point: Vec2) {
        if let [.., before, last] = &mut self.points[run..]
            && (before.position.cmpeq(point) & last.position.cmpeq(point)).any()
        {
            last.position = point;
        } else {
            self.points.push(Point::new(point, self.points.len() == run));
        }
    }

    /// Returns where the next run starts.
    fn close(&mut self, run: usize) -> usize {
        match self.points[run..] {
            [first, _, _, ..] => self.points.push(Point::new(first.position, false)),
            _ => self.points.truncate(run),
        }
        self.points.len()
    }

    /// If every edge runs along a side of `near`, returns whether all of it is filled.
    fn uniform_fill(&self, outline: Range<usize>, near: Rect) -> Option<bool> {
        let (middle, mut is_inside) = (near.center(), false);
        for [from, to] in self.points[outline].array_windows().filter(|[_, to]| to.is_first == 0) {
            let (from, to) = (from.position, to.position);
            if !(from.cmpeq(to) & (from.cmpeq(near.min) | from.cmpeq(near.max))).any() {
                return None;
            }
            is_inside ^= from.x > middle.x && (from.y < middle.y) != (to.y < middle.y);
        }
        Some(is_inside)
    }
}
