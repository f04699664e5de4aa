//! Chooses the sprites for all that is part of the map.

use std::time::Duration;

use sprightly::prelude::*;

use super::art::clip_or_still;
use super::outline::outline;
use super::palette::FLAME;
use super::stonework::Stonework;
use super::{Art, GROUND, STANDING, Shown, center, scatter};
use crate::content::content;
use crate::rules::{Direction, Dungeon, Fixture, Prop, Slant, Terrain, Tile, Tiles};

const LIGHT_EDGE_OPACITY: f32 = 0.55;
const SMOKE_OPACITY: f32 = 0.7;

/// The sprites that lie over a floor or a wall.
const OVERLAYS: [&str; 28] = [
    "wall.torch",
    "wall.banner",
    "wall.grate",
    "wall.chain",
    "wall.crack",
    "sign",
    "crate",
    "barrel",
    "door.shut",
    "door.open",
    "bars",
    "straw",
    "scorch",
    "shallows",
    "shallows.edge",
    "moss",
    "moss.glowing",
    "vent",
    "pit",
    "pit.edge",
    "glass",
    "shards",
    "mirror.rising",
    "mirror.falling",
    "entrance",
    "stair.shut",
    "stair.open",
    "pitch",
];

pub(super) struct TerrainArt {
    biomes: Vec<Stonework>,
    overlays: Vec<(&'static str, Clip)>,
    grate: Image,
}

impl TerrainArt {
    pub fn load(sheet: &Sheet) -> Result<Self, Error> {
        // The first biome's sprites have plain names, and the others are recoloured from them.
        let biomes = content().biomes.iter().enumerate().map(|(index, biome)| {
            Stonework::load(
                sheet,
                &if index == 0 { String::new() } else { format!("{}.", biome.id) },
            )
        });
        let overlays = OVERLAYS.iter().map(|&name| Ok((name, clip_or_still(sheet, name)?)));
        Ok(Self {
            biomes: biomes.collect::<Result<_, _>>()?,
            overlays: overlays.collect::<Result<_, Error>>()?,
            grate: sheet.frame("decor.2")?,
        })
    }

    /// Floors and walls in their light. They stay on the GPU until the next command.
    pub fn lay(&self, dungeon: &Dungeon, shown: &Shown) -> Retained {
        let stonework = &self.biomes[content().floor(dungeon.level().number).biome];
        let mut sprites = Vec::new();
        for tile in Tiles::BOARD.iter() {
            stonework.lay(dungeon.map(), tile, shown.shade(tile), &mut sprites);
        }
        for tile in dungeon.level().grates() {
            sprites.push(Sprite::new(self.grate, center(tile)).tint(shown.body_shade(tile)));
        }
        sprites.into_iter().collect()
    }

    fn overlay(&self, name: &str, tile: Tile, time: Duration) -> Option<Sprite> {
        let (_, clip) = self.overlays.iter().find(|(other, _)| *other == name)?;
        Some(Sprite::new(clip.frame_at(time), center(tile)))
    }
}

/// The overlay for a tile's terrain, if it has one.
fn overlay_name(dungeon: &Dungeon, shown: &Shown, tile: Tile) -> Option<&'static str> {
    Some(match dungeon.map().terrain(tile) {
        Terrain::Floor | Terrain::Wall(None) => return None,
        Terrain::Wall(Some(Fixture::Torch)) => "wall.torch",
        Terrain::Wall(Some(Fixture::Banner)) => "wall.banner",
        Terrain::Wall(Some(Fixture::Grate)) => "wall.grate",
        Terrain::Wall(Some(Fixture::Chains)) => "wall.chain",
        Terrain::Cracked => "wall.crack",
        Terrain::Prop(Prop::Sign) => "sign",
        Terrain::Prop(Prop::Crate) => "crate",
        Terrain::Prop(Prop::Barrel) => "barrel",
        Terrain::Door => "door.shut",
        Terrain::OpenDoor => "door.open",
        Terrain::Bars => "bars",
        Terrain::Straw => "straw",
        Terrain::Scorch => "scorch",
        Terrain::Shallows => "shallows",
        Terrain::Moss if shown.lit.contains(tile) => "moss.glowing",
        Terrain::Moss => "moss",
        Terrain::Vent => "vent",
        Terrain::Pit => "pit",
        Terrain::Glass => "glass",
        Terrain::Shards => "shards",
        Terrain::Mirror(Slant::Rising) => "mirror.rising",
        Terrain::Mirror(Slant::Falling) => "mirror.falling",
        Terrain::Entrance => "entrance",
        Terrain::Stair if dungeon.progress().is_stair_open => "stair.open",
        Terrain::Stair => "stair.shut",
    })
}

/// All that lies on the floor or stands on it, some of which flickers, and the edge of the light.
pub(super) fn draw_terrain(
    list: &mut DrawList,
    art: &Art,
    dungeon: &Dungeon,
    shown: &Shown,
    clock: Duration,
) {
    let (map, sprites) = (dungeon.map(), &art.terrain);
    let out_of_step = |tile| clock + Duration::from_millis(scatter(tile) as u64 % 1000);
    list.set_layer(GROUND);
    let draw_overlay = |list: &mut DrawList, tile: Tile| {
        let Some(name) = overlay_name(dungeon, shown, tile) else { return };
        let terrain = map.terrain(tile);
        let shade = match terrain {
            Terrain::Stair | Terrain::Wall(Some(Fixture::Torch)) => Color::WHITE,
            Terrain::Door
            | Terrain::Bars
            | Terrain::Glass
            | Terrain::Mirror(_)
            | Terrain::Prop(_)
            | Terrain::Cracked
            | Terrain::Entrance => shown.body_shade(tile),
            _ => shown.shade(tile),
        };
        let is_shore = map.terrain(tile + Direction::North) != terrain;
        let (time, edge) = match terrain {
            Terrain::Shallows => (clock, is_shore.then_some("shallows.edge")),
            Terrain::Pit => (clock, is_shore.then_some("pit.edge")),
            _ => (out_of_step(tile), None),
        };
        for sprite in
            [name].into_iter().chain(edge).filter_map(|it| sprites.overlay(it, tile, time))
        {
            list.draw(sprite.tint(shade));
        }
    };
    // The tide hides nothing that bars the way, or that leads out of it.
    let is_above_tide = |tile: &Tile| {
        !map.ground.contains(*tile)
            || matches!(map.terrain(*tile), Terrain::OpenDoor | Terrain::Stair)
    };
    Tiles::BOARD
        .iter()
        .filter(|tile| !is_above_tide(tile))
        .for_each(|tile| draw_overlay(list, tile));
    for tile in map.pitch.iter() {
        sprites
            .overlay("pitch", tile, clock)
            .into_iter()
            .for_each(|it| list.draw(it.tint(shown.body_shade(tile))));
    }
    for tile in dungeon.tide().iter() {
        list.draw(Sprite::new(art.clips.tide.frame_at(clock), center(tile)).opacity(0.9));
    }
    Tiles::BOARD.iter().filter(is_above_tide).for_each(|tile| draw_overlay(list, tile));
    outline(shown.lit, map.walls, |edge| list.draw(edge.filled(FLAME).opacity(LIGHT_EDGE_OPACITY)));

    list.set_layer(STANDING);
    let drifting = [
        (&art.clips.gas, map.gas, 0.8),
        (&art.clips.fire, shown.fire, 0.9),
        (&art.clips.smoke, dungeon.lighting().smoke, SMOKE_OPACITY),
    ];
    for (clip, tiles, opacity) in drifting {
        for tile in tiles.iter() {
            let sprite = Sprite::new(clip.frame_at(out_of_step(tile)), center(tile));
            // Behind whoever stands in it, so that it hides nobody.
            list.draw_sorted_at(center(tile).y - 2.0, sprite.opacity(opacity));
        }
    }
}
