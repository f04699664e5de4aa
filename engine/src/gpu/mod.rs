//! Turns draw lists into render passes. Apart from a window's surface, only this uses wgpu.
//!
//! Start at `renderer.rs`. It gives each list to `list_renderer.rs`, which uploads it through the
//! `stages` and prepares the calls that `draw_call.rs` then records.

mod atlas_texture;
mod canvas;
pub(crate) mod device;
mod draw_call;
mod embedded;
mod encoder;
mod list_renderer;
mod pipeline;
mod read_back;
pub(crate) mod renderer;
mod resources;
mod stages;
mod stats;
mod stream_buffer;
mod table_copy;
mod target_renderer;
mod timer;

pub use self::canvas::Canvas;
pub use self::embedded::{Embedded, HostPass};
pub use self::stats::Stats;
