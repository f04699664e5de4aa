//! The operating system's side of a run. Only this knows winit, gilrs and the clipboard.

#[cfg(feature = "window")]
mod alarm;
pub(super) mod clipboard;
#[cfg(feature = "window")]
mod decor;
#[cfg(feature = "window")]
mod events;
#[cfg(feature = "window")]
mod frame_cap;
#[cfg(feature = "gamepad")]
mod gamepads;
#[cfg(all(feature = "window", target_os = "linux"))]
mod input_pause;
#[cfg(all(feature = "window", target_os = "linux"))]
mod key_labels;
#[cfg(feature = "window")]
mod opening;
#[cfg(feature = "window")]
mod pending_redraw;
#[cfg(feature = "window")]
mod presenter;
#[cfg(feature = "window")]
mod shutdown;
#[cfg(feature = "window")]
mod surface;
#[cfg(feature = "window")]
pub(super) mod window;
