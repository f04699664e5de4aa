//! The sprites of the terrain, and which one each tile uses.

use std::collections::BTreeMap;

use sprightly::prelude::*;

use super::autotile::Autotiles;
use super::ground::GroundSprite;
use crate::content;
use crate::rules::{Biome, Dungeon, Fixture, Prop, Slant, Terrain, Tiles};
use crate::view::art::{clip_or_still, in_biome};
use crate::view::center;

/// The grates that hunters climb out of are a little faint, because a late floor has many.
const GRATE_OPACITY: f32 = 0.85;

/// The overlays that `overlay_name` never returns, because no one terrain selects them.
const EXTRA_OVERLAYS: [&str; 3] = ["shallows.edge", "pit.edge", "pitch"];

pub struct TerrainArt {
    autotiles: Vec<Autotiles>,
    /// Each biome's overlays, by name.
    overlays: Vec<BTreeMap<&'static str, Clip>>,
    grate: Image,
}

impl TerrainArt {
    pub fn load(sheet: &Sheet) -> Result<Self, Error> {
        let biomes = &content::builtin().biomes;
        let overlays = |biome: &Biome| {
            let variants = |terrain| [false, true].map(|is_on| overlay_name(terrain, is_on, is_on));
            let names = Terrain::all().flat_map(variants).flatten().chain(EXTRA_OVERLAYS);
            names.map(|name| Ok((name, in_biome(sheet, biome, name, clip_or_still)?))).collect()
        };
        Ok(Self {
            autotiles: biomes
                .iter()
                .map(|it| Autotiles::load(sheet, it))
                .collect::<Result<_, _>>()?,
            overlays: biomes.iter().map(overlays).collect::<Result<_, Error>>()?,
            grate: sheet.frame("decor.2")?,
        })
    }

    /// Builds the sprites of the floors, walls and grates.
    pub fn build(&self, dungeon: &Dungeon) -> Vec<GroundSprite> {
        let autotiles = &self.autotiles[dungeon.biome()];
        let mut sprites = Vec::new();
        for tile in Tiles::BOARD.iter() {
            autotiles.push_sprites(dungeon.map(), tile, &mut sprites);
        }
        for tile in dungeon.level().grates() {
            let grate = Sprite::new(self.grate, center(tile)).opacity(GRATE_OPACITY);
            sprites.push(GroundSprite::new(grate, tile));
        }
        sprites
    }

    pub fn overlay(&self, biome: usize, name: &str) -> &Clip {
        &self.overlays[biome][name]
    }
}

/// Returns the name of the sprite that is drawn over a terrain's floor or wall, if it has one.
pub fn overlay_name(terrain: Terrain, is_lit: bool, is_stair_open: bool) -> Option<&'static str> {
    Some(match terrain {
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
        Terrain::Moss if is_lit => "moss.glowing",
        Terrain::Moss => "moss",
        Terrain::Vent => "vent",
        Terrain::Pit => "pit",
        Terrain::Glass => "glass",
        Terrain::Shards => "shards",
        Terrain::Mirror(Slant::Rising) => "mirror.rising",
        Terrain::Mirror(Slant::Falling) => "mirror.falling",
        Terrain::Entrance => "entrance",
        Terrain::Stair if is_stair_open => "stair.open",
        Terrain::Stair => "stair.shut",
    })
}
