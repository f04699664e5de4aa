//! Tiled maps. XML is turned into the shape of Tiled's JSON, so one reader serves both.
//!
//! The `tiled` crate is not used because it reads no JSON, and loses the turn of hexagonal tiles.

mod budget;
pub(crate) mod cells;
mod encoding;
mod legacy;
mod map;
pub(crate) mod schema;
pub(crate) mod tileset;
mod xml;

use std::path::Path;

use foldhash::HashMap;

use self::budget::Budget;
pub use self::cells::Flips;
use self::tileset::Sources;
use crate::assets::files::Reader;
use crate::assets::map_images::MapImages;
use crate::error::Error;
use crate::files::reloadable::Reloadable;
use crate::image::atlas::Atlas;
use crate::tilemap::TileMap;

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
    let built = schema::parse(&bytes, "map").and_then(|map| map::map(path, map, &mut sources));
    let held = sources.held;
    let mut contents = built.map_err(|cause| {
        images.release(atlas, &held);
        Error::bad_asset(path.display(), cause)
    })?;
    contents.images = held;
    let Some(previous) = previous else { return Ok(TileMap(Reloadable::new(contents))) };
    images.release(atlas, replaceable);
    previous.layers().iter().for_each(|layer| layer.drawing.discard());
    Ok(TileMap(previous.0.replace(contents)))
}
