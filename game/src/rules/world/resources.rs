//! The state of a floor that belongs to no single entity.

use serde::{Deserialize, Serialize};
use sprightly_ecs::Entity;

use crate::rules::{Cause, Item, Kind, Tile, Tiles};

/// The facts about a floor that are fixed when it is generated.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Level {
    /// Floors are numbered from 1.
    pub number: u8,
    pub is_arena: bool,
    pub entrance: Tiles,
    pub stair: Tiles,
    /// The turn of this floor on which the tide starts.
    pub tide_turn: u64,
    pub hunters: Vec<Hunter>,
    /// The tiles at which a boss's helpers enter.
    #[serde(rename = "gates")]
    pub helper_grates: Vec<Tile>,
    /// The tiles that the False Sun moves between, in order.
    #[serde(rename = "ring")]
    pub stations: Vec<Tile>,
    /// Every item, shuffled. Offers draw on those that the thief can take, in this order.
    pub prizes: Vec<Item>,
}

impl Level {
    /// Returns every tile at which a hunter or a boss's helper can enter.
    pub fn grates(&self) -> impl Iterator<Item = Tile> {
        self.hunters.iter().map(|hunter| hunter.grate).chain(self.helper_grates.iter().copied())
    }
}

/// A creature that will climb out of a grate when a beacon is kindled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunter {
    pub beacon: Tile,
    pub kind: Kind,
    pub grate: Tile,
}

/// How far the thief has got towards opening the stair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Progress {
    pub kindled: u8,
    /// The beacon that the thief is kindling, and the turns spent on it so far.
    pub kindling: Option<(Tile, u8)>,
    pub is_stair_open: bool,
    /// Whether the shutter was open during the thief's latest action.
    pub(in crate::rules) acted_lit: bool,
}

/// Why play on a floor stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Descended,
    Died(Cause),
}

/// The player's entity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Thief(pub Entity);

/// The tiles that `Solid` entities stand on, cached because pathfinding reads them often.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Bodies(pub Tiles);
