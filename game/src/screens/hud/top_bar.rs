//! The top bar: health and the damage to come, the objective and its prize, the tide and the floor.

use std::time::Duration;

use sprightly::prelude::*;

use super::painter::Painter;
use crate::content::NO_TIDE;
use crate::locale::strings;
use crate::rules::{Dungeon, Item, Objective};
use crate::screens::{RunScreen, Session, Topic};
use crate::view::palette::DIM_TEXT;

const HEART_LINGER: Duration = Duration::from_millis(400);
const HEART_PITCH: f32 = 10.0;
/// The hearts at stake are pale for half of each such time.
const BLINK: Duration = Duration::from_millis(750);
const TIDE_WARNING_TURNS: u64 = 20;
const GOALS_WIDTH: f32 = 66.0;
const PRIZE_WIDTH: f32 = 48.0;
const TIDE_WIDTH: f32 = 104.0;

pub fn draw(painter: &mut Painter<'_, '_>, screen: &RunScreen) {
    let (session, bar) = (&screen.session, painter.layout.top_bar);
    let (run, dungeon, theme) = (session.run(), session.dungeon(), painter.theme);
    let mut right = painter.layout.map.max.x - 2.0;
    let mut next = |width: f32| {
        right -= width;
        Rect::new(right, 1.0, width - 2.0, bar.size().y - 2.0)
    };
    let (tide, prize, goals) = (next(TIDE_WIDTH), next(PRIZE_WIDTH), next(GOALS_WIDTH));
    draw_health(
        painter,
        screen,
        Rect { min: vec2(4.0, 1.0), max: vec2(goals.min.x - 2.0, goals.max.y) },
    );
    draw_goals(painter, dungeon, goals);
    if let Some(items) = dungeon.prize() {
        let middle = prize.center().y + 1.0;
        painter.hotspot(prize, Topic::Prize);
        painter.draw(theme.art.badge("prize").at(prize.min.x + 4.5, middle + 0.5));
        for (item, x) in Item::goods(items).zip([18.0, 34.0]) {
            painter.draw(theme.art.item(item).at(prize.min.x + x, middle));
        }
    }
    if dungeon.level().tide_turn != NO_TIDE {
        draw_tide(painter, dungeon, tide);
    }
    let place = match screen.tutorial {
        Some(_) => strings().menus.tutorial.clone(),
        None => strings()
            .bars
            .place(strings().biome(dungeon.content().biome_of(run.floor())), run.floor()),
    };
    let panel = painter.layout.side_panel;
    let area = Rect::new(panel.min.x + 4.0, 0.0, panel.size().x - 8.0, 12.0);
    painter.hotspot(Rect { max: vec2(area.max.x, bar.max.y), ..area }, Topic::Floor);
    let title_area = if screen.tutorial.is_some() {
        Rect { max: vec2(area.max.x, bar.max.y), ..area }
    } else {
        area
    };
    painter.write(title_area, theme.caption(&place).align(Align::Center));
    if screen.tutorial.is_none() {
        let line = format!(
            "{} · {}",
            strings().bars.turn(run.turn()),
            origin(session, theme.settings.assist)
        );
        let area = Rect::new(area.min.x, 11.0, area.size().x, 9.0);
        painter.write(area, theme.small(&line).color(DIM_TEXT).align(Align::Center));
    }
}

fn origin(session: &Session, may_rewind: bool) -> String {
    let words = &strings().bars;
    match session.saved_run.daily {
        _ if session.saved_run.is_assisted || may_rewind => words.assisted.clone(),
        Some(date) => words.daily(&date.to_string()),
        None => words.seed(&session.run().seed().to_string()),
    }
}

fn draw_tide(painter: &mut Painter<'_, '_>, dungeon: &Dungeon, area: Rect) {
    let (theme, words) = (painter.theme, &strings().bars);
    let (label, style) = match dungeon.tide_in() {
        0 => (words.tide_risen.clone(), theme.caption("").color(theme.colors().attack)),
        turns @ 1..=TIDE_WARNING_TURNS => (words.tide_in(turns), theme.caption("")),
        turns => (words.tide_in(turns), theme.body("")),
    };
    if let Some(drain) = dungeon.level().entrance.iter().next() {
        painter.hotspot(area, Topic::Tide(drain));
    }
    painter.draw(theme.art.icons.tide.at(area.min.x + 8.0, area.center().y + 1.0));
    painter.write(Rect { min: area.min + Vec2::X * 19.0, ..area }, Text::new(&label).like(style));
}

/// Draws an icon for each part of the objective, and then the twist's badge.
fn draw_goals(painter: &mut Painter<'_, '_>, dungeon: &Dungeon, area: Rect) {
    let (art, way, progress) = (painter.theme.art, &dungeon.level().way, dungeon.progress());
    let (icons, middle) = (&art.icons, area.center().y + 1.0);
    let mut goals = Vec::from_iter(dungeon.beacons());
    goals.sort_by_key(|(tile, _)| (tile.x, tile.y));
    let (pending, done) = match way.objective {
        Some(Objective::Snuff) => (icons.lamp_lit, icons.lamp_out),
        Some(Objective::Carry) => (icons.flame, icons.flame),
        Some(Objective::Lift) => (icons.key, icons.key),
        Some(Objective::Kindle) | None => (icons.beacon_cold, icons.beacon_lit),
    };
    if pending == done {
        let is_done = progress.is_stair_open || progress.is_carrying;
        goals =
            Vec::from_iter(dungeon.objective_tiles().iter().take(1).map(|tile| (tile, is_done)));
    }
    for (&(tile, is_done), index) in goals.iter().zip(0..3_u8) {
        let place =
            Rect::new(area.min.x + 16.0 * f32::from(index), area.min.y, 16.0, area.size().y);
        painter.hotspot(place, Topic::Tile(tile));
        let icon = if is_done { done } else { pending }.at(place.center().x, middle);
        painter.draw(icon.opacity(if pending == done && !is_done { 0.45 } else { 1.0 }));
    }
    if let Some(twist) = &way.twist {
        painter.hotspot(Rect { min: vec2(area.max.x - 15.0, area.min.y), ..area }, Topic::Floor);
        painter.draw(art.badge(twist).at(area.max.x - 7.5, middle + 0.5));
    }
}

/// Draws the hearts, and beside them what the previewed move, or else waiting, would cost.
fn draw_health(painter: &mut Painter<'_, '_>, screen: &RunScreen, area: Rect) {
    let (session, theme, words) = (&screen.session, painter.theme, &strings().bars);
    let (dungeon, icons) = (session.dungeon(), &theme.art.icons);
    let moved = screen
        .selection
        .preview
        .as_ref()
        .filter(|it| it.refusal.is_none() && it.command != session.if_waiting.command);
    let (health, at_stake) = (dungeon.health(), moved.unwrap_or(&session.if_waiting).health_lost);
    let safe = health.saturating_sub(at_stake);
    let faded = Ease::In.apply(session.board.since_turn().div_duration_f32(HEART_LINGER));
    let is_pale =
        !theme.settings.flicker || painter.frame.elapsed().div_duration_f32(BLINK).fract() < 0.5;
    painter.hotspot(area, Topic::Hearts);
    for heart in 0..dungeon.kit().max_health {
        let position =
            vec2(area.min.x + 6.5 + HEART_PITCH * f32::from(heart), area.center().y + 1.5);
        painter.draw(Sprite::new(
            if heart < safe { icons.heart_full } else { icons.heart_empty },
            position,
        ));
        let pale = Sprite::new(icons.heart_full, position).flash(1.0);
        if (safe..health).contains(&heart) {
            painter.draw(Sprite::new(icons.heart_full, position).flash(if is_pale {
                0.7
            } else {
                0.25
            }));
        } else if (health..session.health_before).contains(&heart) {
            painter.draw(pale.opacity(1.0 - faded));
        }
    }
    let is_noticed = moved.unwrap_or(&session.if_waiting).alerts_anyone();
    let forecast = match (at_stake, moved.is_some()) {
        _ if session.run().outcome().is_some() => return,
        (0, false) if is_noticed => words.noticed_here.clone(),
        (0, true) if is_noticed => words.noticed_move.clone(),
        (0, false) => words.safe_here.clone(),
        (0, true) => words.safe_move.clone(),
        (_, false) if safe == 0 => words.fatal_here.clone(),
        (_, true) if safe == 0 => words.fatal_move.clone(),
        (damage, false) => words.hurt_here(damage),
        (damage, true) => words.hurt_move(damage),
    };
    let text = match at_stake {
        0 if is_noticed => theme.caption(&forecast),
        0 => theme.body(&forecast).color(DIM_TEXT),
        _ => theme.heading(&forecast).color(theme.colors().attack),
    };
    let left = area.min.x + HEART_PITCH * f32::from(dungeon.kit().max_health) + 7.0;
    painter.write(Rect { min: vec2(left, area.min.y), ..area }, text);
}
