//! The methods of [`Assets`] that load maps.

use std::path::Path;

use super::Assets;
use super::cache::{Asset, Kind};
use crate::error::Error;

impl Assets {
    /// Loads a Tiled map, as XML or JSON, with its tilesets, templates and images.
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<crate::tilemap::TileMap, Error> {
        match self.cache.load(&mut self.atlas, Kind::Map, path.as_ref())? {
            Asset::Map(map) => Ok(map),
            _ => unreachable!("a map was asked for"),
        }
    }

    /// Takes back one load of a map. The last frees those of its images that no other map uses.
    pub fn free_map(&mut self, map: &crate::tilemap::TileMap) {
        self.cache.free_map(&mut self.atlas, map);
    }
}
