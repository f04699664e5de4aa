//! A uniform grid that finds which of many rectangles overlap another, without testing them all.

use glam::{UVec2, Vec2, uvec2};

use super::Rect;

/// Cells a side. It also bounds what one very large rectangle costs.
const SIDE: u32 = 32;
/// Up to this many rectangles, testing each is faster than filling the cells.
const MAX_SCANNED: usize = 32;
/// Filling the cells costs about as much as testing every rectangle this many times.
const SCANNED_QUERIES: usize = 16;
const NO_LINK: u32 = u32::MAX;

/// Allocates nothing once it has grown. The cells are filled only when a query needs them.
#[derive(Default)]
pub(crate) struct RectGrid {
    area: Rect,
    rects: Vec<Rect>,
    /// How many of `rects` are in the cells.
    indexed: usize,
    /// For each cell, the first of its chain of `links`.
    heads: Vec<u32>,
    /// The index of a rectangle, and of the next link in its cell.
    links: Vec<(u32, u32)>,
    queries: usize,
}

impl RectGrid {
    /// Empties it. Rectangles outside `area` are still found, but share the cells on its edge.
    pub fn reset(&mut self, area: Rect) {
        self.area = area;
        self.clear();
    }

    pub fn clear(&mut self) {
        self.rects.clear();
        (self.indexed, self.queries) = (0, 0);
    }

    pub fn len(&self) -> usize {
        self.rects.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rects.is_empty()
    }

    pub fn push(&mut self, rect: Rect) {
        self.rects.push(rect);
    }

    /// Calls `accept` once with the index of each rectangle that overlaps `query`, in no set order,
    /// until it returns true. Returns whether it did.
    pub fn find(&mut self, query: Rect, mut accept: impl FnMut(usize) -> bool) -> bool {
        self.queries += 1;
        if self.rects.len() <= MAX_SCANNED || self.queries <= SCANNED_QUERIES {
            let mut rects = self.rects.iter().enumerate();
            return rects.any(|(index, rect)| rect.overlaps(query) && accept(index));
        }
        self.fill_cells();
        for cell in self.cells(query) {
            let mut link = self.heads[head_index(cell)];
            while let Some(&(index, next)) = self.links.get(link as usize) {
                let rect = self.rects[index as usize];
                // The two may share many cells, so only the first of those counts.
                if rect.overlaps(query)
                    && self.cell_at(rect.min.max(query.min)) == cell
                    && accept(index as usize)
                {
                    return true;
                }
                link = next;
            }
        }
        false
    }

    fn fill_cells(&mut self) {
        if self.indexed == 0 {
            self.heads.clear();
            self.heads.resize((SIDE * SIDE) as usize, NO_LINK);
            self.links.clear();
        }
        for index in self.indexed..self.rects.len() {
            for cell in self.cells(self.rects[index]) {
                let head = &mut self.heads[head_index(cell)];
                self.links.push((index as u32, *head));
                *head = self.links.len() as u32 - 1;
            }
        }
        self.indexed = self.rects.len();
    }

    fn cells(&self, rect: Rect) -> impl Iterator<Item = UVec2> + use<> {
        let (first, last) = (self.cell_at(rect.min), self.cell_at(rect.max));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| uvec2(x, y)))
    }

    fn cell_at(&self, point: Vec2) -> UVec2 {
        let cell = (point - self.area.min) / self.area.size() * SIDE as f32;
        cell.as_uvec2().min(UVec2::splat(SIDE - 1))
    }
}

fn head_index(cell: UVec2) -> usize {
    (cell.y * SIDE + cell.x) as usize
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn rect() -> impl Strategy<Value = Rect> {
        (-20.0..120.0_f32, -20.0..120.0_f32, 0.0..40.0_f32, 0.0..40.0_f32)
            .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height))
    }

    proptest! {
        #[test]
        fn it_finds_each_overlapping_rectangle_once(rects in prop::collection::vec(rect(), 0..100), query in rect()) {
            let mut grid = RectGrid::default();
            grid.reset(Rect::new(0.0, 0.0, 100.0, 100.0));
            for (count, rect) in rects.iter().enumerate() {
                grid.push(*rect);
                let mut found = Vec::new();
                grid.find(query, |index| {
                    found.push(index);
                    false
                });
                found.sort_unstable();
                let expected: Vec<_> = (0..=count).filter(|&index| rects[index].overlaps(query)).collect();
                prop_assert_eq!(found, expected);
            }
        }
    }
}
