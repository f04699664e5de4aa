//! Reads Tiled's custom properties and colours.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::schema;
use crate::files::paths::resolve;
use crate::math::Color;
use crate::tilemap::{Properties, Property};

/// Paths among the properties are relative to `file`.
pub(super) fn read_properties(
    file: &Path,
    saved: &[schema::Property],
) -> Result<Properties, String> {
    let mut properties = Properties::default();
    add_properties(&mut properties, file, saved)?;
    Ok(properties)
}

/// Like [`read_properties`], but into `properties`, replacing any of the same name.
pub(super) fn add_properties(
    properties: &mut Properties,
    file: &Path,
    saved: &[schema::Property],
) -> Result<(), String> {
    for property @ schema::Property { name, kind, value } in saved {
        let Some(parsed) = typed(file, property) else {
            let value = value.to_string();
            return Err(format!("the {kind} property {name:?} cannot be {value:.100}"));
        };
        properties.0.insert(name.clone(), parsed);
    }
    Ok(())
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
pub(super) fn parse_color(text: &str) -> Result<Color, String> {
    let digits = text.trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, r, g, b])) => Ok(Color::rgb(r, g, b)),
        (8, Ok([a, r, g, b])) => Ok(Color::rgba(r, g, b, a)),
        _ => Err(format!("{text:?} is not a colour")),
    }
}
