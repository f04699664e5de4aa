//! The colours from the art's palette that code draws with.

use sprightly::Color;

pub const INK: Color = Color::hex(0x12101c);
pub const PANEL: Color = Color::hex(0x1a1b2e);
pub const BRASS: Color = Color::hex(0x7a6551);
pub const NIGHT: Color = Color::hex(0x3a4266);
pub const TEXT: Color = Color::hex(0xf4ecd8);
pub const DIM_TEXT: Color = Color::hex(0x9aa3b8);
pub const FLAME: Color = Color::hex(0xffc857);
pub const BLAZE: Color = Color::hex(0xfff3c4);
pub const EMBER: Color = Color::hex(0xc8552b);
pub const MOSS: Color = Color::hex(0x9ad48a);
pub const RIM: Color = Color::hex(0x8fa3d0);

// These multiply the colours of unlit things: the first in sight, and the second out of sight.
pub const DARK_BODY: Color = Color::hex(0xb8c4ff);
pub const UNSEEN_BODY: Color = Color::hex(0x8088c8);

/// The colours that have a meaning. A shape or a word always shows the same meaning too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SignalColors {
    pub attack: Color,
    pub following: Color,
    pub safe: Color,
}

impl SignalColors {
    pub fn new(is_color_blind: bool) -> Self {
        let [attack, following, safe] = match is_color_blind {
            false => [0xff5a6e, 0xff9de6, 0x5fe0e6].map(Color::hex),
            true => [0xff7a1a, 0xffffff, 0x56b4ff].map(Color::hex),
        };
        Self { attack, following, safe }
    }
}
