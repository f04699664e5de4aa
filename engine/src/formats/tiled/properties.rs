//! Reads Tiled's custom properties and colours.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::project::Class;
use super::schema;
use super::sources::Sources;
use crate::files::paths::resolve;
use crate::math::Color;
use crate::tilemap::{Properties, Property};

/// The limit on lists and classes inside one another. It also stops a class that holds itself.
const MAX_DEPTH: usize = 32;
/// The budget's charge for a default inside a class-valued property, since those can multiply.
const MEMBER_BYTES: usize = 128;

/// A value as it was saved, with what is known of its type.
#[derive(Clone, Copy)]
struct Saved<'a> {
    /// The file that holds it, which a path is relative to.
    file: &'a Path,
    /// Empty if it must be inferred.
    kind: &'a str,
    /// The name of its class or enum, if it has one.
    class: &'a str,
    value: &'a Value,
    depth: usize,
}

impl<'a> Saved<'a> {
    fn new(file: &'a Path, property: &'a schema::Property, depth: usize) -> Self {
        let schema::Property { kind, propertytype, value, .. } = property;
        Self { file, kind, class: propertytype, value, depth }
    }
}

impl Sources<'_> {
    /// Paths among the properties are relative to `file`.
    pub fn properties(
        &mut self,
        file: &Path,
        saved: &[schema::Property],
    ) -> Result<Properties, String> {
        let mut properties = Properties::default();
        for property @ schema::Property { name, .. } in saved {
            let value = self.property(Saved::new(file, property, 0));
            let value = value.map_err(|cause| format!("property {name:?}: {cause}"))?;
            properties.0.insert(name.clone(), value);
        }
        Ok(properties)
    }

    /// Adds each member of the project's class `name` that `properties` lacks.
    pub fn add_defaults(&mut self, properties: &mut Properties, name: &str) -> Result<(), String> {
        let Some(class) = self.class(name)? else { return Ok(()) };
        self.add_members(properties, &class, 0)
            .map_err(|cause| format!("{}: class {name:?}: {cause}", class.file.display()))
    }

    fn add_members(
        &mut self,
        properties: &mut Properties,
        class: &Class,
        depth: usize,
    ) -> Result<(), String> {
        for (name, member) in &class.members {
            if !properties.0.contains_key(name) {
                let value = self.property(Saved::new(&class.file, member, depth))?;
                if depth > 0 {
                    self.budget.spend(MEMBER_BYTES + name.len() + value.bytes())?;
                }
                properties.0.insert(name.clone(), value);
            }
        }
        Ok(())
    }

    fn property(&mut self, saved: Saved<'_>) -> Result<Property, String> {
        let Saved { file, kind, value, depth, .. } = saved;
        if depth > MAX_DEPTH {
            return Err(format!("its classes and lists pass the limit of {MAX_DEPTH} levels"));
        }
        match (kind, value) {
            // The map does not read the file, so a doubt about it is left to the game's own load.
            ("file", Value::String(link)) if !link.is_empty() => {
                let path = self.files.locate(file, link).unwrap_or_else(|_| resolve(file, link));
                Ok(Property::File(path))
            }
            (_, Value::Object(members)) => self.class_value(saved, members).map(Property::Class),
            (_, Value::Array(items)) => {
                let each = items.iter().map(|item| {
                    let text = |key: &str| item[key].as_str().unwrap_or_default();
                    let (kind, class) = (text("type"), text("propertytype"));
                    let value = item.get("value").unwrap_or(item);
                    self.property(Saved { file, kind, class, value, depth: depth + 1 })
                });
                each.collect::<Result<_, _>>().map(Property::List)
            }
            _ => scalar(kind, value)
                .ok_or_else(|| format!("the type {kind} cannot hold {:.100}", value.to_string())),
        }
    }

    /// A map holds only the members that differ from their defaults, and JSON omits their types.
    fn class_value(
        &mut self,
        saved: Saved<'_>,
        members: &Map<String, Value>,
    ) -> Result<Properties, String> {
        let (class, depth) = (self.class(saved.class)?, saved.depth + 1);
        let mut properties = Properties::default();
        for (name, value) in members {
            let mut member = Saved { file: saved.file, kind: "", class: "", value, depth };
            // A member's type may have been changed since the map was saved.
            if let Some(declared) = class.as_ref().and_then(|class| class.members.get(name))
                && fits(&declared.kind, value)
            {
                (member.kind, member.class) = (&declared.kind, &declared.propertytype);
            }
            properties.0.insert(name.clone(), self.property(member)?);
        }
        if let Some(class) = class {
            self.add_members(&mut properties, &class, depth)?;
        }
        Ok(properties)
    }
}

fn fits(kind: &str, value: &Value) -> bool {
    value.is_object() || (kind == "file" && value.is_string()) || scalar(kind, value).is_some()
}

fn scalar(kind: &str, value: &Value) -> Option<Property> {
    Some(match (kind, value) {
        ("bool", _) => Property::Bool(value.as_bool()?),
        ("int", _) => Property::Int(value.as_i64()?),
        ("float", _) => Property::Float(value.as_f64()?),
        ("object", _) => Property::Object(value.as_u64()?.try_into().ok()?),
        ("color", _) if value == "" => Property::Color(Color::TRANSPARENT),
        ("color", _) => Property::Color(parse_color(value.as_str()?).ok()?),
        ("file", _) if value == "" => Property::File(PathBuf::new()),
        ("file", _) | (_, Value::Array(_) | Value::Object(_)) => return None,
        (_, Value::Null) => Property::Text(String::new()),
        (_, Value::Bool(value)) => Property::Bool(*value),
        (_, Value::Number(number)) => {
            number.as_i64().map(Property::Int).or(number.as_f64().map(Property::Float))?
        }
        (_, Value::String(text)) => Property::Text(text.clone()),
    })
}

/// `#RRGGBB` or `#AARRGGBB`. A colour key has no `#`.
pub(super) fn parse_color(text: &str) -> Result<Color, String> {
    let digits = text.trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, r, g, b])) => Ok(Color::rgb(r, g, b)),
        (8, Ok([a, r, g, b])) => Ok(Color::rgba(r, g, b, a)),
        _ => Err(format!("{text:?} is not a colour")),
    }
}
