//! Finds what each lighting falls on, so that its map is worked out nowhere else.

use glam::{Affine2, UVec2, Vec2, uvec2};

use crate::draw::batch::ResolvedView;
use crate::math::{Rect, Viewport};

/// More sprites than this mostly fill their clip, so they are not looked at one by one.
const MAX_BOXES: usize = 1024;
/// On a picture at art resolution, snapping can move an edge by this many of its texels.
const ART_SLACK: f32 = 2.0;
const MIN_BLOCK_TEXELS: u32 = 4;

/// Boxes in the window that hold all that one lighting falls on.
#[derive(Default)]
pub(crate) struct LitArea(Vec<Rect>);

/// One for each of a list's lightings.
#[derive(Default)]
pub(crate) struct LitAreas(Vec<LitArea>);

impl LitAreas {
    pub fn reset(&mut self, lightings: usize) {
        self.0.resize_with(lightings, LitArea::default);
        self.0.iter_mut().for_each(|area| area.0.clear());
    }

    pub fn of(&self, lighting: usize) -> &LitArea {
        &self.0[lighting]
    }

    /// Adds things that are drawn in `view`, if it is lit.
    #[inline]
    pub fn include(
        &mut self,
        viewport: &Viewport,
        view: &ResolvedView,
        bounds_px: impl ExactSizeIterator<Item = Rect>,
    ) {
        let Some(lighting) = view.shading.lighting else { return };
        let boxes = &mut self.0[lighting as usize].0;
        let art_px = view.art_zoom.map_or(0.0, |_| view.projection.scale.max(viewport.scale()));
        let slack_px = ART_SLACK * art_px;
        if boxes.len() + bounds_px.len() <= MAX_BOXES {
            let shown = bounds_px.map(|it| it.grown(slack_px).intersection(view.scissor_px));
            boxes.extend(shown.filter(|it| !it.is_empty()).map(|it| it.grown(art_px)));
        } else if boxes.last() != Some(&view.scissor_px.grown(art_px)) {
            boxes.push(view.scissor_px.grown(art_px));
        }
    }
}

/// The square blocks of a light map that anything reads.
#[derive(Default)]
pub(crate) struct LitBlocks {
    /// A bit for each block.
    rows: Vec<u128>,
    /// In texels.
    side: u32,
}

impl LitBlocks {
    pub fn rebuild(&mut self, area: &LitArea, texel_from_px: Affine2, size: UVec2) {
        self.side = size.x.div_ceil(u128::BITS).max(MIN_BLOCK_TEXELS);
        self.rows.clear();
        self.rows.resize(size.y.div_ceil(self.side) as usize, 0);
        for &Rect { min, max } in &area.0 {
            let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
            let corners = corners.map(|corner| texel_from_px.transform_point2(corner));
            let texels = corners.map(|it| Rect { min: it, max: it });
            // Filtering reads half a texel farther. Beyond the map, its edge is read.
            let Rect { min, max } = texels.into_iter().fold(texels[0], Rect::union).grown(1.0);
            let [first, last] = [min, max].map(|it| it.as_uvec2().min(size - 1) / self.side);
            let columns = columns(first.x, last.x);
            self.rows[first.y as usize..=last.y as usize].iter_mut().for_each(|it| *it |= columns);
        }
    }

    /// The box round those that lie in an area of the map. Both are in texels.
    pub fn bounds_within(&self, texels: Rect) -> Rect {
        let end = uvec2(u128::BITS, self.rows.len() as u32);
        let [first, last] =
            [texels.min, texels.max].map(|it| (it.as_uvec2() / self.side).min(end - 1));
        let (wanted, mut found) = (columns(first.x, last.x), 0);
        let (mut top, mut bottom) = (last.y + 1, 0);
        for row in (first.y..=last.y).filter(|&row| self.rows[row as usize] & wanted != 0) {
            found |= self.rows[row as usize] & wanted;
            (top, bottom) = (top.min(row), row + 1);
        }
        let (left, right) = (found.trailing_zeros(), u128::BITS - found.leading_zeros());
        self.texels_of(uvec2(left, top), uvec2(right, bottom))
    }

    /// Calls `patch` with rectangles of texels that cover each of them once.
    pub fn for_each_patch(&self, mut patch: impl FnMut(Rect)) {
        let mut top = 0;
        for alike in self.rows.chunk_by(|upper, lower| upper == lower) {
            let (mut left_over, bottom) = (alike[0], top + alike.len() as u32);
            while left_over != 0 {
                let left = left_over.trailing_zeros();
                let right = left + (left_over >> left).trailing_ones();
                patch(self.texels_of(uvec2(left, top), uvec2(right, bottom)));
                left_over &= !columns(left, right - 1);
            }
            top = bottom;
        }
    }

    fn texels_of(&self, first: UVec2, end: UVec2) -> Rect {
        let side = Vec2::splat(self.side as f32);
        Rect { min: first.as_vec2() * side, max: end.as_vec2() * side }
    }
}

/// The bits from `first` to `last`.
fn columns(first: u32, last: u32) -> u128 {
    (u128::MAX << first) & (u128::MAX >> (u128::BITS - 1 - last))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blocks_of(boxes: &[Rect]) -> LitBlocks {
        let mut blocks = LitBlocks::default();
        blocks.rebuild(&LitArea(boxes.to_vec()), Affine2::IDENTITY, uvec2(512, 100));
        blocks
    }

    fn patches(blocks: &LitBlocks) -> Vec<Rect> {
        let mut all = Vec::new();
        blocks.for_each_patch(|patch| all.push(patch));
        all
    }

    #[test]
    fn only_the_blocks_under_lit_things_are_worked_out() {
        let blocks = blocks_of(&[Rect::new(9.0, 9.0, 5.0, 5.0), Rect::new(501.0, 9.0, 50.0, 5.0)]);
        let (near, far) = (Rect::new(8.0, 8.0, 8.0, 8.0), Rect::new(500.0, 8.0, 12.0, 8.0));
        assert_eq!(patches(&blocks), [near, far]);
        assert_eq!(blocks.bounds_within(Rect::new(-50.0, -50.0, 300.0, 300.0)), near);
        assert!(blocks.bounds_within(Rect::new(40.0, 0.0, 300.0, 300.0)).is_empty());
    }

    #[test]
    fn a_lit_screen_is_one_patch() {
        let whole = Rect::new(0.0, 0.0, 512.0, 100.0);
        assert_eq!(patches(&blocks_of(&[Rect::new(9.0, 9.0, 5.0, 5.0), whole])), [whole]);
    }
}
