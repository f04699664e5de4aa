//! Turns draw lists into passes. Apart from a window's swap chain, only this talks to the GPU.

mod atlas_texture;
mod canvas;
pub(crate) mod device;
mod embedded;
mod list_renderer;
mod pipeline;
pub(crate) mod renderer;
mod resources;
mod stages;
mod stats;
mod timer;

pub use self::canvas::Canvas;
pub use self::embedded::{Embedded, HostPass};
pub use self::stats::Stats;
