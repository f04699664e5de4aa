//! Tiled maps. XML is turned into the shape of Tiled's JSON, so one reader serves both.
//!
//! The `tiled` crate is not used because it reads no JSON, and loses the turn of hexagonal tiles.

mod budget;
mod build;
mod cells;
mod drawing;
mod encoding;
mod format;
mod geometry;
mod images;
mod layer;
mod legacy;
mod map;
mod object;
mod placement;
mod properties;
mod tileset;
mod xml;

use std::path::Path;

use foldhash::HashMap;

use self::budget::Budget;
pub use self::cells::Flips;
pub(crate) use self::images::MapImages;
pub use self::layer::{MapLayer, MapTile};
pub use self::map::TileMap;
pub use self::object::{MapObject, MapShape};
pub use self::properties::{Properties, Property};
use self::tileset::Sources;
use super::loading::Reader;
use crate::Error;
use crate::basics::atlas::Atlas;
use crate::basics::live::Live;

/// Loads a map, as the next version of `previous` if there is one.
pub(crate) fn load(
    path: &Path,
    reader: &mut Reader<'_>,
    atlas: &mut Atlas,
    images: &mut MapImages,
    previous: Option<&TileMap>,
) -> Result<TileMap, Error> {
    let bytes = reader.read(path)?;
    let replaceable = previous.map_or(&[][..], TileMap::images);
    let mut sources = Sources {
        reader,
        atlas,
        images,
        replaceable,
        held: Vec::new(),
        budget: Budget::default(),
        pictures: HashMap::default(),
        tilesets: HashMap::default(),
    };
    let built = format::parse(&bytes, "map").and_then(|map| build::map(path, map, &mut sources));
    let held = sources.held;
    let mut contents = built.map_err(|cause| {
        images.release(atlas, &held);
        Error::bad_asset(path.display(), cause)
    })?;
    contents.images = held;
    let Some(previous) = previous else { return Ok(TileMap(Live::new(contents))) };
    images.release(atlas, replaceable);
    previous.layers().iter().for_each(|layer| layer.drawing.discard());
    Ok(TileMap(previous.0.supersede(contents)))
}
