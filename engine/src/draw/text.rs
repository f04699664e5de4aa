//! Adds texts to a draw list. They are shaped and placed only when it is planned.

use super::layer::Item;
use super::{DrawList, Drawable};
use crate::text::{EachGlyph, Glyph, Text};

impl Drawable for Text<'_> {
    fn draw_to(self, list: &mut DrawList) {
        let index = list.texts.push(self);
        let y = list.world_y(self.style.position);
        list.blended(self.style.blend, |list| list.push_item(Item::Text(index), y));
    }
}

impl<Change: FnMut(Glyph) -> Glyph> Drawable for EachGlyph<Text<'_>, Change> {
    fn draw_to(self, list: &mut DrawList) {
        list.draw(self.drawn);
        list.texts.change_glyphs(list.texts.len() - 1, self.change);
    }
}
