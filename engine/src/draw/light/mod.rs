//! Lights and shadows. `gpu/stages/light.rs` renders the light maps that are planned here.

pub(crate) mod lighting;
pub(crate) mod lit_area;
pub(crate) mod placing;
pub(crate) mod plan;
pub(crate) mod shadows;
