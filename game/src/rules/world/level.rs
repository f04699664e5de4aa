//! The facts about a floor that are fixed when it is generated.

use serde::{Deserialize, Serialize};

use super::named::named;
use crate::rules::{Item, Kind, Kit, Setup, Tile, Tiles};

named! {
    /// What opens an ordinary floor's stairs.
    Objective {
        /// Light two of three beacons.
        Kindle "kindle",
        /// Put out two of three great lamps.
        Snuff "snuff",
        /// Bring the shrine's flame to the stairs.
        Carry "carry",
        /// Take the Keeper's key.
        Lift "lift",
    }
}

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
    /// Items, shuffled. Every offer but a chest's draws on those that the thief can take, in order.
    pub prizes: Vec<Item>,
    #[serde(default)]
    pub setup: Setup,
    /// The id of an ordinary floor's layout.
    #[serde(default)]
    pub layout: Option<String>,
    /// The way by which the thief came, which describes this floor.
    #[serde(default)]
    pub way: Way,
    /// Where each tile of `stair` leads, from west to east. The last floor has none.
    #[serde(default)]
    pub ways_down: Vec<Way>,
    /// Chooses among a boss's lists of helpers.
    #[serde(default)]
    pub helpers: u8,
    /// The `Hunter::alarm` of those who come if the Keeper is killed.
    #[serde(default)]
    pub keeper_alarm: Option<Tile>,
}

impl Level {
    /// Returns every tile at which a hunter or a boss's helper can enter.
    pub fn grates(&self) -> impl Iterator<Item = Tile> {
        self.hunters.iter().map(|hunter| hunter.grate).chain(self.helper_grates.iter().copied())
    }

    /// Returns where the stair on a tile leads.
    pub fn way_at(&self, tile: Tile) -> Option<&Way> {
        self.ways_down.get(self.stair.iter().position(|stair| stair == tile)?)
    }
}

/// What a stair shows of the floor that it leads to: a boss, or an objective with its loot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Way {
    /// Which of the floor's two ways this is, from 0.
    pub index: u8,
    pub objective: Option<Objective>,
    /// The id of a twist.
    pub twist: Option<String>,
    /// The id of an arena, which is also its boss's kind.
    pub boss: Option<Kind>,
    /// Items, shuffled, that the floor's chest draws on.
    pub loot: Vec<Item>,
}

impl Way {
    /// Returns what the chest holds for this kit: a relic, something else, and healing.
    pub fn chest(&self, kit: &Kit) -> [Option<Item>; 3] {
        let wanted = || self.loot.iter().copied().filter(|&item| kit.can_take(item));
        let is_relic = |item: &Item| matches!(item, Item::Relic(_));
        let (mut relics, mut others) =
            (wanted().filter(is_relic), wanted().filter(|it| !is_relic(it)));
        let first = relics.next().or_else(|| others.next());
        [first, others.next().or_else(|| relics.next()), Some(Item::Healing)]
    }
}

/// A creature that will climb out of a grate when an alarm is raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunter {
    /// The tile of the beacon, lamp, shrine or chest that calls it.
    #[serde(rename = "beacon")]
    pub alarm: Tile,
    pub kind: Kind,
    pub grate: Tile,
    /// The turns between the alarm and its coming.
    #[serde(default)]
    pub delay: u8,
}
