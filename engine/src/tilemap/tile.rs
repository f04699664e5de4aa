//! A tileset's tiles, and the packed form in which a cell refers to one.

use std::sync::Arc;

use glam::Vec2;

use super::{MapObject, Properties};
use crate::animation::Clip;
use crate::image::Image;

/// What all the tiles of a tileset share.
#[derive(Debug)]
pub(crate) struct TilesetInfo {
    pub name: String,
    pub offset: Vec2,
    /// The point of a tile object that sits on its position, as a fraction of its size.
    pub alignment: Option<Vec2>,
    pub fills_cell: bool,
    pub keeps_aspect: bool,
}

#[derive(Debug)]
pub(crate) struct Tile {
    pub tileset: Arc<TilesetInfo>,
    pub id: u32,
    pub image: Image,
    pub clip: Option<Clip>,
    pub class: String,
    pub properties: Properties,
    /// `properties` without its class's defaults, for an object that may have another class.
    pub own_properties: Properties,
    /// Collision shapes, in pixels from the image's top-left corner.
    pub colliders: Vec<MapObject>,
}

/// A tile's number among all the map's tilesets, with its flips in the top four bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PackedTile(pub u32);

impl PackedTile {
    pub const FLIP_X: u32 = 1 << 31;
    pub const FLIP_Y: u32 = 1 << 30;
    /// On a hexagonal map this bit means a rotation of 60 degrees instead.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    pub const THIRD_OF_A_TURN: u32 = 1 << 28;
    const NUMBER_MASK: u32 = (1 << 28) - 1;

    pub fn number(self) -> u32 {
        self.0 & Self::NUMBER_MASK
    }

    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    pub fn flips(self, is_hexagonal: bool) -> Flips {
        let diagonal = self.has(Self::FLIP_DIAGONAL);
        let sixths = u8::from(diagonal) + 2 * u8::from(self.has(Self::THIRD_OF_A_TURN));
        Flips {
            x: self.has(Self::FLIP_X),
            y: self.has(Self::FLIP_Y),
            diagonal: diagonal && !is_hexagonal,
            sixths: if is_hexagonal { sixths } else { 0 },
        }
    }
}

/// How a tile on a map is flipped and turned, as Tiled saves it. The default is upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flips {
    /// Left and right are swapped.
    pub x: bool,
    /// Top and bottom are swapped.
    pub y: bool,
    /// Rows and columns are swapped, before the other flips. With `x` that is a quarter turn
    /// clockwise. Never on a hexagonal map.
    pub diagonal: bool,
    /// Sixths of a turn clockwise, from 0 to 3, after the flips. Only on a hexagonal map.
    pub sixths: u8,
}
