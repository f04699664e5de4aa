use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};
use std::{array, fmt, iter};

use crate::rules::Tile;

pub const WIDTH: i32 = 30;
pub const HEIGHT: i32 = 19;
/// This is one more row than the board has, so that the rows fill whole SIMD registers.
const ROWS: usize = 20;

/// A set of tiles as a bitboard, so that lighting and flood fills work on whole rows at once.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tiles(pub(in crate::rules) [u32; ROWS]);

impl Tiles {
    pub const NONE: Self = Self([0; ROWS]);
    pub const BOARD: Self = {
        let mut rows = [(1 << WIDTH) - 1; ROWS];
        rows[ROWS - 1] = 0;
        Self(rows)
    };

    pub fn of(tile: Tile) -> Self {
        let mut tiles = Self::NONE;
        tiles.insert(tile);
        tiles
    }

    /// Returns the 3x3 square centred on a tile.
    pub fn around(tile: Tile) -> Self {
        Self::of(tile).grown()
    }

    pub fn contains(&self, Tile { x, y }: Tile) -> bool {
        (0..WIDTH).contains(&x) && self.0.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
    }

    /// Tiles off the board are ignored.
    pub fn set(&mut self, tile: Tile, is_member: bool) {
        if (0..WIDTH).contains(&tile.x) && (0..HEIGHT).contains(&tile.y) {
            let row = &mut self.0[tile.y as usize];
            *row = *row & !(1 << tile.x) | u32::from(is_member) << tile.x;
        }
    }

    pub fn insert(&mut self, tile: Tile) {
        self.set(tile, true);
    }

    pub fn remove(&mut self, tile: Tile) {
        self.set(tile, false);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Yields the tiles row by row, from the top left.
    pub fn iter(self) -> impl Iterator<Item = Tile> {
        let (mut y, mut row) = (0, self.0[0]);
        iter::from_fn(move || {
            while row == 0 {
                y += 1;
                row = *self.0.get(y)?;
            }
            let x = row.trailing_zeros() as i32;
            row &= row - 1;
            Some(Tile { x, y: y as i32 })
        })
    }

    /// Returns the set with all eight neighbours of each tile added.
    pub fn grown(&self) -> Self {
        self.grown_within(&Self::BOARD)
    }

    /// Grows the set by one step, onto `clear` tiles only. A diagonal step cannot cut a corner.
    pub fn grown_within(&self, clear: &Self) -> Self {
        let [mut here, mut east, mut west] = [[0; ROWS + 2]; 3];
        for y in 0..ROWS {
            here[y + 1] = self.0[y];
            east[y + 1] = self.0[y] << 1 & clear.0[y];
            west[y + 1] = self.0[y] >> 1 & clear.0[y];
        }
        Self(array::from_fn(|y| {
            let row = clear.0[y];
            let straight = here[y] | here[y + 1] | here[y + 2] | east[y + 1] | west[y + 1];
            row & (straight
                | (east[y] | east[y + 2]) & row << 1
                | (west[y] | west[y + 2]) & row >> 1)
        }))
    }
}

impl FromIterator<Tile> for Tiles {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let mut set = Self::NONE;
        tiles.into_iter().for_each(|tile| set.insert(tile));
        set
    }
}

/// Collects sets into their union.
impl FromIterator<Tiles> for Tiles {
    fn from_iter<I: IntoIterator<Item = Tiles>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl BitOr for Tiles {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl BitAnd for Tiles {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Sub for Tiles {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & !other.0[y]))
    }
}

impl BitOrAssign for Tiles {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Tiles {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter().map(|Tile { x, y }| [x, y])).finish()
    }
}
