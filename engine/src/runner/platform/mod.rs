//! The system's side of a run. Only this knows winit, gilrs and the clipboard.
//!
//! `window.rs` is the loop. What differs between a desktop and a browser is in `host`, which is one
//! of two folders that export the same names.

pub(super) mod clipboard;
#[cfg(feature = "window")]
mod decor;
#[cfg(feature = "window")]
mod events;
#[cfg(feature = "gamepad")]
mod gamepads;
#[cfg(feature = "window")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
pub(super) mod host;
#[cfg(feature = "window")]
mod pending_redraw;
#[cfg(feature = "window")]
mod presenter;
#[cfg(feature = "window")]
mod surface;
#[cfg(feature = "window")]
mod touch;
#[cfg(feature = "window")]
mod window;
