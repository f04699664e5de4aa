//! The board's geometry: tiles, sets of tiles, terrain, sight and walking. Start at `tile.rs`.

mod map;
pub mod sight;
mod text;
mod tile;
mod tiles;
pub mod walk;

pub use self::map::{Fixture, Map, Prop, Slant, Terrain};
pub use self::tile::{Direction, Offset, Tile};
pub use self::tiles::{HEIGHT, Tiles, WIDTH};
