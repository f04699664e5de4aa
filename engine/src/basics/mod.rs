//! Plain values and arithmetic that every other layer uses.

pub(crate) mod actions;
pub(crate) mod atlas;
pub(crate) mod camera;
pub(crate) mod clock;
pub(crate) mod color;
mod compare;
mod decode;
pub(crate) mod file;
pub(crate) mod frame_count;
pub(crate) mod gamepad;
pub(crate) mod image;
pub(crate) mod input;
#[cfg(feature = "jpeg")]
mod jpeg;
pub(crate) mod key;
pub(crate) mod live;
pub(crate) mod pixels;
pub(crate) mod rect;
pub(crate) mod viewport;
