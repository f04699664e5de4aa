//! A boss's entrance, and its health and next moves at the top of the side panel.

use sprightly::prelude::*;

use super::creature_list::intent;
use super::painter::Painter;
use crate::locale::strings;
use crate::rules::components::{Blade, Lob, Ram, Shot, Summons, Trait};
use crate::rules::{Body, Dungeon, WeaponOrder};
use crate::screens::{Session, Topic};
use crate::view::palette::{DIM_TEXT, EMBER, FLAME, INK, NIGHT, TEXT};

const BAR_HEIGHT: f32 = 6.0;
const BANNER_HEIGHT: f32 = 62.0;

/// Draws the boss's name and description across the board, as its floor begins.
pub fn draw_entrance(painter: &mut Painter<'_, '_>, session: &Session) {
    let (Some(progress), Some(boss)) = (session.board.entrance(), session.visible().boss()) else {
        return;
    };
    let (theme, map, kind) = (painter.theme, painter.layout.map, boss.actor.kind);
    let opacity = (progress.min(1.0 - progress) * 10.0).min(1.0);
    let banner = Rect::new(map.min.x, map.min.y + 6.0, map.size().x, BANNER_HEIGHT);
    painter.draw(banner.filled(INK).opacity(0.88 * opacity));
    for y in [banner.min.y, banner.max.y] {
        let width = map.size().x * Ease::Out.apply((progress * 5.0).min(1.0));
        painter.draw(
            Rect::from_center(vec2(map.center().x, y), vec2(width, 1.0))
                .filled(EMBER)
                .opacity(opacity),
        );
    }
    let inside = banner.grown(-4.0);
    let name = theme.heading(&strings().kind(kind).name).size(20.0);
    let rest = painter.write_at_top(inside, name.align(Align::Center).opacity(opacity));
    let about = strings().describe(kind, session.run().setup().difficulty);
    painter.write(rest, theme.small(&about).align(Align::Center).opacity(opacity));
}

/// Returns the part of `area` below it.
pub fn draw_panel(
    painter: &mut Painter<'_, '_>,
    session: &Session,
    boss: &Body,
    area: Rect,
) -> Rect {
    let (theme, dungeon, width) = (painter.theme, session.dungeon(), area.size().x);
    let (health, max) = health(session, boss);
    let line = Rect::from_corner(area.min, vec2(width, (12.0 * theme.scale()).round()));
    let split = line.max.x - 32.0 * theme.scale();
    let mut name = strings().kind(boss.actor.kind).name.clone();
    if let Some(order) = session.visible().order_of(boss.actor) {
        name = format!("{order}  {name}");
    }
    painter.write(Rect { max: vec2(split, line.max.y), ..line }, theme.caption(&name));
    let figure = format!("{health}/{max}");
    painter.write(
        Rect { min: vec2(split, line.min.y), ..line },
        theme.body(&figure).align(Align::Right),
    );

    let bar = Rect::new(area.min.x, line.max.y + 1.0, width, BAR_HEIGHT);
    for point in 0..max {
        let [left, right] = [point, point + 1]
            .map(|it| (bar.min.x + (width + 1.0) * f32::from(it) / f32::from(max)).round());
        let cell = Rect::new(left, bar.min.y, right - left - 1.0, BAR_HEIGHT);
        painter.draw(cell.filled(if point < health { EMBER } else { NIGHT }));
    }
    let mut rest = Rect { min: vec2(area.min.x, bar.max.y + 2.0), ..area };
    let row = |rest: Rect, lines: f32| {
        Rect::from_corner(rest.min, vec2(width, 10.0 * theme.scale() * lines))
    };
    let (now, color) = intent(session, boss, theme.colors());
    rest.min.y = painter.write_at_top(row(rest, 1.0), theme.small(&now).color(color)).min.y;
    let moves = next_moves(dungeon, boss).join(" · ");
    let spans = [
        Span::new(&strings().boss.next).color(FLAME),
        Span::new("  "),
        Span::new(&moves).color(DIM_TEXT),
    ];
    rest.min.y = painter
        .write_at_top(row(rest, 3.0), Text::spans(&spans).like(theme.small("").color(TEXT)))
        .min
        .y;
    painter.hotspot(
        Rect { max: vec2(area.max.x, rest.min.y), ..area }.grown(1.0),
        Topic::Tile(boss.actor.tile),
    );
    Rect { min: rest.min + Vec2::Y * 4.0, ..rest }
}

/// Returns the health left and the whole of it. The False Sun's is that of its lenses together.
pub fn health(session: &Session, boss: &Body) -> (u8, u8) {
    let mut lenses =
        session.visible().creatures.iter().filter(|it| it.has(Trait::Dazzling)).peekable();
    let arena = session.dungeon().content().arenas.get(&boss.actor.kind);
    let (Some(&&lens), Some(arena)) = (lenses.peek(), arena) else {
        return (boss.health, boss.max_health);
    };
    let symbols = arena.legend.iter().filter(|(_, kind)| **kind == lens.actor.kind);
    let count: usize = symbols.map(|(&symbol, _)| arena.map.tiles_of(symbol).len()).sum();
    (
        lenses.fold(0, |sum, it| it.health.saturating_add(sum)),
        lens.max_health.saturating_mul(count as u8),
    )
}

fn next_moves(dungeon: &Dungeon, boss: &Body) -> Vec<String> {
    let (words, who, mut moves) = (&strings().boss, boss.actor, Vec::new());
    moves.push(match (dungeon.weapon_order(who), dungeon.enabled::<Blade>(who)) {
        (Some(WeaponOrder::BladeThenShot), _) => words.blade_then_shot.clone(),
        (Some(WeaponOrder::ShotThenBlade), _) => words.shot_then_blade.clone(),
        (Some(WeaponOrder::Both), _) => words.both.clone(),
        (None, Some(blade)) if blade.sweeps => words.sweeps.clone(),
        (None, None) if dungeon.has::<Shot>(who) => words.shoots.clone(),
        (None, _) => words.strikes.clone(),
    });
    if dungeon.has::<Ram>(who) {
        moves.push(words.rams.clone());
    }
    if dungeon.has::<Lob>(who) {
        let turns = boss.mind.cooldown;
        moves.push(if turns == 0 { words.flare_ready.clone() } else { words.flare_in(turns + 1) });
    }
    if let Some(turns) = boss.countdown.filter(|_| boss.has(Trait::Pulses)) {
        moves.push(if boss.is_cold {
            words.furnace_lights(turns)
        } else {
            words.furnace_dies(turns)
        });
    }
    if let Some((_, turns)) = dungeon.next_station() {
        moves.extend([words.moves_in(turns), words.lens_summons.clone()]);
    }
    if boss.has(Trait::Petrifies) {
        moves.push(words.petrifies.clone());
    } else if boss.has(Trait::Ghostly) {
        moves.push(words.ghostly.clone());
    }
    if let Some(Summons { at, .. }) = dungeon.enabled(who)
        && let Some(&health) = at.iter().filter(|&&health| health < boss.health).max()
    {
        moves.push(words.summons(health));
    }
    moves
}
