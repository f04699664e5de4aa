//! How light looks. The rules decide which tiles are lit, and this folder only shades them.
//!
//! Start at `board_lighting.rs`.

pub mod board_lighting;
pub mod lamps;
mod limits;
pub mod shadows;
