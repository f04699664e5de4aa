//! The window loop and the headless loop. Both drive a game through the same `Session`.

pub(crate) mod app;
mod clipboard;
pub(crate) mod frame;
#[cfg(feature = "gamepad")]
mod gamepads;
pub(crate) mod headless;
#[cfg(all(feature = "window", target_os = "linux"))]
mod key_labels;
mod pace;
#[cfg(feature = "window")]
mod presenter;
#[cfg(feature = "window")]
mod repaint;
mod session;
#[cfg(feature = "window")]
mod surface;
#[cfg(feature = "window")]
mod translate;
#[cfg(feature = "window")]
mod window;
