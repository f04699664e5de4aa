//! What differs between a desktop and a browser. Their two folders export the same names.

mod background;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

use std::io::{self, ErrorKind};

pub use self::background::Background;
#[cfg(not(target_family = "wasm"))]
pub use self::desktop::*;
#[cfg(target_family = "wasm")]
pub use self::web::*;

/// A browser has no threads, cannot draw off screen, and has no need of a Quit button.
pub const IS_WEB: bool = cfg!(target_family = "wasm");

/// A file that the player has handed to the game.
pub struct OfferedFile {
    pub name: String,
    pub bytes: io::Result<Vec<u8>>,
}

/// Turns the error for a file that is not there into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}
