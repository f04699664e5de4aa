//! The colours of each biome's dark and lamplight, from `assets/lighting.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use sprightly::Color;

use crate::content;
use crate::rules::Dungeon;

/// The least and the most light on a tile.
pub type Limits = [Hex; 2];

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(from = "u32")]
pub struct Hex(pub Color);

impl From<u32> for Hex {
    fn from(rgb: u32) -> Self {
        Self(Color::hex(rgb))
    }
}

/// A dark tile has one colour and no limits, so that no lamp can brighten it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BiomeLight {
    /// The light of lanterns and beams.
    pub lamp: Hex,
    /// The light of braziers, torches and fires.
    pub flame: Hex,
    pub lit: Limits,
    pub lit_unseen: Limits,
    pub dark: Hex,
    pub dark_unseen: Hex,
    pub wall_lit: Limits,
    pub wall_dark: Hex,
    pub wall_unseen: Hex,
}

impl BiomeLight {
    /// Panics if the built-in file is invalid, which the tests would catch.
    pub fn of(dungeon: &Dungeon) -> &'static Self {
        static ALL: LazyLock<Vec<BiomeLight>> = LazyLock::new(|| {
            content::parse_file(lampthief_assets::LIGHTING, in_biome_order)
                .unwrap_or_else(|error| panic!("{error}"))
        });
        &ALL[dungeon.biome()]
    }
}

fn in_biome_order(mut by_id: BTreeMap<String, BiomeLight>) -> Result<Vec<BiomeLight>, String> {
    let ids = content::builtin().biomes.iter().map(|biome| &biome.id);
    ids.map(|id| by_id.remove(id).ok_or(format!("it has no [{id}]"))).collect()
}
