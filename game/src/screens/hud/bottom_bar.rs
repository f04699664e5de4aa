//! The lantern, the tools, the charges and the other actions, as buttons.

use sprightly::InputDevice;
use sprightly::prelude::*;

use super::BOTTOM_BAR;
use super::painter::Painter;
use crate::content::content;
use crate::locale::fill;
use crate::rules::Item;
use crate::screens::play::run_screen::RunScreen;
use crate::settings::{Action, Settings};
use crate::view::palette::{DIM_TEXT, FLAME, NIGHT, RIM};

/// Each with its share of the bar's width.
const WIDE: [(Action, f32); 5] = [
    (Action::Shutter, 124.0),
    (Action::Slot(0), 90.0),
    (Action::Slot(1), 90.0),
    (Action::Slot(2), 90.0),
    (Action::Charge, 90.0),
];
/// In the order of the bar's icons.
const NARROW: [Action; 5] =
    [Action::Wait, Action::Travel, Action::Rewind, Action::Log, Action::Menu];
const NARROW_WIDTH: f32 = 30.0;
const GAP: f32 = 2.0;

fn buttons(settings: &Settings) -> impl Iterator<Item = (Action, Rect)> {
    let narrow = NARROW.into_iter().filter(|action| settings.assist || *action != Action::Rewind);
    let all = WIDE.into_iter().chain(narrow.map(|action| (action, NARROW_WIDTH)));
    let stretch = (BOTTOM_BAR.size().x - GAP) / all.clone().map(|(_, width)| width).sum::<f32>();
    all.scan(GAP, move |left: &mut f32, (action, width)| {
        let start = left.round();
        *left += width * stretch;
        Some((action, Rect::new(start, BOTTOM_BAR.min.y + 3.0, left.round() - start - GAP, 31.0)))
    })
}

pub fn button_at(point: Vec2, settings: &Settings) -> Option<Action> {
    buttons(settings).find(|(_, area)| area.contains(point)).map(|(action, _)| action)
}

pub fn draw(
    painter: &mut Painter<'_, '_>,
    icons: &[Image],
    screen: &RunScreen,
    mouse: Option<Vec2>,
) {
    for (action, area) in buttons(painter.theme.settings) {
        let is_hovered = mouse.is_some_and(|point| area.contains(point));
        painter.draw(area.filled(NIGHT).opacity(if is_hovered { 0.7 } else { 0.35 }));
        if screen.aiming.is_some_and(|aiming| aiming.action == action) {
            painter.draw(area.outlined(painter.theme.signal_colors().safe, 1.0));
        }
        match NARROW.iter().position(|other| *other == action) {
            Some(index) => {
                painter.draw(icons[index].at(area.center().x.round(), area.min.y + 10.0));
                // Cancel opens the menu too, and its key is the one that people try.
                let is_pad = painter.frame.input().device() == InputDevice::Gamepad;
                let visible =
                    if action == Action::Menu && !is_pad { Action::Cancel } else { action };
                painter.keycap(
                    visible,
                    vec2(area.center().x, area.max.y - 1.0),
                    vec2(0.5, 1.0),
                    area.size().x,
                );
            }
            None => draw_wide(painter, screen, action, area),
        }
    }
}

fn draw_wide(painter: &mut Painter<'_, '_>, screen: &RunScreen, action: Action, area: Rect) {
    let (strings, dungeon, theme) = (&content().strings, screen.run().dungeon(), painter.theme);
    let (words, kit, icons) = (&strings.bars, dungeon.kit(), &theme.art.icons);
    let charges = fill(&words.charges, "", kit.charges).to_string();
    let (icon, is_ready, upper, lower) = match action {
        Action::Shutter => {
            let is_lit = dungeon.lighting().lit.contains(dungeon.thief().tile);
            let (state, color) = if is_lit { (&words.lit, FLAME) } else { (&words.dark, RIM) };
            let (icon, shutter) = match dungeon.is_shutter_open() {
                true => (icons.lantern_open, &words.lantern_open),
                false => (icons.lantern_shut, &words.lantern_shut),
            };
            (Some(icon), true, theme.heading(state).color(color), &**shutter)
        }
        Action::Slot(index) => match kit.slots[index] {
            Some(slot) => {
                let (item, note) =
                    (Item::Tool(slot.tool), if slot.is_ready { "" } else { &words.spent });
                (
                    Some(theme.art.item(item)),
                    slot.is_ready,
                    theme.body(&strings.item(item).name),
                    note,
                )
            }
            None if kit.offer.is_some() && index == 1 => {
                (None, true, theme.body(&words.choose).color(theme.signal_colors().safe), "")
            }
            None => (None, false, theme.body(&words.empty), ""),
        },
        _ => (Some(icons.charge), kit.charges > 0, theme.body(&charges), ""),
    };
    let left = area.min.x + if icon.is_some() { 22.0 } else { 6.0 };
    if let Some(icon) = icon {
        painter.draw(icon.at(area.min.x + 11.0, area.min.y + 15.0).opacity(if is_ready {
            1.0
        } else {
            0.3
        }));
    }
    let row =
        |top: f32, height: f32, right: f32| Rect::new(left, area.min.y + top, right - left, height);
    painter.write(
        row(0.0, 18.0, area.max.x - 2.0),
        if is_ready { upper } else { upper.color(DIM_TEXT) },
    );
    let cap = if is_ready {
        painter.keycap(action, area.max - 1.0, Vec2::ONE, area.size().x * 0.45)
    } else {
        0.0
    };
    painter.write(row(16.0, 15.0, area.max.x - cap - 2.0), theme.small(lower).color(DIM_TEXT));
}
