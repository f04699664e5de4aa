//! The names that nearly every system uses.

pub use sprightly_ecs::{Entity, World};

pub use super::components::*;
pub use super::world::access::Access;
pub use super::world::resources::*;
pub use super::{
    Actor, Cause, Command, Direction, Event, Fixture, Gait, Hunter, Item, Kind, Kit, Level, Map,
    Objective, Offset, Refusal, Relic, Terrain, Tile, Tiles,
};
