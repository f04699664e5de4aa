//! The methods of [`Assets`] that load maps and worlds.

use std::path::Path;

use super::Assets;
use super::cache::{Asset, Kind};
use crate::error::Error;
use crate::tilemap::{MapWorld, TileMap};

impl Assets {
    /// Loads a Tiled map, as XML or JSON, with its tilesets, templates and images, or the first
    /// level of an LDtk project. Loading it again gives it unedited.
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<TileMap, Error> {
        match self.cache.load(&mut self.atlas, Kind::Map, path.as_ref())? {
            Asset::Map(map) => Ok(map),
            _ => unreachable!("a map was asked for"),
        }
    }

    /// Loads every level of an LDtk project, or every map of a Tiled `.world` file. A Tiled map is
    /// a world of one.
    pub fn world(&mut self, path: impl AsRef<Path>) -> Result<MapWorld, Error> {
        match self.cache.load(&mut self.atlas, Kind::World, path.as_ref())? {
            Asset::World(world) => Ok(world),
            _ => unreachable!("a world was asked for"),
        }
    }

    /// Takes back one load of a map. The last frees those of its images that no other map uses.
    pub fn free_map(&mut self, map: &TileMap) {
        self.cache.free_map(&mut self.atlas, map.id(), map.images());
    }

    /// Like [`free_map`](Self::free_map), for all the maps of a world.
    pub fn free_world(&mut self, world: &MapWorld) {
        self.cache.free_map(&mut self.atlas, world.id(), world.images());
    }
}
