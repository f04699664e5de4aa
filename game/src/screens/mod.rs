//! What surrounds the board: panels, menus and controls. They change a run only by commands.

mod hud;
mod input;
mod menus;
mod play;
#[cfg(test)]
mod tests;
mod theme;

use sprightly::prelude::*;

pub use self::play::{Play, Start};
use crate::locale::strings;
use crate::settings::Settings;

/// It scales by whole numbers to 720p, 1080p, 1440p and 4K.
const SCREEN: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);
const MAP: Rect = Rect::new(0.0, 20.0, 480.0, 304.0);

/// Over all of the board's layers.
const PANELS: Layer = Layer::new(10);

pub fn app(settings: &Settings) -> App {
    let size = SCREEN.size().as_uvec2();
    App::new(&strings().title)
        .logical_size(size.x, size.y)
        .scaling(settings.scaling())
        .fullscreen(settings.fullscreen)
}
