//! The number that gives a creature's place in the acting order.

use sprightly::prelude::*;

use crate::view::NUMBER_STYLE;
use crate::view::palette::{DIM_TEXT, INK, SignalColors, TEXT};

/// What a creature's marked attack would do to a thief who waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    Nothing,
    HitsTile,
    Follows,
}

#[derive(Clone, Copy)]
pub struct OrderDisc {
    pub order: usize,
    pub stake: Stake,
}

impl OrderDisc {
    /// Its rim has the shape and colour of the mark round the thief. A coloured number would be
    /// read as damage.
    pub fn draw(self, list: &mut DrawList, colors: SignalColors, position: Vec2, size: f32) {
        let (rim, radius) = match self.stake {
            Stake::Nothing => (DIM_TEXT, size / 2.0),
            Stake::HitsTile => (colors.attack, 0.2),
            Stake::Follows => (colors.following, size / 2.0),
        };
        let shape = Shape::rounded_rect(Rect::from_center(position, Vec2::splat(size)), radius);
        list.draw(shape.filled(INK).outlined(rim, 0.8));
        // The outline only thickens the digit, and lets it share the sprites' draw call.
        let style = NUMBER_STYLE.size(size * if self.order < 10 { 0.8 } else { 0.62 });
        let style = style.color(TEXT).outline(INK, 0.05).at(position.x, position.y);
        list.draw(Text::format(format_args!("{}", self.order)).like(style));
    }
}
