//! The rules: integer-only, deterministic, and unaware of the engine.
//!
//! A [`Run`] changes only by a [`Command`]. Each one that is accepted resolves a whole turn at
//! once, and leaves [`Event`]s for the view to replay at its own pace.

mod combat;
mod command;
mod components;
mod creatures;
mod event;
mod generate;
mod map;
mod path;
mod player;
mod run;
#[cfg(test)]
mod tests;
mod tile;

pub use self::command::{Command, Refusal};
pub use self::event::{Actor, Event};
pub use self::map::{Map, Prop, Terrain};
pub use self::run::{Body, Outcome, Run};
pub use self::tile::{Direction, Tile};
