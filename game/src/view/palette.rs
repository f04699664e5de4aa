//! The colours of the art's palette that code draws with.

use sprightly::Color;

pub const INK: Color = Color::hex(0x12101c);
pub const NIGHT: Color = Color::hex(0x3a4266);
pub const TEXT: Color = Color::hex(0xf4ecd8);
pub const DIM_TEXT: Color = Color::hex(0x9aa3b8);
pub const FLAME: Color = Color::hex(0xffc857);
pub const ATTACK: Color = Color::hex(0xff5a6e);
pub const SAFE: Color = Color::hex(0x5fe0e6);
pub const FOLLOWING: Color = Color::hex(0xff9de6);
pub const RIM: Color = Color::hex(0x8fa3d0);

// Tints, which multiply the art's own colours. Light is warm and darkness blue, in sight or out.
pub const UNSEEN_LIT: Color = Color::hex(0xbfae9c);
pub const DARK: Color = Color::hex(0x7088f0);
pub const UNSEEN_DARK: Color = Color::hex(0x5562b0);
pub const WALL_TOP: Color = Color::hex(0x8890d0);
pub const DARK_BODY: Color = Color::hex(0xa4b4ff);
