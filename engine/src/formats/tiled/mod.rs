//! Tiled maps. XML is converted to the shape of Tiled's JSON, so one reader serves both.
//!
//! The `tiled` crate is not used: it reads no JSON, and loses the rotation of hexagonal tiles.

mod budget;
mod cells;
mod legacy;
mod map;
mod object;
mod project;
mod properties;
mod schema;
mod sources;
mod tileset;
mod xml;

use std::path::Path;

use self::sources::Sources;
use super::{ReadFile, StoreImage};
use crate::tilemap::data::MapData;

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    files: &mut dyn ReadFile,
    images: &mut dyn StoreImage,
) -> Result<MapData, String> {
    map::read(path, schema::parse(bytes, "map")?, Sources::new(path, files, images))
}
