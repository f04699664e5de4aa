//! The data of one floor, which is an ECS world, and how it is spawned, saved and validated.
//!
//! Start at `components.rs`. Systems read and change the world through `access.rs`.

pub mod access;
pub mod components;
pub mod items;
pub mod kind;
pub mod kit;
pub mod level;
pub mod named;
pub mod resources;
pub mod setup;
pub mod snapshot;
pub mod spawn;
pub mod templates;
mod traits;
pub mod validate;
