//! Tile maps, to query and to draw. Nothing here knows a file format.
//!
//! A format reads a file into the plain structs of `data.rs`, and `build.rs` makes a map of them.

mod batches;
mod build;
pub(crate) mod data;
pub(crate) mod geometry;
mod layer;
mod map;
mod object;
mod placement;
mod properties;
pub(crate) mod tile;
mod y_sorted;

pub use self::layer::{MapLayer, MapTile};
pub use self::map::TileMap;
pub use self::object::{MapObject, MapShape};
pub use self::properties::{Properties, Property};
pub use self::tile::Flips;
