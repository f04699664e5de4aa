//! The window loop and the headless loop. Both drive a game through the same `Session`.

pub(crate) mod app;
pub(crate) mod frame;
pub(crate) mod headless;
mod session;
mod surface;
mod translate;
mod window;
