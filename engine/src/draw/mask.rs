//! Masks. What makes one is drawn on a layer of its own, which becomes a picture and is not shown.

use std::mem;

use super::layer::Shading;
use super::{DrawList, Drawable, Layer};
use crate::math::{Blend, Color, Rect};

/// In logical pixels. It covers any screen.
const WHOLE_SCREEN: Rect = Rect::new(0.0, 0.0, 65_536.0, 65_536.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredMask {
    /// The mask that was in force when it was pushed.
    pub outer: Option<u32>,
    pub is_inverted: bool,
}

impl DrawList {
    /// Shows what is drawn next only where `mask` would have been drawn, until
    /// [`pop_mask`](Self::pop_mask). Where the mask is translucent, so is what shows through it.
    ///
    /// The mask is any shape, sprite, text or other [`Drawable`]. It is placed by the current
    /// camera and transform, and lies within any earlier mask. Each costs a pass of its own size.
    /// What is drawn in it with [`Blend::Erase`] cuts into what came before.
    ///
    /// ```
    /// # use sprightly::prelude::*;
    /// # let (mut list, portrait) = (DrawList::new(), Image::WHITE);
    /// list.push_mask(Shape::circle(vec2(24.0, 24.0), 16.0));
    /// list.draw(portrait.at(24.0, 24.0));
    /// list.pop_mask();
    /// ```
    pub fn push_mask(&mut self, mask: impl Drawable) {
        self.add_mask(false, mask);
    }

    /// Like [`push_mask`](Self::push_mask), but shows what is drawn next only outside `mask`.
    pub fn push_inverted_mask(&mut self, mask: impl Drawable) {
        self.add_mask(true, mask);
    }

    /// Ends the latest mask, if there is one.
    pub fn pop_mask(&mut self) {
        if let Some(index) = self.shading.mask.filter(|_| !self.is_making_mask()) {
            self.shading.mask = self.masks[index as usize].outer;
            self.start_run();
        }
    }

    /// While it is, layers, masks and screen passes are ignored.
    #[inline]
    pub(super) fn is_making_mask(&self) -> bool {
        self.current_layer().mask().is_some()
    }

    fn add_mask(&mut self, is_inverted: bool, mask: impl Drawable) {
        if self.is_making_mask() {
            return;
        }
        let (index, shading, layer) = (self.masks.len() as u32, self.shading, self.current_layer());
        self.masks.push(StoredMask { outer: shading.mask, is_inverted });
        self.shading = Shading::PLAIN;
        self.switch_layer(Layer::of_mask(index));
        if is_inverted {
            // Its blend modes are swapped when it is planned, so this fills it.
            self.cover_screen(Shading { blend: Blend::Erase, ..Shading::PLAIN });
        }
        self.draw(mask);
        if shading.mask.is_some() {
            // Once and last, or parts that overlap would each get through a soft outer mask.
            self.cover_screen(Shading {
                blend: Blend::Multiply,
                mask: shading.mask,
                ..Shading::PLAIN
            });
        }
        self.shading = Shading { mask: Some(index), ..shading };
        self.switch_layer(layer);
    }

    fn cover_screen(&mut self, shading: Shading) {
        let (earlier, clips) =
            (mem::replace(&mut self.shading, shading), mem::take(&mut self.clips));
        self.on_screen(|list| list.draw(WHOLE_SCREEN.filled(Color::WHITE)));
        (self.shading, self.clips) = (earlier, clips);
        self.start_run();
    }
}
