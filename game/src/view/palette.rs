//! The colours from the art's palette that code draws with.

use sprightly::Color;

pub const INK: Color = Color::hex(0x12101c);
pub const NIGHT: Color = Color::hex(0x3a4266);
pub const TEXT: Color = Color::hex(0xf4ecd8);
pub const DIM_TEXT: Color = Color::hex(0x9aa3b8);
pub const FLAME: Color = Color::hex(0xffc857);
pub const BLAZE: Color = Color::hex(0xfff3c4);
pub const EMBER: Color = Color::hex(0xc8552b);
pub const MOSS: Color = Color::hex(0x9ad48a);
pub const RIM: Color = Color::hex(0x8fa3d0);

// These tint what stands in the dark, in sight and out of sight. They multiply the art's colours.
pub const DARK_BODY: Color = Color::hex(0xb8c4ff);
pub const UNSEEN_BODY: Color = Color::hex(0x8088c8);
