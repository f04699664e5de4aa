//! The custom fields of levels and entities, as properties.

use glam::{Vec2, vec2};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::schema::{EntityRef, Field, GridPoint};
use super::{Reader, hashed_id};
use crate::files::paths::resolve;
use crate::math::Color;
use crate::tilemap::{Properties, Property};

/// The cells that a point counts.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub corner: Vec2,
    pub side: f32,
}

impl Reader<'_> {
    /// A field or an item that is null is left out.
    pub(super) fn properties(
        &mut self,
        fields: &[Field],
        grid: Grid,
    ) -> Result<Properties, String> {
        let mut properties = Properties::default();
        for Field { identifier, kind, value } in fields {
            let Some(value) = value else { continue };
            // An item of two bytes takes forty once it is read.
            self.budget.spend(if kind.starts_with("Array<") {
                20 * value.get().len()
            } else {
                0
            })?;
            let property = self.property(kind, value, grid);
            if let Some(property) = property.map_err(|it| format!("field {identifier:?}: {it}"))? {
                properties.0.insert(identifier.clone(), property);
            }
        }
        self.budget.spend(properties.bytes())?;
        Ok(properties)
    }

    fn property(
        &mut self,
        kind: &str,
        value: &RawValue,
        grid: Grid,
    ) -> Result<Option<Property>, String> {
        let Some(inner) = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'))
        else {
            return self.single(kind, value, grid);
        };
        let mut items = Vec::new();
        for item in typed::<Vec<Option<&RawValue>>>(value, kind)? {
            let property = item.map(|item| self.single(inner, item, grid)).transpose()?;
            items.push(property.flatten().unwrap_or(Property::Unset));
        }
        Ok(Some(Property::List(items)))
    }

    fn single(
        &mut self,
        kind: &str,
        value: &RawValue,
        grid: Grid,
    ) -> Result<Option<Property>, String> {
        Ok(Some(match kind {
            "Int" => Property::Int(typed(value, kind)?),
            "Float" => Property::Float(typed(value, kind)?),
            "Bool" => Property::Bool(typed(value, kind)?),
            "String" | "Multilines" => Property::Text(typed(value, kind)?),
            "Color" => Property::Color(parse_color(&typed::<String>(value, kind)?)?),
            "FilePath" => Property::File(resolve(self.path, &typed::<String>(value, kind)?)),
            "Point" => {
                let GridPoint { cx, cy } = typed(value, kind)?;
                Property::Point(grid.corner + (vec2(cx, cy) + 0.5) * grid.side)
            }
            "EntityRef" => {
                let EntityRef { entity_iid: iid } = typed(value, kind)?;
                Property::Object(self.ids.get(&iid).copied().unwrap_or_else(|| hashed_id(&iid, 0)))
            }
            "Tile" => match self.rectangle(typed(value, kind)?)? {
                Some(tile) => Property::Image(tile.image),
                None => return Ok(None),
            },
            _ if kind.contains("Enum") => Property::Text(typed(value, kind)?),
            _ => return Err(format!("the type {kind:?} is not supported")),
        }))
    }
}

fn typed<'a, T: Deserialize<'a>>(value: &'a RawValue, kind: &str) -> Result<T, String> {
    let wrong = |_| format!("{:.40} is not of the type {kind}", value.get());
    serde_json::from_str(value.get()).map_err(wrong)
}

pub(super) fn parse_color(text: &str) -> Result<Color, String> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
    let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    number.map(Color::hex).ok_or_else(|| format!("{text:?} is not a colour"))
}
