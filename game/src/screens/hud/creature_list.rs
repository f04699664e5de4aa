//! The side panel's list of the creatures in sight, and what each is about to do.

use std::cmp::Reverse;

use sprightly::prelude::*;

use super::painter::Painter;
use crate::locale::strings;
use crate::rules::Body;
use crate::rules::components::{Awareness, Mark, Trait};
use crate::screens::{Session, Topic};
use crate::view::palette::{DIM_TEXT, FLAME, NIGHT, RIM, SignalColors, TEXT};

const HEADING_HEIGHT: f32 = 12.0;
const ROW_HEIGHT: f32 = 21.0;
/// The number and the portrait take this much of a row.
const INDENT: f32 = 29.0;

/// Lists all but the boss, which has its own panel. Returns the part of `area` below the list.
pub fn draw(painter: &mut Painter<'_, '_>, session: &Session, area: Rect) -> Rect {
    let (words, visible, theme) = (&strings().bars, session.visible(), painter.theme);
    let mut listed =
        Vec::from_iter(visible.creatures.iter().filter(|&body| Some(body) != visible.boss()));
    let (Vec2 { x, y }, width) = (area.min, area.size().x);
    let [heading, pitch] =
        [HEADING_HEIGHT, ROW_HEIGHT].map(|height| (height * theme.scale()).round());
    let rows = ((area.size().y - heading) / pitch) as usize;
    if listed.is_empty() || area.size().y < heading {
        return area;
    }
    let more = listed.len().saturating_sub(rows);
    let split = if more > 0 { (width * 0.66).round() } else { width };
    let title = if listed.iter().any(|body| visible.order_of(body.actor).is_some()) {
        &words.threats
    } else {
        &words.in_sight
    };
    painter.write(Rect::new(x, y, split, heading), theme.small(title).bold().color(FLAME));
    if more > 0 {
        let (count, area) = (words.more(more), Rect::new(x + split, y, width - split, heading));
        painter.write(area, theme.small(&count).color(DIM_TEXT).align(Align::Right));
    }
    // If the creatures do not all fit, the least threatening ones are left out.
    listed.sort_by_key(|body| Reverse((body.mind.has_marked(), body.is_active())));
    listed.truncate(rows);
    listed.sort_by_key(|body| (!body.is_active(), visible.order_of(body.actor)));
    let row = |index: usize| Rect::new(x, y + heading + pitch * index as f32, width, pitch - 1.0);
    // All the pictures come before all the words, or each row would take two draw calls.
    for (index, body) in listed.iter().enumerate() {
        draw_pictures(painter, session, body, row(index));
    }
    for (index, body) in listed.iter().enumerate() {
        draw_words(painter, session, body, row(index));
    }
    Rect { min: row(listed.len()).min + Vec2::Y * 3.0, ..area }
}

fn draw_pictures(painter: &mut Painter<'_, '_>, session: &Session, body: &Body, row: Rect) {
    let (theme, Vec2 { x, y }) = (painter.theme, row.min);
    let (poses, middle) = (theme.art.poses(body.actor.kind), row.center().y.round());
    let portrait = match poses.dormant {
        Some(stone) if body.is_stone => stone,
        _ if body.mind.has_marked() => poses.windup,
        _ => poses.portrait(),
    };
    painter.draw(row.filled(NIGHT).opacity(0.3));
    painter.hotspot(row, Topic::Tile(body.actor.tile));
    painter.draw(portrait.at(x + 19.0, middle).size(16.0, 16.0));
    if let Some(disc) = session.visible().disc_of(body.actor) {
        disc.draw(painter.frame.draw_list(), theme.colors(), vec2(x + 6.0, middle), 9.0);
    }
    if !body.has(Trait::Invulnerable) {
        let end = vec2(row.max.x - 5.0, y + 6.0);
        theme.art.draw_pips(painter.frame.draw_list(), end, 1.0, body.health, body.max_health);
    }
}

fn draw_words(painter: &mut Painter<'_, '_>, session: &Session, body: &Body, row: Rect) {
    let (theme, Vec2 { x, y }) = (painter.theme, row.min + Vec2::X * INDENT);
    let (width, half) = (row.size().x - INDENT - 1.0, (row.size().y + 1.0) / 2.0);
    let pips = 3.0 * f32::from(body.max_health.min(9)) + 4.0;
    painter.write(
        Rect::new(x, y, width - pips, half),
        theme.body(&strings().kind(body.actor.kind).name),
    );
    let (words, color) = intent(session, body, theme.colors());
    painter.write(Rect::new(x, y + half - 0.5, width, half), theme.small(&words).color(color));
}

pub fn intent(session: &Session, body: &Body, colors: SignalColors) -> (String, Color) {
    let (words, visible, thief) = (&strings().intents, session.visible(), session.thief());
    let threats = visible.threats.iter().filter(|it| it.who == body.actor && !it.is_dormant);
    let on_thief = threats.clone().filter(|it| it.follows || it.tiles.contains(thief));
    if on_thief.clone().count() > 1 && !session.if_waiting.escapes(body.actor) {
        let damage: u8 = on_thief.map(|&it| session.dungeon().damage_of(it)).sum();
        let follows = threats.clone().any(|it| it.follows);
        return (words.both(damage), if follows { colors.following } else { colors.attack });
    }
    if let Some(&threat) = threats.max_by_key(|it| (it.follows, it.tiles.contains(thief))) {
        let damage = session.dungeon().damage_of(threat);
        let is_aimed = damage > 0
            && threat.mark != Mark::Burst
            && (threat.follows || threat.tiles.contains(thief));
        return match threat.mark {
            // Someone is in the way, or it will be stopped first. The rows must add up to the total.
            _ if is_aimed && session.if_waiting.escapes(body.actor) => {
                (words.harmless.clone(), if threat.follows { colors.following } else { FLAME })
            }
            Mark::Blade(_) if threat.follows => (words.blade_follows(damage), colors.following),
            Mark::Shot(_) if threat.follows && damage == 0 => {
                (words.spit_follows.clone(), colors.following)
            }
            Mark::Shot(_) if threat.follows => (words.shot_follows(damage), colors.following),
            Mark::Cry(turns) => (words.cry(turns), FLAME),
            Mark::Lob(_) => (words.lob.clone(), FLAME),
            _ if !threat.tiles.contains(thief) => (words.elsewhere.clone(), FLAME),
            _ if damage == 0 => (words.spit_on_you.clone(), colors.attack),
            _ => (words.on_you(damage), colors.attack),
        };
    }
    let (words, color) = match body.mind.awareness {
        _ if body.is_stone => (&words.stone, RIM),
        _ if session.if_waiting.alerts(body.actor) => (&words.will_notice, FLAME),
        _ if body.mind.is_dazed => (&words.dazed, TEXT),
        _ if body.mind.is_reeling => (&words.reeling, TEXT),
        _ if body.has(Trait::SeeksLight) => (&words.mindless, DIM_TEXT),
        _ if body.has(Trait::Dazzling) => (&words.dazzling, DIM_TEXT),
        Awareness::Calm if body.has(Trait::Asleep) => (&words.asleep, DIM_TEXT),
        Awareness::Calm if body.has(Trait::HoldsKey) => (&words.has_key, DIM_TEXT),
        Awareness::Calm => (&words.calm, DIM_TEXT),
        Awareness::Searching { .. } => (&words.searching, DIM_TEXT),
        Awareness::Alert { perceives: false, .. } if !body.has(Trait::Boss) => {
            (&words.lost, DIM_TEXT)
        }
        Awareness::Alert { .. } => (&words.hunting, TEXT),
    };
    (words.clone(), color)
}
