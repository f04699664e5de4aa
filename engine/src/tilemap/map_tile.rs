use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use glam::{IVec2, Vec2};

use super::placement::Placement;
use super::{Flips, MapLayer, MapObject, Properties, Tile};
use crate::draw::Sprite;
use crate::image::Image;
use crate::math::Rect;

/// A tile in one cell of a [`MapLayer`].
#[derive(Clone, Copy)]
pub struct MapTile<'a> {
    pub(super) layer: &'a MapLayer,
    pub(super) tile: &'a Tile,
    pub(super) cell: IVec2,
    /// From where it would be in its cell.
    pub(super) shift: Vec2,
    pub(super) opacity: f32,
}

impl<'a> MapTile<'a> {
    /// Its column and row.
    pub fn cell(self) -> IVec2 {
        self.cell
    }

    /// The axis-aligned box around its cell, moved by the layer's offset.
    pub fn bounds(self) -> Rect {
        self.layer.cell_bounds(self.cell)
    }

    /// The name of its tileset.
    pub fn tileset(self) -> &'a str {
        &self.tile.def.tileset.name
    }

    /// Its number in its tileset, from 0.
    pub fn id(self) -> u32 {
        self.tile.id()
    }

    /// Its class, which older versions of Tiled call its type. In LDtk it is its first enum tag.
    pub fn class(self) -> &'a str {
        self.tile.class()
    }

    /// The custom properties that its tileset gives it.
    pub fn properties(self) -> &'a Properties {
        self.tile.properties()
    }

    /// Its picture, unflipped.
    pub fn image(self) -> Image {
        self.tile.image()
    }

    /// How it is flipped and turned in its cell.
    pub fn flips(self) -> Flips {
        self.tile.flips
    }

    /// The same tile with the same flips, to put in another cell.
    pub fn tile(self) -> Tile {
        let whole = self.tile.def.details().uncropped.as_ref();
        Tile { def: Arc::clone(whole.unwrap_or(&self.tile.def)), flips: self.tile.flips }
    }

    /// Its still picture, placed, flipped and tinted as the map draws it.
    pub fn sprite(self) -> Sprite {
        self.untinted().tint(self.layer.style.color())
    }

    /// The [`sprite`](Self::sprite) as the map draws it at a [time](crate::Frame::elapsed), which
    /// differs if it is animated.
    pub fn sprite_at(self, time: Duration) -> Sprite {
        self.tile.def.animate(self.sprite(), time)
    }

    /// Its collision shapes in world units, flipped and turned as it is.
    pub fn colliders(self) -> impl Iterator<Item = MapObject> + use<'a> {
        self.tile.def.colliders_at(self.placement())
    }

    pub(super) fn untinted(self) -> Sprite {
        self.placement().sprite(&self.tile.def).opacity(self.opacity).blend(self.layer.style.blend)
    }

    fn placement(self) -> Placement {
        Placement::in_cell(self.tile, self.bounds().moved(self.shift))
    }
}

impl fmt::Debug for MapTile<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "MapTile({} of {:?} at {})", self.id(), self.tileset(), self.cell)
    }
}
