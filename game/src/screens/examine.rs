//! The card that says what something is, with its exact numbers.

use sprightly::prelude::*;

use super::attempt::Attempt;
use super::{BODY, CAPTION};
use crate::content::{Entry, content};
use crate::rules::components::Trait;
use crate::rules::{Terrain, Tile};

#[derive(Clone, Copy)]
pub(super) struct Card(pub &'static Entry);

impl Card {
    /// For the thing that matters most on a tile.
    pub fn of_tile(attempt: &Attempt, tile: Tile) -> Option<Self> {
        let (dungeon, shown) = (attempt.run().dungeon(), &attempt.board.shown);
        let (map, words) = (dungeon.map(), &content().strings.ground);
        if let Some(body) = shown.bodies().find(|body| body.actor.tile == tile) {
            let is_in_arena = body.actor.kind.has(Trait::Beacon) && dungeon.level().is_arena;
            return Some(Self(if is_in_arena {
                &words.arena_beacon
            } else {
                body.actor.kind.words()
            }));
        }
        let has_grate = dungeon.level().grates().any(|grate| grate == tile);
        Some(Self(match map.terrain(tile) {
            _ if shown.fire.contains(tile) => &words.fire,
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
            Terrain::Floor | Terrain::Wall(_) | Terrain::Prop(_) | Terrain::Scorch => return None,
        }))
    }

    pub fn draw(self, list: &mut DrawList, area: Rect) {
        let Vec2 { x, y } = area.min;
        list.draw(Text::new(&self.0.name).like(CAPTION).at(x, y));
        list.draw(Text::new(&self.0.about).like(BODY).wrap(area.size().x).at(x, y + 13.0));
    }
}
