//! How a cell or an object refers to a tile.

use crate::tilemap::Flips;

/// A tile's number among all the map's tilesets, with its flips in the top four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gid(pub u32);

impl Gid {
    pub fn number(self) -> u32 {
        self.0 & ((1 << 28) - 1)
    }

    /// On a hexagonal map the last two bits turn a tile by 60 and 120 degrees.
    pub fn flips(self, is_hexagonal: bool) -> Flips {
        let [x, y, diagonal, third] = [31, 30, 29, 28].map(|bit| self.0 >> bit & 1 != 0);
        let sixths = if is_hexagonal { u8::from(diagonal) + 2 * u8::from(third) } else { 0 };
        Flips { x, y, diagonal: diagonal && !is_hexagonal, sixths }
    }
}
