//! The names that nearly every system uses.

pub use sprightly_ecs::{Entity, World};

pub use super::components::*;
pub use super::world::access::Access;
pub use super::world::resources::*;
pub use super::{
    Actor, Cause, Command, Direction, Event, Gait, Item, Kind, Kit, Map, Offset, Refusal, Relic,
    Terrain, Tile, Tiles,
};
