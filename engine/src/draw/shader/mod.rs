//! Games' custom shaders: validating their WGSL, and packing their uniforms.

mod limits;
pub(crate) mod material;
pub(crate) mod program;
