//! The board in its frame of bars and panels.

mod bottom_bar;
pub mod bubble;
mod examine;
mod log;
pub mod notices;
mod painter;
mod side_panel;
mod top_bar;

use sprightly::InputDevice;
use sprightly::prelude::*;

pub use self::bottom_bar::button_at;
use self::examine::Card;
use self::painter::Painter;
#[cfg(test)]
pub use self::painter::SMALLEST;
use super::play::run_screen::RunScreen;
use super::theme::Theme;
use super::{MAP, PANELS};
use crate::content::content;
use crate::locale::fill;
use crate::rules::{Item, Tile};
use crate::view::palette::{DIM_TEXT, FLAME, INK};
use crate::view::{Art, center};

const TOP_BAR: Rect = Rect::new(0.0, 0.0, 640.0, 20.0);
const SIDE_PANEL: Rect = Rect::new(480.0, 20.0, 158.0, 304.0);
const BOTTOM_BAR: Rect = Rect::new(0.0, 324.0, 640.0, 36.0);
/// The board's bottom wall, where nothing ever stands.
const HINT: Rect = Rect::new(4.0, 310.0, 472.0, 15.0);
const OVER_BOARD: Layer = Layer::new(9);

/// The sprites that only the bars use.
pub struct Hud {
    path: Image,
    /// Wait, travel, rewind, log and menu.
    icons: Vec<Image>,
}

impl Hud {
    pub fn load(art: &Art) -> Result<Self, Error> {
        let names = ["icon.wait", "icon.explore", "icon.rewind", "icon.log", "icon.menu"];
        let icons = names.into_iter().map(|name| art.sheet.frame(name));
        Ok(Self { path: art.sheet.frame("mark.path")?, icons: icons.collect::<Result<_, _>>()? })
    }

    /// `is_live` is false under a menu. `watching` names the bot that is playing.
    pub fn draw(
        &self,
        frame: &mut Frame<'_>,
        theme: Theme<'_>,
        screen: &RunScreen,
        cursor: Option<Tile>,
        (is_live, watching): (bool, Option<&str>),
    ) {
        self.draw_board(frame, theme, screen, cursor);
        frame.set_camera(Camera::SCREEN);
        frame.set_layer(PANELS);
        let mouse =
            frame.mouse().filter(|_| is_live && frame.input().device() == InputDevice::Mouse);
        let painter = &mut Painter { frame, theme };
        top_bar::draw(painter, screen);
        side_panel::draw(painter, screen, cursor, Card::choose(theme, screen, mouse, cursor));
        bottom_bar::draw(painter, &self.icons, screen, mouse);
        if is_live && screen.run().outcome().is_none() {
            let (words, color) = hint(painter, screen, watching);
            painter.write(
                HINT,
                theme.small(&words).color(color).outline(INK, 0.7).align(Align::Center),
            );
        }
    }

    fn draw_board(
        &self,
        frame: &mut Frame<'_>,
        theme: Theme<'_>,
        screen: &RunScreen,
        cursor: Option<Tile>,
    ) {
        let (art, accessibility, clock) = (theme.art, theme.accessibility(), frame.elapsed());
        let (list, board) = (frame.draw_list(), &screen.board);
        list.push_clip(MAP);
        list.set_camera(Camera::with_top_left(board.shake(accessibility) - MAP.min));
        board.draw(list, screen.run().dungeon(), art, clock, cursor, accessibility);
        screen
            .preview
            .iter()
            .for_each(|preview| preview.draw(list, art, &board.visible, accessibility));
        list.set_layer(OVER_BOARD);
        let between = screen.route().get(1..screen.route().len().saturating_sub(1));
        for &tile in between.unwrap_or_default() {
            list.draw(Sprite::new(self.path, center(tile)).opacity(0.7));
        }
        let aim = screen.aiming.map(|aiming| (art.marks.aim, aiming.target));
        if let Some((image, tile)) = aim.or(cursor.map(|tile| (art.marks.cursor, tile))) {
            art.draw_signal(list, Sprite::new(image, center(tile)), accessibility);
        }
        list.pop_clip();
    }
}

/// What the player most needs to know of the controls just now.
fn hint(painter: &Painter<'_, '_>, screen: &RunScreen, watching: Option<&str>) -> (String, Color) {
    let (strings, input, signals) =
        (&content().strings, painter.frame.input(), painter.theme.signal_colors());
    let (words, is_mouse) = (&strings.prompts, input.device() == InputDevice::Mouse);
    let refusal = screen.preview.as_ref().and_then(|preview| preview.refusal);
    let (template, name, color): (&str, _, _) =
        match (watching, screen.aiming, refusal, &screen.remark) {
            (Some(bot), ..) => (&strings.bars.watching, bot, signals.safe),
            (_, Some(_), Some(refusal), _) => (refusal.message(), "", signals.attack),
            (_, Some(aiming), ..) => {
                let charge = content().bestiary.named.charge.words();
                let name = &*aiming.tool.map_or(charge, |tool| strings.item(Item::Tool(tool))).name;
                (if is_mouse { &words.aim_mouse } else { &words.aim }, name, signals.safe)
            }
            (.., Some((remark, _))) => return (remark.clone(), FLAME),
            _ if is_mouse => (&words.mouse, "", DIM_TEXT),
            _ if screen.examined.is_some() => (&words.looking, "", signals.safe),
            _ if input.device() == InputDevice::Gamepad => (&words.pad, "", DIM_TEXT),
            _ => (&words.keys, "", DIM_TEXT),
        };
    // The name goes in last, so that nothing in it is taken for a prompt.
    (fill(&painter.theme.with_prompts(input, template), name, "").to_string(), color)
}
