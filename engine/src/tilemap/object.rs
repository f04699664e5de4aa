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
    id: u32,
    name: String,
    class: String,
    is_visible: bool,
    shape: MapShape,
    position: Vec2,
    radians: f32,
    flips: Flips,
    points: Vec<Vec2>,
    text: Option<String>,
    properties: Properties,
    pub(super) tile: Option<(Arc<Tile>, Placement, Sprite)>,
}

impl MapObject {
    /// The number that Tiled gave it, which is unique in its map.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which older versions of Tiled call its type.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Whether it is shown in Tiled when its layer is.
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// What its [`points`](Self::points) describe.
    pub fn shape(&self) -> MapShape {
        self.shape
    }

    /// Its origin, which it rotates about.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// How far it is turned clockwise, in radians.
    pub fn rotation(&self) -> f32 {
        self.radians
    }

    /// How a tile object's picture is flipped. Other objects have no flips.
    pub fn flips(&self) -> Flips {
        self.flips
    }

    /// Its corners, in order.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The axis-aligned box around its points.
    pub fn bounds(&self) -> Rect {
        let dots = self.points.iter().map(|&point| Rect { min: point, max: point });
        dots.reduce(Rect::union).unwrap_or(Rect::from_corner(self.position, Vec2::ZERO))
    }

    /// The string of a text object.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// A tile object's still picture, to draw yourself, as in a y-sorted layer.
    pub fn sprite(&self) -> Option<Sprite> {
        self.tile.as_ref().map(|(_, _, sprite)| *sprite)
    }

    /// The collision shapes of a tile object's tile, moved to where the object is.
    pub fn colliders(&self) -> impl Iterator<Item = MapObject> {
        self.tile.iter().flat_map(|(tile, placement, _)| tile.colliders_at(*placement))
    }

    /// Roughly how many bytes it has on the heap.
    pub(crate) fn bytes(&self) -> usize {
        let words = self.name.len() + self.class.len() + self.text.as_ref().map_or(0, String::len);
        words + size_of_val(&*self.points) + self.properties.bytes()
    }

    /// `project` turns a point in the file's coordinates into a world position.
    pub(crate) fn new(data: ObjectData, project: impl Fn(Vec2) -> Vec2) -> Self {
        let ObjectData { id, name, class, is_visible, shape, origin, radians, .. } = data;
        let (position, turn) = (project(origin), Vec2::from_angle(radians));
        let place = |point| position + turn.rotate(project(origin + point) - position);
        Self {
            id,
            name,
            class,
            is_visible,
            shape,
            position,
            radians,
            flips: Flips::default(),
            points: data.points.into_iter().map(place).collect(),
            text: data.text,
            properties: data.properties,
            tile: None,
        }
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
        let corner = self.position - tile.tileset.alignment.unwrap_or(default) * size;
        let placement = Placement::in_box(&tile, packed, corner, size, geometry.is_hexagonal())
            .turned_about(self.position, self.radians);
        self.shape = MapShape::Tile;
        self.flips = packed.flips(geometry.is_hexagonal());
        self.points = CORNERS.map(|corner| placement.world_from_uv(corner)).to_vec();
        self.properties.inherit(&tile.properties);
        if self.class.is_empty() {
            self.class.clone_from(&tile.class);
        }
        let sprite = paint(placement.sprite(&tile));
        self.tile = Some((tile, placement, sprite));
    }
}

impl Tile {
    pub(super) fn colliders_at(&self, placement: Placement) -> impl Iterator<Item = MapObject> {
        let place = move |point: Vec2| placement.world_from_uv(point / self.image.size());
        self.colliders.iter().map(move |collider| {
            let along = Vec2::from_angle(collider.radians);
            MapObject {
                position: place(collider.position),
                radians: (place(along) - place(Vec2::ZERO)).to_angle(),
                points: collider.points.iter().copied().map(place).collect(),
                ..collider.clone()
            }
        })
    }
}
