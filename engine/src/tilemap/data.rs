//! A map as plain data, which every map format reads into.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{BVec2, IVec2, Vec2, Vec4};

use super::geometry::Geometry;
use super::tile::{PackedTile, Tile};
use super::{MapObject, MapShape, Properties};
use crate::draw::Sprite;
use crate::image::Image;
use crate::math::{Blend, Color};

/// The order of a box's points, as fractions of its size.
pub(crate) const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

pub(crate) struct MapData {
    pub name: String,
    pub geometry: Geometry,
    /// An infinite map's bounds follow its tiles, and not the size in its geometry.
    pub is_infinite: bool,
    pub background: Option<Color>,
    pub parallax_origin: Vec2,
    pub properties: Properties,
    /// From the bottom up. Groups are already folded into their members.
    pub layers: Vec<LayerData>,
}

pub(crate) struct LayerData {
    pub name: String,
    pub class: String,
    /// The names of the groups that hold the layer, from the outermost.
    pub groups: Vec<Arc<str>>,
    pub style: LayerStyle,
    pub content: LayerContent,
}

pub(crate) enum LayerContent {
    Empty,
    /// `cells` is sorted by row and then column. `tiles` has every tile number that they use.
    Tiles {
        cells: Vec<(IVec2, PackedTile)>,
        tiles: HashMap<u32, Arc<Tile>>,
    },
    /// `draw_order` lists indices into `objects`, from the bottom up.
    Objects {
        objects: Vec<MapObject>,
        draw_order: Vec<usize>,
    },
    /// Its top-left corner is at the layer's offset.
    Image {
        image: Image,
        repeats: BVec2,
    },
}

/// A layer's settings, combined with those of the groups that hold it, apart from `blend`.
pub(crate) struct LayerStyle {
    pub is_visible: bool,
    /// The tint, with the opacity multiplied into its alpha. Each channel is from 0 to 1.
    pub color: Vec4,
    /// The opacity alone, without the tint's alpha.
    pub opacity: f32,
    pub blend: Blend,
    pub offset: Vec2,
    pub parallax: Vec2,
    pub properties: Properties,
}

/// An object in its file's coordinates, before any projection or layer offset.
#[derive(Clone, Debug)]
pub(crate) struct ObjectData {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub is_visible: bool,
    pub shape: MapShape,
    pub position: Vec2,
    pub radians: f32,
    /// Relative to `position`, before rotation.
    pub points: Vec<Vec2>,
    pub text: Option<String>,
    pub properties: Properties,
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self {
            is_visible: true,
            color: Vec4::ONE,
            opacity: 1.0,
            blend: Blend::Over,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            properties: Properties::default(),
        }
    }
}

impl LayerStyle {
    /// Gives `sprite` the layer's tint and blending.
    pub fn apply(&self, sprite: Sprite) -> Sprite {
        let [r, g, b, a] = self.color.to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
        sprite.tint(Color { r, g, b, a }).blend(self.blend)
    }
}
