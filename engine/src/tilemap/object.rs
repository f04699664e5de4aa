use std::sync::Arc;

use glam::{Vec2, vec2};

use super::geometry::{Geometry, Orientation};
use super::placement::Placement;
use super::properties::Properties;
use crate::draw::Sprite;
use crate::formats::tiled::cells::{Flips, Gid};
use crate::formats::tiled::schema;
use crate::formats::tiled::schema::Point;
use crate::formats::tiled::tileset::Tile;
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
/// Its geometry is in world units, with layer offsets, turns and isometric projection applied.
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
    pub(crate) picture: Option<(Arc<Tile>, Placement, Sprite)>,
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

    /// The point that it was placed by and turns about.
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

    /// The upright box around its points.
    pub fn bounds(&self) -> Rect {
        let dots = self.points.iter().map(|&point| Rect { min: point, max: point });
        dots.reduce(Rect::union).unwrap_or(Rect::from_corner(self.position, Vec2::ZERO))
    }

    /// The words of a text object.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// A tile object's still picture, to draw yourself, as in a y-sorted layer.
    pub fn sprite(&self) -> Option<Sprite> {
        self.picture.as_ref().map(|(_, _, sprite)| *sprite)
    }

    /// The collision shapes of a tile object's tile, where the object puts them.
    pub fn colliders(&self) -> impl Iterator<Item = MapObject> {
        self.picture.iter().flat_map(|(tile, placement, _)| tile.colliders_at(*placement))
    }

    /// About how much memory it takes beside its own size.
    pub(crate) fn bytes(&self) -> usize {
        let words = self.name.len() + self.class.len() + self.text.as_ref().map_or(0, String::len);
        words + size_of_val(&*self.points) + self.properties.bytes()
    }

    /// `project` gives the world position of a point in the file.
    pub(crate) fn shape_of(
        object: schema::Object,
        properties: Properties,
        project: impl Fn(Vec2) -> Vec2,
    ) -> Self {
        let line = |points: Vec<Point>| points.iter().map(|point| vec2(point.x, point.y)).collect();
        let boxed = CORNERS.map(|corner| corner * object.size()).to_vec();
        let (shape, points): (_, Vec<_>) = match (object.polygon, object.polyline) {
            (Some(points), _) => (MapShape::Polygon, line(points)),
            (_, Some(points)) => (MapShape::Polyline, line(points)),
            _ if object.point == Some(true) => (MapShape::Point, vec![Vec2::ZERO]),
            _ if object.ellipse == Some(true) => (MapShape::Ellipse, boxed),
            _ if object.capsule == Some(true) => (MapShape::Capsule, boxed),
            _ if object.text.is_some() => (MapShape::Text, boxed),
            _ => (MapShape::Rectangle, boxed),
        };
        let (origin, radians) =
            (vec2(object.x, object.y), object.rotation.unwrap_or(0.0).to_radians());
        let (position, turn) = (project(origin), Vec2::from_angle(radians));
        let place = |point| position + turn.rotate(project(origin + point) - position);
        Self {
            id: object.id,
            name: object.name.unwrap_or_default(),
            class: object.kind.or(object.class).unwrap_or_default(),
            is_visible: object.visible.unwrap_or(true),
            shape,
            position,
            radians,
            flips: Flips::default(),
            points: points.into_iter().map(place).collect(),
            text: object.text.map(|text| text.text),
            properties,
            picture: None,
        }
    }

    /// Makes it a tile object. A `size` of zero means the tile's own. `paint` adds the layer's look.
    pub(crate) fn show_tile(
        &mut self,
        (tile, gid): (Arc<Tile>, Gid),
        size: Vec2,
        geometry: Geometry,
        paint: impl FnOnce(Sprite) -> Sprite,
    ) {
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), tile.image.size(), size);
        let default =
            vec2(if geometry.orientation == Orientation::Isometric { 0.5 } else { 0.0 }, 1.0);
        let corner = self.position - tile.style.alignment.unwrap_or(default) * size;
        let placement = Placement::in_box(&tile, gid, corner, size, geometry.is_hexagonal())
            .turned_about(self.position, self.radians);
        self.shape = MapShape::Tile;
        self.flips = gid.flips(geometry.is_hexagonal());
        self.points = CORNERS.map(|corner| placement.world_from_uv(corner)).to_vec();
        self.properties.inherit(&tile.properties);
        if self.class.is_empty() {
            self.class.clone_from(&tile.class);
        }
        let sprite = paint(placement.sprite(&tile));
        self.picture = Some((tile, placement, sprite));
    }
}

const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

impl Tile {
    pub(crate) fn colliders_at(&self, placement: Placement) -> impl Iterator<Item = MapObject> {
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

impl schema::Object {
    pub(crate) fn size(&self) -> Vec2 {
        vec2(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    /// Takes what it lacks from its template, but for the tile and the properties, which depend
    /// on the file that they are in.
    pub(crate) fn inherit(&mut self, template: &Self) {
        let (own, base) = (std::mem::take(self), template.clone());
        *self = Self {
            name: own.name.or(base.name),
            kind: own.kind.or(own.class).or(base.kind),
            class: base.class,
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            opacity: own.opacity.or(base.opacity),
            visible: own.visible.or(base.visible),
            ellipse: own.ellipse.or(base.ellipse),
            capsule: own.capsule.or(base.capsule),
            point: own.point.or(base.point),
            polygon: own.polygon.or(base.polygon),
            polyline: own.polyline.or(base.polyline),
            text: own.text.or(base.text),
            ..own
        };
    }
}
