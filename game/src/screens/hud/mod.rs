//! The board in its frame of bars and panels.

mod bottom_bar;
pub mod bubble;
mod examine;
mod log;
pub mod notices;
mod side_panel;
mod text_fit;
mod top_bar;

use sprightly::InputDevice;
use sprightly::prelude::*;

pub use self::bottom_bar::button_at;
use self::examine::Card;
use self::text_fit::Pen;
#[cfg(test)]
pub use self::text_fit::SMALLEST;
use super::play::run_screen::Attempt;
use super::theme::Look;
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
        look: Look<'_>,
        attempt: &Attempt,
        cursor: Option<Tile>,
        (is_live, watching): (bool, Option<&str>),
    ) {
        self.draw_board(frame, look, attempt, cursor);
        frame.set_camera(Camera::SCREEN);
        frame.set_layer(PANELS);
        let mouse =
            frame.mouse().filter(|_| is_live && frame.input().device() == InputDevice::Mouse);
        let pen = &mut Pen { frame, look };
        top_bar::draw(pen, attempt);
        side_panel::draw(pen, attempt, cursor, Card::choose(look, attempt, mouse, cursor));
        bottom_bar::draw(pen, &self.icons, attempt, mouse);
        if is_live && attempt.run().outcome().is_none() {
            let (words, color) = hint(pen, attempt, watching);
            pen.write(HINT, look.small(&words).color(color).outline(INK, 0.7).align(Align::Center));
        }
    }

    fn draw_board(
        &self,
        frame: &mut Frame<'_>,
        look: Look<'_>,
        attempt: &Attempt,
        cursor: Option<Tile>,
    ) {
        let (art, comfort, clock) = (look.art, look.comfort(), frame.elapsed());
        let (list, board) = (frame.draw_list(), &attempt.board);
        list.push_clip(MAP);
        list.set_camera(Camera::with_top_left(board.shake(comfort) - MAP.min));
        board.draw(list, attempt.run().dungeon(), art, clock, cursor, comfort);
        attempt.preview.iter().for_each(|preview| preview.draw(list, art, &board.shown, comfort));
        list.set_layer(OVER_BOARD);
        let between = attempt.route().get(1..attempt.route().len().saturating_sub(1));
        for &tile in between.unwrap_or_default() {
            list.draw(Sprite::new(self.path, center(tile)).opacity(0.7));
        }
        let aim = attempt.aiming.map(|aiming| (art.marks.aim, aiming.target));
        if let Some((image, tile)) = aim.or(cursor.map(|tile| (art.marks.cursor, tile))) {
            art.draw_signal(list, Sprite::new(image, center(tile)), comfort);
        }
        list.pop_clip();
    }
}

/// What the player most needs to know of the controls just now.
fn hint(pen: &Pen<'_, '_>, attempt: &Attempt, watching: Option<&str>) -> (String, Color) {
    let (strings, input, signals) = (&content().strings, pen.frame.input(), pen.look.signals());
    let (words, is_mouse) = (&strings.prompts, input.device() == InputDevice::Mouse);
    let refusal = attempt.preview.as_ref().and_then(|preview| preview.refusal);
    let (template, name, color): (&str, _, _) =
        match (watching, attempt.aiming, refusal, &attempt.remark) {
            (Some(bot), ..) => (&strings.bars.watching, bot, signals.safe),
            (_, Some(_), Some(refusal), _) => (refusal.message(), "", signals.attack),
            (_, Some(aiming), ..) => {
                let charge = content().bestiary.named.charge.words();
                let name = &*aiming.tool.map_or(charge, |tool| strings.item(Item::Tool(tool))).name;
                (if is_mouse { &words.aim_mouse } else { &words.aim }, name, signals.safe)
            }
            (.., Some((remark, _))) => return (remark.clone(), FLAME),
            _ if is_mouse => (&words.mouse, "", DIM_TEXT),
            _ if attempt.examined.is_some() => (&words.looking, "", signals.safe),
            _ if input.device() == InputDevice::Gamepad => (&words.pad, "", DIM_TEXT),
            _ => (&words.keys, "", DIM_TEXT),
        };
    // The name goes in last, so that nothing in it is taken for a prompt.
    (fill(&pen.look.prompted(input, template), name, "").to_string(), color)
}
