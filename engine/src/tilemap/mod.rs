//! Tile maps, to query, draw, edit and collide with. Nothing here knows a file format.
//!
//! A format reads a file into the plain structs of `data.rs`, and `build.rs` makes a map of them.

mod build;
pub(crate) mod cell_grid;
pub(crate) mod data;
mod drawing;
mod edit;
pub(crate) mod geometry;
mod layer;
mod map;
mod map_tile;
pub(crate) mod object;
mod palette;
pub(crate) mod placement;
mod properties;
mod solids;
mod stacks;
pub(crate) mod terrain;
pub(crate) mod tile;
mod tileset;
mod world;

pub use self::edit::{MapEdits, MapLayerMut, NewObject};
pub use self::layer::MapLayer;
pub use self::map::TileMap;
pub use self::map_tile::MapTile;
pub use self::object::{MapObject, MapShape};
pub use self::properties::{Properties, Property};
pub use self::solids::{Body, CellShape, Contacts, Solids};
pub use self::terrain::{Terrain, TerrainLayout};
pub use self::tile::{Flips, Tile};
pub use self::tileset::Tileset;
pub use self::world::MapWorld;
