//! The side panel: the creatures in sight, the examined thing's card, the log and the relics.

use std::cmp::Reverse;

use sprightly::prelude::*;

use super::SIDE_PANEL;
use super::card::Card;
use super::examine;
use super::painter::Painter;
use crate::locale::{fill, strings};
use crate::rules::components::{Awareness, Mark, Trait};
use crate::rules::{Body, Item, Kit, Relic, WeaponOrder};
use crate::save::Log;
use crate::screens::{RunScreen, Session};
use crate::view::palette::{DIM_TEXT, FLAME, NIGHT, RIM, SignalColors, TEXT};

const MARGIN: f32 = 8.0;
const ROW_HEIGHT: f32 = 21.0;
/// The height of the list of creatures, including its heading.
const UPPER_HEIGHT: f32 = 161.0;
const RELICS_HEIGHT: f32 = 16.0;
const SKIP_LABEL_WIDTH: f32 = 120.0;
/// With creatures in sight, a floor's briefing shows below them for this many turns.
const BRIEFING_TURNS: u64 = 6;
/// Lines of the log from before the latest turn are drawn this faint.
const OLD_LINE_OPACITY: f32 = 0.7;

fn relic_areas(kit: &Kit) -> impl Iterator<Item = (Relic, Rect)> {
    let corner = vec2(SIDE_PANEL.min.x + MARGIN, SIDE_PANEL.max.y - RELICS_HEIGHT - 6.0);
    // The icons overlap once there are too many for the row.
    let pitch =
        ((SIDE_PANEL.size().x - 2.0 * MARGIN) / kit.relics().count() as f32).min(14.0).floor();
    let corners = (0..).map(move |index| corner + vec2(pitch * index as f32, 0.0));
    kit.relics().zip(corners.map(move |corner| Rect::from_corner(corner, vec2(pitch, 16.0))))
}

pub fn relic_at(kit: &Kit, point: Vec2) -> Option<Relic> {
    relic_areas(kit).find(|(_, area)| area.contains(point)).map(|(relic, _)| relic)
}

pub fn draw(painter: &mut Painter<'_, '_>, screen: &RunScreen) {
    let RunScreen { session, tutorial, .. } = screen;
    let (inside, kit) = (SIDE_PANEL.grown(-MARGIN), session.dungeon().kit());
    painter.draw(painter.theme.art.panel.filling(SIDE_PANEL));
    let upper = Rect::from_corner(inside.min - Vec2::Y, vec2(inside.size().x, UPPER_HEIGHT));

    // During the tutorial, its Skip button takes the space at the bottom where relics go.
    let footer = if tutorial.is_some() { skip_button_height(painter) } else { 0.0 };
    let footer = if kit.relics().next().is_some() { footer.max(RELICS_HEIGHT) } else { footer };
    let lower =
        Rect { min: vec2(inside.min.x, upper.max.y + 4.0), max: inside.max - Vec2::Y * footer };
    // The log fills the space below the card, since a mouse user almost always has a card.
    let rest = match examine::choose(painter, screen) {
        // A long card takes the whole panel, but never hides the creatures during a fight.
        Some(card) if !card.rows.is_empty() && session.visible().hunter().is_none() => {
            card.draw(painter, upper.union(lower))
        }
        card => {
            let briefing = examine::briefing(painter, session);
            let is_calm_start =
                session.dungeon().turn() < BRIEFING_TURNS && session.visible().hunter().is_none();
            let mut card = card.map(Card::shortened);
            if session.visible().creatures.is_empty() {
                briefing.draw(painter, upper);
            } else {
                card = card.or(is_calm_start.then_some(briefing));
                draw_creatures(painter, screen, upper);
            }
            painter.draw(Rect::new(lower.min.x, upper.max.y, lower.size().x, 1.0).filled(NIGHT));
            card.map_or(lower, |card| card.draw(painter, lower))
        }
    };
    draw_log(painter, &session.saved_run.log, rest, session.run().turn());
    for (relic, area) in relic_areas(kit) {
        let icon = Sprite::new(painter.theme.art.item(Item::Relic(relic)), area.center().floor());
        painter.draw(icon.opacity(if kit.is_spent(relic) { 0.35 } else { 1.0 }));
    }
}

/// The button grows by a line if its label is too long for one.
fn skip_button_height(painter: &mut Painter<'_, '_>) -> f32 {
    let label = painter.theme.body(&strings().menus.skip_tutorial).wrap(SKIP_LABEL_WIDTH);
    let extra_lines = painter.frame.assets().line_count(label).saturating_sub(1);
    (18.0 + 11.0 * extra_lines as f32) * painter.theme.scale()
}

/// Draws as many of the latest lines as fit, with the newest at the bottom.
fn draw_log(painter: &mut Painter<'_, '_>, log: &Log, mut area: Rect, turn: u64) {
    let theme = painter.theme;
    for line in log.lines().rev() {
        let text = theme.small(&line.text).color(theme.tone(line.tone)).wrap(area.size().x);
        let top = area.max.y - painter.frame.assets().measure(text).y.ceil();
        if top < area.min.y {
            break;
        }
        let text = text.opacity(if line.turn == turn { 1.0 } else { OLD_LINE_OPACITY });
        painter.write_at_top(Rect { min: vec2(area.min.x, top), ..area }, text);
        area.max.y = top;
    }
}

fn draw_creatures(painter: &mut Painter<'_, '_>, screen: &RunScreen, area: Rect) {
    let (session, cursor) = (&screen.session, screen.selection.cursor);
    let (words, creatures, theme) = (&strings().bars, &session.visible().creatures, painter.theme);
    let (Vec2 { x, y }, width) = (area.min, area.size().x);
    let [heading, pitch] = [13.0, ROW_HEIGHT].map(|height| (height * theme.scale()).round());
    let rows = ((area.size().y - heading) / pitch) as usize;
    let more = creatures.len().saturating_sub(rows);
    let split = if more > 0 { (width * 0.58).round() } else { width };
    painter.write(Rect::new(x, y, split, heading), theme.caption(&words.threats));
    if more > 0 {
        let count = fill(&words.more, "", more).to_string();
        let area = Rect::new(x + split, y, width - split, heading);
        painter.write(area, theme.small(&count).color(DIM_TEXT).align(Align::Right));
    }
    // If the creatures do not all fit, the least threatening ones are left out.
    let urgency = |body: &Body| u8::from(body.mind.has_marked()) + u8::from(body.mind.is_alert());
    let mut listed = Vec::from_iter(creatures.iter().enumerate());
    listed.sort_by_key(|(_, body)| Reverse(urgency(body)));
    listed.truncate(rows);
    listed.sort_by_key(|(acting_order, _)| *acting_order);
    for (index, (_, body)) in listed.into_iter().enumerate() {
        let row = Rect::new(x, y + heading + index as f32 * pitch, width, pitch - 1.0);
        let opacity = if cursor == Some(body.actor.tile) { 0.9 } else { 0.3 };
        painter.draw(row.filled(NIGHT).opacity(opacity));
        draw_creature(painter, session, body, row);
    }
}

fn draw_creature(painter: &mut Painter<'_, '_>, session: &Session, body: &Body, row: Rect) {
    let (kind, theme, Vec2 { x, y }) = (body.actor.kind, painter.theme, row.min);
    let poses = theme.art.poses(kind);
    let portrait = match poses.dormant {
        Some(stone) if body.is_stone => stone,
        _ if body.mind.has_marked() => poses.windup,
        _ => poses.portrait(),
    };
    painter.draw(portrait.at(x + 11.0, row.center().y.round()).size(16.0, 16.0));
    if !body.has(Trait::Invulnerable) {
        let end = vec2(row.max.x - 5.0, y + 6.0);
        theme.art.draw_pips(painter.frame.draw_list(), end, 1.0, body.health, body.max_health);
    }
    let (width, half) = (row.size().x - 24.0, row.size().y / 2.0);
    let name = Rect::new(x + 23.0, y, width - 3.0 * f32::from(body.max_health) - 4.0, half + 1.0);
    painter.write(name, theme.body(&strings().kind(kind).name));
    let (template, count, color) = intent(session, body, theme.colors());
    let words = fill(template, "", count).to_string();
    painter
        .write(Rect::new(x + 23.0, y + half - 0.5, width, half), theme.small(&words).color(color));
}

fn intent(session: &Session, body: &Body, colors: SignalColors) -> (&'static str, u8, Color) {
    let (words, visible, thief) = (&strings().intents, session.visible(), session.thief());
    let threats = visible.threats.iter().filter(|it| it.who == body.actor && !it.is_dormant);
    if let Some(threat) = threats.max_by_key(|threat| threat.follows) {
        let damage = |is_blade| session.dungeon().following_damage(body.actor, is_blade);
        return match threat.mark {
            Mark::Blade(_) if threat.follows => {
                (&words.blade_follows, damage(true), colors.following)
            }
            Mark::Shot(_) if threat.follows => {
                (&words.shot_follows, damage(false), colors.following)
            }
            Mark::Cry(turns) => (&words.cry, turns, FLAME),
            Mark::Lob(_) => (&words.lob, 0, FLAME),
            _ if threat.tiles.contains(thief) => (&words.on_you, 0, colors.attack),
            _ => (&words.elsewhere, 0, FLAME),
        };
    }
    let order = session.dungeon().weapon_order(body.actor);
    let (template, color) = match (order, body.mind.awareness) {
        _ if body.is_stone => (&words.stone, RIM),
        _ if body.mind.is_dazed => (&words.dazed, TEXT),
        (None, _) if body.mind.is_reeling => (&words.reeling, TEXT),
        (Some(WeaponOrder::BladeThenShot), _) => (&words.blade_then_shot, FLAME),
        (Some(WeaponOrder::ShotThenBlade), _) => (&words.shot_then_blade, FLAME),
        (Some(WeaponOrder::Both), _) => (&words.both, FLAME),
        _ if body.has(Trait::SeeksLight) => (&words.mindless, DIM_TEXT),
        _ if body.has(Trait::Dazzling) => (&words.dazzling, DIM_TEXT),
        (None, Awareness::Calm) if body.has(Trait::Asleep) => (&words.asleep, DIM_TEXT),
        (None, Awareness::Calm) if body.has(Trait::HoldsKey) => (&words.has_key, DIM_TEXT),
        (None, Awareness::Calm) => (&words.calm, DIM_TEXT),
        (None, Awareness::Searching { .. }) => (&words.searching, DIM_TEXT),
        (None, Awareness::Alert { perceives: false, .. }) if !body.has(Trait::Boss) => {
            (&words.lost, DIM_TEXT)
        }
        (None, Awareness::Alert { .. }) => (&words.hunting, TEXT),
    };
    (template, 0, color)
}
