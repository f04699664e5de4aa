//! The side panel's summary of the floor: its objective, its twist and its loot.

use sprightly::prelude::*;

use super::examine::briefing;
use super::painter::Painter;
use crate::locale::strings;
use crate::rules::components::Chest;
use crate::rules::{BEACONS_FOR_STAIR, Item, Objective};
use crate::screens::{Session, Topic};
use crate::view::palette::{DIM_TEXT, FLAME};

const ICON: f32 = 16.0;
const GAP: f32 = 3.0;

/// Draws each part, the most needed first, while there is room for it.
pub fn draw(painter: &mut Painter<'_, '_>, session: &Session, mut area: Rect) {
    let (theme, dungeon, words) = (painter.theme, session.dungeon(), &strings().bars);
    let (way, progress) = (&dungeon.level().way, dungeon.progress());
    let card = briefing(theme.art, session);
    let has_count = matches!(way.objective, Some(Objective::Kindle | Objective::Snuff))
        && !progress.is_stair_open;
    let count = if has_count {
        format!("  {}", words.progress(progress.kindled, BEACONS_FOR_STAIR))
    } else {
        String::new()
    };
    let spans = [
        Span::new(card.name).bold().color(FLAME),
        Span::new(&count).color(DIM_TEXT),
        Span::new("\n"),
        Span::new(&card.about),
    ];
    match session.visible().boss() {
        Some(boss) => {
            let about = strings().describe(boss.actor.kind, session.run().setup().difficulty);
            let about = format!("{} {about}", card.about);
            write_part(painter, &mut area, theme.small(&about).color(DIM_TEXT), None, Topic::Floor);
        }
        None => write_part(
            painter,
            &mut area,
            Text::spans(&spans).like(theme.body("")),
            None,
            Topic::Floor,
        ),
    }
    if let Some(id) = &way.twist {
        let twist = strings().twist(id);
        let spans = [
            Span::new(&twist.name).bold(),
            Span::new("  "),
            Span::new(&twist.about).color(DIM_TEXT),
        ];
        let text = Text::spans(&spans).like(theme.small(""));
        write_part(painter, &mut area, text, Some(theme.art.badge(id)), Topic::Floor);
    }
    if let (Some(chest), Some(loot)) = (dungeon.find::<Chest>(), dungeon.loot()) {
        draw_loot(painter, &mut area, &words.chest, Topic::Tile(chest.tile), loot);
    }
    if let Some(prize) = dungeon.prize() {
        draw_loot(painter, &mut area, &words.prize, Topic::Prize, prize);
    }
}

/// Leaves the text out if it does not fit at its own size.
fn write_part(
    painter: &mut Painter<'_, '_>,
    area: &mut Rect,
    text: Text<'_>,
    icon: Option<Image>,
    topic: Topic,
) {
    let indent = if icon.is_some() { ICON + 2.0 } else { 0.0 };
    let height = painter.frame.assets().measure(text.wrap(area.size().x - indent)).y.ceil();
    let part = Rect::from_corner(area.min, vec2(area.size().x, height.max(indent - 4.0)));
    if part.max.y > area.max.y {
        return;
    }
    if let Some(icon) = icon {
        let corner = (part.min + vec2(ICON / 2.0, 7.0) - icon.size() / 2.0).floor();
        painter.draw(icon.at(corner.x, corner.y).pivot(0.0, 0.0));
    }
    painter.write(Rect { min: part.min + Vec2::X * indent, ..part }, text);
    painter.hotspot(part.grown(1.0), topic);
    area.min.y = part.max.y + GAP;
}

fn draw_loot(
    painter: &mut Painter<'_, '_>,
    area: &mut Rect,
    title: &str,
    topic: Topic,
    items: [Option<Item>; 3],
) {
    let theme = painter.theme;
    let heading = (10.0 * theme.scale()).round();
    let row = ICON.max(heading);
    if area.size().y < heading + row * Item::goods(items).count() as f32 {
        return;
    }
    let line = Rect::from_corner(area.min, vec2(area.size().x, heading));
    painter.hotspot(line, topic);
    painter.write(line, theme.small(title).bold().color(FLAME));
    area.min.y += heading;
    for item in Item::goods(items) {
        let line = Rect::from_corner(area.min, vec2(area.size().x, row));
        painter.hotspot(line, Topic::Item(item));
        painter.draw(theme.art.item(item).at(line.min.x + ICON / 2.0, line.center().y.round()));
        let name = &strings().item(item).name;
        painter.write(Rect { min: line.min + Vec2::X * (ICON + 2.0), ..line }, theme.small(name));
        area.min.y += row;
    }
    area.min.y += GAP;
}
