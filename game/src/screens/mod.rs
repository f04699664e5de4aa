//! Input, the HUD and the menus. They change a run only by playing commands or by rewinding.
//!
//! Start at `play/mod.rs`, which gives the order of a frame.

mod hud;
mod input;
mod menus;
mod play;
#[cfg(test)]
mod tests;
mod theme;

use sprightly::prelude::*;

pub use self::input::aiming::{Aiming, Held};
pub use self::input::selection::Selection;
pub use self::play::run_screen::RunScreen;
pub use self::play::session::Session;
pub use self::play::{Play, Start};
pub use self::theme::Theme;
use crate::locale::strings;
use crate::settings::Settings;

/// The logical screen. It scales by whole numbers to 720p, 1080p, 1440p and 4K.
const SCREEN: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);
const MAP: Rect = Rect::new(0.0, 20.0, 480.0, 304.0);

/// The HUD's layer, which is above all of the board's.
const PANELS: Layer = Layer::new(10);

pub fn app(settings: &Settings) -> App {
    let size = SCREEN.size().as_uvec2();
    App::new(&strings().title)
        .logical_size(size.x, size.y)
        .scaling(settings.scaling())
        .fullscreen(settings.fullscreen)
        .redraw_on_demand(true)
}
