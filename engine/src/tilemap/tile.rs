//! A tileset's tile, and how it is flipped.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use super::{CellShape, MapObject, Properties};
use crate::animation::Clip;
use crate::draw::Sprite;
use crate::image::Image;

/// What all the tiles of a tileset share. Its address tells tilesets apart.
#[derive(Debug, Default)]
pub(crate) struct TilesetInfo {
    pub name: String,
    pub offset: Vec2,
    /// The point of a tile object that sits on its position, as a fraction of its size.
    pub alignment: Option<Vec2>,
    pub fills_cell: bool,
    pub keeps_aspect: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TileDef {
    pub tileset: Arc<TilesetInfo>,
    pub id: u32,
    pub image: Image,
    /// Most tiles have none, and a tileset can have tens of thousands.
    pub details: Option<Box<TileDetails>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TileDetails {
    pub clip: Option<Clip>,
    pub class: String,
    pub properties: Properties,
    /// `properties` without its class's defaults, for an object that may have another class.
    pub own_properties: Properties,
    /// Collision shapes, in pixels from the image's top-left corner.
    pub colliders: Vec<MapObject>,
    /// Set in code. It takes the place of `colliders`.
    pub shape: Option<CellShape>,
    pub is_changed_in_code: bool,
    /// The whole tile, if this is what the edge of a level leaves of one.
    pub uncropped: Option<Arc<TileDef>>,
}

static NO_DETAILS: TileDetails = TileDetails {
    clip: None,
    class: String::new(),
    properties: Properties::NONE,
    own_properties: Properties::NONE,
    colliders: Vec::new(),
    shape: None,
    is_changed_in_code: false,
    uncropped: None,
};

impl TileDef {
    pub fn plain(tileset: &Arc<TilesetInfo>, id: u32, image: Image) -> Self {
        Self { tileset: Arc::clone(tileset), id, image, details: None }
    }

    pub fn details(&self) -> &TileDetails {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    /// Whether it can stand for `other`, as the same tile of a second copy of its tileset can.
    pub fn is_like(&self, other: &Self) -> bool {
        self.image == other.image
            && self.details().is_changed_in_code == other.details().is_changed_in_code
    }

    /// `sprite`, showing the frame that the tile has at `time`.
    pub fn animate(&self, sprite: Sprite, time: Duration) -> Sprite {
        self.details().clip.as_ref().map_or(sprite, |clip| sprite.showing(clip.frame_at(time)))
    }
}

/// A tile to [put on a map](crate::MapLayerMut::set_tile), with its flips. Get one from a
/// [`Tileset`](crate::Tileset), or from a cell with [`MapTile::tile`](crate::MapTile::tile).
#[derive(Clone, Debug)]
#[must_use]
pub struct Tile {
    pub(crate) def: Arc<TileDef>,
    pub(crate) flips: Flips,
}

impl Tile {
    /// Its number in its tileset, from 0.
    pub fn id(&self) -> u32 {
        self.def.id
    }

    /// Its picture, unflipped.
    pub fn image(&self) -> Image {
        self.def.image
    }

    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.def.details().class
    }

    /// The custom properties that its tileset gives it.
    pub fn properties(&self) -> &Properties {
        &self.def.details().properties
    }

    /// The animation that its tileset gives it.
    pub fn clip(&self) -> Option<&Clip> {
        self.def.details().clip.as_ref()
    }

    /// Mirrors it left to right, after any earlier flips and turns.
    pub fn flip_x(self, flip: bool) -> Self {
        Self { flips: Flips { x: self.flips.x != flip, ..self.flips }, ..self }
    }

    /// Mirrors it top to bottom, after any earlier flips and turns.
    pub fn flip_y(self, flip: bool) -> Self {
        Self { flips: Flips { y: self.flips.y != flip, ..self.flips }, ..self }
    }

    /// Turns it clockwise by this many quarters, after any earlier flips and turns.
    pub fn rotated_quarters(self, quarters: i32) -> Self {
        let flips = (0..quarters.rem_euclid(4)).fold(self.flips, |flips, _| flips.turned());
        Self { flips, ..self }
    }
}

/// Tiles are equal if they have the same tileset, id and flips.
impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.def.tileset, &other.def.tileset)
            && (self.def.id, self.flips) == (other.def.id, other.flips)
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
    /// clockwise. Tiled never sets it on a hexagonal map.
    pub diagonal: bool,
    /// Sixths of a turn clockwise, from 0 to 3, after the flips. Only on a hexagonal map.
    pub sixths: u8,
}

impl Flips {
    /// From the lowest bit: `x`, `y`, `diagonal`, and two for `sixths`.
    pub(crate) fn from_bits(bits: u8) -> Self {
        Self { x: bits & 1 != 0, y: bits & 2 != 0, diagonal: bits & 4 != 0, sixths: bits >> 3 & 3 }
    }

    pub(crate) fn bits(self) -> u8 {
        u8::from(self.x) | u8::from(self.y) << 1 | u8::from(self.diagonal) << 2 | self.sixths << 3
    }

    fn turned(self) -> Self {
        Self { x: !self.y, y: self.x, diagonal: !self.diagonal, ..self }
    }
}
