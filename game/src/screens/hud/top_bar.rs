//! The top bar: health, the floor with its objective, twist and prize, and the tide.

use std::time::Duration;

use sprightly::prelude::*;

use super::painter::Painter;
use super::{SIDE_PANEL, TOP_BAR};
use crate::locale::{fill, strings};
use crate::rules::{Dungeon, Item, Objective};
use crate::screens::Session;
use crate::view::Preview;
use crate::view::palette::DIM_TEXT;

const HEART_LINGER: Duration = Duration::from_millis(400);
const TIDE_WARNING_TURNS: u64 = 20;
const PLACE: Rect = Rect::new(110.0, 0.0, 152.0, 20.0);
const GOALS: Rect = Rect::new(262.0, 0.0, 66.0, 20.0);
const PRIZE: Rect = Rect::new(330.0, 0.0, 46.0, 20.0);
const TIDE: Rect = Rect::new(379.0, 0.0, 103.0, 20.0);

/// A part of the bar that can be examined.
pub enum Topic {
    Floor,
    Prize,
    Tide,
}

pub fn topic_at(point: Vec2) -> Option<Topic> {
    let topics = [(PLACE.union(GOALS), Topic::Floor), (PRIZE, Topic::Prize), (TIDE, Topic::Tide)];
    topics.into_iter().find(|(area, _)| area.contains(point)).map(|(_, topic)| topic)
}

pub fn draw(painter: &mut Painter<'_, '_>, session: &Session, preview: Option<&Preview>) {
    let (words, run, dungeon) = (&strings().bars, session.run(), session.dungeon());
    let (theme, middle) = (painter.theme, TOP_BAR.center().y + 1.0);
    let mut label = |template, name: &str, count: u64, style: Text<'_>, left: f32, right: f32| {
        let area = Rect::new(left, 1.0, right - left, TOP_BAR.size().y - 1.0);
        painter.write(area, Text::new(&fill(template, name, count).to_string()).like(style));
    };
    let biome = strings().biome(dungeon.content().biome_of(run.floor()));
    let centered = theme.heading("").align(Align::Center);
    label(&words.place, biome, run.floor().into(), centered, PLACE.min.x, PLACE.max.x);
    let tide_in = dungeon.tide_in();
    let (template, style) = match tide_in {
        0 => (&words.tide_risen, theme.caption("").color(theme.colors().attack)),
        1..=TIDE_WARNING_TURNS => (&words.tide_in, theme.caption("")),
        _ => (&words.tide_in, theme.body("")),
    };
    label(template, "", tide_in, style, TIDE.min.x + 19.0, TIDE.max.x);
    label(&words.turn, "", run.turn(), theme.body(""), SIDE_PANEL.min.x + 8.0, 550.0);
    let date = session.saved_run.daily.map(|date| date.to_string());
    let origin = match date {
        _ if session.saved_run.is_assisted || theme.settings.assist => &words.assisted,
        Some(_) => &words.daily,
        None => &words.seed,
    };
    let aside = theme.small("").color(DIM_TEXT).align(Align::Right);
    label(origin, date.as_deref().unwrap_or(""), run.seed(), aside, 552.0, SIDE_PANEL.max.x - 6.0);

    painter.draw(theme.art.icons.tide.at(TIDE.min.x + 8.0, middle));
    draw_goals(painter, dungeon, middle);
    draw_hearts(painter, session, preview.map_or(0, |preview| preview.health_lost), middle);
}

/// Draws an icon for each part of the objective, then the twist's badge and the prize.
fn draw_goals(painter: &mut Painter<'_, '_>, dungeon: &Dungeon, middle: f32) {
    let (art, way, progress) = (painter.theme.art, &dungeon.level().way, dungeon.progress());
    let icons = &art.icons;
    let (count, pending, done) = match way.objective {
        Some(Objective::Snuff) => (dungeon.beacons().count(), icons.lamp_lit, icons.lamp_out),
        Some(Objective::Carry) => (1, icons.flame, icons.flame),
        Some(Objective::Lift) => (1, icons.key, icons.key),
        Some(Objective::Kindle) | None => {
            (dungeon.beacons().count(), icons.beacon_cold, icons.beacon_lit)
        }
    };
    for index in 0..count.min(3) {
        let icon = if index < progress.kindled.into() { done } else { pending };
        let is_faint = pending == done && !progress.is_stair_open && !progress.is_carrying;
        let sprite = icon.at(GOALS.min.x + 10.0 + 15.0 * index as f32, middle);
        painter.draw(sprite.opacity(if is_faint { 0.45 } else { 1.0 }));
    }
    if let Some(twist) = &way.twist {
        painter.draw(art.badge(twist).at(GOALS.max.x - 9.5, middle + 0.5));
    }
    if let Some(prize) = dungeon.prize() {
        painter.draw(art.badge("prize").at(PRIZE.min.x + 4.5, middle + 0.5));
        for (item, x) in Item::goods(prize).zip([18.0, 34.0]) {
            painter.draw(art.item(item).at(PRIZE.min.x + x, middle));
        }
    }
}

fn draw_hearts(painter: &mut Painter<'_, '_>, session: &Session, at_risk: u8, middle: f32) {
    let dungeon = session.dungeon();
    let (health, icons) = (dungeon.health(), &painter.theme.art.icons);
    let safe = health.saturating_sub(at_risk);
    let faded = Ease::In.apply(session.board.since_turn().div_duration_f32(HEART_LINGER));
    for heart in 0..dungeon.kit().max_health {
        let position = vec2(12.5 + 10.0 * f32::from(heart), middle + 0.5);
        let icon = if heart < safe { icons.heart_full } else { icons.heart_empty };
        painter.draw(Sprite::new(icon, position));
        let pale = Sprite::new(icons.heart_full, position).flash(1.0);
        if (safe..health).contains(&heart) {
            painter.draw(pale.opacity(0.75));
        } else if (health..session.health_before).contains(&heart) {
            painter.draw(pale.opacity(1.0 - faded));
        }
    }
}
