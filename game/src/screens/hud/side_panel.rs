//! The creatures in sight, the card of what is examined, the log, and the relics.

use std::time::Duration;

use sprightly::prelude::*;

use super::examine::Card;
use super::painter::Painter;
use super::{SIDE_PANEL, log};
use crate::content::content;
use crate::locale::fill;
use crate::rules::components::{Awareness, Mark, Trait};
use crate::rules::{Body, Item, Kit, Relic, Tile, WeaponOrder};
use crate::screens::play::run_screen::RunScreen;
use crate::view::SignalColors;
use crate::view::palette::{DIM_TEXT, FLAME, NIGHT, RIM, TEXT};

const MARGIN: f32 = 8.0;
const ROW_HEIGHT: f32 = 21.0;
/// The room for creatures' rows, with their heading.
const UPPER_HEIGHT: f32 = 161.0;
const RELICS_HEIGHT: f32 = 16.0;

fn relic_places(kit: &Kit) -> impl Iterator<Item = (Relic, Rect)> {
    let corner = vec2(SIDE_PANEL.min.x + MARGIN, SIDE_PANEL.max.y - RELICS_HEIGHT - 6.0);
    let places = (0..).map(move |index| corner + vec2(14.0 * index as f32, 0.0));
    kit.relics().zip(places.map(|corner| Rect::from_corner(corner, vec2(14.0, 16.0))))
}

pub fn relic_at(kit: &Kit, point: Vec2) -> Option<Relic> {
    relic_places(kit).find(|(_, area)| area.contains(point)).map(|(relic, _)| relic)
}

pub fn draw(
    painter: &mut Painter<'_, '_>,
    screen: &RunScreen,
    cursor: Option<Tile>,
    card: Option<Card>,
) {
    let (inside, kit) = (SIDE_PANEL.grown(-MARGIN), screen.run().dungeon().kit());
    painter.draw(painter.theme.art.panel.filling(SIDE_PANEL));
    let upper = Rect::from_corner(inside.min - Vec2::Y, vec2(inside.size().x, UPPER_HEIGHT));
    draw_creatures(painter, screen, cursor, upper);

    // The button that skips the tutorial takes the place of the relics, of which there are none yet.
    let foot = if screen.tutorial.is_some() { 18.0 * painter.theme.scale() } else { 0.0 };
    let foot = if kit.relics().next().is_some() { foot.max(RELICS_HEIGHT) } else { foot };
    let lower =
        Rect { min: vec2(inside.min.x, upper.max.y + 4.0), max: inside.max - Vec2::Y * foot };
    painter.draw(Rect::new(lower.min.x, upper.max.y, lower.size().x, 1.0).filled(NIGHT));
    // A mouse is always on something, so the card shares its room with the log.
    let rest = card.map_or(lower, |card| card.draw(painter, lower));
    log::draw(painter, &screen.saved_run.log, rest, screen.run().turn());
    for (relic, area) in relic_places(kit) {
        painter.draw(Sprite::new(painter.theme.art.item(Item::Relic(relic)), area.center()));
    }
}

fn draw_creatures(
    painter: &mut Painter<'_, '_>,
    screen: &RunScreen,
    cursor: Option<Tile>,
    area: Rect,
) {
    let (words, creatures, theme) =
        (&content().strings.bars, &screen.board.visible.creatures, painter.theme);
    let (Vec2 { x, y }, width) = (area.min, area.size().x);
    let [heading, pitch] = [13.0, ROW_HEIGHT].map(|height| (height * theme.scale()).round());
    let rows = ((area.size().y - heading) / pitch) as usize;
    let more = creatures.len().saturating_sub(rows);
    let split = if more > 0 { (width * 0.58).round() } else { width };
    painter.write(Rect::new(x, y, split, heading), theme.caption(&words.threats));
    if creatures.is_empty() {
        painter.write(
            Rect::new(x, y + heading, width, heading),
            theme.body(&words.no_threats).color(DIM_TEXT),
        );
    } else if more > 0 {
        let count = fill(&words.more, "", more).to_string();
        let area = Rect::new(x + split, y, width - split, heading);
        painter.write(area, theme.small(&count).color(DIM_TEXT).align(Align::Right));
    }
    // When they do not all fit, those that are least of a threat give up their rows.
    let urgency = |body: &Body| u8::from(body.mind.has_marked()) + u8::from(body.mind.is_alert());
    let listed = creatures.iter().enumerate().filter(|&(place, body)| {
        let outranks =
            |&(index, other): &(usize, &Body)| (urgency(other), place) > (urgency(body), index);
        creatures.iter().enumerate().filter(outranks).count() < rows
    });
    for (index, (_, body)) in listed.enumerate() {
        let row = Rect::new(x, y + heading + index as f32 * pitch, width, pitch - 1.0);
        painter.draw(row.filled(NIGHT).opacity(if cursor == Some(body.actor.tile) {
            0.9
        } else {
            0.3
        }));
        draw_creature(painter, screen, body, row);
    }
}

fn draw_creature(painter: &mut Painter<'_, '_>, screen: &RunScreen, body: &Body, row: Rect) {
    let (kind, theme, Vec2 { x, y }) = (body.actor.kind, painter.theme, row.min);
    let poses = theme.art.poses(kind);
    let portrait = match poses.dormant {
        Some(stone) if body.is_stone => stone,
        _ if body.mind.has_marked() => poses.windup,
        _ => poses.idle.frame_at(Duration::ZERO),
    };
    painter.draw(portrait.at(x + 11.0, row.center().y.round()).size(16.0, 16.0));
    if !kind.has(Trait::Invulnerable) {
        let place = vec2(row.max.x - 5.0, y + 6.0);
        theme.art.draw_pips(painter.frame.draw_list(), place, 1.0, body.health, kind.max_health());
    }
    let (width, half) = (row.size().x - 24.0, row.size().y / 2.0);
    let name = Rect::new(x + 23.0, y, width - 3.0 * f32::from(kind.max_health()) - 4.0, half + 1.0);
    painter.write(name, theme.body(&kind.words().name));
    let (template, count, color) = intent(screen, body, theme.signal_colors());
    let words = fill(template, "", count).to_string();
    painter
        .write(Rect::new(x + 23.0, y + half - 0.5, width, half), theme.small(&words).color(color));
}

fn intent(screen: &RunScreen, body: &Body, signals: SignalColors) -> (&'static str, u8, Color) {
    let (words, visible) = (&content().strings.intents, &screen.board.visible);
    let threats =
        visible.threats.iter().filter(|threat| threat.who == body.actor && !threat.is_dormant);
    if let Some(threat) = threats.max_by_key(|threat| threat.follows) {
        return match threat.mark {
            Mark::Blade(_) if threat.follows => (&words.blade_follows, 0, signals.following),
            Mark::Shot(_) if threat.follows => (&words.shot_follows, 0, signals.following),
            Mark::Cry(turns) => (&words.cry, turns, FLAME),
            Mark::Lob(_) => (&words.lob, 0, FLAME),
            _ if threat.tiles.contains(visible.thief.actor.tile) => {
                (&words.on_you, 0, signals.attack)
            }
            _ => (&words.elsewhere, 0, FLAME),
        };
    }
    let (template, color) =
        match (screen.run().dungeon().weapon_order(body.actor), body.mind.awareness) {
            _ if body.is_stone => (&words.stone, RIM),
            _ if body.mind.is_dazed => (&words.dazed, TEXT),
            (Some(WeaponOrder::BladeThenShot), _) => (&words.blade_then_shot, FLAME),
            (Some(WeaponOrder::ShotThenBlade), _) => (&words.shot_then_blade, FLAME),
            (Some(WeaponOrder::Both), _) => (&words.both, FLAME),
            _ if body.actor.kind.has(Trait::SeeksLight) => (&words.mindless, DIM_TEXT),
            _ if body.actor.kind.has(Trait::Dazzling) => (&words.dazzling, DIM_TEXT),
            (None, Awareness::Calm) => (&words.calm, DIM_TEXT),
            (None, Awareness::Searching { .. }) => (&words.searching, DIM_TEXT),
            (None, Awareness::Alert { perceives: false, .. })
                if !body.actor.kind.has(Trait::Boss) =>
            {
                (&words.lost, DIM_TEXT)
            }
            (None, Awareness::Alert { .. }) => (&words.hunting, TEXT),
        };
    (template, 0, color)
}
