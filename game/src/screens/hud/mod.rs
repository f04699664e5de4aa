//! Draws the run screen: the board, and the bars and panel round it. Start at `draw` below.

mod board_view;
mod boss;
mod bottom_bar;
mod card;
mod creature_list;
pub mod examine;
mod hint;
mod markers;
pub mod notices;
mod overview;
mod painter;
mod side_panel;
mod top_bar;

use std::mem;

use sprightly::prelude::*;

use self::painter::Painter;
use super::layout::Layout;
use super::{PANELS, RunScreen, Theme};
use crate::view::palette::{INK, PANEL};

/// `menu` is `Some` if a menu is open, with the width that it takes at the right of the screen.
pub fn draw(frame: &mut Frame<'_>, theme: Theme<'_>, screen: &mut RunScreen, menu: Option<f32>) {
    let layout = Layout::of(frame.screen());
    // The bars and the panel are left as the background. Filling them would take a tenth of a frame
    // on a software driver.
    frame.set_background(PANEL);
    board_view::move_camera(frame, theme, screen, layout, menu.unwrap_or(0.0));
    board_view::draw(frame, theme, screen, layout);
    frame.set_camera(Camera::SCREEN);
    frame.set_layer(PANELS);
    frame.draw(layout.map.grown(1.0).outlined(INK, 1.0));
    let mut hotspots = mem::take(&mut screen.hotspots);
    hotspots.clear();
    let selection = &screen.selection;
    let mut painter = Painter {
        frame,
        theme,
        layout,
        hotspots,
        pointed: selection.pointed,
        cursor: selection.cursor,
    };
    top_bar::draw(&mut painter, screen);
    side_panel::draw(&mut painter, screen);
    bottom_bar::draw(&mut painter, screen);
    let mut shows_tip = false;
    if menu.is_none() {
        markers::draw(&mut painter, screen);
        boss::draw_entrance(&mut painter, &screen.session);
        shows_tip = hint::draw(&mut painter, screen);
    }
    screen.hotspots = painter.hotspots;
    screen.tips.is_in_view = shows_tip;
}
