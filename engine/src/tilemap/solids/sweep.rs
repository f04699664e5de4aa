//! Overlaps, rays and sweeps against solids.

use glam::Vec2;

use super::{Found, Piece, Solids};
use crate::math::Rect;
use crate::math::collision::cast::{Contact, Mover, cast, tolerance};
use crate::math::collision::convex::outward;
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
        let (contact, Found { cell, object, source, .. }) = self.first?;
        let source = source as usize;
        Some((
            Hit { cell, object, source, ..contact.hit(self.start, self.motion) },
            contact.is_inside,
        ))
    }

    #[cold]
    fn test_outline(&mut self, piece: &Piece, found: Found) {
        let (offset, area) =
            (found.offset - self.start, self.area.moved(-found.offset).grown(self.slack));
        if !piece.bounds.overlaps(area) {
            return;
        }
        let (mover, motion, slack) = (self.probe.mover, self.motion, self.slack);
        piece.for_each_part_near(area, |index| {
            let mut contact = cast(mover, motion, &piece.parts[index], offset, slack);
            if piece.is_closed && matches!(mover, Mover::Point) {
                contact = contact.or_else(|| entering(piece.side(index), -offset, motion, slack));
            }
            if let Some(contact) = contact {
                self.consider(contact, piece, found);
            }
        });
        if piece.is_closed && is_deep_in(piece, -offset, slack) {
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
    #[must_use]
    pub fn overlaps(&self, shape: impl Into<Collider>) -> bool {
        self.sweep(shape, Vec2::ZERO).is_some()
    }

    /// Where the line from `from` to `to` first meets anything.
    #[must_use]
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        self.sweep(from, to - from)
    }

    /// Where a rectangle, a circle or a point first meets anything as it moves by `motion`, however
    /// far that is.
    #[must_use]
    pub fn sweep(&self, shape: impl Into<Collider>, motion: Vec2) -> Option<Hit> {
        let (start, mover) = shape.into().split();
        let probe = Probe { mover: mover.thickened(tolerance(start)), ignores_one_way: false };
        self.first_hit(probe, start, motion).map(|(hit, _)| hit)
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
}

/// Whether a point is within an outline, and not merely on it.
fn is_deep_in(piece: &Piece, point: Vec2, slack: f32) -> bool {
    let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    around.into_iter().all(|step| piece.encloses(point + step * slack))
}

/// A side has no thickness, so a ray that starts on one would pass it whichever way it went.
fn entering((from, to): (Vec2, Vec2), start: Vec2, motion: Vec2, slack: f32) -> Option<Contact> {
    let normal = outward(from, to);
    let is_on_it =
        (-slack..=0.0).contains(&normal.dot(start - from)) && (start - from).dot(start - to) <= 0.0;
    let contact = Contact { time: 0.0, order: 0.0, normal, sunk: 0.0, is_inside: false };
    (is_on_it && normal.dot(motion) < 0.0).then_some(contact)
}
