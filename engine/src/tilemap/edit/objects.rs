//! Adding, moving, hiding and removing a map's objects.

use std::sync::Arc;

use glam::Vec2;

use super::MapLayerMut;
use crate::error::Error;
use crate::math::Rect;
use crate::tilemap::data::{CORNERS, ObjectData};
use crate::tilemap::map::MapContents;
use crate::tilemap::{MapObject, MapShape, Property, Tile, TileMap};

/// Added objects count from here, so that a later version of the file takes none of their ids.
pub(crate) const FIRST_ADDED_ID: u32 = 1 << 31;

/// An object to [add](MapLayerMut::add_object) to a layer.
///
/// ```
/// # use sprightly::{NewObject, prelude::*};
/// let mut map = TileMap::new(uvec2(20, 12), vec2(16.0, 16.0));
/// let gate = NewObject::rect(Rect::new(64.0, 0.0, 8.0, 32.0)).class("gate").with_int("cost", 3);
/// let id = map.add_layer("things").add_object(gate);
/// assert_eq!(map.object_by_id(id)?.properties().int("cost"), Some(3));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "an object does nothing until it is added to a layer"]
pub struct NewObject {
    pub(super) tile: Option<Tile>,
    pub(super) recipe: Recipe,
}

/// All of a new object but its tile.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Recipe {
    name: String,
    class: String,
    pub position: [f32; 2],
    /// Only a rectangle has one.
    size: Option<[f32; 2]>,
    properties: Vec<(String, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    /// JSON has no such numbers, so it is kept as Rust prints it.
    NotFinite(String),
    Text(String),
}

impl NewObject {
    /// A point.
    pub fn point(position: Vec2) -> Self {
        Self { tile: None, recipe: Recipe { position: finite(position), ..Recipe::default() } }
    }

    /// A rectangle, whose position is its top-left corner.
    pub fn rect(area: Rect) -> Self {
        let mut object = Self::point(area.min);
        object.recipe.size = Some(finite(area.size()));
        object
    }

    /// A tile's picture, which has that tile's class and properties. As in Tiled, its position is
    /// its bottom-left corner, unless its tileset or an isometric map aligns it otherwise.
    pub fn tile(tile: &Tile, position: Vec2) -> Self {
        Self { tile: Some(tile.clone()), ..Self::point(position) }
    }

    /// Sets its name.
    pub fn name(mut self, name: &str) -> Self {
        self.recipe.name = name.to_owned();
        self
    }

    /// Sets its class.
    pub fn class(mut self, class: &str) -> Self {
        self.recipe.class = class.to_owned();
        self
    }

    /// Sets a property that is true or false.
    pub fn with_bool(self, name: &str, value: bool) -> Self {
        self.property(name, Value::Bool(value))
    }

    /// Sets a property that is a whole number.
    pub fn with_int(self, name: &str, value: i64) -> Self {
        self.property(name, Value::Int(value))
    }

    /// Sets a property that is any number.
    pub fn with_float(self, name: &str, value: f64) -> Self {
        let is_finite = value.is_finite();
        self.property(
            name,
            if is_finite { Value::Float(value) } else { Value::NotFinite(value.to_string()) },
        )
    }

    /// Sets a property that is a string.
    pub fn with_text(self, name: &str, value: &str) -> Self {
        self.property(name, Value::Text(value.to_owned()))
    }

    fn property(mut self, name: &str, value: Value) -> Self {
        self.recipe.properties.push((name.to_owned(), value));
        self
    }

    fn data(&self, id: u32) -> ObjectData {
        let Recipe { name, class, position, size, properties } = self.recipe.clone();
        let (shape, points) = match size {
            Some(size) => (MapShape::Rectangle, CORNERS.map(|it| it * Vec2::from(size)).to_vec()),
            None => (MapShape::Point, vec![Vec2::ZERO]),
        };
        let mut data =
            ObjectData { name, class, ..ObjectData::new(id, shape, position.into(), points) };
        for (name, value) in properties {
            let property = match value {
                Value::Bool(value) => Property::Bool(value),
                Value::Int(value) => Property::Int(value),
                Value::Float(value) => Property::Float(value),
                Value::NotFinite(text) => Property::Float(text.parse().unwrap_or(f64::NAN)),
                Value::Text(value) => Property::Text(value),
            };
            data.properties.0.insert(name, property);
        }
        if let Some(tile) = &self.tile {
            data.properties.inherit(tile.properties());
            if data.class.is_empty() {
                data.class = tile.class().to_owned();
            }
        }
        data
    }
}

/// Any other number would make a save that cannot be read.
pub(super) fn finite(point: Vec2) -> [f32; 2] {
    point.to_array().map(|it| if it.is_nan() { 0.0 } else { it.clamp(-1e30, 1e30) })
}

impl MapLayerMut<'_> {
    /// Adds an object on top of the layer's others, and returns its [id](MapObject::id).
    pub fn add_object(&mut self, object: NewObject) -> u32 {
        while self.map.objects_by_id.contains_key(&self.map.next_id) {
            self.map.next_id = self.map.next_id.wrapping_add(1).max(FIRST_ADDED_ID);
        }
        let id = self.map.next_id;
        self.map.next_id = id.wrapping_add(1).max(FIRST_ADDED_ID);
        self.insert_object(id, object);
        id
    }

    pub(super) fn insert_object(&mut self, id: u32, new: NewObject) {
        let index = self.objects().len();
        Arc::make_mut(&mut self.map.objects_by_id).insert(id, (self.index, index));
        let layer = self.layer();
        let mut object = MapObject::new(new.data(id), |point| point);
        if let Some(tile) = new.tile.clone() {
            object.show_tile(tile, Vec2::ZERO, layer.geometry, |it| it.blend(layer.style.blend));
        }
        if let Some(art) = &mut object.art {
            art.layer_color = layer.style.color();
        }
        let objects = Arc::make_mut(&mut layer.objects);
        objects.pieces.insert(index, &object);
        objects.all.push(object);
        objects.added.push(new);
        objects.draw_order.push(index);
        objects.ranks.push(index);
        layer.redraw_object(index);
    }
}

impl TileMap {
    /// Moves an object's [position](MapObject::position), with its picture and its shapes. It keeps
    /// its place in the drawing order.
    pub fn move_object(&mut self, id: u32, position: Vec2) -> Result<(), Error> {
        if !position.is_finite() {
            return Err(self.contents().error(format!("object {id} cannot move to {position}")));
        }
        self.contents_mut().edit_object(id, |object| object.move_to(position))
    }

    /// Shows or hides an object. A hidden one is not solid.
    pub fn set_object_visible(&mut self, id: u32, is_visible: bool) -> Result<(), Error> {
        self.contents_mut().edit_object(id, |object| object.data.is_visible = is_visible)
    }

    /// Removes an object. That takes a step for each object of its layer, so hiding is quicker.
    pub fn remove_object(&mut self, id: u32) -> Result<(), Error> {
        let (layer, _) = self.contents().object_place(id)?;
        self.contents_mut().remove_objects(layer, |own| own == id);
        Ok(())
    }
}

impl MapContents {
    pub(super) fn edit_object(
        &mut self,
        id: u32,
        edit: impl FnOnce(&mut MapObject),
    ) -> Result<(), Error> {
        let (layer, index) = self.object_place(id)?;
        let layer = &mut self.layers[layer];
        let objects = Arc::make_mut(&mut layer.objects);
        let (object, rank) = (&mut objects.all[index], objects.ranks[index]);
        edit(object);
        objects.pieces.insert(index, object);
        if object.art.is_some() {
            layer.redraw_object(rank);
        }
        Ok(())
    }

    pub(super) fn remove_objects(&mut self, layer_index: usize, is_removed: impl Fn(u32) -> bool) {
        let (layer, places) =
            (&mut self.layers[layer_index], Arc::make_mut(&mut self.objects_by_id));
        let objects = Arc::make_mut(&mut layer.objects);
        let count = objects.all.len();
        let (mut new_indices, mut kept, mut first_rank) = (Vec::new(), 0, count);
        for (index, object) in objects.all.iter().enumerate() {
            if is_removed(object.id()) {
                places.remove(&object.id());
                first_rank = first_rank.min(objects.ranks[index]);
                new_indices.push(None);
                continue;
            }
            if let Some(place) =
                places.get_mut(&object.id()).filter(|it| **it == (layer_index, index))
            {
                place.1 = kept;
            }
            new_indices.push(Some(kept));
            kept += 1;
        }
        let mut added = new_indices[count - objects.added.len()..].iter();
        objects.added.retain(|_| added.next().is_some_and(Option::is_some));
        objects.all.retain(|object| !is_removed(object.id()));
        objects
            .set_draw_order(objects.draw_order.iter().filter_map(|&it| new_indices[it]).collect());
        objects.pieces.renumber(&new_indices);
        (first_rank..count).for_each(|rank| layer.redraw_object(rank));
    }
}
