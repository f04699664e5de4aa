//! The side panel: the creatures or the floor's summary, the examined thing's card, the log and the
//! thief's relics. In the tutorial it holds the lesson instead.

use sprightly::prelude::*;

use super::card::Card;
use super::painter::Painter;
use super::{boss, creature_list, examine, overview};
use crate::locale::strings;
use crate::rules::Item;
use crate::save::Log;
use crate::screens::play::lesson::Lesson;
use crate::screens::play::tutorial::Tutorial;
use crate::screens::{RunScreen, Session, Topic};
use crate::view::palette::{BRASS, DIM_TEXT, INK, NIGHT};

const MARGIN: f32 = 7.0;
/// The card and the log get this much, and the rest goes to what is above them.
const LOWER_HEIGHT: f32 = 88.0;
const MIN_CARD_HEIGHT: f32 = 50.0;
const BUILD_HEIGHT: f32 = 18.0;
/// Lines of the log from before the latest turn are drawn this faint.
const OLD_LINE_OPACITY: f32 = 0.7;

pub fn draw(painter: &mut Painter<'_, '_>, screen: &RunScreen) {
    let (session, panel) = (&screen.session, painter.layout.side_panel);
    painter.draw(panel.outlined(INK, 3.0));
    painter.draw(panel.grown(-1.0).outlined(BRASS, 1.0));
    let inside = panel.grown(-MARGIN);
    if let Some(tutorial) = &screen.tutorial {
        return draw_lesson(painter, screen, tutorial, inside);
    }
    let build = Rect { min: vec2(inside.min.x, inside.max.y - BUILD_HEIGHT + 2.0), ..inside };
    let lower =
        Rect::new(inside.min.x, build.min.y - LOWER_HEIGHT - 2.0, inside.size().x, LOWER_HEIGHT);
    let upper = Rect { max: vec2(inside.max.x, lower.min.y - 3.0), ..inside };
    let is_in_panel =
        painter.frame.mouse().is_some_and(|it| panel.contains(it)) && painter.pointed.is_some();
    let rest = match examine::choose(painter, screen) {
        // A long card takes the whole panel, but never hides a fight or what the mouse is on.
        Some(card)
            if !card.rows.is_empty() && session.visible().hunter().is_none() && !is_in_panel =>
        {
            card.draw(painter, upper.union(lower))
        }
        card => {
            let mut rest = upper;
            if let Some(boss) = session.visible().boss() {
                rest = boss::draw_panel(painter, session, boss, rest);
            }
            rest = creature_list::draw(painter, session, rest);
            overview::draw(painter, session, rest);
            painter.draw(Rect::new(lower.min.x, upper.max.y, lower.size().x, 1.0).filled(NIGHT));
            card.map(Card::shortened).map_or(lower, |card| card.draw(painter, lower))
        }
    };
    // A review's buttons lie over the log.
    if screen.caption.is_none() || screen.is_filmed {
        draw_log(painter, &session.saved_run.log, rest, session.run().turn());
    }
    draw_build(painter, session, build);
}

/// Draws the thief and his relics. The icons overlap once there are too many for the row.
fn draw_build(painter: &mut Painter<'_, '_>, session: &Session, area: Rect) {
    let (theme, kit, side) = (painter.theme, session.dungeon().kit(), area.size().y);
    let portrait = theme.art.poses(session.dungeon().thief().kind).portrait();
    painter.hotspot(Rect::from_corner(area.min, Vec2::splat(side)), Topic::Thief);
    painter.draw(portrait.at(area.min.x, area.min.y).pivot(0.0, 0.0));
    let rest = Rect { min: area.min + Vec2::X * (side + 2.0), ..area };
    if kit.relics().next().is_none() {
        return painter.write(rest, theme.small(&strings().bars.no_relics).color(DIM_TEXT));
    }
    let pitch = ((rest.size().x - 4.0) / kit.relics().count() as f32).min(side).floor();
    for (relic, index) in kit.relics().zip(0_u8..) {
        let place = Rect::new(rest.min.x + pitch * f32::from(index), rest.min.y, pitch, side);
        painter.hotspot(place, Topic::Item(Item::Relic(relic)));
        let icon = Sprite::new(theme.art.item(Item::Relic(relic)), place.center().floor());
        painter.draw(icon.opacity(if kit.is_spent(relic) { 0.35 } else { 1.0 }));
    }
}

/// Draws as many of the latest lines as fit, with the newest at the bottom. Repeats share a line.
fn draw_log(painter: &mut Painter<'_, '_>, log: &Log, mut area: Rect, turn: u64) {
    let (theme, mut lines) = (painter.theme, log.lines().rev().peekable());
    while let Some(line) = lines.next() {
        let (mut words, mut count) = (line.said.text(), 1_u32);
        while lines.next_if(|earlier| earlier.said == line.said).is_some() {
            count += 1;
        }
        if count > 1 {
            words = strings().events.repeated(&words, count);
        }
        let text = theme.small(&words).color(theme.tone(line.tone)).wrap(area.size().x);
        let top = area.max.y - painter.frame.assets().measure(text).y.ceil();
        if top < area.min.y {
            break;
        }
        let text = text.opacity(if line.turn == turn { 1.0 } else { OLD_LINE_OPACITY });
        painter.write_at_top(Rect { min: vec2(area.min.x, top), ..area }, text);
        area.max.y = top;
    }
}

fn draw_lesson(
    painter: &mut Painter<'_, '_>,
    screen: &RunScreen,
    tutorial: &Tutorial,
    inside: Rect,
) {
    let (theme, lesson, session) = (painter.theme, tutorial.lesson, &screen.session);
    let skip = Rect { min: vec2(inside.min.x, inside.max.y - 16.0), ..inside };
    painter.draw(skip.filled(NIGHT).opacity(0.5));
    painter.hotspot(skip, Topic::SkipTutorial);
    painter.write(skip, theme.small(&strings().menus.skip_tutorial).align(Align::Center));

    let mut rest = Rect { max: vec2(inside.max.x, skip.min.y - 3.0), ..inside };
    let part = |rest: Rect, height: f32| Rect::from_corner(rest.min, vec2(rest.size().x, height));
    let room = strings().tutorial.room(lesson as usize + 1, Lesson::ALL.len());
    rest.min.y = painter.write_at_top(part(rest, 12.0), theme.small(&room).color(DIM_TEXT)).min.y;
    rest.min.y =
        painter.write_at_top(part(rest, 18.0), theme.heading(&lesson.entry().name)).min.y + 1.0;
    rest.min.y =
        painter.write_at_top(part(rest, 104.0), theme.body(&lesson.entry().about)).min.y + 5.0;
    if let Some(mistake) = tutorial.mistake {
        let text = theme.body(mistake.words()).color(theme.colors().attack);
        rest.min.y = painter.write_at_top(part(rest, 24.0), text).min.y + 3.0;
    }
    if !tutorial.is_waiting() {
        let task = theme.with_prompts(painter.frame.input(), lesson.task(session.dungeon()).0);
        let text = theme.body(&task).bold().color(theme.colors().safe);
        rest.min.y = painter.write_at_top(part(rest, 48.0), text).min.y + 5.0;
    }
    rest = creature_list::draw(painter, session, rest);
    if let Some(card) = examine::choose(painter, screen)
        .filter(|_| rest.size().y >= MIN_CARD_HEIGHT * theme.scale())
    {
        card.shortened().draw(painter, rest);
    }
}
