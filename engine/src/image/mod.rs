//! Pixels in main memory, decoding of image files, and the atlas that [`Image`] handles point into.

pub(crate) mod atlas;
pub(crate) mod decode;
mod grid;
pub(crate) mod handle;
mod pending;
mod pixels;
pub(crate) mod resample;

pub use self::grid::Grid;
pub use self::handle::Image;
pub use self::pending::PendingPixels;
pub use self::pixels::Pixels;
