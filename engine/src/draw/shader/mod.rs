//! Games' custom shaders: validating their WGSL, and packing their uniforms.

pub(crate) mod effect;
mod limits;
pub(crate) mod material;
pub(crate) mod program;
mod ready_made;
pub(crate) mod source;
