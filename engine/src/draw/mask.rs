//! Masks. What makes one is drawn on a layer of its own, which becomes a picture and is not shown.

use super::layer::Shading;
use super::{Blend, DrawList, Drawable, Layer};
use crate::math::{Color, Rect};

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
    ///
    /// ```
    /// # use sprightly::prelude::*;
    /// # let (mut list, portrait) = (DrawList::new(), Image::WHITE);
    /// list.push_mask(Shape::circle(vec2(24.0, 24.0), 16.0));
    /// list.draw(portrait.at(24.0, 24.0));
    /// list.pop_mask();
    /// ```
    pub fn push_mask(&mut self, mask: impl Drawable) {
        self.add_mask(false, |list| list.draw(mask));
    }

    /// Like [`push_mask`](Self::push_mask), but shows what is drawn next only outside `mask`.
    pub fn push_inverted_mask(&mut self, mask: impl Drawable) {
        self.add_mask(true, |list| {
            list.on_screen(|list| list.draw(WHOLE_SCREEN.filled(Color::WHITE)));
            // The fill went through any outer mask, so what is erased from it need not.
            list.shading = Shading { blend: Blend::Erase, ..Shading::PLAIN };
            list.start_run();
            list.draw(mask);
        });
    }

    /// Ends the latest mask, if there is one.
    pub fn pop_mask(&mut self) {
        if let Some(index) = self.shading.mask.filter(|_| !self.is_making_mask()) {
            self.shading.mask = self.masks[index as usize].outer;
            self.start_run();
        }
    }

    /// While it is, layers, blend modes, masks and screen passes are ignored.
    #[inline]
    pub(super) fn is_making_mask(&self) -> bool {
        self.current_layer().mask().is_some()
    }

    fn add_mask(&mut self, is_inverted: bool, draw: impl FnOnce(&mut Self)) {
        if self.is_making_mask() {
            return;
        }
        let (index, shading, layer) = (self.masks.len() as u32, self.shading, self.current_layer());
        self.masks.push(StoredMask { outer: shading.mask, is_inverted });
        self.shading = Shading { mask: shading.mask, ..Shading::PLAIN };
        self.switch_layer(Layer::of_mask(index));
        draw(self);
        self.shading = Shading { mask: Some(index), ..shading };
        self.switch_layer(layer);
    }
}
