//! Input, the HUD and the menus. They change a run only by playing commands or by rewinding.
//!
//! Start at `play/mod.rs`, which gives the order of a frame.

mod hud;
mod input;
mod layout;
mod menus;
mod play;
mod review;
#[cfg(test)]
mod tests;
mod theme;

use sprightly::prelude::*;

pub use self::input::aiming::{Aiming, Held};
pub use self::input::selection::{Selection, Topic};
pub use self::play::run_screen::RunScreen;
pub use self::play::session::Session;
pub use self::play::{Play, Start};
pub use self::theme::Theme;
use crate::locale::strings;
use crate::settings::Settings;

/// The HUD's layer, which is above all of the board's.
const PANELS: Layer = Layer::new(10);

pub fn app(settings: &Settings) -> App {
    let size = layout::MIN_SCREEN.as_uvec2();
    App::new(&strings().title)
        .logical_size(size.x, size.y)
        .scaling(Scaling::Expand)
        .fullscreen(settings.fullscreen)
        .redraw_on_demand(true)
}
