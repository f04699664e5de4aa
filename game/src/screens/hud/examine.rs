//! Chooses the card that describes what the player is pointing at. `card.rs` draws it.

use super::card::Card;
use super::painter::Painter;
use super::top_bar::{self, Topic};
use super::{button_at, side_panel};
use crate::locale::{Entry, fill, strings};
use crate::rules::components::{Blade, Trait};
use crate::rules::{Body, Item, Kind, LightControl, Prop, Terrain, Tile, Way};
use crate::screens::{RunScreen, Session};
use crate::settings::Action;
use crate::view::Art;

/// Describes the tool being aimed, or else whatever is under the mouse or the cursor.
pub fn choose(painter: &Painter<'_, '_>, screen: &RunScreen) -> Option<Card> {
    let RunScreen { session, selection, .. } = screen;
    let (kit, strings, mouse) = (session.dungeon().kit(), strings(), painter.mouse);
    let hovered = mouse.and_then(|point| button_at(point, painter.theme.settings));
    if let Some(action) = selection.aiming.map(|aiming| aiming.action).or(hovered) {
        return match (action, session.dungeon().light_control()) {
            (Action::Slot(index), _) => {
                kit.slots[index].map(|slot| strings.item(slot.item()).into())
            }
            (Action::Charge, _) => Some(strings.kind(Kind::CHARGE).into()),
            (Action::Shutter, LightControl::Throw { kind, .. }) => Some(strings.kind(kind).into()),
            (Action::Shutter, _) => Some(of_thief(painter, session)),
            (other, _) => Some(Card::named(&strings.actions[other.id()])),
        };
    }
    let art = painter.theme.art;
    if let Some(relic) = mouse.and_then(|point| side_panel::relic_at(kit, point)) {
        return Some(strings.item(Item::Relic(relic)).into());
    }
    match mouse.and_then(top_bar::topic_at) {
        Some(Topic::Floor) => Some(briefing(painter, session)),
        Some(Topic::Prize) => {
            let prize = session.dungeon().prize()?;
            let about = strings.bars.prize_about.clone();
            Some(Card { about, ..Card::named(&strings.bars.prize) }.with_items(art, prize))
        }
        Some(Topic::Tide) => Some((&strings.ground.tide).into()),
        None => selection.cursor.map(|tile| of_tile(art, session, tile)),
    }
}

fn of_thief(painter: &Painter<'_, '_>, session: &Session) -> Card {
    let entry = strings().thief(session.run().setup().thief);
    Card { about: painter.theme.with_prompts(painter.frame.input(), &entry.about), ..entry.into() }
}

/// Says what the thief must do on this floor. At the start of a run, it also says what the thief
/// can do.
pub fn briefing(painter: &Painter<'_, '_>, session: &Session) -> Card {
    let (dungeon, art, words) = (session.dungeon(), painter.theme.art, &strings().bars);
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
    } else if session.run().wounds().len() == 1 {
        let Card { name, about, .. } = of_thief(painter, session);
        card.rows.push((art.poses(dungeon.thief().kind).portrait(), name, about));
    }
    card
}

fn way_name(way: &Way) -> &'static str {
    let boss = way.boss.map(|boss| strings().kind(boss));
    let entry = boss.or(way.objective.map(|objective| strings().objective(objective)));
    &entry.unwrap_or(&strings().ground.stair).name
}

/// Describes the body on a tile, or else its ground.
fn of_tile(art: &Art, session: &Session, tile: Tile) -> Card {
    let (dungeon, visible, words) = (session.dungeon(), session.visible(), &strings().bars);
    let light = if visible.lit.contains(tile) { &words.lit_tile } else { &words.dark_tile };
    let mut facts = fill(&words.range, light, session.thief().range_to(tile)).to_string();
    let Some(body) = visible.bodies().find(|body| body.actor.tile == tile) else {
        let card = match dungeon.level().way_at(tile) {
            Some(way) => of_stair(art, session, way),
            None => of_ground(session, tile).into(),
        };
        return Card { facts, ..card };
    };
    if body.health > 0 && !body.has(Trait::Invulnerable) {
        let max = body.max_health.to_string();
        facts = format!("{} · {facts}", fill(&words.health_of, &max, body.health));
    } else if let Some(turns) = body.countdown {
        facts = format!("{} · {facts}", fill(&words.turns_left, "", turns));
    }
    Card { facts, ..of_body(art, session, body) }
}

fn of_body(art: &Art, session: &Session, body: &Body) -> Card {
    let (dungeon, strings, who) = (session.dungeon(), strings(), body.actor);
    if body.has(Trait::Beacon) && dungeon.level().is_arena {
        return (&strings.ground.arena_beacon).into();
    }
    let entry = strings.kind(who.kind);
    let damage = dungeon.following_damage(who, dungeon.has::<Blade>(who));
    let card = Card { about: fill(&entry.about, "", damage).to_string(), ..entry.into() };
    let is_pending = dungeon.pending_beacons().any(|tile| tile == who.tile);
    match (dungeon.loot(), dungeon.prize()) {
        (Some(loot), _) if body.has(Trait::Chest) => card.with_items(art, loot),
        (_, Some(prize)) if is_pending => card.with_items(art, prize),
        _ => card,
    }
}

fn of_stair(art: &Art, session: &Session, way: &Way) -> Card {
    let (run, strings) = (session.run(), strings());
    let healing = run.stair_healing().to_string();
    let about = fill(&strings.bars.leads_to, &healing, run.floor() + 1).to_string();
    let mut card = Card { about, ..Card::named(&strings.ground.stair.name) };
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

fn of_ground(session: &Session, tile: Tile) -> &'static Entry {
    let (dungeon, visible) = (session.dungeon(), session.visible());
    let (map, words) = (dungeon.map(), &strings().ground);
    let has_grate = dungeon.level().grates().any(|grate| grate == tile);
    match map.terrain(tile) {
        _ if visible.fire.contains(tile) => &words.fire,
        _ if dungeon.tide().contains(tile) => &words.tide,
        _ if dungeon.lighting().smoke.contains(tile) => &words.smoke,
        _ if map.gas.contains(tile) => &words.gas,
        _ if map.pitch.contains(tile) => &words.pitch,
        _ if has_grate => &words.grate,
        Terrain::Cracked => &words.cracked,
        Terrain::Door | Terrain::OpenDoor => &words.door,
        Terrain::Bars => &words.bars,
        Terrain::Straw => &words.straw,
        Terrain::Shallows => &words.shallows,
        Terrain::Moss => &words.moss,
        Terrain::Vent => &words.gas,
        Terrain::Pit => &words.pit,
        Terrain::Glass => &words.glass,
        Terrain::Shards => &words.shards,
        Terrain::Mirror(_) => &words.mirror,
        Terrain::Entrance => &words.entrance,
        Terrain::Stair => &words.stair,
        Terrain::Prop(Prop::Sign) => &words.sign,
        Terrain::Prop(_) => &words.prop,
        Terrain::Wall(_) => &words.wall,
        Terrain::Floor | Terrain::Scorch => &words.floor,
    }
}
