//! The rules: integer-only, deterministic, and unaware of the engine.
//!
//! A [`Run`] changes only by a [`Command`]. Each one that is accepted resolves at once, and leaves
//! [`Event`]s for the view to replay at its own pace. `dungeon.rs` lists a turn's systems in order.

mod access;
mod attacks;
mod awareness;
mod blasts;
mod bosses;
mod command;
pub mod components;
mod creatures;
mod dungeon;
mod event;
mod fire;
mod generate;
mod goal;
mod grid;
mod harm;
mod inspect;
mod items;
mod light;
mod marks;
mod motion;
mod order;
mod run;
mod snapshot;
mod soundness;
mod spawn;
mod steering;
mod strike;
#[cfg(test)]
mod tests;
mod thief;
mod threats;
mod tide;
mod tools;

pub use self::access::{Ending, Hunter, Level};
pub use self::command::{Command, Refusal};
pub use self::dungeon::{Blueprint, Dungeon};
pub use self::event::{Actor, Cause, Event, Gait};
pub use self::generate::Random;
pub use self::goal::{BEACONS_FOR_STAIR, KINDLING_TURNS};
pub use self::grid::sight::MAX_RADIUS;
pub use self::grid::walk::Distances;
pub use self::grid::{
    Direction, Fixture, HEIGHT, Map, Offset, Prop, Slant, Terrain, Tile, Tiles, WIDTH,
};
pub use self::inspect::{Body, Routine};
pub use self::items::{Aim, Item, Kit, Offer, Relic, Tool};
pub use self::order::Order;
pub use self::run::{LAST_FLOOR, Outcome, Run};
#[cfg(test)]
pub use self::tests::drawn_run;
pub use self::threats::Threat;
