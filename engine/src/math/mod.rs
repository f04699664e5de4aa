//! Plain values and arithmetic: colours, blend modes, rectangles, cameras, viewports and collision.

mod blend;
mod camera;
pub mod collision;
pub(crate) mod color;
mod follow;
pub(crate) mod projection;
mod rect;
pub(crate) mod rect_grid;
pub(crate) mod time;
pub(crate) mod viewport;

pub use self::blend::Blend;
pub use self::camera::Camera;
pub use self::color::Color;
pub use self::follow::Follow;
pub use self::rect::Rect;
pub use self::viewport::{Scaling, Viewport};
