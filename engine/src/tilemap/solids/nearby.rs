//! The pieces around one body, found once for all the sweeps of its move.

use glam::{Vec2, Vec4};

use super::sweep::{FirstContact, Probe};
use super::{Found, Piece, Solids};
use crate::math::Rect;
use crate::math::collision::Hit;

/// With more pieces than this around, each sweep finds its own.
const CAPACITY: usize = 8;

pub(super) struct Nearby<'a> {
    pub solids: &'a Solids<'a>,
    /// It has every piece that touches this.
    area: Rect,
    pieces: [Option<(&'a Piece, Found)>; CAPACITY],
    /// Each one's left and top in the world, and minus its right and bottom, to compare at once.
    sides: [Vec4; CAPACITY],
}

impl<'a> Nearby<'a> {
    #[inline]
    pub fn new(solids: &'a Solids<'a>) -> Self {
        Self {
            solids,
            area: Rect::NOTHING,
            pieces: [None; CAPACITY],
            sides: [Vec4::INFINITY; CAPACITY],
        }
    }

    /// A long move is left to its sweeps, which look only along their way.
    #[inline]
    pub fn gather(&mut self, area: Rect) {
        if !area.size().cmple(Vec2::splat(2.0 * self.solids.stride.min(1024.0))).all() {
            return;
        }
        let mut count = 0;
        self.solids.for_each_near(area, |piece, found| {
            let bounds = piece.bounds.moved(found.offset);
            if let Some(slot) = self.pieces.get_mut(count) {
                *slot = Some((piece, found));
                self.sides[count] = Vec4::from((bounds.min, -bounds.max));
            }
            count += usize::from(
                Vec4::from((bounds.min, -bounds.max))
                    .cmple(Vec4::from((area.max, -area.min)))
                    .all(),
            );
        });
        if count <= CAPACITY {
            self.area = area;
        }
    }

    /// Like [`Solids::first_hit`], for a box.
    #[inline(always)]
    pub fn first_hit(&self, probe: Probe, start: Vec2, motion: Vec2) -> Option<(Hit, bool)> {
        let mut first = FirstContact::new(probe, start, motion);
        let far_sides = Vec4::from((first.area.max, -first.area.min));
        if !far_sides.cmple(Vec4::from((self.area.max, -self.area.min))).all() {
            return self.solids.first_hit(probe, start, motion);
        }
        // One bit for each piece in the way, found with no branch, since none could be predicted.
        let bits =
            (0..CAPACITY).map(|index| u32::from(self.sides[index].cmplt(far_sides).all()) << index);
        let mut in_the_way: u32 = bits.sum();
        while in_the_way != 0 {
            if let Some((piece, found)) = self.pieces[in_the_way.trailing_zeros() as usize] {
                first.test(piece, found);
            }
            in_the_way &= in_the_way - 1;
        }
        first.hit()
    }
}
