//! The sprites of the map: floors, walls and what lies on them. Start at `scenery.rs`.

pub mod art;
pub mod autotile;
pub mod ground;
pub mod scenery;
