//! Tiled's terrain sets, which its files call Wang sets.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::schema::Tile;
use crate::tilemap::Flips;
use crate::tilemap::terrain::{Kind, Pattern, TerrainSet};

/// As in Tiled.
const MAX_COLORS: usize = 254;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WangSet {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    colors: Vec<WangColor>,
    wangtiles: Vec<WangTile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WangColor {
    name: String,
    /// The tile that stands for it in the editor, or -1.
    tile: Option<i64>,
    probability: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WangTile {
    tileid: u32,
    /// Eight numbers: a list in JSON, and text in XML.
    wangid: Value,
}

/// The flips that Tiled may use to make a missing tile.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Transformations {
    hflip: bool,
    vflip: bool,
    rotate: bool,
    preferuntransformed: bool,
}

impl WangSet {
    /// A set from before Tiled 1.5 has no colours here, and so no terrains.
    pub fn read(mut self, tiles: &BTreeMap<u32, Tile>, flips: Transformations) -> TerrainSet {
        self.colors.truncate(MAX_COLORS);
        let kind = match self.kind.as_str() {
            "corner" => Kind::Corners,
            "edge" => Kind::Edges,
            _ => Kind::Mixed,
        };
        let names = self.colors.iter().map(|color| color.name.clone()).collect();
        let mut set = TerrainSet::new(self.name, kind, names);
        for WangTile { tileid, wangid } in &self.wangtiles {
            let Some(pattern) = pattern(wangid) else { continue };
            let colors =
                pattern.0.iter().filter_map(|it| self.colors.get(it.checked_sub(1)? as usize));
            let weights = colors.map(|color| color.probability);
            let weights = weights.chain([tiles.get(tileid).and_then(|tile| tile.probability)]);
            set.add_tile(*tileid, pattern, weights.flatten().product());
        }
        set.allow_flips(&flips.allowed(), flips.preferuntransformed);
        for (color, WangColor { tile, .. }) in (1..).zip(&self.colors) {
            if let Some(id) = tile.and_then(|id| u32::try_from(id).ok()) {
                set.set_lone_tile(color, id);
            }
        }
        set
    }
}

impl Transformations {
    fn allowed(self) -> Vec<Flips> {
        let is_allowed = |&Flips { x, y, diagonal, .. }: &Flips| {
            let is_turn = (x != y) == diagonal;
            match self.rotate {
                true => is_turn || self.hflip || self.vflip,
                false => !diagonal && (self.hflip || !x) && (self.vflip || !y),
            }
        };
        (1..8).map(Flips::from_bits).filter(is_allowed).collect()
    }
}

fn pattern(wangid: &Value) -> Option<Pattern> {
    let colors: Option<Vec<u8>> = match wangid {
        Value::String(text) => text.split(',').map(|it| it.trim().parse().ok()).collect(),
        other => Vec::deserialize(other).ok(),
    };
    colors?.try_into().ok().map(Pattern)
}
