//! A map as plain data, which every map format reads into.

use std::sync::Arc;

use glam::{BVec2, IVec2, Vec2, Vec3};

use super::geometry::Geometry;
use super::{MapObject, MapShape, Properties, Tile, Tileset};
use crate::draw::Sprite;
use crate::math::{Blend, Color, Rect};

/// The order of a box's points, as fractions of its size.
pub(crate) const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

pub(crate) struct MapData {
    /// The file, for error messages.
    pub file: String,
    pub place: Place,
    pub geometry: Geometry,
    /// Its bounds, if they are not those of its cells.
    pub area: Option<Rect>,
    /// An infinite map's bounds follow its tiles, and not the size in its geometry.
    pub is_infinite: bool,
    pub background: Option<Color>,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    /// From the bottom up. Groups are already folded into their members.
    pub layers: Vec<LayerData>,
}

/// Which of a world's maps it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub name: String,
    /// What finds it again after a reload.
    pub key: String,
    pub world: String,
    pub depth: i32,
}

pub(crate) struct LayerData {
    pub name: String,
    pub class: String,
    /// The names of the groups that hold the layer, from the outermost.
    pub groups: Vec<Arc<str>>,
    pub geometry: Geometry,
    pub style: LayerStyle,
    pub content: LayerContent,
    pub values: Option<Values>,
}

pub(crate) enum LayerContent {
    Empty,
    /// Each cell has an index into `tiles`.
    Tiles {
        cells: Vec<(IVec2, u32)>,
        tiles: Vec<Tile>,
    },
    /// From the bottom up. They may share cells, and need not be on the grid.
    FreeTiles(Vec<FreeTile>),
    /// `draw_order` lists indices into `objects`, from the bottom up.
    Objects {
        objects: Vec<MapObject>,
        draw_order: Vec<usize>,
    },
    Image(LayerImage),
}

#[derive(Clone, Copy)]
pub(crate) struct LayerImage {
    /// Placed by its top-left corner, in the world.
    pub sprite: Sprite,
    pub repeats: BVec2,
    /// The area that it is cut to. A cut image repeats along both axes or neither.
    pub clip: Option<Rect>,
}

pub(crate) struct FreeTile {
    pub tile: Tile,
    /// Its top-left corner, from that of the layer.
    pub corner: Vec2,
    pub opacity: f32,
}

pub(crate) type ValueNames = Arc<[(u32, String)]>;

/// A number for each cell, as in an IntGrid layer.
pub(crate) struct Values {
    /// Row by row. Zero is empty.
    pub cells: Vec<u32>,
    pub names: ValueNames,
}

/// A layer's settings, combined with those of the groups that hold it, apart from `blend`.
#[derive(Clone, Debug)]
pub(crate) struct LayerStyle {
    pub is_visible: bool,
    /// Each channel is from 0 to 1.
    pub tint: Vec3,
    pub tint_alpha: f32,
    pub opacity: f32,
    pub blend: Blend,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// Layers line up when the middle of the view is here.
    pub parallax_origin: Vec2,
    /// What the layer is scaled by about that origin, wherever it has parallax.
    pub parallax_scale: f32,
    pub properties: Arc<Properties>,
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
    pub tags: Vec<String>,
    pub properties: Properties,
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self {
            is_visible: true,
            tint: Vec3::ONE,
            tint_alpha: 1.0,
            opacity: 1.0,
            blend: Blend::Over,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            parallax_scale: 1.0,
            properties: Arc::default(),
        }
    }
}

impl LayerStyle {
    /// Its tint, faded by its opacity.
    pub fn color(&self) -> Color {
        let color = self.tint.extend(self.tint_alpha * self.opacity);
        let [r, g, b, a] = color.to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
        Color { r, g, b, a }
    }
}

impl ObjectData {
    /// A visible object with no name, class or properties.
    pub fn new(id: u32, shape: MapShape, position: Vec2, points: Vec<Vec2>) -> Self {
        let (name, class, text, tags, properties) = Default::default();
        let (is_visible, radians) = (true, 0.0);
        Self {
            id,
            name,
            class,
            is_visible,
            shape,
            position,
            radians,
            points,
            text,
            tags,
            properties,
        }
    }
}
