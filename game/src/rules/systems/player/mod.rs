//! What the thief can do. Start at `actions.rs`, which checks a command and then carries it out.

pub mod actions;
pub mod lantern;
pub mod objectives;
pub mod rewards;
mod strike;
mod tools;
