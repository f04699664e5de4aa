use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::assets::files::resolve;
use crate::formats::tiled::schema;
use crate::math::Color;

/// The custom properties of a map, layer, tile or object, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, Property>);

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
    /// The members of a class that the map sets. Their types are inferred, since JSON maps omit them.
    Class(Properties),
    /// Several values.
    List(Vec<Property>),
}

impl Properties {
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

    pub(crate) fn read(file: &Path, written: &[schema::Property]) -> Result<Self, String> {
        let mut properties = Self::default();
        properties.add(file, written).map(|()| properties)
    }

    /// Adds those that `file` holds, over any of the same name.
    pub(crate) fn add(&mut self, file: &Path, written: &[schema::Property]) -> Result<(), String> {
        for property in written {
            let value = typed(file, property).ok_or_else(|| {
                let schema::Property { name, kind, value } = property;
                format!("the {kind} property {name:?} cannot be {:.100}", value.to_string())
            })?;
            self.0.insert(property.name.clone(), value);
        }
        Ok(())
    }

    /// About how much memory a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        // A tree's first node has room for eleven.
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
    fn bytes(&self) -> usize {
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

fn typed(file: &Path, schema::Property { kind, value, .. }: &schema::Property) -> Option<Property> {
    Some(match (kind.as_str(), value.as_str()) {
        ("bool", _) => Property::Bool(value.as_bool()?),
        ("int", _) => Property::Int(value.as_i64()?),
        ("float", _) => Property::Float(value.as_f64()?),
        ("object", _) => Property::Object(value.as_u64()?.try_into().ok()?),
        ("color", Some("")) => Property::Color(Color::TRANSPARENT),
        ("color", text) => Property::Color(parse_color(text?).ok()?),
        ("file", Some("")) => Property::File(PathBuf::new()),
        ("file", text) => Property::File(resolve(file, text?)),
        _ => inferred(file, value)?,
    })
}

fn inferred(file: &Path, value: &Value) -> Option<Property> {
    Some(match value {
        Value::Null => Property::Text(String::new()),
        Value::Bool(value) => Property::Bool(*value),
        Value::Number(number) => {
            number.as_i64().map(Property::Int).or(number.as_f64().map(Property::Float))?
        }
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(items) => {
            let items =
                items.iter().map(|item| typed(file, &schema::Property::deserialize(item).ok()?));
            Property::List(items.collect::<Option<_>>()?)
        }
        Value::Object(members) => {
            let members =
                members.iter().map(|(name, value)| Some((name.clone(), inferred(file, value)?)));
            Property::Class(Properties(members.collect::<Option<_>>()?))
        }
    })
}

/// `#RRGGBB` or `#AARRGGBB`. A colour key has no `#`.
pub(crate) fn parse_color(text: &str) -> Result<Color, String> {
    let digits = text.trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, r, g, b])) => Ok(Color::rgb(r, g, b)),
        (8, Ok([a, r, g, b])) => Ok(Color::rgba(r, g, b, a)),
        _ => Err(format!("{text:?} is not a colour")),
    }
}
