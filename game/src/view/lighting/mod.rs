//! How light looks. The rules decide which tiles are lit, and this folder only shades them.
//!
//! Nothing casts a shadow here, since one that fell on a lit tile would look like a place to hide.
//! Start at `board_lighting.rs`.

pub mod biome_light;
pub mod board_lighting;
pub mod glows;
pub mod lamps;
mod limits;
pub mod night;
