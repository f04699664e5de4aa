//! What to draw, as plain data, and the order to draw it in. Nothing here touches the GPU.
//!
//! Start at `list.rs`, which games append to, and then `plan.rs`, which sorts a list for
//! `batcher.rs` to merge into draw calls.

pub(crate) mod art_grid;
pub(crate) mod batch;
pub(crate) mod batcher;
pub(crate) mod instance;
mod instance_buffer;
pub(crate) mod layer;
pub(crate) mod light;
pub(crate) mod list;
mod nine_slice;
#[cfg(feature = "parallel")]
pub(crate) mod parallel;
pub(crate) mod plan;
pub(crate) mod retained;
pub(crate) mod shader;
mod shapes;
mod sort;
mod sprite;
pub(crate) mod sprite_kinds;
pub(crate) mod stream;
pub(crate) mod swarm_data;
pub(crate) mod target;
pub(crate) mod text_layout;
mod text_sprites;

pub use self::layer::Layer;
pub use self::light::lighting::{Light, LightMask, Lighting};
pub use self::light::shadows::Shadows;
pub use self::list::{DrawList, Drawable};
pub use self::nine_slice::{Borders, NineSlice, PlacedSlice};
pub use self::retained::Retained;
pub use self::shader::material::{Material, Shader, Uniform};
pub use self::shapes::Outline;
pub use self::sprite::{Blend, Sampling, Sprite};
pub use self::target::Target;
