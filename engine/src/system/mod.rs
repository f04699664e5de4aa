//! The clock, chance and files, which a desktop and a browser each provide under the same names.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
pub(crate) mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::desktop::*;
#[cfg(target_family = "wasm")]
pub(crate) use self::web::*;

/// A browser has no threads, and nothing in it can wait.
pub(crate) const IS_WEB: bool = cfg!(target_family = "wasm");
