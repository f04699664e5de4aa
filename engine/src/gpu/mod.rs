//! Turns draw lists into passes. Apart from a window's swap chain, only this talks to the GPU.

mod atlas_texture;
mod buffers;
pub(crate) mod canvas;
pub(crate) mod device;
pub(crate) mod embedded;
#[cfg(test)]
mod layout_tests;
mod light;
mod painter;
mod passes;
pub(crate) mod renderer;
mod shading;
mod sprite;
pub(crate) mod stats;
mod stopwatch;
mod text;
