//! Light and hazards. Start at `light.rs`, since most other rules ask which tiles are lit.

pub mod blasts;
pub mod fire;
pub mod light;
pub mod tide;
