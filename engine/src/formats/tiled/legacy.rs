//! Reads the JSON of Tiled before 1.2, which has objects where later versions have lists.

use std::collections::BTreeMap;
use std::mem;

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::schema::{Property, Tile, Tileset};
use crate::formats::json::list_or_object;

impl Tileset {
    /// Moves out the tiles that have properties, animation or other details, by id.
    pub(super) fn take_tiles(&mut self) -> Result<BTreeMap<u32, Tile>, String> {
        let id = |key: String| key.parse().map_err(|_| format!("{key:?} is not a tile id"));
        let mut tiles = BTreeMap::new();
        for (key, tile) in mem::take(&mut self.tiles) {
            let id = key.map_or(Ok(tile.id), id)?;
            tiles.insert(id, Tile { id, ..tile });
        }
        for (key, values) in mem::take(&mut self.tileproperties) {
            let id = id(key)?;
            let tile = tiles.entry(id).or_insert_with(|| Tile { id, ..Tile::default() });
            tile.properties.extend(values.into_iter().map(|(name, value)| untyped(name, value)));
        }
        Ok(tiles)
    }
}

pub(super) fn properties<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Property>, D::Error> {
    let each = list_or_object(deserializer)?.into_iter().map(|(name, value)| match name {
        Some(name) => Ok(untyped(name, value)),
        None => Property::deserialize(value).map_err(de::Error::custom),
    });
    each.collect()
}

fn untyped(name: String, value: Value) -> Property {
    Property { name, value, ..Property::default() }
}
