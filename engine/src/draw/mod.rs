//! What to draw, as plain data, and the order to draw it in. Nothing here touches the GPU.
//!
//! Start at `list.rs`, which games append to, and then `plan.rs`, which sorts and batches a list.

pub(crate) mod instance;
pub(crate) mod light;
pub(crate) mod list;
mod nine_slice;
pub(crate) mod plan;
pub(crate) mod retained;
pub(crate) mod shader;
mod shapes;
mod sort;
mod sprite;
pub(crate) mod target;
pub(crate) mod text_layout;

pub use self::light::lighting::{Light, LightMask, Lighting};
pub use self::light::shadows::Shadows;
pub use self::list::{DrawList, Drawable, Layer};
pub use self::nine_slice::{Borders, NineSlice, PlacedSlice};
pub use self::retained::Retained;
pub use self::shader::material::{Material, Shader, Uniform};
pub use self::shapes::Outline;
pub use self::sprite::{Blend, Sampling, Sprite};
pub use self::target::Target;
