use std::time::Duration;

use glam::{Vec2, vec2};

use super::Properties;
use super::data::{CORNERS, ObjectData};
use super::geometry::{Geometry, Orientation};
use super::placement::Placement;
use super::tile::{Flips, Tile, TileDef};
use crate::draw::Sprite;
use crate::math::{Color, Rect};

/// What a [`MapObject`]'s points describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapShape {
    /// Four corners.
    Rectangle,
    /// The four corners of the box around it.
    Ellipse,
    /// The four corners of the box around it.
    Capsule,
    /// One point.
    Point,
    /// A closed outline.
    Polygon,
    /// An open line.
    Polyline,
    /// The four corners of a tile's picture.
    Tile,
    /// The four corners of a box of [text](MapObject::text), which the map does not draw.
    Text,
}

/// Something that was placed freely on a map, or a collision shape of a tile.
///
/// Its geometry is in world units, with layer offsets, rotation and isometric projection applied.
/// It includes whatever it inherits from its template and its tile.
#[derive(Clone, Debug)]
pub struct MapObject {
    /// Here `position` and `points` are in world units.
    pub(super) data: ObjectData,
    pub(crate) art: Option<Box<ObjectArt>>,
}

/// An object's picture. Its sprites lack their layer's colour, which is applied as they are drawn.
#[derive(Clone, Debug)]
pub(crate) struct ObjectArt {
    pub tile: Tile,
    pub placement: Placement,
    pub sprite: Sprite,
    /// If there are any, these are drawn in place of `sprite`: its picture repeated or cut.
    pub parts: Vec<Sprite>,
    pub layer_color: Color,
}

impl ObjectArt {
    /// `paint` sets its opacity and blending.
    pub fn new(
        tile: Tile,
        placement: Placement,
        paint: impl FnOnce(Sprite) -> Sprite,
    ) -> Box<Self> {
        let sprite = paint(placement.sprite(&tile.def));
        Box::new(Self { tile, placement, sprite, parts: Vec::new(), layer_color: Color::WHITE })
    }

    pub fn sprites(&self) -> &[Sprite] {
        if self.parts.is_empty() { std::slice::from_ref(&self.sprite) } else { &self.parts }
    }
}

impl MapObject {
    /// A number that is unique in its map. An entity's is unique in its LDtk project too. It stays
    /// the same when the file is edited.
    pub fn id(&self) -> u32 {
        self.data.id
    }

    /// Its name, which may be empty. An LDtk entity's name and class are both its identifier.
    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// Its class, which older versions of Tiled call its type.
    pub fn class(&self) -> &str {
        &self.data.class
    }

    /// Whether it is shown when its layer is.
    pub fn is_visible(&self) -> bool {
        self.data.is_visible
    }

    /// What its [`points`](Self::points) describe.
    pub fn shape(&self) -> MapShape {
        self.data.shape
    }

    /// Its origin, which it rotates about.
    pub fn position(&self) -> Vec2 {
        self.data.position
    }

    /// How far it is turned clockwise, in radians.
    pub fn rotation(&self) -> f32 {
        self.data.radians
    }

    /// How a tile object's picture is flipped. Other objects have no flips.
    pub fn flips(&self) -> Flips {
        self.art.as_ref().map_or(Flips::default(), |art| art.tile.flips)
    }

    /// Its corners, in order.
    pub fn points(&self) -> &[Vec2] {
        &self.data.points
    }

    /// The axis-aligned box around its points.
    pub fn bounds(&self) -> Rect {
        let dots = self.data.points.iter().map(|&point| Rect { min: point, max: point });
        dots.reduce(Rect::union).unwrap_or(Rect::from_corner(self.data.position, Vec2::ZERO))
    }

    /// The string of a text object.
    pub fn text(&self) -> Option<&str> {
        self.data.text.as_deref()
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.data.properties
    }

    /// A tile object's still picture, to draw yourself, as when it moves.
    pub fn sprite(&self) -> Option<Sprite> {
        self.art.as_ref().map(|art| art.sprite.tint(art.layer_color))
    }

    /// The [`sprite`](Self::sprite) as the map draws it at a [time](crate::Frame::elapsed), which
    /// differs if its tile is animated.
    pub fn sprite_at(&self, time: Duration) -> Option<Sprite> {
        Some(self.tile()?.def.animate(self.sprite()?, time))
    }

    /// A tile object's tile, with its flips.
    pub fn tile(&self) -> Option<&Tile> {
        self.art.as_ref().map(|art| &art.tile)
    }

    /// An LDtk entity's tags.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.data.tags.iter().map(String::as_str)
    }

    /// The collision shapes of a tile object's tile, moved to where the object is.
    pub fn colliders(&self) -> impl Iterator<Item = MapObject> {
        self.art.iter().flat_map(|art| art.tile.def.colliders_at(art.placement))
    }

    /// Roughly how many bytes it has on the heap.
    pub(crate) fn bytes(&self) -> usize {
        let ObjectData { name, class, text, points, properties, .. } = &self.data;
        let strings = name.len() + class.len() + text.as_ref().map_or(0, String::len);
        strings + size_of_val(&**points) + properties.bytes()
    }

    /// `project` turns a point in the file's coordinates into a world position.
    pub(crate) fn new(data: ObjectData, project: impl Fn(Vec2) -> Vec2) -> Self {
        let (position, turn) = (project(data.position), Vec2::from_angle(data.radians));
        let place =
            |&point: &Vec2| position + turn.rotate(project(data.position + point) - position);
        let points = data.points.iter().map(place).collect();
        Self { data: ObjectData { position, points, ..data }, art: None }
    }

    /// Makes it a tile object. A `size` of zero means the tile's own. `paint` sets its opacity
    /// and blending.
    pub(crate) fn show_tile(
        &mut self,
        tile: Tile,
        size: Vec2,
        geometry: Geometry,
        paint: impl FnOnce(Sprite) -> Sprite,
    ) {
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), tile.image().size(), size);
        let default =
            vec2(if geometry.orientation == Orientation::Isometric { 0.5 } else { 0.0 }, 1.0);
        let corner = self.data.position - tile.def.tileset.alignment.unwrap_or(default) * size;
        let placement = Placement::in_box(&tile, corner, size)
            .turned_about(self.data.position, self.data.radians);
        self.data.shape = MapShape::Tile;
        self.data.points = CORNERS.map(|corner| placement.world_from_uv(corner)).to_vec();
        self.art = Some(ObjectArt::new(tile, placement, paint));
    }

    pub(super) fn move_to(&mut self, position: Vec2) {
        let old = std::mem::replace(&mut self.data.position, position);
        // From the position, so that rounding does not add up over many moves.
        let moved = |point: Vec2| position + round_finely(point - old);
        self.data.points.iter_mut().for_each(|point| *point = moved(*point));
        if let Some(art) = &mut self.art {
            art.placement.center = moved(art.placement.center);
            for sprite in art.parts.iter_mut().chain([&mut art.sprite]) {
                sprite.position = moved(sprite.position);
            }
        }
    }
}

/// To the nearest 128th, which is coarser than positions on a map are rounded to.
fn round_finely(offset: Vec2) -> Vec2 {
    (offset * 128.0).round() / 128.0
}

impl TileDef {
    pub(super) fn colliders_at(&self, placement: Placement) -> impl Iterator<Item = MapObject> {
        let place = move |point: Vec2| placement.world_from_uv(point / self.image.size());
        self.details().colliders.iter().map(move |collider| {
            let mut placed = collider.clone();
            let ObjectData { position, radians, points, .. } = &mut placed.data;
            *position = place(*position);
            *radians = (place(Vec2::from_angle(*radians)) - place(Vec2::ZERO)).to_angle();
            points.iter_mut().for_each(|point| *point = place(*point));
            placed
        })
    }
}
