//! Tiled maps. XML is converted to the shape of Tiled's JSON, so one reader serves both.
//!
//! The `tiled` crate is not used: it reads no JSON, and loses the rotation of hexagonal tiles.

mod cells;
mod gid;
mod legacy;
mod map;
mod object;
mod project;
mod properties;
mod schema;
mod sources;
mod terrain;
mod tileset;
mod world;
mod xml;

use std::path::Path;

use glam::Vec2;

use self::sources::Sources;
use self::tileset::SharedTileset;
use super::{ReadFile, StoreImage};
use crate::tilemap::data::MapData;

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    files: &mut dyn ReadFile,
    images: &mut dyn StoreImage,
) -> Result<MapData, String> {
    let mut sources = Sources::new(path, files, images);
    let map = map::read(path, schema::parse(bytes, "map")?, Vec2::ZERO, &mut sources)?;
    Ok(finish(map, &mut sources))
}

/// Its maps share their tilesets, and one set of limits.
pub(super) fn read_world(
    path: &Path,
    bytes: &[u8],
    files: &mut dyn ReadFile,
    images: &mut dyn StoreImage,
) -> Result<Vec<MapData>, String> {
    let places = world::read(path, bytes, files)?;
    let (mut sources, mut maps) = (Sources::new(path, files, images), Vec::new());
    for (path, origin) in places {
        let bytes = sources.files.read(&path).map_err(|cause| cause.to_string())?;
        sources.start_map(&path, bytes.len())?;
        let file = schema::parse(&bytes, "map");
        let map = file.and_then(|file| map::read(&path, file, origin, &mut sources));
        maps.push(map.map_err(|cause| format!("{}: {cause}", path.display()))?);
    }
    Ok(maps.into_iter().map(|map| finish(map, &mut sources)).collect())
}

/// This comes last, so that tiles that nothing uses cannot take a map past a limit.
fn finish((map, tilesets): (MapData, Vec<SharedTileset>), sources: &mut Sources<'_>) -> MapData {
    let tilesets = tilesets.iter().map(|tileset| tileset.borrow_mut().finish(sources)).collect();
    MapData { tilesets, ..map }
}
