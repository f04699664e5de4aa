//! Draws the run screen: the board, and the bars and panel round it. Start at `draw` below.

mod bottom_bar;
pub mod bubble;
mod card;
mod examine;
pub mod notices;
mod painter;
mod side_panel;
mod top_bar;

use sprightly::InputDevice;
use sprightly::prelude::*;

pub use self::bottom_bar::button_at;
use self::painter::Painter;
use super::{Held, MAP, PANELS, RunScreen, Theme};
use crate::locale::{fill, strings};
use crate::rules::components::StealsFlames;
use crate::rules::{Item, Kind, LightControl};
use crate::view::palette::{DIM_TEXT, FLAME, INK};
use crate::view::{DrawContext, center};

const TOP_BAR: Rect = Rect::new(0.0, 0.0, 640.0, 20.0);
const SIDE_PANEL: Rect = Rect::new(480.0, 20.0, 158.0, 304.0);
const BOTTOM_BAR: Rect = Rect::new(0.0, 324.0, 640.0, 36.0);
/// The line of hints lies over the board's bottom wall, where nothing ever stands.
const HINT: Rect = Rect::new(4.0, 310.0, 472.0, 15.0);
const OVER_BOARD: Layer = Layer::new(9);

pub fn draw(frame: &mut Frame<'_>, theme: Theme<'_>, screen: &RunScreen, has_menu: bool) {
    let RunScreen { session, selection, bubble, .. } = screen;
    let Theme { art, settings } = theme;
    let context = DrawContext { art, settings, clock: frame.elapsed(), cursor: selection.cursor };
    frame.paint(art.ground, |list| session.board.paint_ground(list, session.dungeon(), Rect::new(0.0,0.0,480.0,304.0), context));
    draw_board(frame.draw_list(), screen, context);
    frame.set_camera(Camera::SCREEN);
    frame.set_layer(PANELS);
    let is_mouse_in_use = !has_menu && frame.input().device() == InputDevice::Mouse;
    let mouse = if is_mouse_in_use { frame.mouse() } else { None };
    let painter = &mut Painter { frame, theme, mouse };
    top_bar::draw(painter, session, selection.preview.as_ref());
    side_panel::draw(painter, screen);
    bottom_bar::draw(painter, session.dungeon(), selection.aiming);
    if !has_menu && session.run().outcome().is_none() {
        let (words, color) = hint(painter.frame.input(), theme, screen);
        let text = theme.small(&words).color(color).outline(INK, 0.7);
        painter.write(HINT, text.align(Align::Center));
    }
    if let Some(bubble) = bubble {
        bubble.draw(frame.draw_list());
    }
}

fn draw_board(list: &mut DrawList, screen: &RunScreen, context: DrawContext<'_>) {
    let RunScreen { session, selection, travel, .. } = screen;
    let marks = &context.art.marks;
    list.push_clip(MAP);
    list.set_camera(Camera::with_top_left(session.board.shake(context.settings) - MAP.min));
    session.board.draw(list, session.dungeon(), context);
    if let Some(preview) = &selection.preview {
        preview.draw(list, session.visible(), context);
    }
    list.set_layer(OVER_BOARD);
    // The preview shows the route's first step, and the cursor shows its last.
    if let [_, between @ .., _] = travel.route.as_slice() {
        between.iter().for_each(|&it| list.draw(Sprite::new(marks.path, center(it)).opacity(0.7)));
    }
    let aim = selection.aiming.map(|aiming| (marks.aim, aiming.target));
    if let Some((image, tile)) = aim.or(selection.cursor.map(|tile| (marks.cursor, tile))) {
        context.with_signal_colors(list, |list| list.draw(Sprite::new(image, center(tile))));
    }
    list.pop_clip();
}

/// Returns the hint line: the watched bot's name, a refusal, or the controls that apply now.
fn hint(input: &Input, theme: Theme<'_>, screen: &RunScreen) -> (String, Color) {
    let RunScreen { session, selection, bot, .. } = screen;
    let (strings, words, colors) = (strings(), &strings().prompts, theme.colors());
    let is_mouse = input.device() == InputDevice::Mouse;
    let refusal = selection.preview.as_ref().and_then(|preview| preview.refusal);
    let (template, name, color) = match (bot, selection.aiming, refusal, &session.message) {
        (Some(bot), ..) => (&*strings.bars.watching, bot.kind.name(), colors.safe),
        (_, Some(_), Some(refusal), _) => (strings.refusal(refusal), "", colors.attack),
        (_, Some(aiming), ..) => {
            let (dungeon, plain) = (session.dungeon(), [&words.aim, &words.aim_mouse]);
            let can_steal =
                dungeon.has::<StealsFlames>(dungeon.thief()) && !dungeon.progress().is_carrying;
            let (templates, name) = match aiming.held {
                Held::Charge => (plain, &*strings.kind(Kind::CHARGE).name),
                Held::Tool(tool) => (plain, &*strings.item(Item::Tool(tool)).name),
                Held::Light(LightControl::Throw { in_hand: 0, .. }) if can_steal => {
                    ([&words.aim_steal, &words.aim_steal_mouse], "")
                }
                Held::Light(_) if can_steal => ([&words.aim_flame, &words.aim_flame_mouse], ""),
                Held::Light(LightControl::Throw { kind, .. }) => (plain, &*strings.kind(kind).name),
                Held::Light(_) => ([&words.aim_beam, &words.aim_beam_mouse], ""),
            };
            (&**templates[usize::from(is_mouse)], name, colors.safe)
        }
        (.., Some((message, _))) => return (message.clone(), FLAME),
        _ if is_mouse => (&*words.mouse, "", DIM_TEXT),
        _ if selection.examined.is_some() => (&*words.looking, "", colors.safe),
        _ if input.device() == InputDevice::Gamepad => (&*words.pad, "", DIM_TEXT),
        _ => (&*words.keys, "", DIM_TEXT),
    };
    // The name is filled in last, so that braces inside it are not read as a prompt.
    (fill(&theme.with_prompts(input, template), name, "").to_string(), color)
}
