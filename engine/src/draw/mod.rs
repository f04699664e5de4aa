//! What to draw, as plain data, and the order to draw it in. Nothing here touches the GPU.
//!
//! Start at `list.rs`, which games append to, and then `plan.rs`, which sorts a list for
//! `batcher.rs` to merge into draw calls.

pub(crate) mod art_grid;
pub(crate) mod batch;
pub(crate) mod batcher;
mod fills;
pub(crate) mod filter;
pub(crate) mod instance;
mod instance_buffer;
pub(crate) mod layer;
pub(crate) mod light;
pub(crate) mod list;
mod list_usage;
mod mask;
mod mask_plan;
mod mesh;
mod nine_slice;
#[cfg(feature = "parallel")]
pub(crate) mod parallel;
pub(crate) mod plan;
pub(crate) mod retained;
pub(crate) mod shader;
pub(crate) mod shape;
mod shape_runs;
mod sort;
mod sort_group;
mod sprite;
pub(crate) mod sprite_kinds;
pub(crate) mod stream;
pub(crate) mod swarm_data;
pub(crate) mod target;
mod text;
pub(crate) mod text_layout;
mod text_sprites;
mod tiling;
mod transform;

pub use self::fills::Outline;
pub use self::layer::Layer;
pub use self::light::lighting::{Light, LightMask, Lighting};
pub use self::light::shadows::Shadows;
pub use self::list::{DrawList, Drawable};
pub use self::mesh::{Mesh, Vertex};
pub use self::nine_slice::{Borders, NineSlice, PlacedSlice};
pub use self::retained::Retained;
pub use self::shader::effect::Effect;
pub use self::shader::material::{Material, Shader, Uniform};
pub use self::shape::{Cap, Gradient, Join, Paint, Shape};
pub use self::sprite::{Sampling, Sprite};
pub use self::target::Target;
pub use self::tiling::Tiling;
