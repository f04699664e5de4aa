use std::sync::Arc;

use glam::{Vec2, vec2};

use super::Properties;
use super::data::{CORNERS, ObjectData};
use super::geometry::{Geometry, Orientation};
use super::placement::Placement;
use super::tile::{Flips, PackedTile, Tile};
use crate::draw::Sprite;
use crate::math::Rect;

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
    data: ObjectData,
    flips: Flips,
    pub(super) tile: Option<(Arc<Tile>, Placement, Sprite)>,
}

impl MapObject {
    /// The number that Tiled gave it, which is unique in its map.
    pub fn id(&self) -> u32 {
        self.data.id
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// Its class, which older versions of Tiled call its type.
    pub fn class(&self) -> &str {
        &self.data.class
    }

    /// Whether it is shown in Tiled when its layer is.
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
        self.flips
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
        self.tile.as_ref().map(|(_, _, sprite)| *sprite)
    }

    /// The collision shapes of a tile object's tile, moved to where the object is.
    pub fn colliders(&self) -> impl Iterator<Item = MapObject> {
        self.tile.iter().flat_map(|(tile, placement, _)| tile.colliders_at(*placement))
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
        Self { data: ObjectData { position, points, ..data }, flips: Flips::default(), tile: None }
    }

    /// Makes it a tile object. A `size` of zero means the tile's own. `paint` tints its sprite.
    pub(crate) fn show_tile(
        &mut self,
        (tile, packed): (Arc<Tile>, PackedTile),
        size: Vec2,
        geometry: Geometry,
        paint: impl FnOnce(Sprite) -> Sprite,
    ) {
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), tile.image.size(), size);
        let default =
            vec2(if geometry.orientation == Orientation::Isometric { 0.5 } else { 0.0 }, 1.0);
        let corner = self.data.position - tile.tileset.alignment.unwrap_or(default) * size;
        let placement = Placement::in_box(&tile, packed, corner, size, geometry.is_hexagonal())
            .turned_about(self.data.position, self.data.radians);
        self.data.shape = MapShape::Tile;
        self.flips = packed.flips(geometry.is_hexagonal());
        self.data.points = CORNERS.map(|corner| placement.world_from_uv(corner)).to_vec();
        let sprite = paint(placement.sprite(&tile));
        self.tile = Some((tile, placement, sprite));
    }
}

impl Tile {
    pub(super) fn colliders_at(&self, placement: Placement) -> impl Iterator<Item = MapObject> {
        let place = move |point: Vec2| placement.world_from_uv(point / self.image.size());
        self.colliders.iter().map(move |collider| {
            let mut placed = collider.clone();
            let ObjectData { position, radians, points, .. } = &mut placed.data;
            *position = place(*position);
            *radians = (place(Vec2::from_angle(*radians)) - place(Vec2::ZERO)).to_angle();
            points.iter_mut().for_each(|point| *point = place(*point));
            placed
        })
    }
}
