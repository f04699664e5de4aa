//! What to draw, as plain data, and the order to draw it in. Nothing here touches the GPU.

pub(crate) mod instance;
pub(crate) mod light;
pub(crate) mod light_plan;
pub(crate) mod list;
pub(crate) mod material;
pub(crate) mod nine_slice;
pub(crate) mod plan;
pub(crate) mod program;
pub(crate) mod retained;
mod shader_growth;
mod shader_limits;
pub(crate) mod shadows;
pub(crate) mod shapes;
mod sort;
pub(crate) mod sprite;
pub(crate) mod text;
pub(crate) mod text_layout;
