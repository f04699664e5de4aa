//! What surrounds the board: panels, dialogs and controls. They change a run only by commands.

mod aiming;
mod attempt;
mod bottom_bar;
mod controls;
mod dialog;
mod examine;
mod log;
mod offer;
mod play;
mod side_panel;
mod sign;
mod statistics;
#[cfg(test)]
mod tests;
mod top_bar;

use sprightly::prelude::*;

pub use self::play::{Play, Start};
use crate::content::content;
use crate::settings::Settings;
use crate::view::palette::{DIM_TEXT, FLAME, TEXT};

/// It scales by whole numbers to 720p, 1080p, 1440p and 4K.
const SCREEN: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);
const TOP_BAR: Rect = Rect::new(0.0, 0.0, 640.0, 20.0);
const MAP: Rect = Rect::new(0.0, 20.0, 480.0, 304.0);
const SIDE_PANEL: Rect = Rect::new(480.0, 20.0, 160.0, 304.0);
const BOTTOM_BAR: Rect = Rect::new(0.0, 324.0, 640.0, 36.0);
const MARGIN: f32 = 8.0;

/// Over all of the board's layers.
const PANELS: Layer = Layer::new(10);

const BODY: Text<'_> = Text::new("").size(8.0).color(TEXT);
const ASIDE: Text<'_> = BODY.color(DIM_TEXT);
const CAPTION: Text<'_> = BODY.bold().color(FLAME);
const HEADING: Text<'_> = CAPTION.size(11.0);

pub fn app(settings: Settings) -> App {
    let size = SCREEN.size().as_uvec2();
    App::new(&content().strings.title)
        .logical_size(size.x, size.y)
        .scaling(settings.scaling.into())
        .fullscreen(settings.fullscreen)
}

/// Rasterises every character of the game's words before any is needed.
fn prime_glyphs(assets: &mut Assets) {
    let mut characters: Vec<char> = lampthief_assets::STRINGS
        .text
        .chars()
        .chain("0123456789\u{2212}".chars())
        .filter(|letter| !letter.is_whitespace())
        .collect();
    characters.sort_unstable();
    characters.dedup();
    let characters = String::from_iter(characters);
    for style in [BODY, CAPTION, HEADING] {
        assets.prime_glyphs(Text::new(&characters).like(style));
    }
}
