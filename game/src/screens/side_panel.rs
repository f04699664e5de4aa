//! The creatures in sight, the log or the card of what is examined, and the relics.

use std::time::Duration;

use sprightly::prelude::*;

use super::attempt::Attempt;
use super::examine::Card;
use super::{ASIDE, BODY, CAPTION, MARGIN, SIDE_PANEL, log};
use crate::content::{content, fill};
use crate::rules::components::{Awareness, Mark, Trait};
use crate::rules::{Body, Item, Kit, Relic, Routine, Tile};
use crate::view::Art;
use crate::view::palette::{ATTACK, DIM_TEXT, FLAME, FOLLOWING, NIGHT, RIM, TEXT};

const FRAME: Rect = Rect::new(SIDE_PANEL.min.x, SIDE_PANEL.min.y, 156.0, 304.0);
const ROW_PX: f32 = 21.0;
const ROWS: usize = 7;

fn relic_places(kit: &Kit) -> impl Iterator<Item = (Relic, Rect)> {
    let corner = vec2(FRAME.min.x + MARGIN - 1.0, FRAME.max.y - 22.0);
    let places = (0..).map(move |index| corner + vec2(14.0 * index as f32, 0.0));
    kit.relics().zip(places.map(|corner| Rect::from_corner(corner, vec2(14.0, 16.0))))
}

pub(super) fn relic_at(kit: &Kit, point: Vec2) -> Option<Relic> {
    relic_places(kit).find(|(_, area)| area.contains(point)).map(|(relic, _)| relic)
}

pub(super) fn draw(
    list: &mut DrawList,
    art: &Art,
    attempt: &Attempt,
    cursor: Option<Tile>,
    card: Option<Card>,
) {
    let (words, creatures) = (&content().strings.bars, &attempt.board.shown.creatures);
    let inside = FRAME.grown(-MARGIN);
    let (Vec2 { x, y }, width) = (inside.min, inside.size().x);
    list.draw(art.panel.filling(FRAME));
    list.draw(Text::new(&words.threats).like(CAPTION).at(x, y - 1.0));
    if creatures.is_empty() {
        list.draw(Text::new(&words.no_threats).like(ASIDE).at(x, y + 13.0));
    } else if let more @ 1.. = creatures.len().saturating_sub(ROWS) {
        let style = ASIDE.size(7.0).at(inside.max.x, y).pivot(1.0, 0.0);
        list.draw(Text::format(format_args!("{}", fill(&words.more, "", more))).like(style));
    }
    // When they do not all fit, those that are least of a threat give up their rows.
    let urgency = |body: &Body| u8::from(body.mind.has_marked()) + u8::from(body.mind.is_alert());
    let listed = creatures.iter().enumerate().filter(|&(place, body)| {
        let outranks =
            |&(index, other): &(usize, &Body)| (urgency(other), place) > (urgency(body), index);
        creatures.iter().enumerate().filter(outranks).count() < ROWS
    });
    for (index, (_, body)) in listed.enumerate() {
        let row = Rect::new(x, y + 12.0 + index as f32 * ROW_PX, width, ROW_PX - 1.0);
        list.draw(row.filled(NIGHT).opacity(if cursor == Some(body.actor.tile) {
            0.9
        } else {
            0.3
        }));
        draw_creature(list, art, attempt, body, row);
    }

    let lower = Rect::new(x, y + 17.0 + ROWS as f32 * ROW_PX, width, log::HEIGHT);
    list.draw(Rect::new(x, lower.min.y - 4.0, width, 1.0).filled(NIGHT));
    match card {
        Some(card) => card.draw(list, lower),
        None => log::draw(list, &attempt.journey.log, lower.min, attempt.run().turn()),
    }
    for (relic, area) in relic_places(attempt.run().dungeon().kit()) {
        list.draw(Sprite::new(art.item(Item::Relic(relic)), area.center()));
    }
}

fn draw_creature(list: &mut DrawList, art: &Art, attempt: &Attempt, body: &Body, row: Rect) {
    let (kind, Vec2 { x, y }) = (body.actor.kind, row.min);
    let poses = art.poses(kind);
    let portrait = match poses.dormant {
        Some(stone) if body.is_stone => stone,
        _ if body.mind.has_marked() => poses.windup,
        _ => poses.idle.frame_at(Duration::ZERO),
    };
    list.draw(portrait.at(x + 11.0, y + 10.0).size(16.0, 16.0));
    if !kind.has(Trait::Invulnerable) {
        art.draw_pips(list, vec2(row.max.x - 5.0, y + 6.0), 1.0, body.health, kind.max_health());
    }
    list.draw(Text::new(&kind.words().name).like(BODY).at(x + 23.0, y));
    let (template, count, color) = intent(attempt, body);
    let style = BODY.size(7.0).color(color).at(x + 23.0, y + 10.0);
    list.draw(Text::format(format_args!("{}", fill(template, "", count))).like(style));
}

fn intent(attempt: &Attempt, body: &Body) -> (&'static str, u8, Color) {
    let (words, shown) = (&content().strings.intents, &attempt.board.shown);
    let threats =
        shown.threats.iter().filter(|threat| threat.who == body.actor && !threat.is_dormant);
    if let Some(threat) = threats.max_by_key(|threat| threat.follows) {
        return match threat.mark {
            Mark::Blade(_) if threat.follows => (&words.blade_follows, 0, FOLLOWING),
            Mark::Shot(_) if threat.follows => (&words.shot_follows, 0, FOLLOWING),
            Mark::Cry(turns) => (&words.cry, turns, FLAME),
            Mark::Lob(_) => (&words.lob, 0, FLAME),
            _ if threat.tiles.contains(shown.thief.actor.tile) => (&words.on_you, 0, ATTACK),
            _ => (&words.elsewhere, 0, FLAME),
        };
    }
    let (template, color) = match (attempt.run().dungeon().routine(body.actor), body.mind.awareness)
    {
        _ if body.is_stone => (&words.stone, RIM),
        _ if body.mind.is_dazed => (&words.dazed, TEXT),
        (Some(Routine::BladeThenShot), _) => (&words.blade_then_shot, FLAME),
        (Some(Routine::ShotThenBlade), _) => (&words.shot_then_blade, FLAME),
        (Some(Routine::Both), _) => (&words.both, FLAME),
        _ if body.actor.kind.has(Trait::SeeksLight) => (&words.mindless, DIM_TEXT),
        _ if body.actor.kind.has(Trait::Dazzling) => (&words.dazzling, DIM_TEXT),
        (None, Awareness::Calm) => (&words.calm, DIM_TEXT),
        (None, Awareness::Searching { .. }) => (&words.searching, DIM_TEXT),
        (None, Awareness::Alert { perceives: false, .. }) if !body.actor.kind.has(Trait::Boss) => {
            (&words.lost, DIM_TEXT)
        }
        (None, Awareness::Alert { .. }) => (&words.hunting, TEXT),
    };
    (template, 0, color)
}
