//! The outline of what is solid, as walls that stop light.

use foldhash::HashMap;
use glam::Vec2;

use super::Solids;
use crate::draw::Shadows;
use crate::math::Rect;
use crate::math::collision::convex::{edges, outward};

/// A position in 64ths of a unit, so that the corners of neighbouring tiles are equal.
type Corner = (i64, i64);

impl Solids<'_> {
    /// Walls for [lighting](crate::Lighting::shadows), around all that is solid in `area`. One-way
    /// platforms cast none. Sides that two cells share are left out, and a straight run is one wall.
    ///
    /// It takes a step for each cell. So keep the result until the map is edited, or on a large map
    /// ask in each frame for just the area that lights reach.
    pub fn shadows(&self, area: Rect) -> Shadows {
        let mut shadows = Shadows::new();
        // Each side by its lesser end first, with how many more run that way than the other.
        let mut sides: HashMap<[Corner; 2], i32> = HashMap::default();
        let mut lines = Vec::new();
        self.for_each_near(area, |piece, found| {
            if piece.is_one_way || !piece.bounds.moved(found.offset).grown(0.5).overlaps(area) {
                return;
            }
            if !piece.is_closed {
                let ends = piece.outline.windows(2);
                return lines.extend(ends.map(|it| (it[0] + found.offset, it[1] + found.offset)));
            }
            for (from, to) in edges(&piece.outline) {
                let [from, to] = [from, to].map(|point| corner(point + found.offset));
                let key = [from.min(to), from.max(to)];
                let count = sides.entry(key).or_default();
                *count += to.cmp(&from) as i32;
                if *count == 0 {
                    sides.remove(&key);
                }
            }
        });
        for (from, to) in lines {
            shadows = shadows.segment(from, to);
        }
        for ([from, to], is_forward) in joined(sides) {
            let [from, to] = if is_forward { [from, to] } else { [to, from] }.map(position);
            shadows = shadows.side([from, to], outward(from, to));
        }
        shadows
    }
}

/// Joins the sides that carry straight on from one another.
fn joined(sides: HashMap<[Corner; 2], i32>) -> Vec<([Corner; 2], bool)> {
    let mut sides: Vec<_> = sides.into_iter().map(|(ends, count)| (ends, count > 0)).collect();
    sides.sort_unstable();
    let mut runs: Vec<([Corner; 2], bool)> = Vec::new();
    // The runs that end at a corner, by their last step and their direction.
    let mut open: HashMap<(Corner, Corner, bool), usize> = HashMap::default();
    for ([from, to], is_forward) in sides {
        let step = match (to.0.saturating_sub(from.0), to.1.saturating_sub(from.1)) {
            (0, _) => (0, 1),
            (_, 0) => (1, 0),
            slanted => slanted,
        };
        let index = open.remove(&(from, step, is_forward)).unwrap_or_else(|| {
            runs.push(([from, to], is_forward));
            runs.len() - 1
        });
        runs[index].0[1] = to;
        open.insert((to, step, is_forward), index);
    }
    runs
}

fn corner(point: Vec2) -> Corner {
    ((point.x * 64.0).round() as i64, (point.y * 64.0).round() as i64)
}

fn position((x, y): Corner) -> Vec2 {
    Vec2::new(x as f32, y as f32) / 64.0
}
