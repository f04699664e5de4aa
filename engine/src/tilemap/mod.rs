//! Tile maps, to query and to draw.

pub(crate) mod batches;
pub(crate) mod geometry;
mod layer;
pub(crate) mod map;
mod object;
pub(crate) mod placement;
pub(crate) mod properties;

pub use self::layer::{MapLayer, MapTile};
pub use self::map::TileMap;
pub use self::object::{MapObject, MapShape};
pub use self::properties::{Properties, Property};
