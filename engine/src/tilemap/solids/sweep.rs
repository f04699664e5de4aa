//! Overlaps, rays and sweeps against solids.

use glam::Vec2;

use super::{Found, Piece, Solids};
use crate::math::Rect;
use crate::math::collision::cast::{Contact, Mover, cast, tolerance};
use crate::math::collision::convex::encloses;
use crate::math::collision::{Collider, Hit};

/// A surface is a floor if it leans by less than 50 degrees. This is the cosine of that.
pub(super) const MIN_FLOOR: f32 = 0.642;
/// A sweep longer than this many strides takes longer ones.
const MAX_STRIDES: f32 = (1 << 20) as f32;

/// A shape that is being swept.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub mover: Mover,
    pub ignores_one_way: bool,
}

/// One short sweep, and the first contact among the pieces that it has been tested against.
pub(super) struct FirstContact {
    probe: Probe,
    start: Vec2,
    motion: Vec2,
    slack: f32,
    /// What it passes over.
    pub area: Rect,
    first: Option<(Contact, Found)>,
}

impl FirstContact {
    #[inline]
    pub fn new(probe: Probe, start: Vec2, motion: Vec2) -> Self {
        let (slack, reach, end) = (tolerance(start), probe.mover.reach(), start + motion);
        let area = Rect { min: start.min(end) - reach, max: start.max(end) + reach };
        // A ray can end on a cell's edge. A box must cross it.
        let area = if matches!(probe.mover, Mover::Point) { area.grown(slack) } else { area };
        Self { probe, start, motion, slack, area, first: None }
    }

    #[inline(always)]
    pub fn test(&mut self, piece: &Piece, found: Found) {
        let [part] = &piece.parts[..] else { return self.test_outline(piece, found) };
        let offset = found.offset - self.start;
        if let Some(contact) = cast(self.probe.mover, self.motion, part, offset, self.slack) {
            self.consider(contact, piece, found);
        }
    }

    /// Also returns whether the shape overlapped that from the start.
    #[inline]
    pub fn hit(&self) -> Option<(Hit, bool)> {
        let (contact, Found { cell, object, .. }) = self.first?;
        Some((Hit { cell, object, ..contact.hit(self.start, self.motion) }, contact.is_inside))
    }

    #[cold]
    fn test_outline(&mut self, piece: &Piece, found: Found) {
        let (offset, area) =
            (found.offset - self.start, self.area.moved(-found.offset).grown(self.slack));
        if !piece.bounds.overlaps(area) {
            return;
        }
        for part in piece.parts.iter().filter(|part| part.bounds.overlaps(area)) {
            if let Some(contact) = cast(self.probe.mover, self.motion, part, offset, self.slack) {
                self.consider(contact, piece, found);
            }
        }
        if piece.is_closed && is_deep_in(&piece.outline, -offset, self.slack) {
            self.consider(Contact::inside(Vec2::NEG_Y), piece, found);
        }
    }

    #[inline]
    fn consider(&mut self, contact: Contact, piece: &Piece, found: Found) {
        let is_landing = !contact.is_inside && contact.normal.y <= -MIN_FLOOR;
        let stops = !piece.is_one_way || (is_landing && !self.probe.ignores_one_way);
        if stops && self.first.is_none_or(|(first, _)| contact.order < first.order) {
            self.first = Some((contact, found));
        }
    }
}

impl Solids<'_> {
    /// Whether a rectangle, a circle or a point overlaps anything. One-way platforms do not count,
    /// and neither does touching.
    pub fn overlaps(&self, shape: impl Into<Collider>) -> bool {
        self.sweep(shape, Vec2::ZERO).is_some()
    }

    /// Where the line from `from` to `to` first meets anything.
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        self.sweep(from, to - from)
    }

    /// Where a rectangle, a circle or a point first meets anything as it moves by `motion`, however
    /// far that is.
    pub fn sweep(&self, shape: impl Into<Collider>, motion: Vec2) -> Option<Hit> {
        let (start, mover) = shape.into().split();
        let found = self.first_hit(Probe { mover, ignores_one_way: false }, start, motion);
        found.map(|(hit, _)| hit)
    }

    /// Also returns whether the shape overlapped that from the start.
    #[inline]
    pub(super) fn first_hit(&self, probe: Probe, start: Vec2, motion: Vec2) -> Option<(Hit, bool)> {
        if !(start + motion + probe.mover.reach()).is_finite() {
            None
        } else if motion.abs().max_element() <= self.stride.min(1024.0) {
            self.first_hit_nearby(probe, start, motion)
        } else {
            self.first_hit_afar(probe, start, motion)
        }
    }

    fn first_hit_nearby(&self, probe: Probe, start: Vec2, motion: Vec2) -> Option<(Hit, bool)> {
        let mut first = FirstContact::new(probe, start, motion);
        self.for_each_near(first.area, |piece, found| first.test(piece, found));
        first.hit()
    }

    /// Cuts the part of the way that has solids near it into strides.
    #[cold]
    fn first_hit_afar(&self, probe: Probe, start: Vec2, motion: Vec2) -> Option<(Hit, bool)> {
        let bounds = self.bounds.grown(probe.mover.reach().max_element() + 1.0);
        let (mut enter, mut exit) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let [low, high] = [bounds.min[axis], bounds.max[axis]]
                .map(|side| (f64::from(side) - f64::from(start[axis])) / f64::from(motion[axis]));
            (enter, exit) = (enter.max(low.min(high)), exit.min(low.max(high)));
        }
        if bounds.is_empty() || enter > exit {
            return None;
        }
        let length = (exit - enter) as f32 * motion.abs().max_element();
        let count = (length / self.stride.min(1024.0)).ceil().clamp(1.0, MAX_STRIDES) as u32;
        let share = (exit - enter) / f64::from(count);
        let stride = Vec2::from(motion.to_array().map(|it| (f64::from(it) * share) as f32));
        (0..count).find_map(|index| {
            let time = enter + share * f64::from(index);
            let place =
                |axis: usize| (f64::from(start[axis]) + f64::from(motion[axis]) * time) as f32;
            // Strides overlap a little, so that rounding leaves no gap between them.
            let extra = if index + 1 < count { 1.0625 } else { 1.0 };
            let (hit, is_inside) =
                self.first_hit_nearby(probe, Vec2::new(place(0), place(1)), stride * extra)?;
            let fraction = (time + share * f64::from(hit.fraction * extra)) as f32;
            Some((Hit { fraction, ..hit }, is_inside))
        })
    }

    /// The nearest place, straight up, sideways or down, where a box overlaps nothing. It looks as
    /// far as twice the box's longer side.
    #[cold]
    pub(super) fn free_place(&self, center: Vec2, half: Vec2) -> Option<Vec2> {
        let probe = Probe { mover: Mover::Box(half), ignores_one_way: true };
        let (slack, mut best, mut limit) = (tolerance(center), None, 4.0 * half.max_element());
        for direction in [Vec2::NEG_Y, Vec2::NEG_X, Vec2::X, Vec2::Y] {
            let mut distance = 0.0;
            while distance < limit {
                let place = center + direction * distance;
                if self.first_hit_nearby(probe, place, Vec2::ZERO).is_none() {
                    (best, limit) = (Some(place), distance);
                }
                // Within a hollow outline there is no face to go by.
                let needed = self.way_out(place, half, direction, slack);
                distance +=
                    if needed > slack { needed } else { half.min_element().max(limit / 64.0) };
            }
        }
        best
    }

    /// How far a box must go in `direction` to leave all that it now overlaps.
    fn way_out(&self, center: Vec2, half: Vec2, direction: Vec2, slack: f32) -> f32 {
        let mut longest = 0.0_f32;
        self.for_each_near(Rect::from_center(center, 2.0 * half), |piece, found| {
            for part in piece.parts.iter().filter(|_| !piece.is_one_way) {
                let mut shortest = f32::INFINITY;
                part.for_each_gap(half, found.offset - center, |normal, gap| {
                    if gap >= -slack {
                        shortest = 0.0;
                    } else if normal.dot(direction) > 0.0 {
                        shortest = shortest.min(-gap / normal.dot(direction));
                    }
                });
                longest = longest.max(shortest);
            }
        });
        longest
    }
}

/// Whether a point is within an outline, and not merely on it.
fn is_deep_in(outline: &[Vec2], point: Vec2, slack: f32) -> bool {
    let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    around.into_iter().all(|step| encloses(outline, point + step * slack))
}
