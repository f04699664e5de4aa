//! Tiled's objects: their shapes, and what they inherit from templates.

use glam::{Vec2, vec2};

use super::schema::{self, Point};
use crate::tilemap::data::{CORNERS, ObjectData};
use crate::tilemap::{MapShape, Properties};

pub(super) fn object_data(object: schema::Object, properties: Properties) -> ObjectData {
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
    ObjectData {
        id: object.id,
        name: object.name.unwrap_or_default(),
        class: object.kind.or(object.class).unwrap_or_default(),
        is_visible: object.visible.unwrap_or(true),
        shape,
        position: vec2(object.x, object.y),
        radians: object.rotation.unwrap_or(0.0).to_radians(),
        points,
        text: object.text.map(|text| text.text),
        tags: Vec::new(),
        properties,
    }
}

impl schema::Object {
    pub(super) fn size(&self) -> Vec2 {
        vec2(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    /// Fills its unset fields from its template. The caller does the tile and the properties, whose
    /// meaning depends on the file that they are in.
    pub(super) fn inherit(&mut self, template: &Self) {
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
