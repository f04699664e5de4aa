//! The bottom bar's buttons: the lantern, the tools, the charges and the other actions.

use sprightly::InputDevice;
use sprightly::prelude::*;

use super::painter::Painter;
use crate::locale::strings;
use crate::rules::components::StealsFlames;
use crate::rules::{Dungeon, Item, Kind, LightControl};
use crate::screens::{RunScreen, Topic};
use crate::settings::{Action, Settings};
use crate::view::Icons;
use crate::view::palette::{DIM_TEXT, FLAME, NIGHT, RIM};

/// The buttons from left to right, with their widths before they are stretched to fill the bar.
const BUTTONS: [(Action, f32); 11] = [
    (Action::Shutter, 124.0),
    (Action::Slot(0), 90.0),
    (Action::Slot(1), 90.0),
    (Action::Slot(2), 90.0),
    (Action::Charge, 90.0),
    (Action::Wait, 30.0),
    (Action::Travel, 30.0),
    (Action::WholeFloor, 30.0),
    (Action::Rewind, 30.0),
    (Action::Log, 30.0),
    (Action::Menu, 30.0),
];
const GAP: f32 = 2.0;

fn buttons(bar: Rect, settings: &Settings) -> impl Iterator<Item = (Action, Rect)> {
    let all = BUTTONS.into_iter().filter(|it| settings.assist || it.0 != Action::Rewind);
    let stretch = (bar.size().x - GAP) / all.clone().map(|(_, width)| width).sum::<f32>();
    all.scan(GAP, move |left: &mut f32, (action, width)| {
        let start = left.round();
        *left += width * stretch;
        Some((action, Rect::new(start, bar.min.y + 3.0, left.round() - start - GAP, 31.0)))
    })
}

pub fn draw(painter: &mut Painter<'_, '_>, screen: &RunScreen) {
    let (icons, settings, dungeon) =
        (&painter.theme.art.icons, painter.theme.settings, screen.session.dungeon());
    let taught = screen.tutorial.as_ref().and_then(|tutorial| tutorial.lesson.task(dungeon).1);
    let in_use = screen.selection.aiming.map(|aiming| aiming.action).or(taught);
    for (action, area) in buttons(painter.layout.bottom_bar, settings) {
        let is_on = painter.pointed == Some(Topic::Button(action))
            || action == Action::WholeFloor && settings.whole_floor;
        if is_on {
            painter.draw(area.filled(NIGHT).opacity(0.6));
        }
        painter.draw(area.outlined(NIGHT, 1.0));
        painter.hotspots.push((area, Topic::Button(action)));
        if in_use == Some(action) {
            painter.draw(area.outlined(painter.theme.colors().safe, 1.0));
        }
        match action {
            Action::Wait => draw_narrow(painter, icons.wait, action, area),
            Action::Travel => draw_narrow(painter, icons.travel, action, area),
            Action::WholeFloor => draw_narrow(painter, icons.map, action, area),
            Action::Rewind => draw_narrow(painter, icons.rewind, action, area),
            Action::Log => draw_narrow(painter, icons.log, action, area),
            Action::Menu => draw_narrow(painter, icons.menu, action, area),
            _ => draw_wide(painter, dungeon, action, area),
        }
    }
}

fn draw_narrow(painter: &mut Painter<'_, '_>, icon: Image, action: Action, area: Rect) {
    painter.draw(icon.at(area.center().x.round(), area.min.y + 10.0));
    // Cancel also opens the menu, and its key (Escape) is the one that players expect.
    let is_pad = painter.frame.input().device() == InputDevice::Gamepad;
    let action = if action == Action::Menu && !is_pad { Action::Cancel } else { action };
    painter.keycap(action, vec2(area.center().x, area.max.y - 1.0), vec2(0.5, 1.0), area.size().x);
}

fn describe_light(icons: &Icons, dungeon: &Dungeon) -> (Image, String) {
    let words = &strings().bars;
    match (dungeon.light_control(), dungeon.is_shutter_open()) {
        (LightControl::Shutter, true) => (icons.lantern_open, words.lantern_open.clone()),
        (LightControl::Shutter, false) => (icons.lantern_shut, words.lantern_shut.clone()),
        (LightControl::Beam(_), true) => (icons.beam, words.beam_open.clone()),
        (LightControl::Beam(_), false) => (icons.lantern_shut, words.beam_shut.clone()),
        (LightControl::Throw { kind: Kind::FLAME, .. }, _) => {
            (icons.flame, words.throw_flame.clone())
        }
        (LightControl::Throw { kind, in_hand, .. }, _) => {
            let icon = if dungeon.has::<StealsFlames>(dungeon.thief()) {
                icons.ember
            } else {
                icons.squib
            };
            (icon, words.in_hand(strings().kind(kind), in_hand))
        }
    }
}

fn draw_wide(painter: &mut Painter<'_, '_>, dungeon: &Dungeon, action: Action, area: Rect) {
    let (theme, words) = (painter.theme, &strings().bars);
    let (kit, icons) = (dungeon.kit(), &theme.art.icons);
    let charges = words.charges(kit.charges);
    let (light_icon, light) = describe_light(&theme.art.icons, dungeon);
    let (icon, is_ready, upper, lower) = match action {
        Action::Shutter => {
            let is_lit = dungeon.lighting().lit.contains(dungeon.thief().tile);
            let (state, color) = if is_lit { (&words.lit, FLAME) } else { (&words.dark, RIM) };
            let has_lantern = dungeon.light_control() == LightControl::Shutter;
            let note = if is_lit && has_lantern && !dungeon.is_shutter_open() {
                &words.other_light
            } else {
                &light
            };
            (Some(light_icon), true, theme.heading(state).color(color), &**note)
        }
        Action::Slot(index) => match kit.slots[index] {
            Some(slot) => {
                let item = slot.item();
                let name = theme.body(&strings().item(item).name);
                let note = if slot.is_ready { "" } else { &words.spent };
                (Some(theme.art.item(item)), slot.is_ready, name, note)
            }
            None if index == 1
                && kit.offer.is_some_and(|it| matches!(it.items[0], Some(Item::Tool(_)))) =>
            {
                (None, true, theme.body(&words.choose).color(theme.colors().safe), "")
            }
            None => (None, false, theme.body(&words.empty), ""),
        },
        _ => (Some(icons.charge), kit.charges > 0, theme.body(&charges), ""),
    };
    let left = area.min.x + if icon.is_some() { 22.0 } else { 6.0 };
    if let Some(icon) = icon {
        let opacity = if is_ready { 1.0 } else { 0.3 };
        painter.draw(icon.at(area.min.x + 11.0, area.min.y + 15.0).opacity(opacity));
    }
    let row = |top, height, right: f32| Rect::new(left, top, right - left, height);
    let upper = if is_ready { upper } else { upper.color(DIM_TEXT) };
    painter.write(row(area.min.y, 18.0, area.max.x - 2.0), upper);
    let mut key_width = 0.0;
    if is_ready {
        key_width = painter.keycap(action, area.max - 1.0, Vec2::ONE, area.size().x * 0.45);
    }
    let lower_row = row(area.min.y + 16.0, 15.0, area.max.x - key_width - 2.0);
    painter.write(lower_row, theme.small(lower).color(DIM_TEXT));
}
