//! Turns the player's input into commands.
//!
//! Start at `reader.rs`, which turns button events into actions. `controller.rs` acts on them.

pub mod aiming;
pub mod controller;
pub mod danger_check;
pub mod reader;
pub mod selection;
pub mod travel;
