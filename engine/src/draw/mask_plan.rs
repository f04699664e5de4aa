//! Finds the pixels that each mask's picture has to cover.

use super::batch::{Batch, MaskPicture, ResolvedView, SpriteBatch};
use super::mask::StoredMask;
use crate::math::{Blend, Rect};

#[derive(Default)]
pub(super) struct MaskPlan {
    /// One for each of the list's masks that has been planned.
    pub pictures: Vec<MaskPicture>,
    /// The mask that is being made, and the box around what makes it.
    open: Option<(StoredMask, Rect)>,
}

impl MaskPlan {
    pub fn begin(&mut self, mask: StoredMask) {
        self.open = Some((mask, Rect::NOTHING));
    }

    pub fn is_making(&self) -> bool {
        self.open.is_some()
    }

    /// Makes room for something that is drawn, if a mask is being made.
    #[inline]
    pub fn include(&mut self, view: &ResolvedView, bounds_px: impl FnOnce() -> Rect) {
        // What is taken away from its shape needs no room, and nor does the outer mask.
        if let Some((mask, all_px)) = &mut self.open
            && view.shading.mask.is_none()
            && mask.is_inverted == (view.shading.blend == Blend::Erase)
        {
            *all_px = union(*all_px, bounds_px().intersection(view.scissor_px));
        }
    }

    /// Moves the open mask's batches from `done` to `picture_batches`.
    pub fn end(&mut self, done: &mut Vec<Batch>, picture_batches: &mut Vec<SpriteBatch>) {
        let Some((mask, own_px)) = self.open.take() else { return };
        let (area_px, is_open_beyond) = match mask.outer.map(|it| &self.pictures[it as usize]) {
            Some(outer) if mask.is_inverted && outer.is_open_beyond => {
                (union(own_px, outer.area_px), true)
            }
            Some(outer) if mask.is_inverted => (outer.area_px, false),
            Some(outer) if !outer.is_open_beyond => (own_px.intersection(outer.area_px), false),
            _ => (own_px, mask.is_inverted),
        };
        let area_px = if area_px.is_empty() {
            Rect::default()
        } else {
            Rect { min: area_px.min.floor(), max: area_px.max.ceil() }
        };
        let start = picture_batches.len();
        for batch in done.drain(..) {
            let Batch::Sprites(mut batch) = batch else {
                unreachable!("a mask holds only sprites")
            };
            let shift_px = -area_px.min;
            batch.view.projection = batch.view.projection.moved(shift_px);
            batch.view.scissor_px = batch.view.scissor_px.intersection(area_px).moved(shift_px);
            if !batch.view.scissor_px.is_empty() {
                picture_batches.push(batch);
            }
        }
        let sprites = start..picture_batches.len();
        self.pictures.push(MaskPicture { area_px, is_open_beyond, sprites });
    }

    /// `view`, clipped to where its mask lets anything through. `None` if that is nowhere. While a
    /// mask is made, it also gets the blend mode for that.
    #[inline]
    pub fn adapted(&self, mut view: ResolvedView) -> Option<ResolvedView> {
        if let Some((mask, _)) = self.open
            && view.shading.mask.is_none()
        {
            let opens = mask.is_inverted == (view.shading.blend == Blend::Erase);
            view.shading.blend = if opens { Blend::Over } else { Blend::Erase };
        }
        match view.shading.mask.map(|index| &self.pictures[index as usize]) {
            Some(mask) if !mask.is_open_beyond => {
                let scissor_px = view.scissor_px.intersection(mask.area_px);
                (!scissor_px.is_empty()).then_some(ResolvedView { scissor_px, ..view })
            }
            _ => Some(view),
        }
    }
}

/// An empty rectangle can lie anywhere, and must not stretch the other.
fn union(first: Rect, second: Rect) -> Rect {
    [first, second].into_iter().filter(|it| !it.is_empty()).fold(Rect::NOTHING, Rect::union)
}
