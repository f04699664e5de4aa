//! The card in the side panel that describes what the player is pointing at.

use sprightly::prelude::*;

use super::painter::Painter;
use super::{button_at, side_panel};
use crate::locale::{Entry, fill, strings};
use crate::rules::components::Trait;
use crate::rules::{Item, Kind, Prop, Terrain, Tile};
use crate::screens::{RunScreen, Session};
use crate::settings::Action;
use crate::view::palette::DIM_TEXT;

pub struct Card {
    name: &'static str,
    facts: String,
    about: &'static str,
}

impl From<&'static Entry> for Card {
    fn from(entry: &'static Entry) -> Self {
        Self { name: &entry.name, facts: String::new(), about: &entry.about }
    }
}

impl Card {
    /// Describes the tool being aimed, or else whatever is under the mouse or the cursor.
    pub fn choose(painter: &Painter<'_, '_>, screen: &RunScreen) -> Option<Self> {
        let RunScreen { session, selection, .. } = screen;
        let (kit, strings, mouse) = (session.dungeon().kit(), strings(), painter.mouse);
        let hovered = mouse.and_then(|point| button_at(point, painter.theme.settings));
        let action = selection.aiming.map(|aiming| aiming.action).or(hovered);
        match (action, mouse.and_then(|point| side_panel::relic_at(kit, point))) {
            (Some(Action::Slot(index)), _) => {
                kit.slots[index].map(|it| strings.item(Item::Tool(it.tool)).into())
            }
            (Some(Action::Charge), _) => Some(strings.kind(Kind::CHARGE).into()),
            (Some(other), _) => {
                Some(Self { name: &strings.actions[other.id()], facts: String::new(), about: "" })
            }
            (None, Some(relic)) => Some(strings.item(Item::Relic(relic)).into()),
            (None, None) => selection.cursor.map(|tile| Self::of_tile(session, tile)),
        }
    }

    /// Describes the body on a tile, or else its ground.
    fn of_tile(session: &Session, tile: Tile) -> Self {
        let (dungeon, visible) = (session.dungeon(), session.visible());
        let (strings, words) = (strings(), &strings().bars);
        let light = if visible.lit.contains(tile) { &words.lit_tile } else { &words.dark_tile };
        let mut facts = fill(&words.range, light, session.thief().range_to(tile)).to_string();
        let Some(body) = visible.bodies().find(|body| body.actor.tile == tile) else {
            return Self { facts, ..Self::of_ground(session, tile).into() };
        };
        if body.health > 0 && !body.has(Trait::Invulnerable) {
            let max = body.max_health.to_string();
            facts = format!("{} · {facts}", fill(&words.health_of, &max, body.health));
        } else if let Some(turns) = body.countdown {
            facts = format!("{} · {facts}", fill(&words.turns_left, "", turns));
        }
        let is_in_arena = body.has(Trait::Beacon) && dungeon.level().is_arena;
        let entry =
            if is_in_arena { &strings.ground.arena_beacon } else { strings.kind(body.actor.kind) };
        Self { facts, ..entry.into() }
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

    /// Returns the part of `area` below the card.
    pub fn draw(&self, painter: &mut Painter<'_, '_>, area: Rect) -> Rect {
        let theme = painter.theme;
        let mut rest = painter.write_at_top(area, theme.caption(self.name));
        if !self.facts.is_empty() {
            rest = painter.write_at_top(rest, theme.small(&self.facts).color(DIM_TEXT));
        }
        if !self.about.is_empty() {
            rest.min.y += 1.0;
            rest = painter.write_at_top(rest, theme.body(self.about));
        }
        Rect { min: rest.min + Vec2::Y * 4.0, ..rest }
    }
}
