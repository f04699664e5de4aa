//! Chooses the card that describes what the player is pointing at. `card.rs` draws it.

use super::card::Card;
use super::painter::Painter;
use crate::locale::strings;
use crate::rules::components::{Blade, Trait};
use crate::rules::{Actor, Body, Dungeon, Kind, LightControl, Prop, Terrain, Tile, Way};
use crate::screens::{RunScreen, Session, Topic};
use crate::settings::Action;
use crate::view::Art;

/// Describes the tool being aimed, or else whatever is under the mouse or the cursor.
pub fn choose(painter: &Painter<'_, '_>, screen: &RunScreen) -> Option<Card> {
    let RunScreen { session, selection, .. } = screen;
    let (dungeon, strings, art) = (session.dungeon(), strings(), painter.theme.art);
    let aimed = selection.aiming.map(|aiming| Topic::Button(aiming.action));
    let Some(topic) = aimed.or(selection.pointed) else {
        return selection.cursor.map(|tile| of_tile(art, session, tile));
    };
    let with_about = |name, about: &String| Card { about: about.clone(), ..Card::named(name) };
    Some(match topic {
        Topic::Button(Action::Slot(index)) => {
            strings.item(dungeon.kit().slots[index]?.item()).into()
        }
        Topic::Button(Action::Charge) => strings.kind(Kind::CHARGE).into(),
        Topic::Button(Action::Shutter) => match dungeon.light_control() {
            LightControl::Throw { kind, .. } => strings.kind(kind).into(),
            _ => of_thief(painter, session),
        },
        Topic::Button(action) => Card::named(strings.action(action.id())),
        Topic::Thief => of_thief(painter, session),
        Topic::Item(item) => strings.item(item).into(),
        Topic::Floor => briefing(art, session),
        Topic::Hearts => with_about(&strings.bars.hearts, &strings.bars.hearts_about),
        Topic::Prize => with_about(&strings.bars.prize, &strings.bars.prize_about)
            .with_items(art, dungeon.prize()?),
        Topic::Tide(_) => Card { facts: tide_facts(session), ..strings.ground("tide").into() },
        Topic::Tile(tile) | Topic::Marker(tile) => of_tile(art, session, tile),
        Topic::Offer | Topic::SkipTutorial => return None,
    })
}

fn tide_facts(session: &Session) -> String {
    match session.dungeon().tide_in() {
        0 => strings().bars.tide_risen.clone(),
        turns => strings().bars.floods_in(turns),
    }
}

fn of_thief(painter: &Painter<'_, '_>, session: &Session) -> Card {
    let entry = strings().thief(session.run().setup().thief);
    Card { about: painter.theme.with_prompts(painter.frame.input(), &entry.about), ..entry.into() }
}

/// Says what the thief must do on this floor.
pub fn briefing(art: &Art, session: &Session) -> Card {
    let (dungeon, words) = (session.dungeon(), &strings().bars);
    let way = &dungeon.level().way;
    let mut card = match way.objective {
        Some(objective) => strings().objective(objective).into(),
        None => Card { about: words.boss_goal.clone(), ..Card::named(way_name(way)) },
    };
    if dungeon.progress().is_stair_open {
        let has_choice = dungeon.level().ways_down.len() > 1;
        card.about = if has_choice { &words.choose_stair } else { &words.stairs_open }.clone();
    }
    if let Some(twist) = &way.twist {
        card.add_row(art.badge(twist), strings().twist(twist));
    }
    card
}

fn way_name(way: &Way) -> &'static str {
    let boss = way.boss.map(|boss| strings().kind(boss));
    let entry = boss.or(way.objective.map(|objective| strings().objective(objective)));
    &entry.unwrap_or(strings().ground("stair")).name
}

/// Describes the body on a tile, or else its ground.
fn of_tile(art: &Art, session: &Session, tile: Tile) -> Card {
    let (dungeon, visible, words) = (session.dungeon(), session.visible(), &strings().bars);
    let light = if visible.lit.contains(tile) { &words.lit_tile } else { &words.dark_tile };
    let distance = match session.thief().range_to(tile).unsigned_abs() {
        0 => words.here.clone(),
        range => words.away(range),
    };
    let mut facts =
        if dungeon.map().is_wall(tile) { distance } else { format!("{light} · {distance}") };
    let Some(body) = visible.bodies().find(|body| body.actor.tile == tile) else {
        let card = match dungeon.level().way_at(tile) {
            Some(way) => of_stair(art, session, way),
            None if visible.bearers.contains(tile) => {
                Card { about: words.unseen_about.clone(), ..Card::named(&words.unseen) }
            }
            None => strings().ground(ground_id(session, tile)).into(),
        };
        return Card { facts, ..card };
    };
    if body.health > 0 && !body.has(Trait::Invulnerable) {
        facts = format!("{} · {facts}", words.health_of(body.health, body.max_health));
    } else if let Some(turns) = body.countdown {
        facts = format!("{} · {facts}", words.turns_left(turns));
    }
    Card { facts, ..of_body(art, session, body) }
}

fn of_body(art: &Art, session: &Session, body: &Body) -> Card {
    let (dungeon, strings, who) = (session.dungeon(), strings(), body.actor);
    if body.has(Trait::Beacon) && dungeon.level().is_arena {
        return strings.ground("arena-beacon").into();
    }
    let entry = strings.kind(who.kind);
    let damage = quoted_damage(dungeon, who);
    let card = Card { about: strings.about_kind(who.kind, damage), ..entry.into() };
    let is_pending = dungeon.pending_beacons().any(|tile| tile == who.tile);
    match (dungeon.loot(), dungeon.prize()) {
        (Some(loot), _) if body.has(Trait::Chest) => card.with_items(art, loot),
        (_, Some(prize)) if is_pending => card.with_items(art, prize),
        _ => card,
    }
}

fn of_stair(art: &Art, session: &Session, way: &Way) -> Card {
    let (run, strings) = (session.run(), strings());
    let about = strings.bars.leads_to(run.floor() + 1, run.stair_healing());
    let mut card = Card { about, ..Card::named(&strings.ground("stair").name) };
    if let Some(boss) = way.boss {
        let about = strings.describe(boss, run.setup().difficulty);
        card.rows.push((art.badge("boss"), way_name(way), about));
    }
    if let Some(objective) = way.objective {
        card.about = format!("{} {}", card.about, strings.bars.chest_below);
        card.add_row(art.way_badge(way), strings.objective(objective));
        if let Some(twist) = &way.twist {
            card.add_row(art.badge(twist), strings.twist(twist));
        }
        card = card.with_items(art, way.chest(run.dungeon().kit()));
    }
    card
}

/// Returns the id of the words for what is underfoot.
pub fn ground_id(session: &Session, tile: Tile) -> &'static str {
    let (dungeon, visible) = (session.dungeon(), session.visible());
    let map = dungeon.map();
    let has_grate = dungeon.level().grates().any(|grate| grate == tile);
    match map.terrain(tile) {
        _ if visible.fire.contains(tile) => "fire",
        _ if dungeon.tide().contains(tile) => "tide",
        _ if dungeon.lighting().smoke.contains(tile) => "smoke",
        _ if map.gas.contains(tile) => "gas",
        _ if map.pitch.contains(tile) => "pitch",
        _ if has_grate => "grate",
        Terrain::Cracked => "cracked",
        Terrain::Door | Terrain::OpenDoor => "door",
        Terrain::Bars => "bars",
        Terrain::Straw => "straw",
        Terrain::Shallows => "shallows",
        Terrain::Moss => "moss",
        Terrain::Vent => "gas",
        Terrain::Pit => "pit",
        Terrain::Glass => "glass",
        Terrain::Shards => "shards",
        Terrain::Mirror(_) => "mirror",
        Terrain::Entrance => "entrance",
        Terrain::Stair => "stair",
        Terrain::Prop(Prop::Sign) => "sign",
        Terrain::Prop(_) => "prop",
        Terrain::Wall(_) => "wall",
        Terrain::Floor | Terrain::Scorch => "floor",
    }
}

/// Returns the damage that a creature's description gives, which is that of an attack that follows.
pub fn quoted_damage(dungeon: &Dungeon, who: Actor) -> u8 {
    dungeon.following_damage(who, dungeon.has::<Blade>(who))
}
