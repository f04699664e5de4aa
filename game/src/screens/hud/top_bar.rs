//! The top bar: health, the floor, its beacons and the tide.

use std::time::Duration;

use sprightly::prelude::*;

use super::painter::Painter;
use super::{SIDE_PANEL, TOP_BAR};
use crate::locale::{fill, strings};
use crate::screens::Session;
use crate::view::Preview;
use crate::view::palette::DIM_TEXT;

const HEART_LINGER: Duration = Duration::from_millis(400);
const TIDE_WARNING_TURNS: u64 = 20;

pub fn draw(painter: &mut Painter<'_, '_>, session: &Session, preview: Option<&Preview>) {
    let (words, run, dungeon) = (&strings().bars, session.run(), session.dungeon());
    let (theme, middle) = (painter.theme, TOP_BAR.center().y + 1.0);
    let mut label = |template, name: &str, count: u64, style: Text<'_>, left: f32, right: f32| {
        let area = Rect::new(left, 1.0, right - left, TOP_BAR.size().y - 1.0);
        painter.write(area, Text::new(&fill(template, name, count).to_string()).like(style));
    };
    let biome = strings().biome(dungeon.content().biome_of(run.floor()));
    let centered = theme.heading("").align(Align::Center);
    label(&words.place, biome, run.floor().into(), centered, 98.0, 320.0);
    let tide_in = dungeon.level().tide_turn.saturating_sub(dungeon.turn());
    let (template, style) = match tide_in {
        0 => (&words.tide_risen, theme.caption("").color(theme.colors().attack)),
        1..=TIDE_WARNING_TURNS => (&words.tide_in, theme.caption("")),
        _ => (&words.tide_in, theme.body("")),
    };
    label(template, "", tide_in, style, 398.0, 482.0);
    label(&words.turn, "", run.turn(), theme.body(""), SIDE_PANEL.min.x + 8.0, 550.0);
    let date = session.saved_run.daily.map(|date| date.to_string());
    let origin = match date {
        _ if session.saved_run.is_assisted || theme.settings.assist => &words.assisted,
        Some(_) => &words.daily,
        None => &words.seed,
    };
    let aside = theme.small("").color(DIM_TEXT).align(Align::Right);
    label(origin, date.as_deref().unwrap_or(""), run.seed(), aside, 552.0, SIDE_PANEL.max.x - 6.0);

    let icons = &theme.art.icons;
    painter.draw(icons.tide.at(387.0, middle));
    for index in 0..dungeon.beacons().count() as u8 {
        let is_kindled = index < dungeon.progress().kindled;
        let icon = if is_kindled { icons.beacon_lit } else { icons.beacon_cold };
        painter.draw(icon.at(332.0 + 16.0 * f32::from(index), middle));
    }
    draw_hearts(painter, session, preview.map_or(0, |preview| preview.health_lost), middle);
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
