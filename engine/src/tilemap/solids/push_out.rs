//! Frees a box that starts inside something.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, vec2};

use super::sweep::{FirstContact, Probe};
use super::{Found, Piece, Solids};
use crate::math::Rect;
use crate::math::collision::cast::{Mover, tolerance};

const STRAIGHT: [Vec2; 4] = [Vec2::NEG_Y, Vec2::NEG_X, Vec2::X, Vec2::Y];
const SLANTED: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];

/// A box, and the pieces that it overlaps.
struct Trapped<'a> {
    center: Vec2,
    half: Vec2,
    within: Vec<(&'a Piece, Found)>,
}

impl Solids<'_> {
    /// The nearest place where a box overlaps nothing, and which it reaches through nothing else.
    #[cold]
    pub(super) fn free_place(&self, center: Vec2, half: Vec2) -> Option<Vec2> {
        let mut trapped = Trapped { center, half, within: Vec::new() };
        self.for_each_near(Rect::from_center(center, 2.0 * half), |piece, found| {
            if trapped.overlaps(center, piece, found) {
                trapped.within.push((piece, found));
            }
        });
        // A slanted way counts double, so it is only for corners and for pushes along a slope.
        let straight = STRAIGHT.map(|direction| (direction, 1.0));
        let slanted = SLANTED.map(|direction| (direction * FRAC_1_SQRT_2, 2.0));
        let ways = straight.into_iter().chain(slanted).filter_map(|(direction, weight)| {
            let distance = trapped.way_out(direction)?;
            Some((direction * distance, distance * weight))
        });
        let mut ways: Vec<_> = ways.collect();
        ways.sort_by(|a, b| a.1.total_cmp(&b.1));
        // A box that is being crushed must not jump to the far side of what crushes it.
        let longest = 3.0 * ways.first()?.1 + half.min_element();
        let mut ways = ways.into_iter().filter(|way| way.1 <= longest).map(|way| way.0);
        ways.find(|&way| self.is_clear(&trapped, way)).map(|way| center + way)
    }

    fn is_clear(&self, trapped: &Trapped<'_>, way: Vec2) -> bool {
        let mut first = FirstContact::new(trapped.probe(), trapped.center, way);
        self.for_each_near(first.area, |piece, found| {
            if !trapped.overlaps(trapped.center, piece, found) {
                first.test(piece, found);
            }
        });
        first.hit().is_none()
    }
}

impl Trapped<'_> {
    fn probe(&self) -> Probe {
        Probe { mover: Mover::Box(self.half), ignores_one_way: true }
    }

    fn overlaps(&self, place: Vec2, piece: &Piece, found: Found) -> bool {
        let mut first = FirstContact::new(self.probe(), place, Vec2::ZERO);
        first.test(piece, found);
        first.hit().is_some()
    }

    /// How far it must go to leave its pieces, if that is less than twice its longer side.
    fn way_out(&self, direction: Vec2) -> Option<f32> {
        let (slack, limit) = (tolerance(self.center), 4.0 * self.half.max_element());
        let mut distance = 0.0;
        while distance < limit {
            let place = self.center + direction * distance;
            if !self.within.iter().any(|&(piece, found)| self.overlaps(place, piece, found)) {
                return Some(distance);
            }
            // Within a hollow outline there is no face to go by.
            let needed = self.past_faces(place, direction, slack);
            distance +=
                if needed > slack { needed } else { self.half.min_element().max(limit / 64.0) };
        }
        None
    }

    /// How far it must go from `place` to leave the parts that it overlaps there.
    fn past_faces(&self, place: Vec2, direction: Vec2, slack: f32) -> f32 {
        let mut longest = 0.0_f32;
        for (piece, found) in &self.within {
            let area = Rect::from_center(place - found.offset, 2.0 * self.half);
            piece.for_each_part_near(area, |index| {
                let mut shortest = f32::INFINITY;
                piece.parts[index].for_each_gap(self.half, found.offset - place, |normal, gap| {
                    if gap >= -slack {
                        shortest = 0.0;
                    } else if normal.dot(direction) > 0.0 {
                        shortest = shortest.min(-gap / normal.dot(direction));
                    }
                });
                longest = longest.max(shortest);
            });
        }
        longest
    }
}
