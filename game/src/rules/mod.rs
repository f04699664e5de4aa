//! The rules of the game. They use only integers, are deterministic, and never name the engine.
//!
//! A [`Run`] changes only through a [`Command`]. An accepted command resolves at once, and returns
//! [`Event`]s that the view animates afterwards.
//!
//! Start at `run.rs`. `systems/mod.rs` lists what happens in a turn, `world/` holds the data, and
//! `queries.rs` is what the screen and the bots may ask. A creature's behaviour goes in
//! `systems/creatures/`.

mod command;
mod dungeon;
mod event;
mod generate;
mod grid;
mod prelude;
mod queries;
mod run;
mod systems;
mod tally;
#[cfg(test)]
pub mod testing;
mod world;

pub use self::command::{Command, Refusal};
pub use self::dungeon::{Blueprint, Dungeon};
pub use self::event::{Actor, Cause, Event, Gait, Missile};
pub use self::generate::Random;
pub use self::generate::drawing::{AsciiMap, ROOM_WIDTH, SET_PIECE_HEIGHT, symbols};
pub use self::generate::plans::{
    Arena, Biome, FloorTemplate, Layout, ObjectivePlan, Role, Scatter, Twist,
};
pub use self::grid::sight::MAX_RADIUS;
pub use self::grid::walk::Distances;
pub use self::grid::{
    Direction, Fixture, HEIGHT, Map, Offset, Prop, Slant, Terrain, Tile, Tiles, WIDTH,
};
pub use self::queries::{Body, WeaponOrder};
pub use self::run::{LAST_FLOOR, Outcome, Run};
pub use self::systems::combat::threats::{DARK_DAMAGE, Threat};
pub use self::systems::player::lantern::LightControl;
pub use self::systems::player::objectives::{BEACONS_FOR_PRIZE, BEACONS_FOR_STAIR, KINDLING_TURNS};
pub use self::tally::{Deed, Tally};
pub use self::world::components;
pub use self::world::items::{Aim, Item, Offer, Relic, Tool};
pub use self::world::kind::Kind;
pub use self::world::kit::Kit;
pub use self::world::level::{Hunter, Level, Objective, Way};
pub use self::world::resources::Ending;
pub use self::world::setup::{Difficulty, MAX_DIFFICULTY, Setup, Thief};
pub use self::world::templates::{Content, Template, Templates, is_creature_kind};
