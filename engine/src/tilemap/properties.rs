use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::Vec2;

use crate::image::Image;
use crate::math::Color;

/// The custom properties of a map, layer, tile or object, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(crate) BTreeMap<String, Property>);

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number, or an enum that is saved as one.
    Int(i64),
    /// Any number.
    Float(f64),
    /// A string, or an enum that is saved as one.
    Text(String),
    /// A colour. One that was never set is transparent.
    Color(Color),
    /// A path that is ready to load. One that was never set is empty.
    File(PathBuf),
    /// The [id](crate::MapObject::id) of an object, or 0 for none.
    Object(u32),
    /// The members of a class. Without the map's project file, there are only those that the map
    /// sets, and their types are inferred.
    Class(Properties),
    /// Several values.
    List(Vec<Property>),
    /// The middle of a cell that LDtk points at, in world units.
    Point(Vec2),
    /// A part of one of LDtk's tilesets.
    Image(Image),
    /// An item of an LDtk array that has no value. It keeps the later items in their places.
    Unset,
}

impl Properties {
    pub(crate) const NONE: Self = Self(BTreeMap::new());

    /// The property with this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// Every property, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The property with this name, if it is a bool.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Property::Bool(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The property with this name, if it is an int.
    pub fn int(&self, name: &str) -> Option<i64> {
        if let Property::Int(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The property with this name, if it is a float or an int.
    pub fn float(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            Property::Float(value) => Some(*value),
            _ => self.int(name).map(|value| value as f64),
        }
    }

    /// The property with this name, if it is a string.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(value) = self.get(name)? { Some(value) } else { None }
    }

    /// The property with this name, if it is a point.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        if let Property::Point(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The id in the property with this name, if it refers to an object.
    pub fn object(&self, name: &str) -> Option<u32> {
        if let Property::Object(id @ 1..) = self.get(name)? { Some(*id) } else { None }
    }

    /// The items of the property with this name, if it is a list.
    pub fn list(&self, name: &str) -> Option<&[Property]> {
        if let Property::List(items) = self.get(name)? { Some(items) } else { None }
    }

    /// About how much memory a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        // A `BTreeMap` allocates space for eleven entries as soon as it has one.
        let spare = if self.0.is_empty() { 0 } else { 640 };
        spare + self.0.iter().map(|(name, value)| 64 + name.len() + value.bytes()).sum::<usize>()
    }

    pub(crate) fn inherit(&mut self, defaults: &Self) {
        for (name, value) in &defaults.0 {
            self.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}

impl Property {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::File(path) => path.as_os_str().len(),
                Self::Class(members) => members.bytes(),
                Self::List(items) => items.iter().map(Self::bytes).sum(),
                _ => 0,
            }
    }
}
