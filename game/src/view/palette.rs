//! The colours of the art's palette that code draws with.

use sprightly::Color;

pub const INK: Color = Color::hex(0x12101c);
pub const NIGHT: Color = Color::hex(0x3a4266);
pub const TEXT: Color = Color::hex(0xf4ecd8);
pub const DIM_TEXT: Color = Color::hex(0x9aa3b8);
pub const FLAME: Color = Color::hex(0xffc857);
pub const ATTACK: Color = Color::hex(0xff5a6e);
pub const SAFE: Color = Color::hex(0x5fe0e6);
