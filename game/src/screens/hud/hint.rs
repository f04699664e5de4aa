//! The line at the bottom of the board: a refusal, a tip, or the controls that apply now.

use sprightly::InputDevice;
use sprightly::prelude::*;

use super::painter::Painter;
use crate::locale::strings;
use crate::rules::components::StealsFlames;
use crate::rules::{Dungeon, Item, Kind, LightControl};
use crate::screens::layout::HINT_HEIGHT;
use crate::screens::play::outlook::Change;
use crate::screens::{Held, RunScreen, Session, Topic};
use crate::view::palette::{DIM_TEXT, FLAME, INK, SignalColors, TEXT};

/// The line grows upwards to this height, and its text then shrinks.
const MAX_HEIGHT: f32 = 2.0 * HINT_HEIGHT;

/// Returns whether the line is the tip.
pub fn draw(painter: &mut Painter<'_, '_>, screen: &RunScreen) -> bool {
    if screen.session.run().outcome().is_some() && screen.caption.is_none() {
        return false;
    }
    let (theme, map, input) = (painter.theme, painter.layout.map, painter.frame.input());
    let urgent = urgent(screen, input.device(), theme.colors());
    let tip = screen.tips.showing.as_ref().filter(|_| urgent.is_none());
    let (words, color, topic) = urgent.unwrap_or_else(|| match tip {
        Some(tip) => (tip.words(), theme.colors().safe, None),
        None => (controls(input.device()), DIM_TEXT, None),
    });
    let words = theme.with_prompts(input, &words);
    let text = theme.small(&words).color(color).align(Align::Center);
    let room = vec2(map.size().x - 16.0, MAX_HEIGHT);
    let (text, size) = painter.fit(text, room);
    let size = vec2(size.x, size.y.max(HINT_HEIGHT - 4.0)).ceil();
    let area = Rect::from_center(
        vec2(map.center().x, map.max.y - 2.0 - size.y / 2.0),
        vec2(room.x, size.y),
    );
    let backing = Rect::from_center(area.center(), size + vec2(10.0, 3.0));
    painter.draw(backing.filled(INK).opacity(0.85));
    painter.write(area, text);
    if let Some(topic) = topic {
        painter.hotspot(backing, topic);
    }
    tip.is_some()
}

fn controls(device: InputDevice) -> String {
    let words = &strings().prompts;
    match device {
        InputDevice::Mouse => words.mouse.clone(),
        InputDevice::Gamepad => words.pad.clone(),
        _ => words.keys.clone(),
    }
}

fn urgent(
    screen: &RunScreen,
    device: InputDevice,
    colors: SignalColors,
) -> Option<(String, Color, Option<Topic>)> {
    let RunScreen { session, selection, .. } = screen;
    let (strings, words, is_mouse) = (strings(), &strings().prompts, device == InputDevice::Mouse);
    let (words, color) = if let Some(caption) = &screen.caption {
        (caption.clone(), TEXT)
    } else if let Some(bot) = &screen.bot {
        (strings.bars.watching(bot.kind.name()), colors.safe)
    } else if let Some(aiming) = selection.aiming {
        match selection.preview.as_ref().and_then(|preview| preview.refusal) {
            Some(refusal) => (strings.refusal(refusal).to_owned(), colors.attack),
            None => (how_to_aim(aiming.held, session.dungeon(), is_mouse), colors.safe),
        }
    } else if let Some((said, _)) = &session.message {
        (said.text(), FLAME)
    } else if selection.examined.is_some() && !is_mouse {
        (words.looking.clone(), colors.safe)
    } else if screen.has_prize_waiting() {
        let words =
            if is_mouse { &strings.bars.prize_waits_mouse } else { &strings.bars.prize_waits };
        return Some((words.clone(), colors.safe, Some(Topic::Offer)));
    } else {
        (advice(session)?, TEXT)
    };
    Some((words, color, None))
}

/// Says what can be done about the attacks that are marked, beyond what the board's dots show.
fn advice(session: &Session) -> Option<String> {
    let is_trapped = session.if_waiting.health_lost > 0
        && session.outlook.as_ref().is_some_and(|outlook| outlook.safe_steps.is_empty());
    let trapped = is_trapped.then(|| strings().prompts.no_safe_step.clone());
    let parts = Vec::from_iter(trapped.into_iter().chain(about_shutter(session)));
    (!parts.is_empty()).then(|| parts.join(" · "))
}

/// Says what working the lantern would do to the attacks that are marked.
fn about_shutter(session: &Session) -> Option<String> {
    let (strings, words) = (strings(), &strings().prompts);
    let (changes, damage) = session.outlook.as_ref()?.shutter.as_ref()?;
    let mut parts: Vec<(String, u32)> = Vec::new();
    for &(kind, change) in changes {
        let part = match change {
            Change::StartsFollowing => words.starts_following(strings.kind(kind)),
            Change::StopsFollowing => words.stops_following(strings.kind(kind)),
            Change::Petrified => words.petrified(strings.kind(kind)),
        };
        match parts.iter_mut().find(|(other, _)| *other == part) {
            Some((_, count)) => *count += 1,
            None => parts.push((part, 1)),
        }
    }
    let counted =
        |(part, count)| if count > 1 { strings.events.repeated(&part, count) } else { part };
    let mut parts = Vec::from_iter(parts.into_iter().map(counted));
    parts.push(match *damage {
        damage if parts.is_empty() && damage == session.if_waiting.health_lost => {
            words.no_change.clone()
        }
        0 => strings.bars.safe_here.clone(),
        damage if damage >= session.dungeon().health() => strings.bars.fatal_here.clone(),
        damage => strings.bars.hurt_here(damage),
    });
    let outcome = parts.join(" · ");
    Some(if session.dungeon().is_shutter_open() {
        words.if_shut(&outcome)
    } else {
        words.if_opened(&outcome)
    })
}

fn how_to_aim(held: Held, dungeon: &Dungeon, is_mouse: bool) -> String {
    let (strings, words) = (strings(), &strings().prompts);
    let can_steal = dungeon.has::<StealsFlames>(dungeon.thief()) && !dungeon.progress().is_carrying;
    let plain = |thing| if is_mouse { words.aim_mouse(thing) } else { words.aim(thing) };
    let either =
        |by_keys: &String, by_mouse: &String| if is_mouse { by_mouse } else { by_keys }.clone();
    match held {
        Held::Charge => plain(strings.kind(Kind::CHARGE)),
        Held::Tool(tool) => plain(strings.item(Item::Tool(tool))),
        Held::Light(LightControl::Throw { in_hand: 0, .. }) if can_steal => {
            either(&words.aim_steal, &words.aim_steal_mouse)
        }
        Held::Light(_) if can_steal => either(&words.aim_flame, &words.aim_flame_mouse),
        Held::Light(LightControl::Throw { kind, .. }) => plain(strings.kind(kind)),
        Held::Light(_) => either(&words.aim_beam, &words.aim_beam_mouse),
    }
}
