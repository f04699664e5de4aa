//! Tools, relics and the other things that the thief can take.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::named::named;

named! {
    /// An item that can be used once, and is recharged by each goal that the thief reaches.
    Tool {
        Flare "flare", Smoke "smoke", Hook "hook", Clacker "clacker", Pole "pole",
        Flash "flash", Pitch "pitch", Bellows "bellows", Tripod "tripod", Plunger "plunger",
        Mirror "mirror",
    }
}

named! {
    /// An item that changes a rule for the rest of the run.
    Relic {
        Bullseye "bullseye", Heel "heel", Glass "glass", Cloak "cloak", Buckler "buckler",
        Shoulder "shoulder", Knife "knife", Purse "purse", Apron "apron", Crown "crown",
        Slippers "slippers", Gauntlet "gauntlet", Garrotte "garrotte", Salamander "salamander",
        Tinderbox "tinderbox", Horn "horn", Wick "wick", Flask "flask", Mail "mail", Mask "mask",
        Candle "candle", Cape "cape", Caltrops "caltrops", Stiletto "stiletto",
    }
}

/// The kind of target that a tool needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Nothing,
    /// The target is a ground tile in sight and within reach, with a clear line for a shot.
    Tile,
    /// The target lies exactly along one of the eight directions.
    Line,
    /// Only the direction of the target matters.
    Direction,
}

impl Tool {
    pub const REACH: i32 = 5;
    /// The pole can jump this many tiles.
    pub const VAULT: RangeInclusive<i32> = 2..=3;

    pub fn aim(self) -> Aim {
        match self {
            Self::Flare | Self::Smoke | Self::Clacker | Self::Pitch | Self::Mirror => Aim::Tile,
            Self::Hook | Self::Pole | Self::Bellows => Aim::Line,
            Self::Flash | Self::Tripod | Self::Plunger => Aim::Nothing,
        }
    }

    fn upgrade_id(self) -> &'static str {
        match self {
            Self::Flare => "flare-plus",
            Self::Smoke => "smoke-plus",
            Self::Hook => "hook-plus",
            Self::Clacker => "clacker-plus",
            Self::Pole => "pole-plus",
            Self::Flash => "flash-plus",
            Self::Pitch => "pitch-plus",
            Self::Bellows => "bellows-plus",
            Self::Tripod => "tripod-plus",
            Self::Plunger => "plunger-plus",
            Self::Mirror => "mirror-plus",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Item {
    Healing,
    /// One more heart, for the rest of the run.
    Vessel,
    Tool(Tool),
    Upgrade(Tool),
    Relic(Relic),
}

impl Item {
    pub fn all() -> impl Iterator<Item = Self> {
        let (tools, relics) = (Tool::ALL.map(Self::Tool), Relic::ALL.map(Self::Relic));
        let upgrades = Tool::ALL.map(Self::Upgrade);
        tools.into_iter().chain(relics).chain(upgrades).chain([Self::Vessel, Self::Healing])
    }

    /// Yields an offer's items other than healing, which every offer has.
    pub fn goods(offer: [Option<Self>; 3]) -> impl Iterator<Item = Self> {
        offer.into_iter().flatten().filter(|&item| item != Self::Healing)
    }

    /// Returns the name that commands, content files, sprites and saves use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Tool(tool) => tool.id(),
            Self::Upgrade(tool) => tool.upgrade_id(),
            Self::Relic(relic) => relic.id(),
            Self::Vessel => "vessel",
            Self::Healing => "heart",
        }
    }
}

impl From<Item> for &str {
    fn from(item: Item) -> Self {
        item.id()
    }
}

impl TryFrom<String> for Item {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        Self::all().find(|item| item.id() == id).ok_or_else(|| format!("there is no item `{id}`"))
    }
}

/// Up to three items, of which the player takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub items: [Option<Item>; 3],
    /// Whether play can go on before the choice. Only a run's first offer can wait.
    pub can_wait: bool,
}
